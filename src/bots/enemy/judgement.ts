/** The skill `judge`: when to attack and when to leave, by the fight estimate. */

import { NONE } from "../../core/fixed.js";
import { Command } from "../commander/actions.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { isBlind } from "../commander/intel.js";
import { outermostEnemyBase } from "../commander/objective.js";
import { expectsRush, facesOneBase } from "../commander/reading.js";
import { oddsAtHome, oddsAway, oddsInFight } from "./outlook.js";

/** The defender has the shorter way for new units, and its workers. */
const ODDS_TO_ATTACK = 1.65;
/** For an attack that its level's strategy asks for. */
const ODDS_TO_OBEY = 1.1;
const ODDS_TO_GO_ON = 0.9;
const ODDS_TO_FIGHT = 0.8;
/** An army that cannot grow has nothing to wait for, so it takes worse fights. */
const FULL_ARMY_SHARE = 0.65;
/** From here on it never retreats, so that the game ends. */
const LAST_STAND = 30_000;
export const LEAST_ATTACK_VALUE = 400;
const LEAST_PRESSURE_VALUE = 600;

export function isAhead(c: Commander): boolean {
  return (
    c.notes[Note.ArmyValue] >= LEAST_ATTACK_VALUE &&
    oddsAway(c) >= (facesOneBase(c) ? cautionOf(c).attackOdds : ODDS_TO_ATTACK) &&
    !isBlind(c)
  );
}

/** The army that it fears from one base may not be there, and an enemy that was never tested could do without one. */
export function wantsPressure(c: Commander): boolean {
  const { notes } = c;
  if (notes[Note.EnemyBases] !== 1 || notes[Note.ThreatValue] > 0) return false;
  return (
    notes[Note.ArmyValue] >= LEAST_PRESSURE_VALUE && !expectsRush(c) && oddsAway(c, 0) >= ODDS_TO_ATTACK && !isBlind(c)
  );
}

export function canSpareRaiders(c: Commander): boolean {
  return oddsAtHome(c) >= (facesOneBase(c) ? cautionOf(c).thirdOdds : ODDS_TO_OBEY);
}

export function hasFairOdds(c: Commander): boolean {
  return oddsAway(c) >= ODDS_TO_OBEY && !isBlind(c);
}

/**
 * `Wait` while an attack should go on. One that `isCommitted` does not turn back before a fight, and one that
 * `isPressure` does so only for fighters that it has seen.
 */
export function judgeAttack(c: Commander, isCommitted: boolean, isFull: boolean, isPressure: boolean): Command {
  if (c.notes[Note.UnseenHits] > 0 && !isCommitted && !isFull && isBlind(c)) return Command.Retreat;
  if (c.notes[Note.NearbyEnemyValue] === 0) {
    if (isCommitted || isFull) return Command.Wait;
    return (isPressure ? oddsAway(c, 0) : oddsAway(c)) >= ODDS_TO_GO_ON ? Command.Wait : Command.Defend;
  }
  if (c.g.loop > LAST_STAND) return Command.Wait;
  const least = ODDS_TO_FIGHT * (isFull ? FULL_ARMY_SHARE : 1);
  return oddsInFight(c) < least ? Command.Retreat : Command.Wait;
}

/** Without a clear lead it goes for an outer base, which has no ramp to hold. */
export function attackTarget(c: Commander): Command {
  const goesRound = c.notes[Note.EnemyBases] > 2 && outermostEnemyBase(c) !== NONE && !isAhead(c);
  return goesRound ? Command.AttackExpansion : Command.Attack;
}
