/** A replay holds no terrain, so a player's map is open ground with the real resources on it. */

import { InputError } from "../../core/errors.js";
import { MAX_RESOURCES } from "../../game/index.js";
import { isRichType, startingAmount } from "../../maps/amounts.js";
import { findBases, LEAST_BASE_PATCH } from "../../maps/bases.js";
import { type GameMap, Ground, MAX_MAP_SIDE, type Resource } from "../../maps/game-map.js";
import type { History, Place, TrackedUnit } from "../replay/history.js";

/** Room for the largest footprint, inside the blocked rim. */
const MARGIN = 4;

export function distance(a: Place, b: Place): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function minBy<T>(items: Iterable<T>, costOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}

/** The true centre of something with this footprint, from the cell that a replay gives. It is kept on the map. */
export function centreOf({ x, y }: Place, footprint: number): Place {
  const place = (cell: number) =>
    Math.max(MARGIN, Math.min(Math.floor(cell), MAX_MAP_SIDE - MARGIN - 1)) + (footprint % 2) / 2;
  return { x: place(x), y: place(y) };
}

function resourceOf(tracked: TrackedUnit): Resource[] {
  const { x, y } = centreOf(tracked, 1);
  const isRich = isRichType(tracked.name);
  if (tracked.name.includes("Geyser")) return [{ kind: "gas", x, y, amount: startingAmount("gas"), isRich }];
  const amount = tracked.name.includes("MineralField") ? startingAmount("minerals", tracked.name) : 0;
  // Mineral walls are part of the terrain.
  return amount < LEAST_BASE_PATCH ? [] : [{ kind: "minerals", x: x - 0.5, y, amount, isRich }];
}

/** The first base is the one at `start`. */
export function layOut(history: History, start: Place): GameMap {
  const resources = history.units.filter(({ owner, loop }) => owner === 0 && loop === 0).flatMap(resourceOf);
  if (resources.length > MAX_RESOURCES) throw new InputError(`more than the limit of ${MAX_RESOURCES} resources`);
  const places = history.units.flatMap((tracked) => [tracked, tracked.death ?? tracked, ...tracked.sightings]);
  const farthest = places.reduce((most, { x, y }) => Math.max(most, x, y), 0);
  const side = Math.min(MAX_MAP_SIDE, farthest + 2 * MARGIN + 1);
  const isInside = (x: number, y: number) => Math.min(x, y) > MARGIN && Math.max(x, y) < side - MARGIN;
  const bases = findBases(resources, [start], isInside);
  if (!bases[0].resources.some((i) => resources[i].kind === "minerals")) throw new InputError("no minerals at a start");

  const ground = new Uint8Array(side * side).fill(Ground.Blocked);
  for (let y = 1; y < side - 1; y++) ground.fill(Ground.Buildable, y * side + 1, (y + 1) * side - 1);
  const level = new Uint8Array(side * side);
  return { name: "replay", width: side, height: side, ground, level, resources, bases, starts: [0] };
}
