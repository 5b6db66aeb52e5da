/** The raw part of an observation: all that one player sees, remembers and owns. */
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { POWER_RADIUS } from "../../../src/catalog/figures.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNIT_COUNT, UNITS } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import { hashWords } from "../../../src/core/hash.js";
import {
  enemyOf,
  finishedCount,
  firstMemory,
  type Game,
  isCloaked,
  knownNeutrals,
  Order,
  ownerOf,
  PLAYERS,
  radarContacts,
  resolve,
  resourceOf,
  Status,
  speedOf,
  tagOfResource,
  typeOf,
} from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";
import { apiTag, LIBERATOR_ZONE, upgradeId } from "./ids.js";
import { addSpells, describeResource, describeRock } from "./neutrals.js";
import { type UnitMessage, unitMessage } from "./unit-message.js";
import { describeOwnUnit, describeUnit, isBurrowed, outline } from "./units.js";
import type { Viewpoint } from "./viewpoint.js";

const { Snapshot, Hidden, Placeholder } = Api.DisplayType;
const UPGRADES = PRODUCTS.slice(UNIT_COUNT);

export interface RawData {
  readonly units: UnitMessage[];
  readonly effects: Draft<Api.Effect>[];
  readonly radar: Draft<Api.RadarRing>[];
  readonly powerSources: Draft<Api.PowerSource>[];
  /** The engine's tags of all whose end the player would notice. */
  readonly watched: number[];
}

function addZone(view: Viewpoint, e: number, { effects }: RawData): void {
  const { g } = view;
  const isSettingUp = g.order(e) === Order.Transform;
  const type = isSettingUp ? UNITS[ABILITIES[g.subject(e)].effects[0].subject] : typeOf(g, e);
  if (!type.weapon?.zoneRadius) return;
  const [x, y] = isSettingUp ? [g.goalX(e), g.goalY(e)] : [g.zoneX(e), g.zoneY(e)];
  effects.push({
    ...{ effect_id: isSettingUp ? LIBERATOR_ZONE.setUp : LIBERATOR_ZONE.ready, radius: type.weapon.zoneRadius / CELL },
    ...{ alliance: view.allianceOf(ownerOf(e)), owner: ownerOf(e) + 1, pos: [{ x: x / CELL, y: y / CELL }] },
  });
}

function addOwn(view: Viewpoint, e: number, data: RawData): void {
  const { g, player } = view;
  const type = typeOf(g, e);
  const unit = describeOwnUnit(view, e);
  data.units.push(unit);
  addZone(view, e, data);
  if (g.status(e) !== Status.Ready) return;
  if (type.radar > 0) data.radar.push({ pos: unit.pos, radius: type.radar / CELL });
  if (type.traits & Trait.PowerSource && !(g.conditions(e) & Condition.Uncounted)) {
    data.powerSources.push({ pos: unit.pos, radius: (type.powerRadius || POWER_RADIUS) / CELL, tag: unit.tag });
  }
  if (g.order(e) === Order.Build && view.options.show_placeholders) {
    const site = outline(view, Placeholder, player, UNITS[g.subject(e)], 0, g.goalX(e), g.goalY(e));
    site.build_progress = 0;
    data.units.push(site);
  }
}

/** What is burrowed shows only if it can move. */
function showsUndetected({ g, options }: Viewpoint, e: number): boolean {
  if (!isCloaked(g, e)) return false;
  return Boolean(isBurrowed(typeOf(g, e)) ? options.show_burrowed_shadows && speedOf(g, e) > 0 : options.show_cloaked);
}

function addEnemy(view: Viewpoint, e: number, data: RawData): void {
  const { g } = view;
  if (g.seen(e) || (view.seesAll && !isCloaked(g, e))) {
    view.markSeen(g.x(e), g.y(e));
    data.units.push(describeUnit(view, e));
    data.watched.push(g.tag(e));
    addZone(view, e, data);
  } else if (view.sees(g.x(e), g.y(e)) && showsUndetected(view, e)) {
    const unit = outline(view, Hidden, ownerOf(e), typeOf(g, e), g.tag(e), g.x(e), g.y(e));
    unit.cloak = Api.CloakState.Cloaked;
    data.units.push(unit);
  }
}

function addRemembered(view: Viewpoint, { units }: RawData): void {
  const { g, player } = view;
  for (let i = firstMemory(g, player); i < firstMemory(g, player) + g.memoryCount(player); i++) {
    const e = resolve(g, g.memoryTag(i));
    if (e !== NONE && g.seen(e)) continue;
    const type = UNITS[g.memoryType(i)];
    units.push(outline(view, Snapshot, enemyOf(player), type, g.memoryTag(i), g.memoryX(i), g.memoryY(i)));
  }
  for (const e of radarContacts(g, player)) {
    const [x, y] = [g.x(e), g.y(e)];
    const blip = unitMessage(Snapshot, Api.Alliance.Enemy, 0, 0, 0, 0, x, y, view.heightAt(x, y));
    blip.is_blip = true;
    units.push(blip);
  }
}

function addNeutrals(view: Viewpoint, { units, watched }: RawData): void {
  const { g, player } = view;
  for (let i = 0; i < g.setup.map.resources.length; i++) {
    const isSpent = g.resourceLeft(i) === 0 && !g.isGeyser(i);
    if (!g.believesInResource(player, i) || (isSpent && view.sees(g.resourceX(i), g.resourceY(i)))) continue;
    const unit = describeResource(view, i);
    units.push(unit);
    if (unit.mineral_contents) watched.push(tagOfResource(i));
  }
  for (const e of knownNeutrals(g, player)) {
    const unit = describeRock(view, e);
    units.push(unit);
    if (unit.health) watched.push(g.tag(e));
  }
}

/**
 * The game lists units in an order that changes from loop to loop, and some bots get past a dead end only by that.
 * SMAC numbers its enemies by the order, so a map without resources keeps that of the slots.
 */
function isListedBackwards(g: Game): boolean {
  return g.setup.map.resources.length > 0 && hashWords(Int32Array.of(g.loop)) >= "8";
}

/** Like the game, it leaves out the units that are inside another. */
export function collectRawData(view: Viewpoint): RawData {
  const { g, player } = view;
  const data: RawData = { units: [], effects: [], radar: [], powerSources: [], watched: [] };
  // Before any cell is marked for a unit's sake.
  addNeutrals(view, data);
  for (let e = player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) === Status.Free) continue;
    data.watched.push(g.tag(e));
    if (g.status(e) !== Status.Inside) addOwn(view, e, data);
  }
  for (let e = enemyOf(player); e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) !== Status.Free && g.status(e) !== Status.Inside) addEnemy(view, e, data);
  }
  if (!view.seesAll) addRemembered(view, data);
  addSpells(view, data.units, data.effects);
  if (isListedBackwards(g)) data.units.reverse();
  return data;
}

/** The API's tags of those of `watched` that are gone. */
export function deadAmong(g: Game, watched: readonly number[]): number[] {
  const isGone = (tag: number) =>
    tag >= tagOfResource(0) ? g.resourceLeft(resourceOf(g, 0, tag)) === 0 : resolve(g, tag) === NONE;
  return watched.filter(isGone).map(apiTag);
}

export function upgradeIdsOf(g: Game, player: number): number[] {
  return UPGRADES.filter(({ id }) => finishedCount(g, player, id) > 0).map(upgradeId);
}
