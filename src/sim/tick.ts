import { runAutomaticAbilities } from "./abilities/automatic.js";
import { runEffects } from "./abilities/effects.js";
import { carryOutOrders } from "./conduct.js";
import { advanceUnfinished } from "./construction.js";
import { applyDamage } from "./damage.js";
import { checkOutcome } from "./deaths.js";
import type { Game } from "./game.js";
import { moveUnits } from "./movement.js";
import { runProduction } from "./production.js";
import { regenerate } from "./regeneration.js";
import { collectAwake } from "./schedule.js";
import { aimAndFire } from "./targeting.js";
import { updateVision } from "./vision.js";
import { landMissiles } from "./weapons.js";

function advanceClock(g: Game): void {
  checkOutcome(g);
  g.clock[0]++;
}

/** One game loop. */
export function tick(g: Game): void {
  collectAwake(g);
  advanceUnfinished(g);
  runProduction(g);
  runAutomaticAbilities(g);
  aimAndFire(g);
  carryOutOrders(g);
  moveUnits(g);
  landMissiles(g);
  runEffects(g);
  regenerate(g);
  applyDamage(g);
  advanceClock(g);
  updateVision(g);
  g.listener?.noteTick();
}

/** The same systems by name, for timing them. `tick` calls them directly, which is faster; a test keeps both alike. */
export const PHASES: readonly { readonly name: string; run(g: Game): void }[] = [
  { name: "wake", run: collectAwake },
  { name: "construction", run: advanceUnfinished },
  { name: "production", run: runProduction },
  { name: "abilities", run: runAutomaticAbilities },
  { name: "targeting", run: aimAndFire },
  { name: "orders", run: carryOutOrders },
  { name: "movement", run: moveUnits },
  { name: "missiles", run: landMissiles },
  { name: "effects", run: runEffects },
  { name: "regeneration", run: regenerate },
  { name: "damage", run: applyDamage },
  { name: "clock", run: advanceClock },
  { name: "vision", run: updateVision },
];
