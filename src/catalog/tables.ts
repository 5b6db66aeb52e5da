/** Every row of the catalog, by race. */
import { NEUTRAL_UNITS } from "./neutral/units.js";
import { PROTOSS_ABILITIES } from "./protoss/abilities.js";
import { PROTOSS_BUILDINGS } from "./protoss/buildings.js";
import { PROTOSS_SMAC_UNITS } from "./protoss/smac-units.js";
import { PROTOSS_AREAS, PROTOSS_BUFFS } from "./protoss/spells.js";
import { PROTOSS_UNITS } from "./protoss/units.js";
import { PROTOSS_UPGRADES } from "./protoss/upgrades.js";
import type { RaceRow, Rows } from "./rows.js";
import { TERRAN_ABILITIES } from "./terran/abilities.js";
import { TERRAN_BUILDINGS } from "./terran/buildings.js";
import { TERRAN_SMAC_UNITS } from "./terran/smac-units.js";
import { TERRAN_AREAS, TERRAN_BUFFS } from "./terran/spells.js";
import { TERRAN_UNITS } from "./terran/units.js";
import { TERRAN_UPGRADES } from "./terran/upgrades.js";
import { ZERG_ABILITIES } from "./zerg/abilities.js";
import { ZERG_BUILDINGS } from "./zerg/buildings.js";
import { ZERG_EGGS, ZERG_FORMS } from "./zerg/forms.js";
import { ZERG_SMAC_UNITS } from "./zerg/smac-units.js";
import { ZERG_AREAS, ZERG_BUFFS } from "./zerg/spells.js";
import { ZERG_UNITS } from "./zerg/units.js";
import { ZERG_UPGRADES } from "./zerg/upgrades.js";

export const RACE_ROWS = {
  protoss: {
    worker: "Probe",
    townHall: "Nexus",
    supply: "Pylon",
    gasMine: "Assimilator",
    shieldUpgrade: "ProtossShields",
    units: { ...PROTOSS_UNITS, ...PROTOSS_BUILDINGS, ...PROTOSS_SMAC_UNITS },
    upgrades: PROTOSS_UPGRADES,
    abilities: PROTOSS_ABILITIES,
    buffs: PROTOSS_BUFFS,
    areas: PROTOSS_AREAS,
  },
  terran: {
    worker: "SCV",
    townHall: "CommandCenter",
    supply: "SupplyDepot",
    gasMine: "Refinery",
    buildingTraits: ["Burns"],
    builtTraits: ["NeedsBuilder"],
    units: { ...TERRAN_UNITS, ...TERRAN_BUILDINGS, ...TERRAN_SMAC_UNITS },
    upgrades: TERRAN_UPGRADES,
    abilities: TERRAN_ABILITIES,
    buffs: TERRAN_BUFFS,
    areas: TERRAN_AREAS,
  },
  zerg: {
    worker: "Drone",
    townHall: "Hatchery",
    supply: "Overlord",
    gasMine: "Extractor",
    builtTraits: ["ConsumesBuilder"],
    units: { ...ZERG_UNITS, ...ZERG_FORMS, ...ZERG_EGGS, ...ZERG_BUILDINGS, ...ZERG_SMAC_UNITS },
    upgrades: ZERG_UPGRADES,
    abilities: ZERG_ABILITIES,
    buffs: ZERG_BUFFS,
    areas: ZERG_AREAS,
  },
} satisfies Record<string, RaceRow>;

export const NEUTRAL_ROWS = { units: NEUTRAL_UNITS } satisfies Rows;
