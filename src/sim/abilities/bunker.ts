import { BUNKER_CAPACITY } from "../../catalog/abilities.js";
import { HALF_CELL } from "../../core/fixed.js";
import { ownerOf, tagOf, typeOf } from "../entities.js";
import { type Game, PLAYERS, Status } from "../game.js";
import { stop } from "../orders.js";
import { moveTo, refreshBody, spot } from "../spatial.js";
import { findSpotBeside } from "../spawn.js";

function isPassenger(g: Game, e: number, bunker: number): boolean {
  return g.status[e] === Status.Inside && g.partner[e] === tagOf(g, bunker);
}

export function roomIn(g: Game, bunker: number): number {
  let room = BUNKER_CAPACITY;
  for (let e = ownerOf(bunker); e < g.slotEnd[0]; e += PLAYERS) {
    if (isPassenger(g, e, bunker)) room -= typeOf(g, e).cargoSize;
  }
  return room;
}

/** A passenger takes the Bunker's place and size, so its range counts from the Bunker's edge. */
export function load(g: Game, e: number, bunker: number): void {
  g.status[e] = Status.Inside;
  g.partner[e] = tagOf(g, bunker);
  g.radius[e] = g.radius[bunker];
  g.seen[e] = 0;
  refreshBody(g, e);
  moveTo(g, e, g.x[bunker], g.y[bunker]);
}

export function unload(g: Game, bunker: number): void {
  for (let e = ownerOf(bunker); e < g.slotEnd[0]; e += PLAYERS) {
    if (!isPassenger(g, e, bunker)) continue;
    g.partner[e] = 0;
    g.radius[e] = typeOf(g, e).radius;
    if (findSpotBeside(g, bunker, g.radius[e], g.width * HALF_CELL, g.height * HALF_CELL)) moveTo(g, e, spot.x, spot.y);
    g.status[e] = Status.Ready;
    stop(g, e);
  }
}
