/** Fills the forces that the fight estimate compares, from what the player may know. */

import { Unit } from "../../catalog/ids.js";
import { Condition, Plane, Trait } from "../../catalog/kinds.js";
import { RACES, type RaceName } from "../../catalog/races.js";
import { WHOLE_ROSTER } from "../../catalog/rosters.js";
import { priceOf, UNITS, type UnitType } from "../../catalog/units.js";
import { cellAt, enemyOf, findNear, knownCount, Status, slotBuffer, typeOf } from "../../game/index.js";
import type { Commander } from "./commander.js";
import type { Force } from "./fight-estimate.js";
import { isCombatant, isDefence, STAYS_HOME } from "./roles.js";

function familiesByRace(test: (type: UnitType) => boolean): Readonly<Record<RaceName, readonly UnitType[]>> {
  const of = (race: RaceName) =>
    WHOLE_ROSTER.types.filter((type) => type.race === RACES[race] && type.family === type.id && test(type));
  return { protoss: of("protoss"), terran: of("terran"), zerg: of("zerg") };
}

export const FIGHTER_FAMILIES = familiesByRace(isCombatant);
export const DEFENCE_FAMILIES = familiesByRace(isDefence);

/** What an unseen army is taken to be made of: the first type, and each whose building is known, by shares of its price. */
// biome-ignore format: a table reads better with a line to a row
const LIKELY_FIGHTERS: Readonly<Record<RaceName, readonly (readonly [fighter: number, building: number, share: number])[]>> = {
  protoss: [[Unit.Zealot, Unit.Gateway, 1], [Unit.Stalker, Unit.CyberneticsCore, 1], [Unit.Stalker, Unit.Assimilator, 1],
    [Unit.Immortal, Unit.RoboticsFacility, 3], [Unit.VoidRay, Unit.Stargate, 4]],
  terran: [[Unit.Marine, Unit.Barracks, 2], [Unit.Marauder, Unit.BarracksTechLab, 1], [Unit.SiegeTank, Unit.Factory, 2],
    [Unit.SiegeTank, Unit.Refinery, 1], [Unit.Marauder, Unit.Refinery, 0.5], [Unit.Banshee, Unit.StarportTechLab, 2], [Unit.Battlecruiser, Unit.FusionCore, 4]],
  zerg: [[Unit.Zergling, Unit.SpawningPool, 1], [Unit.Roach, Unit.RoachWarren, 2], [Unit.Ravager, Unit.RoachWarren, 2],
    [Unit.Hydralisk, Unit.HydraliskDen, 3], [Unit.Mutalisk, Unit.Spire, 3], [Unit.Mutalisk, Unit.Lair, 1]],
};
/** A known army of this price says as much about the unseen one as the enemy's buildings do. */
const TELLING_PRICE = 300;

const near = slotBuffer();

export function addEntity({ g }: Commander, force: Force, e: number): void {
  const type = typeOf(g, e);
  force.add(
    type.footprint ? type.id : type.family,
    1,
    Math.min(1, (g.hp(e) + g.shields(e)) / (type.hp + type.shields)),
  );
}

export function priceOfAntiAir({ types, size, healths }: Force): number {
  let price = 0;
  for (const id of types.subarray(0, size)) {
    if (UNITS[id].weapons.some(({ planes }) => planes & Plane.Air)) price += healths[id] * priceOf(UNITS[id]);
  }
  return price;
}

/** An enemy worker counts while it attacks, and on the player's half of the map. */
export function takesPart({ g, terrain }: Commander, e: number): boolean {
  const type = typeOf(g, e);
  if (g.status(e) === Status.Unfinished || g.conditions(e) & Condition.Immature) return false;
  if (!(type.traits & Trait.Worker)) return isCombatant(type) || isDefence(type);
  const cell = cellAt(g, g.x(e), g.y(e));
  return g.attackTarget(e) !== 0 || terrain.depth[cell] < terrain.enemyDepth[cell];
}

export function addEnemiesNear(c: Commander, force: Force, x: number, y: number, reach: number): void {
  const { g } = c;
  const count = findNear(g, enemyOf(c.player), x, y, reach, near);
  for (let i = 0; i < count; i++) {
    if (!g.seen(near[i]) || !takesPart(c, near[i])) continue;
    addEntity(c, force, near[i]);
    // It cannot see inside.
    if (g.type(near[i]) === Unit.Bunker) force.add(Unit.Marine, UNITS[Unit.Bunker].cargoCapacity);
  }
}

/** The price of the enemy fighters that it has seen and not seen die. */
export function knownFightersValue({ g, player, enemyRace }: Commander, withQueens = true): number {
  let value = 0;
  for (const type of FIGHTER_FAMILIES[enemyRace.name])
    if (withQueens || !STAYS_HOME[type.id]) value += knownCount(g, player, type.id) * priceOf(type);
  return value;
}

/** The fighters that it has seen and not seen die, and more of them worth `unseen`. */
export function addExpectedArmy(c: Commander, force: Force, unseen: number, withQueens = false): void {
  const { g, player } = c;
  const race = c.enemyRace.name;
  const scale = unseen / (knownFightersValue(c, false) + TELLING_PRICE);
  for (const { id } of FIGHTER_FAMILIES[race])
    force.add(id, knownCount(g, player, id) * (STAYS_HOME[id] ? Number(withQueens) : 1 + scale));
  const likely = LIKELY_FIGHTERS[race].filter(([, building], i) => i === 0 || knownCount(g, player, building) > 0);
  const perShare = (scale * TELLING_PRICE) / likely.reduce((sum, [, , share]) => sum + share, 0);
  for (const [fighter, , share] of likely) force.add(fighter, (share * perShare) / priceOf(UNITS[fighter]));
}
