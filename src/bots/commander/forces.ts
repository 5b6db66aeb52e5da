/** Fills the forces that the fight estimate compares, from what the player may know. */

import { Unit } from "../../catalog/ids.js";
import { Condition, Trait } from "../../catalog/kinds.js";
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

/** What an unseen army is taken to be made of: equal shares for the first, and for each whose building is known. */
// biome-ignore format: a table reads better with a line to a row
const LIKELY_FIGHTERS: Readonly<Record<RaceName, readonly (readonly [fighter: number, building: number])[]>> = {
  protoss: [[Unit.Zealot, Unit.Gateway], [Unit.Stalker, Unit.CyberneticsCore], [Unit.Stalker, Unit.Assimilator],
    [Unit.Immortal, Unit.RoboticsFacility], [Unit.VoidRay, Unit.Stargate]],
  terran: [[Unit.Marine, Unit.Barracks], [Unit.Marauder, Unit.BarracksTechLab], [Unit.SiegeTank, Unit.Factory]],
  zerg: [[Unit.Zergling, Unit.SpawningPool], [Unit.Roach, Unit.RoachWarren], [Unit.Ravager, Unit.RoachWarren],
    [Unit.Hydralisk, Unit.HydraliskDen], [Unit.Mutalisk, Unit.Spire]],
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
export function knownFightersValue({ g, player, enemyRace }: Commander): number {
  let value = 0;
  for (const type of FIGHTER_FAMILIES[enemyRace.name]) value += knownCount(g, player, type.id) * priceOf(type);
  return value;
}

/** The fighters that it has seen and not seen die, and more of them worth `unseen`. */
export function addExpectedArmy(c: Commander, force: Force, unseen: number): void {
  const { g, player } = c;
  const race = c.enemyRace.name;
  const scale = unseen / (knownFightersValue(c) + TELLING_PRICE);
  for (const { id } of FIGHTER_FAMILIES[race])
    force.add(id, knownCount(g, player, id) * (STAYS_HOME[id] ? 1 : 1 + scale));
  const likely = LIKELY_FIGHTERS[race].filter(([, building], i) => i === 0 || knownCount(g, player, building) > 0);
  for (const [fighter] of likely) force.add(fighter, (scale * TELLING_PRICE) / likely.length / priceOf(UNITS[fighter]));
}
