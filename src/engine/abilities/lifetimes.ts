/** Units that last only for a time, or only as long as their creator. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { removeSummon } from "../combat/deaths.js";
import { teleport } from "../movement/steering.js";
import { isAbleToCast } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { Status } from "../state/enums.js";
import { game, resolve, typeOf } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";
import { guideAmmunition } from "./ammunition.js";
import { keepControl } from "./control.js";

/** What cannot be hit is kept up by its creator, and goes when that can no longer cast. */
function hasLostCreator(e: Entity, creator: Entity | null): boolean {
  if (creator === null) return true;
  return (typeOf(e).traits & Trait.Intangible) !== 0 && (!isAbleToCast(creator) || creator.status !== Status.Ready);
}

/** Looks after a unit that another made, and ends it once its time is up or its creator is gone. */
export function checkExpiry(e: Entity): void {
  const traits = typeOf(e).traits;
  const creator = resolve(e.creator);
  const needsCreator = (traits & Trait.EndsWithCreator) !== 0;
  if (e.conditions & Condition.Controlled) {
    keepControl(e);
  } else if (needsCreator && hasLostCreator(e, creator)) {
    removeSummon(e);
  } else if (creator !== null && e.conditions & Condition.Ammunition) {
    guideAmmunition(e, creator);
  } else if (game.loop < e.expiresAt) {
    wakeAt(e, needsCreator ? game.loop + 1 : e.expiresAt);
  } else {
    if (creator !== null && traits & Trait.TeleportsCreator) teleport(creator, e.x, e.y);
    removeSummon(e);
  }
}
