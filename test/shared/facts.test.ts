import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ABILITIES, BUFFS } from "../../src/catalog/abilities.js";
import * as figures from "../../src/catalog/figures.js";
import {
  ABILITY_ROWS,
  Ability,
  AREA_ROWS,
  BUFF_ROWS,
  Buff,
  UNIT_ROWS,
  Unit,
  type UnitName,
  UPGRADE_ROWS,
  Upgrade,
} from "../../src/catalog/ids.js";
import { productOf } from "../../src/catalog/products.js";
import { V0_UNITS, V0_UPGRADES } from "../../src/catalog/roster-v0.js";
import type { UnitRow, WeaponRow } from "../../src/catalog/rows.js";
import { UNITS } from "../../src/catalog/units.js";
import { WEAPONS } from "../../src/catalog/weapons.js";
import { cells, NONE, POINT, speedPerLoop } from "../../src/core/fixed.js";
import { FULL_GEYSER, LARGE_PATCH, SMALL_PATCH } from "../../src/maps/amounts.js";

const facts = JSON.parse(readFileSync("../shared/sc2-facts.json", "utf8"));
const stableIds = JSON.parse(readFileSync("../shared/game-data/core/stableid.json", "utf8"));
const rows = UNIT_ROWS.filter(({ race }) => race);

/** Every figure that the file lacks. docs/figures.md gives the source of each. */
const LACKING = {
  units: ["AdeptPhaseShift", "SupplyDepotLowered"],
  unitFields: ["detection", "cargoSize", "cargoCapacity", "passengerRange", "innerRadius", "turnRate", "acceleration"],
  /** The file times only the way out of a unit's first mode. */
  transforms: ["WidowMineBurrowed", "SiegeTankSieged", "VikingAssault", "LiberatorAG", "SupplyDepot"],
  weapons: ["WidowMineBurrowed"],
  weaponFields: ["missileSpeed", "beam", "zoneRadius", "rangeSlop", "secondHitDelay", "sweep"],
  splash: ["Archon", "SiegeTankSieged"],
  economy: [
    "START_MINERALS",
    "START_WORKERS",
    "MAX_SUPPLY",
    "QUEUE_LENGTH",
    "REACTOR_QUEUE_LENGTH",
    "LEG_OVERHEAD_LOOPS",
    "MINERAL_HANDOVER_LOOPS",
    "GAS_HANDOVER_LOOPS",
    "CANCELLED_BUILDING_REFUND",
    "REPAIR_COST_SHARE",
    "POWER_RADIUS",
    "ENERGY_PER_LOOP",
    "SHIELDS_PER_LOOP",
    "SHIELD_REGENERATION_DELAY",
    "BURN_PER_LOOP",
    "WATCHTOWER_REACH",
  ],
};
/** Fields of a row that hold no figure, or whose figures are checked with the ids or with the upgrades. */
const STRUCTURAL = ["gameId", "family", "traits", "abilities", "armorUpgrade"];
const NUMBERS = "minerals gas supply supplyProvided buildLoops hp shields armor radius speed sight footprint".split(
  " ",
);
const HOW: Record<string, string> = {
  Train: "train",
  Build: "build",
  BuildOnUnit: "build",
  BuildInstant: "addOn",
  Morph: "morph",
};

/** The game's name for each unit's damage effect. */
const DAMAGE_EFFECTS: Record<string, UnitName> = {
  PsiBlades: "Zealot",
  ParticleDisruptorsU: "Stalker",
  DisruptionBeamDamage: "Sentry",
  AdeptDamage: "Adept",
  HighTemplarWeaponDamage: "HighTemplar",
  PsionicShockwaveDamage: "Archon",
  PhaseDisruptors: "Immortal",
  ThermalLancesMU: "Colossus",
  GuassRifle: "Marine",
  PunisherGrenadesU: "Marauder",
  InfernalFlameThrower: "Hellion",
  "90mmCannons": "SiegeTank",
  CrucioShockCannonBlast: "SiegeTankSieged",
  LanzerTorpedoesDamage: "VikingFighter",
  TwinGatlingCannons: "VikingAssault",
  LiberatorMissileDamage: "Liberator",
  LiberatorAGDamage: "LiberatorAG",
};
const WEAPON_OWNERS: Record<string, UnitName> = { Adept: "Adept", ThermalLances: "Colossus" };
const EFFECT_FIELDS: Record<string, string> = {
  Amount: "damage",
  AttributeBonus: "bonus",
  LifeArmor: "armor",
  ShieldArmor: "shieldArmor",
  Range: "range",
  Speed: "speed",
  LifeMax: "hp",
  RateMultiplier: "attackRate",
};
/** These follow from `LifeMax` and `Range`. */
const IMPLIED_FIELDS = ["LifeStart", "MinScanRange"];

