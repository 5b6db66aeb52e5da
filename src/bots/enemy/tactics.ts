/** Judgements about fights that EnemyAI and the expert share. They read only what the commander has seen. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { UNITS } from "../../catalog/units.js";
import { CELL } from "../../core/fixed.js";
import { knownCount, Ledger, ledgerTotal, totalCount } from "../../game/index.js";
import { type Commander, Note } from "../commander/commander.js";
import { knownEnemyArmyValue, knownValueOf } from "../commander/intel.js";
import { coreIsNearObjective } from "../commander/objective.js";
import { isFlyingFighter } from "../commander/roles.js";
import { TRAINS_FIGHTERS } from "./plan.js";

/** Enemy fighters in sight must be worth this many times the core before a fight counts as lost. */
const LOST_FIGHT_ODDS = 1.4;
/** Intruders worth this share of the army call it home. */
const SERIOUS_THREAT = 0.3;

/** The first workers and buildings take this much, whatever the plan. */
const OPENING_SPEND = 1500;
const FIRST_FIGHTER_LOOP = 1800;
export const RUSH_LOOPS = 7000;
/** A Barracks makes 50 minerals' worth in 400 loops. */
const VALUE_PER_PRODUCER_LOOP = 1 / 8;
const AIR_FIGHTERS = UNITS.filter((type) => isFlyingFighter(type) && type.family === type.id);
/** One Banshee is enough. */
const AIR_FORCE_VALUE = 250;

export function isLosingFight(c: Commander): boolean {
  return c.notes[Note.NearbyEnemyValue] > LOST_FIGHT_ODDS * c.notes[Note.CoreValue];
}

/** An army that is already in the enemy's base does better to stay there. */
export function isNeededAtHome(c: Commander): boolean {
  const { notes } = c;
  return !coreIsNearObjective(c, 16 * CELL) && notes[Note.ThreatValue] > SERIOUS_THREAT * notes[Note.ArmyValue];
}

/** What the enemy's army may be worth: what was seen of it, or early on what its scouted buildings can have made. */
function estimatedEnemyArmyValue(c: Commander): number {
  const { g, player } = c;
  let producers = 0;
  for (const unit of TRAINS_FIGHTERS) producers += knownCount(g, player, unit);
  const loopsAtWork = g.loop < RUSH_LOOPS ? Math.max(0, g.loop - FIRST_FIGHTER_LOOP) : 0;
  return Math.max(knownEnemyArmyValue(c), producers * loopsAtWork * VALUE_PER_PRODUCER_LOOP);
}

export function facesAirForce(c: Commander): boolean {
  return knownValueOf(c, AIR_FIGHTERS) >= AIR_FORCE_VALUE;
}

export function isOutgunned(c: Commander): boolean {
  return Math.max(c.notes[Note.ThreatValue], 0.8 * estimatedEnemyArmyValue(c)) > c.notes[Note.ArmyValue] + 100;
}

/** Whether it has put less than `share` of what it gathered into fighters. */
export function isUnderArmed(c: Commander, share: number): boolean {
  return c.notes[Note.ArmyValue] < share * (ledgerTotal(c.g, c.player, Ledger.Gathered) - OPENING_SPEND);
}

export function armySupply(c: Commander): number {
  return c.g.supplyUsed(c.player) - totalCount(c.g, c.player, c.race.worker);
}

export function isMaxedOut(c: Commander): boolean {
  return c.g.supplyUsed(c.player) >= MAX_SUPPLY - 10;
}

/** The first scout leaves at 18 supply; later ones follow when the enemy has not been seen for a while. */
export function wantsScout(c: Commander): boolean {
  return c.g.supplyUsed(c.player) >= 18 && c.since(Note.ScoutedAt) > 3600 && c.since(Note.EnemyArmySeenAt) > 1200;
}
