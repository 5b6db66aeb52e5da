/** The data tables in simulation units. Every entry has every field, so hot code sees one object shape. */

import { CELL, cells, LOOPS_PER_NORMAL_SECOND, normalSeconds, points } from "../core/fixed.js";
import { type Ability, Trait, Unit, type UnitName, Upgrade, type UpgradeName } from "./ids.js";
import { OFF_ROSTER_UNITS, OFF_ROSTER_UPGRADES, type OffRosterUnit } from "./off-roster.js";
import { RACES, type Race } from "./races.js";
import { V0_UNITS, V0_UPGRADES } from "./roster-v0.js";
import type { AttributeName, Making, UnitRow, UpgradeEffect, UpgradeRow, WeaponRow } from "./rows.js";
import { UPGRADE_ROWS } from "./upgrades.js";

export const NONE = -1;
/** Weapon cooldowns count in 1/256 of a loop, so that their fractions add up. */
export const SUBLOOPS = 256;

export enum Attribute {
  Light = 1 << 0,
  Armored = 1 << 1,
  Biological = 1 << 2,
  Mechanical = 1 << 3,
  Psionic = 1 << 4,
  Massive = 1 << 5,
  Structure = 1 << 6,
}

export enum Plane {
  Ground = 1,
  Air = 2,
}

/** The lists that a player's entities are filed in. Any other type has the list `Other + family`. */
export enum List {
  Army,
  Workers,
  TownHalls,
  Other,
}

export interface Weapon {
  readonly planes: number;
  readonly damage: number;
  readonly hits: number;
  readonly bonusAgainst: number;
  readonly bonus: number;
  readonly range: number;
  readonly minRange: number;
  readonly melee: boolean;
  readonly cooldown: number;
  readonly windUp: number;
  readonly missileSpeed: number;
  readonly splash: readonly { readonly radius: number; readonly share: number }[];
  readonly friendlyFire: boolean;
  readonly beam: WeaponRow["beam"];
  readonly zoneRadius: number;
  readonly mine: WeaponRow["mine"];
}

/** Anything that a player pays for: a unit, a building or an upgrade. */
export interface Product {
  /** Its index in `PRODUCTS`. A unit's is its `Unit`. */
  readonly id: number;
  readonly name: UnitName | UpgradeName;
  /** Undefined for what only an ability makes. */
  readonly how: Making | undefined;
  readonly maker: Unit | typeof NONE;
  readonly minerals: number;
  readonly gas: number;
  readonly supply: number;
  readonly loops: number;
  readonly requires: Unit | typeof NONE;
  readonly requiresResearch: Upgrade | typeof NONE;
  readonly requiresTechLab: boolean;
}

export interface UnitType {
  readonly id: Unit;
  readonly name: UnitName;
  readonly race: Race;
  /** The type that it counts as: a sieged Tank is a Tank, and an Orbital Command a Command Center. */
  readonly family: Unit;
  readonly list: number;
  readonly traits: number;
  readonly attributes: number;
  readonly planes: number;
  /** One bit for each `Ability`. */
  readonly abilities: number;
  /** The whole price, with that of the building it morphed from. */
  readonly minerals: number;
  readonly gas: number;
  readonly supply: number;
  readonly supplyProvided: number;
  readonly hp: number;
  readonly shields: number;
  readonly armor: number;
  readonly startEnergy: number;
  readonly maxEnergy: number;
  readonly radius: number;
  /** In cells. */
  readonly footprint: number;
  /** For each loop. */
  readonly speed: number;
  readonly sight: number;
  readonly detection: number;
  readonly cargoSize: number;
  readonly stimCost: number;
  readonly warpCooldown: number;
  readonly transform: UnitRow["transform"];
  readonly weapon: Weapon | undefined;
}

export function speedPerLoop(cellsPerNormalSecond: number): number {
  return cells(cellsPerNormalSecond / LOOPS_PER_NORMAL_SECOND);
}

function attributeBits(names: readonly AttributeName[]): number {
  return names.reduce((bits, name) => bits | Attribute[name], 0);
}

function compileWeapon(row: WeaponRow): Weapon {
  return {
    planes: { ground: Plane.Ground, air: Plane.Air, any: Plane.Ground | Plane.Air }[row.targets],
    damage: points(row.damage),
    hits: row.hits ?? 1,
    bonusAgainst: row.bonus ? Attribute[row.bonus[0]] : 0,
    bonus: points(row.bonus?.[1] ?? 0),
    range: cells(row.range),
    minRange: cells(row.minRange ?? 0),
    melee: row.range < 1,
    cooldown: normalSeconds(row.cooldown * SUBLOOPS),
    windUp: normalSeconds(row.damagePoint),
    missileSpeed: speedPerLoop(row.missileSpeed ?? 0),
    splash: (row.splash ?? []).map(([radius, share]) => ({ radius: cells(radius), share })),
    friendlyFire: row.friendlyFire ?? false,
    beam: row.beam,
    zoneRadius: cells(row.zoneRadius ?? 0),
    mine: row.mine,
  };
}

function listOf(traits: number, family: Unit): number {
  if (traits & Trait.Worker) return List.Workers;
  if (traits & Trait.TownHall) return List.TownHalls;
  return traits & (Trait.Structure | Trait.Temporary) ? List.Other + family : List.Army;
}

