/** Resources, rocks, towers and spells as the API describes them. */
import { AREAS } from "../../../src/catalog/abilities.js";
import { Area, UNIT_ROWS } from "../../../src/catalog/ids.js";
import { CELL, POINT } from "../../../src/core/fixed.js";
import { ownerOf, Status, seesArea, seesNeutral, tagOfResource, typeOf } from "../../../src/game/index.js";
import type { Resource } from "../../../src/maps/game-map.js";
import { Api, type Draft } from "../protocol/messages.js";
import { apiTag, NEUTRAL_OWNER, OTHER_TYPES } from "./ids.js";
import { type UnitMessage, unitMessage } from "./unit-message.js";
import type { Viewpoint } from "./viewpoint.js";

const RESOURCE_HEALTH = 10_000;
const SMALL_PATCH = 900;
const SOUTH = 1.5 * Math.PI;
/** Above every other tag. */
const FIRST_SPELL_TAG = 2 ** 40;

/** The game has these spells as units. */
export const SPELL_UNITS: ReadonlyMap<number, number> = new Map([
  [Area.ForceField, OTHER_TYPES.ForceField],
  [Area.KD8Charge, OTHER_TYPES.KD8Charge],
  [Area.ParasiticBomb, OTHER_TYPES.ParasiticBombDummy],
]);

function resourceType({ kind, amount, isRich }: Resource): number {
  if (kind === "gas") return isRich ? OTHER_TYPES.RichVespeneGeyser : OTHER_TYPES.VespeneGeyser;
  if (amount > SMALL_PATCH) return isRich ? OTHER_TYPES.RichMineralField : OTHER_TYPES.MineralField;
  return isRich ? OTHER_TYPES.RichMineralField750 : OTHER_TYPES.MineralField750;
}

function neutral(view: Viewpoint, isSeen: boolean, type: number, tag: number, radius: number, x: number, y: number) {
  const display = isSeen ? Api.DisplayType.Visible : Api.DisplayType.Snapshot;
  const unit = unitMessage(display, Api.Alliance.Neutral, NEUTRAL_OWNER, type, tag, radius, x, y, view.heightAt(x, y));
  if (isSeen) {
    unit.cloak = Api.CloakState.NotCloaked;
    unit.facing = SOUTH;
  }
  return unit;
}

export function describeResource(view: Viewpoint, index: number): UnitMessage {
  const { g } = view;
  const x = g.resourceX(index);
  const y = g.resourceY(index);
  const isGas = g.isGeyser(index);
  const type = resourceType(g.setup.map.resources[index]);
  const isSeen = view.sees(x, y);
  const unit = neutral(view, isSeen, type, apiTag(tagOfResource(index)), isGas ? 1.5 : 1.125, x, y);
  if (!isSeen) return unit;
  unit.health = unit.health_max = RESOURCE_HEALTH;
  if (isGas) unit.vespene_contents = g.resourceLeft(index);
  else unit.mineral_contents = g.resourceLeft(index);
  return unit;
}

export function describeRock(view: Viewpoint, e: number): UnitMessage {
  const { g } = view;
  const type = typeOf(g, e);
  const isSeen = g.status(e) !== Status.Free && (view.seesAll || seesNeutral(g, view.player, e));
  const unit = neutral(view, isSeen, type.gameId, apiTag(g.tag(e)), UNIT_ROWS[type.id].row.radius, g.x(e), g.y(e));
  if (!isSeen) return unit;
  view.markSeen(g.x(e), g.y(e));
  unit.health = g.hp(e) / POINT;
  unit.health_max = type.hp / POINT;
  return unit;
}

/** Adds the spells that the player sees, each as an effect or as a unit. */
export function addSpells(view: Viewpoint, units: UnitMessage[], effects: Draft<Api.Effect>[]): void {
  const { g } = view;
  for (let i = 0; i < g.areaCount; i++) {
    if (!seesArea(g, view.player, i) && !(view.seesAll && g.areaStartedAt(i) <= g.loop)) continue;
    const { id, gameId: effect_id, radius } = AREAS[g.areaType(i)];
    const [x, y, owner] = [g.areaX(i), g.areaY(i), ownerOf(g.areaSource(i))];
    const [alliance, type] = [view.allianceOf(owner), SPELL_UNITS.get(id)];
    if (type !== undefined) {
      const tag = FIRST_SPELL_TAG + g.areaStartedAt(i) * 2 ** 12 + (g.areaSource(i) % 2 ** 12);
      const z = view.heightAt(x, y);
      units.push(unitMessage(Api.DisplayType.Visible, alliance, owner + 1, type, tag, radius / CELL, x, y, z));
    } else if (effect_id !== undefined) {
      effects.push({
        effect_id,
        alliance,
        owner: owner + 1,
        radius: radius / CELL,
        pos: [{ x: x / CELL, y: y / CELL }],
      });
    }
  }
}
