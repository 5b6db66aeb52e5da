import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as abilities from "../../src/catalog/abilities.js";
import * as economy from "../../src/catalog/economy.js";
import { Ability, Unit, type UnitName, UPGRADE_ROWS, Upgrade } from "../../src/catalog/ids.js";
import { Trait } from "../../src/catalog/kinds.js";
import { RACES } from "../../src/catalog/races.js";
import type { UnitRow, WeaponRow } from "../../src/catalog/rows.js";
import { POINT } from "../../src/core/fixed.js";
import { WORK_PER_LOOP } from "../../src/game/index.js";
import { FULL_GEYSER, LARGE_PATCH, SMALL_PATCH } from "../../src/maps/amounts.js";

const facts = JSON.parse(readFileSync("../shared/sc2-facts.json", "utf8"));
const rows = Object.values(RACES).flatMap((race) => race.units.map((row) => ({ name: Unit[row.id], race, row })));

/** Every figure that the file lacks. docs/figures.md gives the source of each. */
const LACKING = {
  units: ["AdeptPhaseShift", "SupplyDepotLowered"],
  unitFields: ["detection", "cargoSize", "stimCost"],
  /** The file times only the way out of a unit's first mode. */
  transforms: ["WidowMineBurrowed", "SiegeTankSieged", "VikingAssault", "LiberatorAG", "SupplyDepot"],
  weapons: ["WidowMineBurrowed"],
  weaponFields: ["missileSpeed", "friendlyFire", "beam", "zoneRadius"],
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
  ],
};
/** Fields of a row that hold no figure. */
const STRUCTURAL = ["id", "modeOf", "traits", "abilities"];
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
const WEAPONS: Record<string, UnitName> = { Adept: "Adept", ThermalLances: "Colossus" };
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

function weaponAsInFile(name: string, { hits = 1, bonus, ...weapon }: WeaponRow) {
  const lacking = LACKING.splash.includes(name) ? [...LACKING.weaponFields, "splash"] : LACKING.weaponFields;
  return { ...without(weapon, lacking), hits, bonus: Object.fromEntries(bonus ? [bonus] : []) };
}

describe.each(rows.filter(({ name }) => !LACKING.units.includes(name)))("$name", ({ name, race, row }) => {
  const fact = facts.units[name];

  it("has the file's figures, and no others but those that it lacks", () => {
    const checkedBelow = ["weapon", "made", "transform"];
    const ours = without(row, [...STRUCTURAL, ...LACKING.unitFields, ...checkedBelow]);
    // A mode's build time is the time of the change into it.
    const enteredBy = race.units.find((each: UnitRow) => each.id === row.modeOf)?.transform;
    expect({
      ...Object.fromEntries(NUMBERS.map((key) => [key, 0])),
      ...(enteredBy && { buildLoops: enteredBy.loops }),
      ...ours,
      race: race.name,
      flying: row.traits?.includes(Trait.Flying) ?? false,
    }).toEqual({
      ...Object.fromEntries(NUMBERS.map((key) => [key, fact[key] ?? 0])),
      buildLoops: Math.round(fact.buildLoops),
      attributes: fact.attributes,
      energy: fact.energy,
      warpCooldown: fact.warp?.cooldownLoops,
      race: fact.race.toLowerCase(),
      flying: fact.flying,
    });
    if (row.transform && !LACKING.transforms.includes(name)) {
      expect(row.transform.loops).toBe(Math.round(facts.units[Unit[row.transform.into]].buildLoops));
    }
  });

  it("has the file's weapon", () => {
    const ours = row.weapon && !LACKING.weapons.includes(name) ? [weaponAsInFile(name, row.weapon)] : [];
    expect(ours).toEqual(fact.weapons.map((weapon: object) => without(weapon, ["backswing"])));
  });

  const { made } = row;
  if (!made) return;
  it("has the file's maker and requirements", () => {
    const [{ by, how, requires }] = fact.producedBy;
    expect(made).toEqual({
      how: HOW[how],
      by: Unit[by],
      requires: Unit[requirement(requires, "building") as UnitName],
      research: Upgrade[requirement(requires, "upgrade") as keyof typeof Upgrade],
      techLab: requirement(requires, "addon") === "TechLab" || undefined,
    });
  });
});