function without(object: object, keys: readonly string[]) {
  return Object.fromEntries(
    Object.entries(object).filter(([key, value]) => !keys.includes(key) && value !== undefined),
  );
}

function requirement(requires: Record<string, string>[] | undefined, kind: string): string | undefined {
  return requires?.find((each) => kind in each)?.[kind];
}

function weaponAsInFile(
  name: string,
  { hits = 1, backswing = 0.5, bonus, upgrade: _upgrade, traits: _traits, ...weapon }: WeaponRow,
) {
  const lacking = LACKING.splash.includes(name) ? [...LACKING.weaponFields, "splash"] : LACKING.weaponFields;
  return { ...without(weapon, lacking), hits, backswing, bonus: Object.fromEntries(bonus ? [bonus] : []) };
}

/** The change of mode that a type can make. */
function modeChangeOf(row: UnitRow) {
  return row.abilities
    ?.flatMap((name) => ABILITY_ROWS[Ability[name]].row.effects)
    .find((each) => each.kind === "morph");
}

describe.each(rows.filter(({ name }) => !LACKING.units.includes(name)))("$name", ({ name, race, row }) => {
  const fact = facts.units[name];

  it("has the file's figures, and no others but those that it lacks", () => {
    const ours = without(row, [...STRUCTURAL, ...LACKING.unitFields, "weapons", "made"]);
    // A mode's build time is the time of the change into it.
    const enteredBy = row.family && modeChangeOf(UNIT_ROWS[Unit[row.family]].row);
    expect({
      ...Object.fromEntries(NUMBERS.map((key) => [key, 0])),
      ...(enteredBy && { buildLoops: enteredBy.loops }),
      ...ours,
      race,
      flying: row.traits?.includes("Flying") ?? false,
    }).toEqual({
      ...Object.fromEntries(NUMBERS.map((key) => [key, fact[key] ?? 0])),
      buildLoops: Math.round(fact.buildLoops),
      attributes: fact.attributes,
      energy: fact.energy,
      warpCooldown: fact.warp?.cooldownLoops,
      race: fact.race.toLowerCase(),
      flying: fact.flying,
    });
    const change = modeChangeOf(row);
    if (change && !LACKING.transforms.includes(name)) {
      expect(change.loops).toBe(Math.round(facts.units[change.unit].buildLoops));
    }
  });

  // A type that no roster has is given no weapons yet.
  if (V0_UNITS.includes(name) || row.weapons) {
    it("has the file's weapons", () => {
      const ours = LACKING.weapons.includes(name) ? [] : (row.weapons ?? []).map((each) => weaponAsInFile(name, each));
      expect(ours).toEqual(fact.weapons);
    });
  }

  const { made } = row;
  if (!made) return;
  it("has the file's maker and requirements", () => {
    const [{ by, how, requires }] = fact.producedBy;
    expect(made).toEqual({
      how: HOW[how],
      by,
      requires: requirement(requires, "building"),
      research: requirement(requires, "upgrade"),
      techLab: requirement(requires, "addon") === "TechLab" || undefined,
    });
  });
});

/** The file's effects on the released roster, as "Unit field" to what is added. */
function publishedEffects(effects: Record<string, string>): Record<string, number> {
  const added: Record<string, number> = {};
  for (const [key, change] of Object.entries(effects)) {
    const [catalogue, id, field, attribute] = key.split(/[,[\]]/);
    const name = { Effect: DAMAGE_EFFECTS[id], Weapon: WEAPON_OWNERS[id], Unit: id }[catalogue];
    const row = rows.find((each) => each.name === name)?.row;
    if (!V0_UNITS.includes(name) || IMPLIED_FIELDS.includes(field)) continue;
    if (attribute) expect(row.weapons?.[0].bonus?.[0]).toBe(attribute);
    added[`${name} ${EFFECT_FIELDS[field]}`] = Number(change.replace("Add ", ""));
  }
  return added;
}

function inSimulationUnits(field: string, value: number): number {
  if (field === "speed") return speedPerLoop(value);
  if (field === "attackRate") return Math.round(100 * value);
  return field === "range" ? cells(value) : value * POINT;
}

