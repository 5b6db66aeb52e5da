/** Searches the top of a ramp for the places of a wall's buildings, in whole cells. */

import { Ground } from "../../maps/game-map.js";
import type { Ramp, Square } from "./ramp.js";

export interface Layout {
  /** In the order in which those of one size are built. */
  readonly pieces: readonly Square[];
  readonly addOn?: Square;
}

export const SMALL = 2;
export const LARGE = 3;
/** The lanes that stay open for the player's own army. */
const GAP = 2;
const WIDEST_MOUTH = 8;
const MOST_DEPOTS = 4;
/** How far from the mouth a piece of the wall may be. */
const WALL_REACH = 5;
/** A piece must close a way in within this many cells of the mouth. */
const WALL_DEPTH = 3;

/** Whether two squares come nearer to each other than `margin`. */
export function overlap(a: Square, b: Square, margin = 0): boolean {
  return (
    a.left < b.left + b.side + margin &&
    b.left < a.left + a.side + margin &&
    a.bottom < b.bottom + b.side + margin &&
    b.bottom < a.bottom + a.side + margin
  );
}

function fits(ramp: Ramp, square: Square): boolean {
  const { ground, resources } = ramp.map;
  const half = square.side / 2;
  return (
    ramp.cellsOf([square]).every((cell) => ramp.plateau[cell] && ground[cell] === Ground.Buildable) &&
    resources.every(
      ({ x, y }) => Math.abs(square.left + half - x) >= half + 2.5 || Math.abs(square.bottom + half - y) >= half + 2.5,
    )
  );
}

/** The places for a building within `reach` of the mouth, the nearest first. */
export function placesFor(ramp: Ramp, side: number, reach: number): Square[] {
  const places: Square[] = [];
  for (let bottom = Math.floor(ramp.y - reach - side); bottom < ramp.y + reach; bottom++) {
    for (let left = Math.floor(ramp.x - reach - side); left < ramp.x + reach; left++) {
      const place = { left, bottom, side };
      if (ramp.distanceTo(place) <= reach && fits(ramp, place)) places.push(place);
    }
  }
  return places.sort((a, b) => ramp.distanceTo(a) - ramp.distanceTo(b));
}

/** A new unit could be put down in a closed pocket, and would stay there. */
function leavesNoPocket(ramp: Ramp, blocked: readonly number[]): boolean {
  const reached = new Set([...ramp.reached(blocked), ...blocked]);
  return ramp.reached([]).every((cell) => reached.has(cell));
}

function addOnOf({ left, bottom }: Square): Square {
  return { left: left + LARGE, bottom, side: SMALL };
}

/** Lower is better: a wall that closes early, is near the ramp, and hides its add-on. */
function terranCost(ramp: Ramp, { pieces, addOn }: Layout): number {
  const barracks = pieces.filter(({ side }) => side === LARGE);
  const solid = ramp.cellsOf(addOn ? [...barracks, addOn] : []);
  if (ramp.lanes(solid, GAP) < GAP || !leavesNoPocket(ramp, solid)) return Infinity;
  const outside = ramp.reached(ramp.cellsOf(pieces));
  const isExposed = addOn !== undefined && ramp.cellsOf([addOn]).some((cell) => outside.includes(cell));
  return 100 * Number(isExposed) + outside.length + pieces.reduce((sum, piece) => sum + ramp.distanceTo(piece), 0);
}

/** The fewest Depots that close the ramp, with a Barracks if that helps and has room for its add-on. */
export function terranLayout(ramp: Ramp): Layout | undefined {
  if (ramp.mouth.length > WIDEST_MOUTH) return undefined;
  const places = [
    ...placesFor(ramp, SMALL, WALL_REACH),
    ...placesFor(ramp, LARGE, WALL_REACH).filter((place) => fits(ramp, addOnOf(place))),
  ].map((place) => ({ place, cells: ramp.cellsOf([place]) }));
  let best: Layout | undefined;
  let bestCost = Infinity;
  // Some piece has to stand on whichever way is still open.
  const extend = (layout: Layout, depotsLeft: number): void => {
    const { pieces, addOn } = layout;
    const way = ramp.wayIn(ramp.cellsOf(pieces))?.slice(0, WALL_DEPTH);
    const cost = way ? Infinity : terranCost(ramp, layout);
    if (cost < bestCost) [best, bestCost] = [layout, cost];
    for (const { place, cells } of way ? places : []) {
      const isDepot = place.side === SMALL;
      if ((isDepot ? depotsLeft === 0 : addOn) || !way?.some((cell) => cells.includes(cell))) continue;
      const next = { pieces: [...pieces, place], addOn: isDepot ? addOn : addOnOf(place) };
      if (next.pieces.some((piece) => next.addOn && overlap(piece, next.addOn))) continue;
      if (!pieces.some((piece) => overlap(piece, place))) extend(next, depotsLeft - Number(isDepot));
    }
  };
  for (let depots = 1; depots <= MOST_DEPOTS && !best; depots++) extend({ pieces: [] }, depots);
  return best;
}
