/** Shields and energy come back, and badly damaged buildings burn, several loops' worth at a time. */
import { Trait } from "../../catalog/kinds.js";
import { figures } from "../state/catalog.js";
import { Status, UPDATE_LOOPS } from "../state/enums.js";
import { entityAt, game, typeOf } from "../state/game.js";
import { makeRoomForHits } from "./damage.js";
import { addHit, HitKind } from "./hits.js";

export function regenerate(): void {
  if (game.loop % UPDATE_LOOPS !== UPDATE_LOOPS - 1) return;
  makeRoomForHits();
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    if (e.status < Status.Ready) continue;
    const type = typeOf(e);
    if (type.maxEnergy > 0) e.energy = min(type.maxEnergy, e.energy + UPDATE_LOOPS * figures.energyPerLoop);
    if (e.shields < type.shields && game.loop - e.hurtAt >= figures.shieldRegenerationDelay) {
      e.shields = min(type.shields, e.shields + UPDATE_LOOPS * figures.shieldsPerLoop);
    }
    if (type.traits & Trait.Burns && 3 * e.hp < type.hp)
      addHit(e, UPDATE_LOOPS * figures.burnPerLoop, HitKind.Spell, 0);
  }
}
