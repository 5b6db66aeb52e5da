/** Judgements about fights that EnemyAI and the expert share. They read only what the commander has seen. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Unit } from "../../catalog/ids.js";
import { UNITS } from "../../catalog/units.js";
import { CELL } from "../../core/fixed.js";
import { knownCount, Ledger, ledgerTotal, totalCount } from "../../game/index.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { knownEnemyArmyValue, knownValueOf } from "../commander/intel.js";
import { coreIsNearObjective } from "../commander/objective.js";
import { isFlyingFighter, TRAINS_FIGHTERS } from "../commander/roles.js";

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
const SIGNS_OF_AIR = [Unit.Stargate, Unit.Spire, Unit.StarportTechLab, Unit.FusionCore];
/** One Banshee is enough. */
const AIR_FORCE_VALUE = 250;
const PRICE_PER_FIGHTER = 50;
const FIRST_SCOUT_LOOP = 780;
const SCOUT_WALK_LOOPS = 500;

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
  return (
    knownValueOf(c, AIR_FIGHTERS) >= AIR_FORCE_VALUE ||
    (c.skills.read && SIGNS_OF_AIR.some((unit) => knownCount(c.g, c.player, unit) > 0))
  );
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

/** What `minArmy` is compared with. Counted by heads, Zerglings would attack with a quarter of what Zealots do. */
export function countedArmy({ version, notes }: Commander, attackIsExact: boolean): number {
  return version === "v0" || attackIsExact ? notes[Note.ArmySize] : notes[Note.ArmyValue] / PRICE_PER_FIGHTER;
}

export function isMaxedOut(c: Commander): boolean {
  return c.g.supplyUsed(c.player) >= MAX_SUPPLY - 10;
}

/** With `read`, the first scout leaves in time to see an early Spawning Pool, and others follow until the enemy expands. */
function wantsWatch(c: Commander): boolean {
  if (c.notes[Note.ScoutedAt] === 0) return c.g.loop >= FIRST_SCOUT_LOOP;
  const age = Math.min(c.since(Note.ScoutedAt), c.since(Note.NaturalLookedAt) + SCOUT_WALK_LOOPS);
  return c.notes[Note.EnemyBases] === 1 && c.notes[Note.ThreatValue] === 0 && age > cautionOf(c).scoutLoops;
}

/** The first scout leaves at 18 supply; later ones follow when the enemy has not been seen for a while. */
export function wantsScout(c: Commander): boolean {
  if (c.skills.read && wantsWatch(c)) return true;
  return c.g.supplyUsed(c.player) >= 18 && c.since(Note.ScoutedAt) > 3600 && c.since(Note.EnemyArmySeenAt) > 1200;
}
