/** All that a player pays for: units, buildings and upgrades. */
import { cells, LOOPS_PER_NORMAL_SECOND, NONE, points, speedPerLoop } from "../core/fixed.js";
import { idOf, UNIT_ROWS, Unit, type UnitName, UPGRADE_ROWS, Upgrade, type UpgradeName } from "./ids.js";
import type { MakingName, RaceRow, UpgradeEffect, UpgradeRow } from "./rows.js";
import { RACE_ROWS } from "./tables.js";
import { UNIT_COUNT, UNITS } from "./units.js";
import { WEAPONS } from "./weapons.js";

const NO_CHANGE = {
  unit: NONE,
  weapon: NONE,
  armor: 0,
  shieldArmor: 0,
  speed: 0,
  hp: 0,
  damage: 0,
  bonus: 0,
  range: 0,
  attackRate: 0,
  startEnergy: 0,
  cargoCapacity: 0,
  creepSpeedFactor: 0,
  acceleration: 0,
  letsMove: false,
  staysCloaked: false,
};

/** What an upgrade adds to one type or to one weapon, in simulation units. `attackRate` is in hundredths, and `creepSpeedFactor` in 1/4096. */
export type Modifier = typeof NO_CHANGE;

export interface Product {
  /** Its index in `PRODUCTS`. A unit's is its index in `UNITS`. */
  readonly id: number;
  readonly name: UnitName | UpgradeName;
  readonly gameId: number | undefined;
  /** Undefined for what only an ability makes. */
  readonly how: MakingName | undefined;
  readonly maker: number;
  /** For the whole order, which gives `count` units. */
  readonly minerals: number;
  readonly gas: number;
  readonly supply: number;
  readonly count: number;
  readonly loops: number;
  /** The most that may exist, or 0 for any number. */
  readonly limit: number;
  /** A type, and an upgrade. These and `via` may be `NONE`. */
  readonly requires: number;
  readonly requiresResearch: number;
  readonly requiresTechLab: boolean;
  /** The type that a morphing unit has meanwhile. */
  readonly via: number;
  readonly modifiers: readonly Modifier[];
}

/** What each level of an upgrade line adds, by the name of its first level. */
const LINE_MODIFIERS = [
  ...UNIT_ROWS.flatMap(({ row, race }, unit) => {
    const { shieldUpgrade }: Partial<RaceRow> = race && row.shields ? RACE_ROWS[race] : {};
    return [
      { line: row.armorUpgrade, adds: { unit, armor: points(1) } },
      { line: shieldUpgrade, adds: { unit, shieldArmor: points(1) } },
    ];
  }),
  ...WEAPONS.map(({ id, upgrade }) => ({
    line: upgrade?.[0],
    adds: { weapon: id, damage: points(upgrade?.[1] ?? 0), bonus: points(upgrade?.[2] ?? 0) },
  })),
].flatMap(({ line, adds }) => (line ? [{ first: idOf(Upgrade, `${line}Level1`), adds }] : []));

function changesOf(effect: UpgradeEffect, unitName: string): Partial<Modifier>[] {
  const { id, weapons } = UNITS[idOf(Unit, unitName)];
  const toType = {
    unit: id,
    armor: points(effect.armor ?? 0),
    speed: speedPerLoop(effect.speed ?? 0),
    hp: points(effect.hp ?? 0),
    startEnergy: points(effect.startEnergy ?? 0),
    cargoCapacity: effect.cargoCapacity ?? 0,
    creepSpeedFactor: cells(effect.creepSpeedFactor ?? 0),
    acceleration: Math.round(speedPerLoop(effect.acceleration ?? 0) / LOOPS_PER_NORMAL_SECOND),
    letsMove: effect.letsMove ?? false,
    staysCloaked: effect.staysCloaked ?? false,
  };
  const toWeapons = {
    range: cells(effect.range ?? 0),
    attackRate: Math.round(100 * (effect.attackRate ?? 0)),
    bonus: points(effect.bonus ?? 0),
  };
  return [toType, ...weapons.map((each) => ({ weapon: each.id, ...toWeapons }))];
}

function modifiersOf(name: string, row: UpgradeRow): Modifier[] {
  const first = idOf(Upgrade, name.replace(/Level\d$/, "Level1"));
  const ofLine = LINE_MODIFIERS.filter((each) => each.first === first).map(({ adds }) => adds);
  const ofRow = (row.effects ?? []).flatMap((effect) => effect.units.flatMap((unit) => changesOf(effect, unit)));
  return [...ofLine, ...ofRow].map((adds) => ({ ...NO_CHANGE, ...adds }));
}

/** Every type, then every upgrade. */
export const PRODUCTS: readonly Product[] = [
  ...UNIT_ROWS.map(({ name, row }, id) => {
    const count = row.made?.count ?? 1;
    return {
      id,
      name,
      gameId: row.gameId,
      how: row.made?.how,
      maker: idOf(Unit, row.made?.by),
      minerals: count * (row.minerals ?? 0),
      gas: count * (row.gas ?? 0),
      supply: count * (row.supply ?? 0),
      count,
      loops: row.buildLoops ?? 0,
      limit: row.made?.limit ?? 0,
      requires: idOf(Unit, row.made?.requires),
      requiresResearch: idOf(Upgrade, row.made?.research),
      requiresTechLab: row.made?.techLab ?? false,
      via: idOf(Unit, row.made?.via),
      modifiers: [],
    };
  }),
  ...UPGRADE_ROWS.map(({ name, row }, upgrade) => ({
    id: UNIT_COUNT + upgrade,
    name,
    gameId: row.gameId,
    how: "research" as const,
    maker: idOf(Unit, row.at),
    minerals: row.minerals,
    gas: row.gas,
    supply: 0,
    count: 1,
    loops: row.researchLoops,
    limit: 0,
    requires: idOf(Unit, row.requires),
    requiresResearch: idOf(Upgrade, row.after),
    requiresTechLab: false,
    via: NONE,
    modifiers: modifiersOf(name, row),
  })),
];
export const PRODUCT_COUNT = PRODUCTS.length;

export function productOf(upgrade: number): Product {
  return PRODUCTS[UNIT_COUNT + upgrade];
}
