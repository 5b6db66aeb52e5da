/** The rows of units and buildings in simulation units. Every entry has every field, so hot code sees one shape. */
import {
  CELL,
  cells,
  FULL_TURN,
  LOOPS_PER_NORMAL_SECOND,
  NONE,
  normalSeconds,
  points,
  speedPerLoop,
} from "../core/fixed.js";
import { ABILITIES } from "./abilities.js";
import { Ability, bitsOf, type Entry, idOf, UNIT_ROWS, Unit, type UnitName } from "./ids.js";
import { Attribute, Condition, List, Plane, Trait } from "./kinds.js";
import { RACES } from "./races.js";
import type { RaceRow, UnitRow } from "./rows.js";
import { RACE_ROWS } from "./tables.js";
import { WEAPONS, type Weapon } from "./weapons.js";

function traitsOf({ row, race }: Entry<UnitName, UnitRow>): number {
  const common: Partial<RaceRow> = race ? RACE_ROWS[race] : {};
  const asBuilding = row.attributes.includes("Structure") ? Trait.Structure | bitsOf(Trait, common.buildingTraits) : 0;
  return bitsOf(Trait, row.traits) | asBuilding | (row.made?.how === "build" ? bitsOf(Trait, common.builtTraits) : 0);
}

function listOf(traits: number, conditions: number, family: number): number {
  if (conditions & Condition.Immature) return List.Other + family;
  if (traits & Trait.Worker) return List.Workers;
  if (traits & Trait.TownHall) return List.TownHalls;
  return traits & (Trait.Structure | Trait.Temporary) ? List.Other + family : List.Army;
}

function planesOf(traits: number): number {
  if (traits & (Trait.Intangible | Trait.Invulnerable)) return 0;
  if (traits & Trait.Flying) return Plane.Air;
  return traits & Trait.Tall ? Plane.Ground | Plane.Air : Plane.Ground;
}

/** A row's own figure, and those of all that it morphed from. */
function withSources(row: UnitRow, figure: "minerals" | "gas" | "supply"): number {
  const source = row.made?.how === "morph" ? UNIT_ROWS[idOf(Unit, row.made.by)].row : undefined;
  return (row[figure] ?? 0) + (source ? withSources(source, figure) : 0);
}

/** The form between a type and its family's first, which it also counts as: a Hive is a Lair. */
function earlierStageOf({ made, family }: UnitRow): number {
  const source = idOf(Unit, made?.how === "morph" && made.by !== family ? made.by : undefined);
  return source !== NONE && family !== undefined && UNIT_ROWS[source].row.family === family ? source : NONE;
}

function compileUnit(entry: Entry<UnitName, UnitRow>, id: number) {
  const { name, row, race } = entry;
  const family = idOf(Unit, row.family ?? name);
  const traits = traitsOf(entry);
  const conditions = bitsOf(Condition, row.conditions);
  const abilities = (row.abilities ?? []).map((ability) => ABILITIES[idOf(Ability, ability)]);
  const weapons = WEAPONS.filter(({ unit }) => unit === id);
  return {
    /** Its index in `UNITS`. */
    id,
    name,
    gameId: row.gameId,
    /** Undefined for what is neutral. */
    race: race && RACES[race],
    family,
    earlierStage: earlierStageOf(row),
    ammunition: idOf(Unit, row.startsWith?.[0]),
    ammunitionCount: row.startsWith?.[1] ?? 0,
    detached: idOf(Unit, row.detached),
    list: listOf(traits, conditions, family),
    traits,
    conditions,
    attributes: bitsOf(Attribute, row.attributes),
    planes: planesOf(traits),
    minerals: withSources(row, "minerals"),
    gas: withSources(row, "gas"),
    supply: withSources(row, "supply"),
    supplyProvided: row.supplyProvided ?? 0,
    hp: points(row.hp),
    /** For each Normal second. */
    regeneration: points(row.regeneration ?? 0),
    regenerationDelay: normalSeconds(row.regenerationDelay ?? 0),
    shields: points(row.shields ?? 0),
    armor: points(row.armor ?? 0),
    startEnergy: points(row.energy?.[0] ?? 0),
    maxEnergy: points(row.energy?.[1] ?? 0),
    // A Missile Turret's circle is smaller than its square, where no melee unit could reach it.
    radius: Math.max(cells(row.radius), ((row.footprint ?? 0) * CELL) >> 1),
    innerRadius: cells(row.innerRadius ?? 0),
    /** In cells. */
    footprint: row.footprint ?? 0,
    outlineWidth: row.outline?.[0] ?? row.footprint ?? 0,
    outlineHeight: row.outline?.[1] ?? row.footprint ?? 0,
    topLeftCut: row.outline?.[2] ?? 0,
    topRightCut: row.outline?.[3] ?? 0,
    /** These three are for each loop. */
    speed: conditions & Condition.Immature ? 0 : speedPerLoop(row.speed ?? 0),
    acceleration: Math.ceil(speedPerLoop(row.acceleration ?? 0) / LOOPS_PER_NORMAL_SECOND),
    turnRate: Math.round(((row.turnRate ?? 0) * FULL_TURN) / 360 / LOOPS_PER_NORMAL_SECOND),
    creepSpeedFactor: row.creepSpeedFactor ?? 1,
    creepRadius: cells(row.creep?.radius ?? 0),
    creepStart: cells(row.creep?.start ?? 0),
    /** In loops, with a fraction. */
    creepPeriod: (row.creep?.period ?? 0) * LOOPS_PER_NORMAL_SECOND,
    powerRadius: cells(row.powerRadius ?? 0),
    radar: cells(row.radar ?? 0),
    sight: cells(row.sight),
    detection: cells(row.detection ?? 0),
    cargoSize: row.cargoSize ?? 0,
    cargoCapacity: row.cargoCapacity ?? 0,
    passengerRange: cells(row.passengerRange ?? 0),
    warpCooldown: row.warpCooldown ?? 0,
    abilities,
    /** By ability: 1 if it has that ability, or a form of that general one. */
    abilityFlags: Uint8Array.from(ABILITIES, ({ id }) =>
      Number(abilities.some((own) => own.id === id || own.general === id)),
    ),
    /** The type that `Transform` turns it into, or `NONE`. */
    otherMode: abilities.find(({ general }) => general === Ability.Transform)?.effects[0].subject ?? NONE,
    weapons,
    /** Its first. */
    weapon: weapons[0] as Weapon | undefined,
  };
}

export type UnitType = Readonly<ReturnType<typeof compileUnit>>;

export const UNITS: readonly UnitType[] = UNIT_ROWS.map(compileUnit);
export const UNIT_COUNT = UNITS.length;

export function typeNamed(name: UnitName): UnitType {
  return UNITS[Unit[name]];
}

export function hasAbility(type: UnitType, ability: number): boolean {
  return type.abilityFlags[ability] === 1;
}

export function priceOf(type: UnitType): number {
  return type.minerals + type.gas;
}
