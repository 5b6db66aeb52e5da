/** With `guard`, the army waits in an arc round the top of its ramp, so that all of it can fire at what comes up. */

import { CELL, length } from "../../core/fixed.js";
import { cellAt, findNear, levelAt, onMap, Status, slotBuffer, typeOf } from "../../game/index.js";
import { Ground } from "../../maps/game-map.js";
import type { Commander } from "./commander.js";
import { type Entrance, entranceOf } from "./entrances.js";
import { isBesieged, type Post } from "./guarding.js";
import { isBlind } from "./intel.js";
import type { Point } from "./map-analysis.js";
import { DEPLOYS } from "./roles.js";
import { frontBase } from "./territory.js";

/** From the top: for most fighters, for those that deploy, and out of the range of Tanks below. */
const RADII = [7 * CELL, 9 * CELL, 11 * CELL];
/** The tangents of the places' angles from the way in. */
const SLOPES = [0, 0.4, -0.4, 1, -1];
const HALL_CLEARANCE = 3 * CELL;
const DETECTOR_REACH = 9 * CELL;

const near = slotBuffer();
const known = new WeakMap<Entrance, Post[][]>();

function arcOf({ g, terrain }: Commander, { top, post }: Entrance, radius: number): Post[] {
  const [dx, dy] = [post.x - top.x, post.y - top.y];
  const places = SLOPES.map((slope) => {
    const [x, y] = [dx - slope * dy, dy + slope * dx];
    const scale = radius / Math.max(1, length(x, y));
    return { x: Math.round(top.x + x * scale), y: Math.round(top.y + y * scale) };
  }).filter(
    ({ x, y }) =>
      onMap(g, x, y) &&
      g.setup.map.ground[cellAt(g, x, y)] === Ground.Buildable &&
      levelAt(g, x, y) === levelAt(g, post.x, post.y) &&
      terrain.halls.every((hall) => Math.max(Math.abs(hall.x - x), Math.abs(hall.y - y)) > HALL_CLEARANCE),
  );
  return (places.length > 0 ? places : [post]).map((place) => ({ ...place, isInFormation: true }));
}

function detectsAt({ g, player }: Commander, { x, y }: Point): boolean {
  const found = near.subarray(0, findNear(g, player, x, y, DETECTOR_REACH, near));
  return found.some((e) => typeOf(g, e).detection > 0 && g.status(e) === Status.Ready);
}

/** Gives each fighter's place. */
export function formationOf(c: Commander): (e: number) => Post {
  const [front, main] = [entranceOf(c, frontBase(c)), entranceOf(c, c.terrain.expansions[0])];
  const keepsToDetector = front !== main && isBlind(c) && !detectsAt(c, front.post) && detectsAt(c, main.post);
  const entrance = keepsToDetector ? main : front;
  const arcs = known.get(entrance) ?? RADII.map((radius) => arcOf(c, entrance, radius));
  known.set(entrance, arcs);
  const usual = arcs[isBesieged(c) ? 2 : 0];
  return (e) => {
    const arc = DEPLOYS[c.g.type(e)] ? arcs[1] : usual;
    return arc[(e >> 1) % arc.length];
  };
}
