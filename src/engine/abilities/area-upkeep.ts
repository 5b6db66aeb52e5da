/** Areas as time passes. */

import { Attribute, Condition } from "../../catalog/kinds.js";
import { makeRoomForHits } from "../combat/damage.js";
import { AreaType, areaTypes } from "../state/catalog.js";
import { scratchList } from "../state/entity-list.js";
import { Status } from "../state/enums.js";
import { areas, game, resolve, typeOf } from "../state/game.js";
import { Area } from "../state/records.js";
import { findBodies } from "../state/spatial.js";
import { removeArea } from "./areas.js";
import { pulse } from "./effects.js";

const near = scratchList();

function isCrushed(area: Area, type: AreaType): boolean {
  findBodies(area.x, area.y, type.radius, null, near);
  for (let i = 0; i < near.count; i++) if (typeOf(near.at(i)).attributes & Attribute.Massive) return true;
  return false;
}

function isChannelled(area: Area): boolean {
  const caster = resolve(area.source);
  return caster !== null && (caster.conditions & Condition.Channelling) !== 0;
}

/** Runs one loop of an area. False once it is over. */
function runArea(area: Area): boolean {
  const type = areaTypes.at(area.type);
  const anchor = resolve(type.followsCaster ? area.source : area.anchor);
  if (anchor === null && type.followsCaster) return false;
  if (anchor !== null && (type.followsCaster || anchor.status !== Status.Inside)) {
    area.x = anchor.x;
    area.y = anchor.y;
  }
  if (type.channel > 0 && game.loop - area.startedAt < type.channel && !isChannelled(area)) return false;
  const age = game.loop - area.startedAt - type.delay;
  const isDue = type.period > 0 ? age >= 0 && age % type.period === 0 : age === 0;
  if (isDue && type.effectCount > 0) pulse(type, area.source, area.x, area.y);
  return age < type.duration && !(type.blocks && isCrushed(area, type));
}

export function runAreas(): void {
  for (let i = game.areaCount - 1; i >= 0; i--) {
    makeRoomForHits();
    if (!runArea(areas.at(i))) removeArea(i);
  }
}
