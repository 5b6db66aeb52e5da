/** Spells that stay on the map, such as Psionic Storm, Force Field, Guardian Shield and Scanner Sweep. */

import { CELL } from "../../core/fixed.js";
import { clearGround } from "../movement/steering.js";
import { AreaType, areaTypes } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Cell, PLAYERS } from "../state/enums.js";
import { areas, game, ownerOfTag, resolve } from "../state/game.js";
import { stampCircle } from "../state/grid.js";
import { divideUp, length, within } from "../state/math.js";
import { Area } from "../state/records.js";
import { inReach } from "../state/spatial.js";
import { passesFilter } from "./targets.js";

function stampBlock(area: Area, on: boolean): void {
  const type = areaTypes.at(area.type);
  if (type.blocks) stampCircle(area.x, area.y, type.radius, Cell.ForceField, on);
}

/** Such an area takes no place in the table. */
export function strikesAtOnce(type: AreaType): boolean {
  return (type.duration | type.delay | type.missileSpeed) === 0;
}

/** Each player has half of the table, so that a refusal tells nothing of the other's spells. */
export function hasRoomForArea(player: i32, type: i32): boolean {
  if (strikesAtOnce(areaTypes.at(type))) return true;
  let count = 0;
  for (let i = 0; i < game.areaCount; i++) count += i32(ownerOfTag(areas.at(i).source) === player);
  return count < areas.length / PLAYERS;
}

export function addArea(id: i32, caster: Entity, target: Entity, x: i32, y: i32): void {
  const type = areaTypes.at(id);
  if (!hasRoomForArea(caster.owner, id)) return;
  const area = areas.at(game.areaCount);
  game.areaCount++;
  area.type = id;
  area.source = caster.tag;
  area.anchor = type.followsTarget ? target.tag : 0;
  area.x = x;
  area.y = y;
  const flight = type.missileSpeed > 0 ? divideUp(length(x - caster.x, y - caster.y), type.missileSpeed) : 0;
  area.startedAt = game.loop + flight;
  stampBlock(area, true);
  if (type.blocks) clearGround(x, y, type.radius + CELL);
}

export function removeArea(index: i32): void {
  const blocked = areaTypes.at(areas.at(index).type).blocks;
  stampBlock(areas.at(index), false);
  game.areaCount--;
  areas.copy(index, game.areaCount);
  // Areas may overlap.
  for (let i = 0; blocked && i < game.areaCount; i++) stampBlock(areas.at(i), true);
}

/** Ages each blocking area that it touches, so that its next loop is its last. */
export function breakBlocks(x: i32, y: i32, radius: i32): void {
  for (let i = 0; i < game.areaCount; i++) {
    const area = areas.at(i);
    const type = areaTypes.at(area.type);
    if (type.blocks && within(area.x - x, area.y - y, radius + type.radius)) area.startedAt = game.loop - type.duration;
  }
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
