/** Creep covers a circle round each finished source, whoever owns it. */
import { noteSiteChange } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { Cell, PLAYERS, Status } from "../state/enums.js";
import { entityAt, game, typeOf } from "../state/game.js";
import { stampCircle } from "../state/grid.js";

/** Call when a source is finished or destroyed. */
export function refreshCreep(changed: Entity): void {
  stampCircle(changed.x, changed.y, typeOf(changed).creepRadius, Cell.Creep, false);
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    const radius = e.status === Status.Ready ? typeOf(e).creepRadius : 0;
    if (radius > 0) stampCircle(e.x, e.y, radius, Cell.Creep, true);
  }
  for (let player = 0; player < PLAYERS; player++) noteSiteChange(player);
}
