/** One side of a game that was played to stand in for a hidden enemy, and how it fits what is known of the real one. */
import { Unit } from "../../catalog/ids.js";
import { Condition, Trait } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { priceOf, UNIT_COUNT, UNITS } from "../../catalog/units.js";
import { length, NONE } from "../../core/fixed.js";
import { Ledger, Order } from "../../engine/state/enums.js";
import { ledgerGas, ledgerMinerals, queuedProduct, queueProgress } from "../economy.js";
import { finishedCount, typeOf } from "../entities.js";
import type { Game } from "../game.js";
import { botNotes } from "../notes.js";
import { firstMemory, knownCount } from "../sight.js";
import { livingSlots } from "./fields.js";
import { type Body, bodyOf, type ObservedEnemy } from "./observed-enemy.js";

export interface ModelEntity extends Body {
  /** The loop from which it has existed. */
  readonly since: number;
  readonly energy?: number;
  /** The resource that it mines. */
  readonly resource?: number;
  readonly making?: { readonly product: number; readonly progress: number };
}

export interface EnemyModel {
  readonly entities: readonly ModelEntity[];
  readonly upgrades: readonly number[];
  /** Each of these two holds minerals, then gas. */
  readonly bank: readonly [number, number];
  readonly gathered: readonly [number, number];
  /** By resource. */
  readonly left: readonly number[];
  readonly botNotes: Int32Array;
}

/** `since` gives, by tag, the loop at which an entity appeared. */
export function modelOf(g: Game, player: number, since: ReadonlyMap<number, number>): EnemyModel {
  const lasts = (e: number) =>
    g.type(e) === Unit.Larva ||
    !(typeOf(g, e).traits & Trait.Temporary || g.conditions(e) & (Condition.Uncounted | Condition.Ammunition));
  const progressOf = (e: number) => (g.queueLength(e) > 0 ? queueProgress(g, e, 0) : 0);
  return {
    entities: livingSlots(g, player)
      .filter(lasts)
      .map((e) => ({
        ...bodyOf(g, e),
        since: since.get(g.tag(e)) ?? g.loop,
        energy: g.energy(e),
        resource: g.order(e) === Order.Gather ? g.subject(e) : undefined,
        making: progressOf(e) > 0 ? { product: queuedProduct(g, e, 0).id, progress: progressOf(e) } : undefined,
      })),
    upgrades: PRODUCTS.slice(UNIT_COUNT)
      .map(({ id }) => id)
      .filter((id) => finishedCount(g, player, id) > 0),
    bank: [g.minerals(player), g.gas(player)],
    gathered: [ledgerMinerals(g, player, Ledger.Gathered), ledgerGas(g, player, Ledger.Gathered)],
    left: g.setup.map.resources.map((_, i) => g.resourceLeft(i)),
    botNotes: botNotes(g, player).slice(),
  };
}

export interface Remembered extends Body {
  readonly tag: number;
}

/** The buildings that are remembered and out of sight, those seen last first. */
function rememberedBuildings(g: Game, { player, sightings }: ObservedEnemy): Remembered[] {
  const inSight = new Set(sightings.map(({ tag }) => tag));
  return Array.from({ length: g.memoryCount(player) }, (_, i) => firstMemory(g, player) + i)
    .filter((i) => !inSight.has(g.memoryTag(i)))
    .sort((a, b) => g.memorySeenAt(b) - g.memorySeenAt(a))
    .map((i) => ({
      tag: g.memoryTag(i),
      type: g.memoryType(i),
      x: g.memoryX(i),
      y: g.memoryY(i),
      workLeft: 0,
      fullWork: 0,
    }));
}

/** The family of each unit that was seen, was not seen to die, and is out of sight. */
function familiesOutOfSight(g: Game, { player, sightings }: ObservedEnemy): number[] {
  return UNITS.filter(({ footprint, conditions }) => footprint === 0 && !(conditions & Condition.Immature)).flatMap(
    ({ id }) => {
      const inSight = sightings.filter(({ type }) => UNITS[type].family === id).length;
      return Array.from({ length: knownCount(g, player, id) - inSight }, () => id);
    },
  );
}

/** Each known entity takes the place of one of the model's of the same family, which is its twin. */
export interface Fit {
  readonly model: EnemyModel;
  readonly remembered: readonly Remembered[];
  /** By the tag of one that is in sight or remembered. */
  readonly twins: ReadonlyMap<number, ModelEntity>;
  readonly outOfSight: readonly { readonly family: number; readonly twin: ModelEntity | undefined }[];
  /** The model's entities that are nobody's twin. */
  readonly rest: readonly ModelEntity[];
  /** The price of the known entities that have no twin. */
  readonly unexplained: number;
}

export function nearestOf<Item extends { x: number; y: number }>(items: readonly Item[], x: number, y: number) {
  const distance = (item: Item) => length(item.x - x, item.y - y);
  return items.reduce<Item | undefined>(
    (best, item) => (best && distance(best) <= distance(item) ? best : item),
    undefined,
  );
}

/** `g` holds a known state. */
export function fitModel(g: Game, observed: ObservedEnemy, model: EnemyModel): Fit {
  const rest = [...model.entities];
  let unexplained = 0;
  const takeTwin = (type: number, x = NONE, y = NONE) => {
    const twin = nearestOf(
      rest.filter((each) => UNITS[each.type].family === UNITS[type].family),
      x,
      y,
    );
    if (twin) rest.splice(rest.indexOf(twin), 1);
    else if (!(UNITS[type].traits & Trait.Temporary)) unexplained += priceOf(UNITS[type]);
    return twin;
  };
  const remembered = rememberedBuildings(g, observed);
  const twins = new Map<number, ModelEntity>();
  for (const { tag, type, x, y } of [...observed.sightings.filter(({ uncounted }) => !uncounted), ...remembered]) {
    const twin = takeTwin(type, x, y);
    if (twin) twins.set(tag, twin);
  }
  const outOfSight = familiesOutOfSight(g, observed).map((family) => ({ family, twin: takeTwin(family) }));
  return { model, remembered, twins, outOfSight, rest, unexplained };
}
