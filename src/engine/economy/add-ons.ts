/** A building that flies off leaves its add-on, and one that lands beside an add-on takes it over. */
import { Making, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { products, unitTypes } from "../state/catalog.js";
import { changeType } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { ADD_ON_X, ADD_ON_Y, Status } from "../state/enums.js";
import { resolve, typeOf } from "../state/game.js";
import { findNear } from "../state/spatial.js";
import { attach, cancelQueued, detach } from "./queue.js";

const ADD_ON = Trait.TechLab | Trait.Reactor;

const near = scratchList();

/** What it was researching is cancelled, since its new type cannot research that. */
function convert(addOn: Entity, type: i32): void {
  if (type === NONE || type === addOn.type) return;
  while (addOn.queueLength > 0) cancelQueued(addOn, addOn.queueLength - 1);
  changeType(addOn, unitTypes.at(type));
}

export function leaveAddOn(building: Entity): void {
  const addOn = resolve(building.attached);
  detach(building);
  if (addOn !== null) convert(addOn, typeOf(addOn).detached);
}

/** The type of this kind of add-on that the building makes, or `NONE`. */
function addOnTypeFor(building: Entity, kind: i32): i32 {
  for (let id = 0; id < unitTypes.length; id++) {
    const product = products.at(id);
    if (product.how === Making.addOn && product.maker === building.type && unitTypes.at(id).traits & kind) return id;
  }
  return NONE;
}

export function attachAddOnBeside(building: Entity): void {
  const x = building.x + ADD_ON_X;
  const y = building.y + ADD_ON_Y;
  findNear(building.owner, x, y, 0, near);
  for (let i = 0; i < near.count; i++) {
    const addOn = near.at(i);
    if (addOn.x !== x || addOn.y !== y || addOn.attached !== 0 || addOn.status !== Status.Ready) continue;
    const type = addOnTypeFor(building, typeOf(addOn).traits & ADD_ON);
    if (type === NONE) continue;
    convert(addOn, type);
    attach(building, addOn);
  }
}
