/** Every row of the catalog, by race. */
import { NEUTRAL_UNITS } from "./neutral/units.js";
import { PROTOSS_ABILITIES, PROTOSS_AREAS, PROTOSS_BUFFS } from "./protoss/abilities.js";
import { PROTOSS_UNITS } from "./protoss/units.js";
import { PROTOSS_UPGRADES } from "./protoss/upgrades.js";
import type { RaceRow, Rows } from "./rows.js";
import { TERRAN_ABILITIES, TERRAN_AREAS, TERRAN_BUFFS } from "./terran/abilities.js";
import { TERRAN_SMAC_UNITS } from "./terran/smac-units.js";
import { TERRAN_UNITS } from "./terran/units.js";
import { TERRAN_UPGRADES } from "./terran/upgrades.js";
import { ZERG_UNITS } from "./zerg/units.js";

export const RACE_ROWS = {
  protoss: {
    worker: "Probe",
    townHall: "Nexus",
    supply: "Pylon",
    gasMine: "Assimilator",
    shieldUpgrade: "ProtossShields",
    units: PROTOSS_UNITS,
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
    units: { ...TERRAN_UNITS, ...TERRAN_SMAC_UNITS },
    upgrades: TERRAN_UPGRADES,
    abilities: TERRAN_ABILITIES,
    buffs: TERRAN_BUFFS,
    areas: TERRAN_AREAS,
  },
  zerg: { units: ZERG_UNITS, upgrades: {}, abilities: {}, buffs: {}, areas: {} },
} satisfies Record<string, RaceRow>;

export const NEUTRAL_ROWS = { units: NEUTRAL_UNITS } satisfies Rows;
