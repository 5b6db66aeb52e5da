import { runAreas } from "./abilities/area-upkeep.js";
import { runAutomaticAbilities } from "./abilities/upkeep.js";
import { runAttacks } from "./combat/attacks.js";
import { applyDamage, clearDamage } from "./combat/damage.js";
import { checkOutcome } from "./combat/deaths.js";
import { regenerate } from "./combat/regeneration.js";
import { landMissiles } from "./combat/shots.js";
import { advanceUnfinished } from "./economy/construction.js";
import { runProduction } from "./economy/production.js";
import { clearStepRequests } from "./movement/steps.js";
import { runWalking } from "./movement/walking.js";
import { carryOutOrders } from "./orders/execution.js";
import { startQueuedOrders } from "./orders/validator.js";
import { Outcome } from "./state/enums.js";
import { game } from "./state/game.js";
import { collectAwake } from "./state/schedule.js";
import { updateVision } from "./vision/fog.js";

export function beginTick(): void {
  clearStepRequests();
  clearDamage();
  collectAwake();
}

export function advanceClock(): void {
  checkOutcome();
  game.loop++;
}

/** One game loop. `PHASES` in `src/game/run.ts` lists the same calls, for timing them. */
function tick(): void {
  beginTick();
  advanceUnfinished();
  runProduction();
  startQueuedOrders();
  runAutomaticAbilities();
  runAttacks();
  carryOutOrders();
  runWalking();
  landMissiles();
  runAreas();
  regenerate();
  applyDamage();
  advanceClock();
  updateVision();
}

/** Plays up to the loop `end`, or until the game is decided. */
export function runTo(end: i32): void {
  while (game.loop < end && game.outcome === Outcome.Playing) tick();
}