/** The file's effects on our units, as "Unit field" to what is added. */
function publishedEffects(effects: Record<string, string>): Record<string, number> {
  const added: Record<string, number> = {};
  for (const [key, change] of Object.entries(effects)) {
    const [catalogue, id, field, attribute] = key.split(/[,[\]]/);
    const name = { Effect: DAMAGE_EFFECTS[id], Weapon: WEAPONS[id], Unit: id }[catalogue];
    const row = rows.find((each) => each.name === name)?.row;
    if (!row || IMPLIED_FIELDS.includes(field)) continue;
    if (attribute) expect(row.weapon?.bonus?.[0]).toBe(attribute);
    added[`${name} ${EFFECT_FIELDS[field]}`] = Number(change.replace("Add ", ""));
  }
  return added;
}

describe.each(UPGRADE_ROWS.map((row) => ({ name: Upgrade[row.id], row })))("$name", ({ name, row }) => {
  const fact = facts.upgrades[name];

  it("has the file's price, time and requirements", () => {
    expect(without(row, ["id", "effects"])).toEqual({
      minerals: fact.minerals,
      gas: fact.gas,
      researchLoops: fact.researchLoops,
      at: Unit[fact.researchedAt],
      after: Upgrade[requirement(fact.requires, "upgrade") as keyof typeof Upgrade],
      requires: Unit[requirement(fact.requires, "building") as UnitName],
    });
  });

  it("has the file's effects", () => {
    const ours = (row.effects ?? []).flatMap(({ units, ...added }) =>
      units.flatMap((unit) => Object.entries(added).map(([field, value]) => [`${Unit[unit]} ${field}`, value])),
    );
    expect(ours.toSorted()).toEqual(Object.entries(publishedEffects(fact.effects)).toSorted());
  });
});

it.each(OFF_ROSTER_UNITS)("gives the off-roster $name the file's price, time and maker", (row) => {
  const fact = facts.units[row.name];
  expect({ supply: 0, ...row }).toEqual({
    ...Object.fromEntries(["minerals", "gas", "supply", "buildLoops", "footprint"].map((key) => [key, fact[key]])),
    name: row.name,
    race: fact.race.toLowerCase(),
    how: HOW[fact.producedBy[0].how],
    by: fact.producedBy[0].by,
    warpCooldown: fact.warp?.cooldownLoops,
  });
});

it.each(OFF_ROSTER_UPGRADES)("gives the off-roster $name the file's price, time and place", (row) => {
  const { minerals, gas, researchLoops, researchedAt } = facts.upgrades[row.name];
  expect(row).toEqual({ name: row.name, minerals, gas, researchLoops, at: researchedAt });
});

it("lists as lacking only what the file lacks", () => {
  for (const name of LACKING.units) expect(facts.units).not.toHaveProperty(name);
  for (const { name } of rows)
    for (const field of LACKING.unitFields) expect(facts.units[name]?.[field]).toBe(undefined);
});

it("gives a lowered Depot the figures of a raised one", () => {
  const [raised, lowered] = ["SupplyDepot", "SupplyDepotLowered"].map((name) =>
    without(rows.find((each) => each.name === name)?.row ?? {}, [...STRUCTURAL, "transform", "made", "buildLoops"]),
  );
  expect(lowered).toEqual(raised);
});

it("has the file's economy", () => {
  const loops = (seconds: number) => Math.round(seconds * 16);
  const published = facts.economy;
  expect(without(economy, LACKING.economy)).toEqual({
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
  expect(abilities.ABILITIES[Ability.CallMule].duration).toBe(loops(published.muleLife));
  expect(abilities.ABILITIES[Ability.ChronoBoost]).toMatchObject({
    energy: published.chrono.energy * POINT,
    duration: loops(published.chrono.duration),
  });
  expect(BOOSTED_WORK_PER_LOOP / WORK_PER_LOOP).toBe(published.chrono.rate);
});

it.each(rows.filter(({ row }) => row.warpCooldown))("warps a $name in in the file's times", ({ name }) => {
  expect(facts.units[name].warp).toMatchObject({
    warpInLoopsSlow: abilities.SLOW_WARP_IN_LOOPS,
    warpInLoopsFastMeasured: abilities.FAST_WARP_IN_LOOPS,
  });
});
