import { runAreas, runAutomaticAbilities } from "./abilities/upkeep.js";
import { applyDamage, clearDamage } from "./combat/damage.js";
import { checkOutcome } from "./combat/deaths.js";
import { regenerate } from "./combat/regeneration.js";
import { landMissiles } from "./combat/shots.js";
import { aimAndFire } from "./combat/targeting.js";
import { advanceUnfinished } from "./economy/construction.js";
import { runProduction } from "./economy/production.js";
import { runAttacks } from "./fights/attacks.js";
import { runWalking } from "./fights/walking.js";
import { clearStepRequests, moveUnits } from "./movement/steps.js";
import { carryOutOrders } from "./orders/execution.js";
import { startQueuedOrders } from "./orders/validator.js";
import { Outcome } from "./state/enums.js";
import { game, setup } from "./state/game.js";
import { collectAwake } from "./state/schedule.js";
import { updateVision } from "./vision/fog.js";

export function beginTick(): void {
  clearStepRequests();
  clearDamage();
  collectAwake();
}

export function runTargeting(): void {
  if (setup.exactFights) runAttacks();
  else aimAndFire();
}

export function runMovement(): void {
  if (setup.exactFights) runWalking();
  else moveUnits();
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
  runTargeting();
  carryOutOrders();
  runMovement();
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
