/** Units that are kept inside their maker: Nukes, which an ability uses up, and Interceptors, which fly out to fight. */

import { Condition } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { removeSummon } from "../combat/deaths.js";
import { weaponAgainst } from "../combat/reach.js";
import { enter, leave } from "../orders/inside.js";
import { setOrder } from "../orders/orders.js";
import { figures, UnitType } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Order, PLAYERS, Status } from "../state/enums.js";
import { entityAt, firstIn, game, resolve, typeOf } from "../state/game.js";
import { beforeNextUpdate, wakeAt } from "../state/schedule.js";
import { inReach, moveTo } from "../state/spatial.js";

export function expend(player: i32, type: UnitType): void {
  const slot = firstIn(player, type.list);
  if (slot !== NONE) removeSummon(entityAt(slot));
}

function sendAt(e: Entity, target: Entity): void {
  if (e.order !== Order.Attack || e.target !== target.tag) setOrder(e, Order.Attack, target.tag, target.x, target.y);
}

/** Each shot of the maker's sends out one more, and turns those that are out on its target. */
export function launchAmmunition(maker: Entity, target: Entity): void {
  let hasLaunched = false;
  for (let slot = i32(maker.owner); slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.creator !== maker.tag || e.status === Status.Free || !(e.conditions & Condition.Ammunition)) continue;
    if (e.status === Status.Inside && !hasLaunched) {
      hasLaunched = true;
      moveTo(e, maker.x, maker.y);
      leave(e);
    }
    if (e.status === Status.Ready) sendAt(e, target);
  }
}

/** It flies home once it has no target within the leash, or its maker can no longer fight. */
export function guideAmmunition(e: Entity, maker: Entity): void {
  wakeAt(e, e.status === Status.Inside ? beforeNextUpdate() : game.loop + 1);
  if (e.status === Status.Inside) return;
  const target = e.order === Order.Attack ? resolve(e.target) : null;
  const mayFight = target !== null && maker.status === Status.Ready && weaponAgainst(maker, target) !== null;
  if (target !== null && mayFight && inReach(maker, target, figures.leashRange)) return;
  if (inReach(e, maker, maker.radius)) {
    setOrder(e, Order.Idle, 0, e.x, e.y);
    e.shields = typeOf(e).shields;
    enter(e, maker);
  } else if (e.order !== Order.Follow) {
    setOrder(e, Order.Follow, maker.tag, maker.x, maker.y);
  }
}
