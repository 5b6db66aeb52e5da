/** Shields, energy and Zerg health come back, and badly damaged buildings burn, several loops' worth at a time. */
import { Trait } from "../../catalog/kinds.js";
import { LOOPS_PER_NORMAL_SECOND } from "../../core/fixed.js";
import { spreadCreep } from "../economy/creep.js";
import { figures } from "../state/catalog.js";
import { Status, UPDATE_LOOPS } from "../state/enums.js";
import { entityAt, game, typeOf } from "../state/game.js";
import { maxHp } from "../state/stats.js";
import { makeRoomForHits } from "./damage.js";
import { addHit, HitKind } from "./hits.js";

/** A second's worth does not divide evenly among the updates, so some give a little more. */
function healthForUpdate(perSecond: i32): i32 {
  const end = (game.loop % LOOPS_PER_NORMAL_SECOND) + 1;
  return (end * perSecond) / LOOPS_PER_NORMAL_SECOND - ((end - UPDATE_LOOPS) * perSecond) / LOOPS_PER_NORMAL_SECOND;
}

export function regenerate(): void {
  if (game.loop % UPDATE_LOOPS !== UPDATE_LOOPS - 1) return;
  makeRoomForHits();
  if (game.hasCreep) spreadCreep();
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    if (e.status < Status.Ready) continue;
    const type = typeOf(e);
    if (type.maxEnergy > 0) e.energy = min(type.maxEnergy, e.energy + UPDATE_LOOPS * figures.energyPerLoop);
    if (e.shields < type.shields && game.loop - e.hurtAt >= figures.shieldRegenerationDelay) {
      e.shields = min(type.shields, e.shields + UPDATE_LOOPS * figures.shieldsPerLoop);
    }
    if (type.regeneration > 0 && e.hp > 0 && game.loop - e.hurtAt >= type.regenerationDelay) {
      e.hp = min(maxHp(e), e.hp + healthForUpdate(type.regeneration));
    }
    if (type.traits & Trait.Burns && 3 * e.hp < type.hp)
      addHit(e, UPDATE_LOOPS * figures.burnPerLoop, HitKind.Spell, 0);
  }
}
