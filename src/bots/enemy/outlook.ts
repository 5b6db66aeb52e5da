/** How a bot with the skill `read` or `judge` thinks that it stands. It is a function of the state. */

import { List } from "../../catalog/kinds.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import { finishedCount, firstIn, knownCount, totalCount } from "../../game/index.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { Force, odds } from "../commander/fight-estimate.js";
import { addEnemiesNear, addEntity, addExpectedArmy, DEFENCE_FAMILIES, FIGHTER_FAMILIES } from "../commander/forces.js";
import { isInMainArmy } from "../commander/party.js";
import { enemyArmyGrowth, facesOneBase } from "../commander/reading.js";
import { STAYS_HOME } from "../commander/roles.js";

/** What it orders now is ready in about this long, so it plans for the army that the enemy may have by then. */
const LEAD_LOOPS = 450;
const DEFENCE_SHARE = 0.7;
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

export function fillExpectedEnemy(c: Commander, force: Force): void {
  force.clear();
  addExpectedArmy(c, force, comingUnseen(c));
}

/** All that it has or has ordered. Only some of its defences would be where the fight is. */
export function fillHomeForce(c: Commander, force: Force): void {
  const { g, player, race } = c;
  force.clear();
  for (const { id } of FIGHTER_FAMILIES[race.name]) force.add(id, totalCount(g, player, id));
  const share = facesOneBase(c) ? cautionOf(c).defenceShare : DEFENCE_SHARE;
  for (const { id } of DEFENCE_FAMILIES[race.name]) force.add(id, share * totalCount(g, player, id));
}

/** Its odds if the enemy attacks with all that it may have. */
export function oddsAtHome(c: Commander): number {
  fillHomeForce(c, ours);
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

/** Its odds if it attacks the enemy at home. */
export function oddsAway(c: Commander): number {
  const { g, player } = c;
  ours.clear();
  for (const { id } of FIGHTER_FAMILIES[c.race.name]) if (!STAYS_HOME[id]) ours.add(id, finishedCount(g, player, id));
  fillExpectedEnemy(c, theirs);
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
