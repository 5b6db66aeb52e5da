/** Playing a game on. */
import { Outcome, UPDATE_LOOPS } from "../engine/state/enums.js";
import { GameI32 } from "./compiled/layouts.js";
import type { Game } from "./game.js";

/** Plays up to the loop `end`, or until the game is decided. */
export function runTo(g: Game, end: number): void {
  const { listener } = g;
  if (!listener) {
    g.engine.runTo(end);
    return;
  }
  while (g.loop < end && g.outcome === Outcome.Playing) {
    g.engine.runTo(Math.min(end, nextMultiple(g.loop, UPDATE_LOOPS)));
    if (g.loop % UPDATE_LOOPS === 0) listener.noteUpdate();
  }
}

/** Loads the game into the processor's cache. Call it before a step, if other games have run since the last. */
export function prefetch(g: Game): void {
  g.engine.prefetchEntities();
}

export function tick(g: Game): void {
  runTo(g, g.loop + 1);
}

/** The first multiple of `period` after `loop`. */
export function nextMultiple(loop: number, period: number): number {
  return loop - (loop % period) + period;
}

export function winOf(player: number): Outcome {
  return player === 0 ? Outcome.FirstPlayerWon : Outcome.SecondPlayerWon;
}

/** Ends the game by a rule of the task's own. */
export function decide(g: Game, outcome: Outcome): void {
  g.i32[g.gameAt + GameI32.outcome] = outcome;
}

/** The systems of one tick by name, for timing them. A test keeps them and the engine's `tick` alike. */
export const PHASES: readonly { readonly name: string; run(g: Game): void }[] = [
  { name: "wake", run: (g) => g.engine.beginTick() },
  { name: "construction", run: (g) => g.engine.advanceUnfinished() },
  { name: "production", run: (g) => g.engine.runProduction() },
  { name: "queues", run: (g) => g.engine.startQueuedOrders() },
  { name: "abilities", run: (g) => g.engine.runAutomaticAbilities() },
  { name: "targeting", run: (g) => g.engine.runAttacks() },
  { name: "orders", run: (g) => g.engine.carryOutOrders() },
  { name: "movement", run: (g) => g.engine.runWalking() },
  { name: "missiles", run: (g) => g.engine.landMissiles() },
  { name: "effects", run: (g) => g.engine.runAreas() },
  { name: "regeneration", run: (g) => g.engine.regenerate() },
  { name: "damage", run: (g) => g.engine.applyDamage() },
  { name: "clock", run: (g) => g.engine.advanceClock() },
  { name: "vision", run: (g) => g.engine.updateVision() },
];
