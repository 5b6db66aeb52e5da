/** Spells that stay on the map, such as Psionic Storm, Force Field, Guardian Shield and Scanner Sweep. */
import { Attribute } from "../../catalog/kinds.js";
import { CELL } from "../../core/fixed.js";
import { clearGround } from "../movement/steering.js";
import { AreaType, areaTypes, effects } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Cell, MAX_AREAS, PLAYERS } from "../state/enums.js";
import { areas, game, ownerOfTag, resolve, typeOf } from "../state/game.js";
import { stampCircle } from "../state/grid.js";
import { within } from "../state/math.js";
import { Area } from "../state/records.js";
import { findBodies, findNear, inReach } from "../state/spatial.js";
import { applyImpact, passesFilter } from "./impacts.js";

const near = scratchList();

function stampBlock(area: Area, on: boolean): void {
  const type = areaTypes.at(area.type);
  if (type.blocks) stampCircle(area.x, area.y, type.radius, Cell.ForceField, on);
}

/** Each player has half of the table, so that a refusal tells nothing of the other's spells. */
export function hasRoomForArea(player: i32): boolean {
  let count = 0;
  for (let i = 0; i < game.areaCount; i++) count += i32(ownerOfTag(areas.at(i).source) === player);
  return count < MAX_AREAS / PLAYERS;
}

export function addArea(type: i32, caster: Entity, x: i32, y: i32): void {
  const area = areas.at(game.areaCount);
  game.areaCount++;
  area.type = type;
  area.source = caster.tag;
  area.x = x;
  area.y = y;
  area.startedAt = game.loop;
  stampBlock(area, true);
  if (areaTypes.at(type).blocks) clearGround(x, y, areaTypes.at(type).radius + CELL);
}

export function removeArea(index: i32): void {
  const blocked = areaTypes.at(areas.at(index).type).blocks;
  stampBlock(areas.at(index), false);
  game.areaCount--;
  areas.copy(index, game.areaCount);
  // Areas may overlap.
  for (let i = 0; blocked && i < game.areaCount; i++) stampBlock(areas.at(i), true);
}

function pulse(area: Area, type: AreaType): void {
  for (let player = 0; player < PLAYERS; player++) {
    findNear(player, area.x, area.y, type.radius, near);
    for (let i = 0; i < near.count; i++) {
      if (!passesFilter(type.filter, area.source, near.at(i))) continue;
      for (let k = 0; k < type.effectCount; k++) applyImpact(effects.at(type.firstEffect + k), area.source, near.at(i));
    }
  }
}

function isCrushed(area: Area, type: AreaType): boolean {
  findBodies(area.x, area.y, type.radius, null, near);
  for (let i = 0; i < near.count; i++) if (typeOf(near.at(i)).attributes & Attribute.Massive) return true;
  return false;
}

/** Runs one loop of an area. False once it is over. */
export function runArea(area: Area): boolean {
  const type = areaTypes.at(area.type);
  const age = game.loop - area.startedAt;
  if (type.followsCaster) {
    const caster = resolve(area.source);
    if (caster === null) return false;
    area.x = caster.x;
    area.y = caster.y;
  }
  if (type.period > 0 && age % type.period === 0) pulse(area, type);
  return age < type.duration && !(type.blocks && isCrushed(area, type));
}

/** An area that follows its caster reaches from the caster's edge. */
function covers(area: Area, type: AreaType, e: Entity): boolean {
  if (!type.followsCaster) return within(e.x - area.x, e.y - area.y, type.radius + e.radius);
  const caster = resolve(area.source);
  return caster !== null && inReach(caster, e, type.radius);
}

export function rangedDamageReduction(e: Entity): i32 {
  let most = 0;
  for (let i = 0; i < game.areaCount; i++) {
    const area = areas.at(i);
    const type = areaTypes.at(area.type);
    const isBetter = type.rangedDamageReduction > most && passesFilter(type.filter, area.source, e);
    if (isBetter && covers(area, type, e)) most = type.rangedDamageReduction;
  }
  return most;
}