describe.each(UPGRADE_ROWS)("$name", ({ name, row }) => {
  const fact = facts.upgrades[name];

  it("has the file's price, time and requirements", () => {
    expect(without(row, ["gameId", "effects"])).toEqual({
      minerals: fact.minerals,
      gas: fact.gas,
      researchLoops: fact.researchLoops,
      at: fact.researchedAt,
      after: requirement(fact.requires, "upgrade"),
      requires: requirement(fact.requires, "building"),
    });
  });

  // An upgrade that no roster has is given no effects yet.
  if (!V0_UPGRADES.includes(name) && !row.effects) return;
  it("has the file's effects", () => {
    const ours = productOf(Upgrade[name]).modifiers.flatMap(({ unit, weapon, ...added }) => {
      const owner = UNITS[unit === NONE ? WEAPONS[weapon].unit : unit].name;
      const fields = Object.entries(added).filter(([, value]) => value !== 0 && V0_UNITS.includes(owner));
      return fields.map(([field, value]) => [`${owner} ${field}`, value]);
    });
    const published = Object.entries(publishedEffects(fact.effects));
    const converted = published.map(([key, value]) => [key, inSimulationUnits(key.split(" ")[1], value)]);
    expect(ours.toSorted()).toEqual(converted.toSorted());
  });
});

describe("Blizzard's ids", () => {
  /** The rows that the game's list has under another name. */
  const LISTED_AS = {
    Abilities: { SCVRepair: "Repair", BunkerLoad: "BunkerTransport", BunkerUnloadAll: "BunkerTransport" },
    Effects: { GuardianShield: "GuardianShieldPersistent", Storm: "PsiStormPersistent", Scan: "ScannerSweep" },
  };
  /** The commands that are not the first of their ability. */
  const COMMAND_INDEX = { ArchonWarp: 1, BunkerUnloadAll: 1 };
  const tables = {
    Units: UNIT_ROWS,
    Upgrades: UPGRADE_ROWS,
    Abilities: ABILITY_ROWS,
    Buffs: BUFF_ROWS,
    Effects: AREA_ROWS,
  };

  it.each(Object.entries(tables))("of %s are the game's, and left out only where it has none", (table, entries) => {
    const isGeneral = (name: string) => table === "Abilities" && ABILITIES[Ability[name]].effects.length === 0;
    const listedId = (name: string) =>
      stableIds[table].find(
        (each) => each.name === (LISTED_AS[table]?.[name] ?? name) && (each.index ?? 0) === (COMMAND_INDEX[name] ?? 0),
      )?.id;
    expect(entries.map(({ name, row }) => [name, row.gameId])).toEqual(
      entries.map(({ name }) => [name, isGeneral(name) ? undefined : listedId(name)]),
    );
  });
});

it("lists as lacking only what the file lacks", () => {
  for (const name of LACKING.units) expect(facts.units).not.toHaveProperty(name);
  for (const { name } of rows)
    for (const field of LACKING.unitFields) expect(facts.units[name]?.[field]).toBe(undefined);
});

it("gives a lowered Depot the figures of a raised one", () => {
  const [raised, lowered] = ["SupplyDepot", "SupplyDepotLowered"].map((name) =>
    without(rows.find((each) => each.name === name)?.row ?? {}, [...STRUCTURAL, "made", "buildLoops"]),
  );
  expect(lowered).toEqual(raised);
});

it("has the file's economy", () => {
  const loops = (seconds: number) => Math.round(seconds * 16);
  const published = facts.economy;
  expect(without(figures, [...LACKING.economy, "FAST_WARP_IN_LOOPS", "SLOW_WARP_IN_LOOPS"])).toEqual({
    MINERAL_HARVEST_LOOPS: loops(published.mineralHarvestTime),
    MINERAL_RETURN_DELAY_LOOPS: loops(published.mineralReturnDelay),
    MINERALS_PER_TRIP: published.mineralsPerTrip,
    GAS_HARVEST_LOOPS: loops(published.gasHarvestTime),
    GAS_PER_TRIP: published.gasPerTrip,
    MULE_HARVEST_LOOPS: loops(published.mineralHarvestTime * published.muleTimeMultiplier),
    MULE_PER_TRIP: published.mulePerTrip,
    BACK_TO_BACK_SAVING_LOOPS: facts.units.Marauder.buildLoops - facts.units.Marauder.measured.backToBack,
  });
  expect([LARGE_PATCH, SMALL_PATCH, FULL_GEYSER]).toEqual([...published.patches, published.geyser]);
  expect(ABILITIES[Ability.CalldownMULE].effects[0].lifetime).toBe(loops(published.muleLife));
  expect(ABILITIES[Ability.ChronoBoostEnergyCost].energy).toBe(published.chrono.energy * POINT);
  expect(BUFFS[Buff.ChronoBoostEnergyCost]).toMatchObject({
    duration: loops(published.chrono.duration),
    workRateFactor: published.chrono.rate,
  });
});

it.each(rows.filter(({ row }) => row.warpCooldown))("warps a $name in in the file's times", ({ name }) => {
  expect(facts.units[name].warp).toMatchObject({
    warpInLoopsSlow: figures.SLOW_WARP_IN_LOOPS,
    warpInLoopsFastMeasured: figures.FAST_WARP_IN_LOOPS,
  });
});
