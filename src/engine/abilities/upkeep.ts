/** The parts of a tick in which abilities act by themselves. */
import { makeRoomForHits } from "../combat/damage.js";
import { Order, Status } from "../state/enums.js";
import { areas, game, typeOf } from "../state/game.js";
import { awakeStructures, awakeUnits } from "../state/schedule.js";
import { removeArea, runArea } from "./areas.js";
import { autocastWhenIdle, autocastWhenReady } from "./autocast.js";
import { checkExpiry } from "./summons.js";

/** An idle unit's autocast runs with its order, since it may have to walk. */
export function runAutomaticAbilities(): void {
  for (let i = 0; i < awakeUnits.count; i++) {
    const e = awakeUnits.at(i);
    if (e.expiresAt !== 0 && e.status !== Status.Free) checkExpiry(e);
    if (typeOf(e).triggers && e.status === Status.Ready) autocastWhenReady(e);
  }
  for (let i = 0; i < awakeStructures.count; i++) {
    const e = awakeStructures.at(i);
    if (e.expiresAt !== 0 && e.status !== Status.Free) checkExpiry(e);
    if (!typeOf(e).triggers || e.status !== Status.Ready) continue;
    autocastWhenReady(e);
    if (e.order === Order.Idle) autocastWhenIdle(e);
  }
}

export function runAreas(): void {
  for (let i = game.areaCount - 1; i >= 0; i--) {
    makeRoomForHits();
    if (!runArea(areas.at(i))) removeArea(i);
  }
}
