/** How a bot with the skill `read` or `judge` thinks that it stands. It is a function of the state. */

import { Unit, type UnitName } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import { finishedCount, firstIn, knownCount, totalCount } from "../../game/index.js";
import { type Commander, Note } from "../commander/commander.js";
import { defencesAtFront } from "../commander/defence-sites.js";
import { Force, odds } from "../commander/fight-estimate.js";
import { addEnemiesNear, addEntity, addExpectedArmy, DEFENCE_FAMILIES, FIGHTER_FAMILIES } from "../commander/forces.js";
import { isInMainArmy } from "../commander/party.js";
import { enemyArmyGrowth } from "../commander/reading.js";
import { STAYS_HOME } from "../commander/roles.js";

/** What it orders now is ready in about this long, so it plans for the army that the enemy may have by then. */
const LEAD_LOOPS = 450;
/** What a unit counts for at the top of its own ramp, beside the estimate's open ground. Measured in staged fights. */
// biome-ignore format: a table reads better with several to a line
const HOME_FACTORS: Partial<Record<UnitName, number>> = {
  Zealot: 0.7, Stalker: 1.2, Immortal: 1.3, VoidRay: 1, Colossus: 1.3, DarkTemplar: 1.5, PhotonCannon: 0.95, ShieldBattery: 0.7,
  Marine: 1.15, Marauder: 1.2, SiegeTank: 1.6, Banshee: 0.9, Bunker: 0.6, MissileTurret: 0.6,
  Zergling: 0.6, Ravager: 1.45, Hydralisk: 1.25, Mutalisk: 0.9, LurkerMP: 1.4, SpineCrawler: 0.85, SporeCrawler: 0.6,
};
export const AT_HOME = Float64Array.from(UNITS, ({ name }) => HOME_FACTORS[name] ?? 1);
/** These shoot from the foot of a ramp or over a cliff, and count for that much more. */
const OUTRANGE_RAMPS = [Unit.SiegeTank, Unit.Ravager, Unit.Colossus, Unit.Battlecruiser, Unit.Carrier];
const SIEGE_BONUS = 0.3;
const DEFENDING_WORKERS = 6;
const FIGHT_RADIUS = 16 * CELL;

const [ours, theirs] = [new Force(), new Force()];

/** The price of the army that the enemy may have by the time that new orders are ready. */
function comingUnseen(c: Commander): number {
  return c.notes[Note.UnseenArmy] + LEAD_LOOPS * enemyArmyGrowth(c, c.g.loop + LEAD_LOOPS / 2);
}

export function expectedArmyValue(c: Commander): number {
  return c.notes[Note.KnownArmy] + comingUnseen(c);
}

export function fillExpectedEnemy(c: Commander, force: Force, leastPrice = 0): void {
  force.clear();
  addExpectedArmy(c, force, Math.max(comingUnseen(c), leastPrice - c.notes[Note.KnownArmy]));
  for (const id of OUTRANGE_RAMPS) force.add(id, SIEGE_BONUS * force.counts[id]);
  // An all-in may bring its workers.
  if (force.size > 0) force.add(c.enemyRace.worker, DEFENDING_WORKERS);
}

/** All that it has or has ordered. */
export function fillHomeForce(c: Commander, force: Force, withDefences = true): void {
  const { g, player, race } = c;
  force.clear();
  for (const { id } of FIGHTER_FAMILIES[race.name]) force.add(id, AT_HOME[id] * totalCount(g, player, id));
  for (const { id } of DEFENCE_FAMILIES[race.name])
    if (withDefences || id === Unit.SpineCrawler) force.add(id, AT_HOME[id] * defencesAtFront(c, id));
  force.add(race.worker, Math.min(DEFENDING_WORKERS, totalCount(g, player, race.worker)));
}

/** Its odds if the enemy attacks with all that it may have. */
export function oddsAtHome(c: Commander): number {
  fillHomeForce(c, ours);
  fillExpectedEnemy(c, theirs);
  return theirs.size === 0 ? Infinity : odds(ours, theirs, c.g.setup.rules);
}

/** The same once its front has moved away from its defences. */
export function oddsAtNatural(c: Commander): number {
  fillHomeForce(c, ours, false);
  fillExpectedEnemy(c, theirs);
  return theirs.size === 0 ? Infinity : odds(ours, theirs, c.g.setup.rules);
}

/** The same against only what it has seen. */
export function oddsAgainstKnown(c: Commander): number {
  fillHomeForce(c, ours);
  theirs.clear();
  addExpectedArmy(c, theirs, 0);
  return theirs.size === 0 ? Infinity : odds(ours, theirs, c.g.setup.rules);
}

/** Its odds if it attacks the enemy at home. `unseen` is the price of the fighters that it allows for unseen. */
export function oddsAway(c: Commander, unseen = comingUnseen(c)): number {
  const { g, player } = c;
  ours.clear();
  for (const { id } of FIGHTER_FAMILIES[c.race.name]) if (!STAYS_HOME[id]) ours.add(id, finishedCount(g, player, id));
  theirs.clear();
  addExpectedArmy(c, theirs, unseen, true);
  const share = 1 / Math.max(1, c.notes[Note.EnemyBases] - 1);
  for (const { id } of DEFENCE_FAMILIES[c.enemyRace.name]) theirs.add(id, share * knownCount(g, player, id));
  theirs.add(c.enemyRace.worker, DEFENDING_WORKERS);
  return odds(ours, theirs, g.setup.rules);
}

/** The odds of the fighters round the core against the enemies in sight there. */
export function oddsInFight(c: Commander): number {
  const { g, notes } = c;
  const [x, y] = [notes[Note.CoreX], notes[Note.CoreY]];
  ours.clear();
  theirs.clear();
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (isInMainArmy(c, e) && within(g.x(e) - x, g.y(e) - y, FIGHT_RADIUS)) addEntity(c, ours, e);
  }
  addEnemiesNear(c, theirs, x, y, FIGHT_RADIUS);
  return odds(ours, theirs, g.setup.rules);
}