function compileUnit(row: UnitRow, race: Race, name: string): UnitType {
  const source = row.made?.how === "morph" ? race.units.find((each) => each.id === row.made?.by) : undefined;
  const family = row.modeOf ?? source?.id ?? row.id;
  const traits = (row.traits ?? []).reduce((bits, trait) => bits | trait, row.footprint ? Trait.Structure : 0);
  const groundPlanes = traits & Trait.Tall ? Plane.Ground | Plane.Air : Plane.Ground;
  return {
    id: row.id,
    name: name as UnitName,
    race,
    family,
    list: listOf(traits, family),
    traits,
    attributes: attributeBits(row.attributes),
    planes: traits & Trait.Intangible ? 0 : traits & Trait.Flying ? Plane.Air : groundPlanes,
    abilities: (row.abilities ?? []).reduce((bits, ability) => bits | (1 << ability), 0),
    minerals: (row.minerals ?? 0) + (source?.minerals ?? 0),
    gas: (row.gas ?? 0) + (source?.gas ?? 0),
    supply: row.supply ?? 0,
    supplyProvided: row.supplyProvided ?? 0,
    hp: points(row.hp),
    shields: points(row.shields ?? 0),
    armor: points(row.armor ?? 0),
    startEnergy: points(row.energy?.[0] ?? 0),
    maxEnergy: points(row.energy?.[1] ?? 0),
    // A Missile Turret's circle is smaller than its square, where no melee unit could reach it.
    radius: Math.max(cells(row.radius), ((row.footprint ?? 0) * CELL) >> 1),
    footprint: row.footprint ?? 0,
    speed: speedPerLoop(row.speed ?? 0),
    sight: cells(row.sight),
    detection: cells(row.detection ?? 0),
    cargoSize: row.cargoSize ?? 0,
    stimCost: points(row.stimCost ?? 0),
    warpCooldown: row.warpCooldown ?? 0,
    transform: row.transform,
    weapon: row.weapon && compileWeapon(row.weapon),
  };
}

const ROSTER_ROWS = Object.values(RACES)
  .flatMap((race) => race.units.map((row) => ({ row, race, name: Unit[row.id] })))
  .sort((a, b) => a.row.id - b.row.id);
const UNIT_NAMES = [...ROSTER_ROWS, ...OFF_ROSTER_UNITS].map(({ name }) => name);

/** Its body and sight are no larger than the roster's, so that no search has to reach farther for it. */
function inertRow({ name, race, how, by, ...figures }: OffRosterUnit): UnitRow {
  const made = { how, by: UNIT_NAMES.indexOf(by) };
  const source = how === "morph" ? ROSTER_ROWS[made.by].row : undefined;
  const traits = figures.footprint ? (race === "protoss" ? [Trait.NeedsPower] : []) : [Trait.Flying];
  const body = source ?? { hp: 100, attributes: [], radius: 0.5, sight: 9, traits };
  return { ...body, ...figures, id: UNIT_NAMES.indexOf(name), made };
}

const ROWS = [
  ...ROSTER_ROWS,
  ...OFF_ROSTER_UNITS.map((each) => ({ row: inertRow(each), race: RACES[each.race], name: each.name })),
];

/** Indexed by `Unit`. The off-roster types follow, under names that no game but a replay's ever shows. */
export const UNITS: readonly UnitType[] = ROWS.map(({ row, race, name }) => compileUnit(row, race, name));
export const UNIT_COUNT = UNITS.length;
/** The types that can be played. Whatever lists types for a player or an agent starts from these. */
export const ROSTER: readonly UnitType[] = V0_UNITS.map(typeNamed);

export function typeNamed(name: UnitName): UnitType {
  return UNITS[Unit[name]];
}

const UPGRADES: readonly (UpgradeRow & { name: string })[] = [
  ...UPGRADE_ROWS.toSorted((a, b) => a.id - b.id).map((row) => ({ ...row, name: Upgrade[row.id] })),
  ...OFF_ROSTER_UPGRADES.map((row, i) => ({ ...row, id: UPGRADE_ROWS.length + i, at: UNIT_NAMES.indexOf(row.at) })),
];
/** Indexed by `Upgrade`. */
export const UPGRADE_EFFECTS: readonly (readonly UpgradeEffect[])[] = UPGRADES.map((row) => row.effects ?? []);

/** Every unit type, then every upgrade. */
export const PRODUCTS: readonly Product[] = [
  ...ROWS.map(({ row, name }) => ({
    id: row.id as number,
    name: name as Product["name"],
    how: row.made?.how,
    maker: row.made?.by ?? NONE,
    minerals: row.minerals ?? 0,
    gas: row.gas ?? 0,
    supply: row.supply ?? 0,
    loops: row.buildLoops ?? 0,
    requires: row.made?.requires ?? NONE,
    requiresResearch: row.made?.research ?? NONE,
    requiresTechLab: row.made?.techLab ?? false,
  })),
  ...UPGRADES.map((row) => ({
    id: UNIT_COUNT + row.id,
    name: row.name as Product["name"],
    how: "research" as const,
    maker: row.at,
    minerals: row.minerals,
    gas: row.gas,
    supply: 0,
    loops: row.researchLoops,
    requires: row.requires ?? NONE,
    requiresResearch: row.after ?? NONE,
    requiresTechLab: false,
  })),
];
export const PRODUCT_COUNT = PRODUCTS.length;
/** What can be ordered. An index into it is not a product's id. */
export const ROSTER_PRODUCTS: readonly Product[] = [
  ...ROSTER.map(({ id }) => PRODUCTS[id]),
  ...V0_UPGRADES.map((name) => productOf(Upgrade[name])),
];
export const PRODUCT_BY_NAME: ReadonlyMap<string, Product> = new Map(ROSTER_PRODUCTS.map((each) => [each.name, each]));

export function productOf(upgrade: Upgrade): Product {
  return PRODUCTS[UNIT_COUNT + upgrade];
}

export function hasAbility(type: UnitType, ability: Ability): boolean {
  return (type.abilities & (1 << ability)) !== 0;
}

export function priceOf(type: UnitType): number {
  return type.minerals + type.gas;
}
