/** Whom an ability or an area applies to. */
import { Accepts, Needs, Plane, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { hasBuff } from "../state/buffs.js";
import { targetFilters } from "../state/catalog.js";
import { planesOf } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { NEUTRAL, Status } from "../state/enums.js";
import { ownerOfTag, typeOf } from "../state/game.js";
import { maxHp } from "../state/stats.js";

function needsMetBy(e: Entity): i32 {
  let met = typeOf(e).footprint === 0 ? Needs.mobility : 0;
  if (planesOf(e) & Plane.Ground) met |= Needs.ground;
  if (planesOf(e) & Plane.Air) met |= Needs.air;
  if (e.energy > 0) met |= Needs.energy;
  return e.hp < maxHp(e) ? met | Needs.wounds : met;
}

/** `source` is the caster's tag. */
export function passesFilter(filterId: i32, source: i32, target: Entity): boolean {
  const filter = targetFilters.at(filterId);
  const type = typeOf(target);
  const isPresent = target.status === Status.Ready || target.status === Status.Unfinished;
  if (!isPresent || target.owner === NEUTRAL || planesOf(target) === 0) return false;
  let is = target.owner === ownerOfTag(source) ? Accepts.own : Accepts.enemy;
  if (target.tag === source) is |= Accepts.self;
  if (target.status === Status.Unfinished) is |= Accepts.unfinished;
  if (type.traits & Trait.Structure && type.weaponCount === 0) is |= Accepts.unarmedStructures;
  if (is & ~filter.accepts || filter.requires & ~type.attributes || filter.excludes & type.attributes) return false;
  if (filter.requiresOneOf !== 0 && !(filter.requiresOneOf & type.attributes)) return false;
  if (filter.unless & target.conditions || (filter.needs !== 0 && filter.needs & ~needsMetBy(target))) return false;
  if (filter.family !== NONE && filter.family !== type.family) return false;
  return filter.without === NONE || !hasBuff(target, filter.without);
}
