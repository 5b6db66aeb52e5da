/** Work is counted only when something depends on it, so that a building can sleep until its order is due. */
import { Trait } from "../../catalog/kinds.js";
import { Entity } from "../state/entity.js";
import { Cheat, Status, WORK_PER_LOOP } from "../state/enums.js";
import { cheats, game, typeOf } from "../state/game.js";
import { divideUp } from "../state/math.js";
import { maxHp } from "../state/stats.js";

/** The work that an entity has done since it was last settled. */
export function workSinceSettled(e: Entity): i32 {
  const boosted = max(0, min(game.loop, e.extraWorkUntil) - e.settledAt);
  return (game.loop - e.settledAt) * WORK_PER_LOOP + boosted * e.extraWork;
}

/** How many loops from now an entity needs for `work`. */
export function loopsFor(e: Entity, work: i32): i32 {
  const boostLeft = max(0, e.extraWorkUntil - game.loop);
  const boostedRate = WORK_PER_LOOP + e.extraWork;
  if (work <= boostLeft * boostedRate) return divideUp(work, boostedRate);
  return boostLeft + divideUp(work - boostLeft * boostedRate, WORK_PER_LOOP);
}

/** The work that the player needs for what takes so many loops. */
export function workFor(player: i32, loops: i32): i32 {
  return (cheats(player, Cheat.fastBuild) ? 1 : loops) * WORK_PER_LOOP;
}

export function needsBuilder(e: Entity): boolean {
  return (typeOf(e).traits & Trait.NeedsBuilder) !== 0;
}

export function isProgressing(e: Entity): boolean {
  return e.builder !== 0 || !needsBuilder(e);
}

/** Something unfinished starts with a tenth of its health and shields, and gains the rest evenly. */
export function grownPart(full: i32, workLeft: i32, fullWork: i32): i32 {
  return full - i32((9 * i64(full) * i64(workLeft)) / (10 * i64(fullWork)));
}

/** Brings the progress and health of something unfinished up to now. */
export function settleProgress(e: Entity): void {
  if (e.status !== Status.Unfinished) return;
  const before = e.workLeft;
  const after = isProgressing(e) ? max(0, before - workSinceSettled(e)) : before;
  const shields = typeOf(e).shields;
  e.hp = min(maxHp(e), e.hp + grownPart(maxHp(e), after, e.fullWork) - grownPart(maxHp(e), before, e.fullWork));
  e.shields = min(shields, e.shields + grownPart(shields, after, e.fullWork) - grownPart(shields, before, e.fullWork));
  e.workLeft = after;
  e.settledAt = game.loop;
}

/** Work that is all counted takes effect only in the next tick, so until then it stays just short of 1. */
export function shareDone(e: Entity, workLeft: i32, whole: i32, isWorking: boolean): f64 {
  return 1 - f64(max(1, workLeft - (isWorking ? workSinceSettled(e) : 0))) / f64(whole);
}

/** From 0 to 1, which it is only when the entity is finished. */
export function completion(e: Entity): f64 {
  return e.status === Status.Unfinished ? shareDone(e, e.workLeft, e.fullWork, isProgressing(e)) : 1;
}
