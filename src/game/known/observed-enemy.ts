/** What a player knows of its enemy beyond its memory in the state, as plain JSON in simulation units. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { type Modifier, PRODUCTS, type Product } from "../../catalog/products.js";
import { UNIT_COUNT, UNITS, type UnitType } from "../../catalog/units.js";
import { CELL, cells, NONE, within } from "../../core/fixed.js";
import { Status } from "../../engine/state/enums.js";
import { possibleStarts } from "../../maps/game-map.js";
import { EntityI32 } from "../compiled/layouts.js";
import { completion, enemyOf, finishedCount, ownerOf, resolve, typeOf } from "../entities.js";
import type { Game } from "../game.js";
import { shownBuffs } from "../game-state.js";
import { isKnownHallucination } from "../knowledge.js";
import { exploredGrid, firstMemory, isCloaked, lastSeenAt } from "../sight.js";
import { cellAt } from "../space.js";
import { fieldAt, livingSlots } from "./fields.js";

/** A building this near a start gives that start away. */
const HOME_REACH = 28 * CELL;

export interface Body {
  readonly type: number;
  readonly x: number;
  readonly y: number;
  /** Both are 0 once it is finished. */
  readonly workLeft: number;
  readonly fullWork: number;
}

/** An enemy in sight. Its orders, queue, cargo and cooldowns do not show. */
export interface Sighting extends Body {
  readonly tag: number;
  readonly hp: number;
  readonly shields: number;
  readonly energy: number;
  readonly facing: number;
  readonly buffs: readonly number[];
  /** Those of its `Uncounted` conditions that show. */
  readonly uncounted: number;
  readonly expiresAt: number;
  /** Only for one that shows because it is reloading, as a Widow Mine does. */
  readonly weaponReadyAt: number;
  /** The family of what it cannot last without, or `NONE`. */
  readonly creatorFamily: number;
  /** Under Neural Parasite: the tag of the player's unit that it stands in for, or that stands in for it. */
  readonly original: number;
  readonly standIn: number;
}

export interface ObservedEnemy {
  /** The seat that observes. */
  readonly player: number;
  readonly knowsRace: boolean;
  /** The base at which the player started, and those at which the enemy may have. */
  readonly ownStart: number;
  readonly starts: readonly number[];
  readonly sightings: readonly Sighting[];
  /** Upgrades, as products, that it is known to have and to lack. */
  readonly has: readonly number[];
  readonly lacks: readonly number[];
}

export function bodyOf(g: Game, e: number): Body {
  const fullWork = g.status(e) === Status.Unfinished ? g.i32[fieldAt(g, e, EntityI32.fullWork)] : 0;
  return { type: g.type(e), x: g.x(e), y: g.y(e), workLeft: Math.round((1 - completion(g, e)) * fullWork), fullWork };
}

function ownTag(player: number, tag: number): number {
  return ownerOf(tag) === player ? tag : 0;
}

function sightingOf(g: Game, player: number, e: number): Sighting {
  const { traits } = typeOf(g, e);
  const shown = Condition.Controlled | (isKnownHallucination(g, player, e) ? Condition.Hallucination : 0);
  const uncounted = g.conditions(e) & shown;
  const creator = traits & Trait.EndsWithCreator ? resolve(g, g.creator(e)) : NONE;
  return {
    ...bodyOf(g, e),
    ...{ tag: g.tag(e), hp: g.hp(e), shields: g.shields(e), energy: g.energy(e), facing: g.facing(e), uncounted },
    buffs: shownBuffs(g, e, false).map(({ id }) => id),
    expiresAt: uncounted || traits & Trait.Temporary ? g.expiresAt(e) : 0,
    weaponReadyAt: traits & Trait.Cloaked && !isCloaked(g, e) ? g.weaponReadyAt(e) : 0,
    creatorFamily: creator === NONE ? NONE : typeOf(g, creator).family,
    original: ownTag(player, g.i32[fieldAt(g, e, EntityI32.original)]),
    standIn: ownTag(player, g.carrier(e)),
  };
}

/** Levels show on a unit, and so does added health. */
function showsOn({ name, modifiers }: Product, { id, weapons }: UnitType): boolean {
  const applies = (each: Modifier) => each.unit === id || weapons.some((weapon) => weapon.id === each.weapon);
  return modifiers.some((each) => applies(each) && (each.hp > 0 || /Level\d$/.test(name)));
}

function startsLeft(g: Game, player: number): readonly number[] {
  const { map } = g.setup;
  const others = possibleStarts(map).filter((base) => base !== map.starts[player]);
  const memories = Array.from({ length: g.memoryCount(player) }, (_, i) => firstMemory(g, player) + i);
  const explored = exploredGrid(g, player);
  const where = (test: (x: number, y: number) => boolean) =>
    others.filter((base) => test(cells(map.bases[base].x), cells(map.bases[base].y)));
  const built = where((x, y) => memories.some((i) => within(g.memoryX(i) - x, g.memoryY(i) - y, HOME_REACH)));
  const unexplored = where((x, y) => !explored[cellAt(g, x, y)]);
  return [built, unexplored].find((bases) => bases.length > 0) ?? others;
}

/** `earlier` is what the player has been told or has noted: whether it knows the race, and upgrades that it saw. */
export function observeEnemy(
  g: Game,
  player: number,
  earlier: { knowsRace: boolean; upgrades: readonly number[] },
): ObservedEnemy {
  const enemy = enemyOf(player);
  const sightings = livingSlots(g, enemy)
    .filter((e) => g.seen(e) || ownTag(player, g.carrier(e)) !== 0)
    .map((e) => sightingOf(g, player, e));
  const types = [...new Set(sightings.map(({ type }) => UNITS[type]))];
  const shown = PRODUCTS.slice(UNIT_COUNT)
    .filter((upgrade) => types.some((type) => showsOn(upgrade, type)))
    .map(({ id }) => id);
  const knowsRace = earlier.knowsRace || UNITS.some(({ id }) => lastSeenAt(g, player, id) >= 0);
  return {
    player,
    knowsRace,
    ownStart: g.setup.map.starts[player],
    starts: startsLeft(g, player),
    sightings,
    has: [...earlier.upgrades, ...shown.filter((id) => finishedCount(g, enemy, id) > 0)],
    lacks: shown.filter((id) => finishedCount(g, enemy, id) === 0),
  };
}
