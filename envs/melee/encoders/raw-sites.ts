/** Where a `raw` order's building goes. */

import { Trait } from "../../../src/catalog/kinds.js";
import type { UnitType } from "../../../src/catalog/units.js";
import { CELL, length, NEVER } from "../../../src/core/fixed.js";
import { checkSite, snap } from "../../../src/game/index.js";
import { frameOf, type Point } from "./frame.js";
import type { Seat } from "./seat.js";

/** The legal site nearest to a point, or else the point. A town hall prefers a base's own place. */
export function nearestSite(seat: Seat, type: UnitType, point: Point, reach: number): Point {
  const { g, player } = seat;
  const isLegal = ({ x, y }: Point) => !checkSite(g, player, type, x, y);
  const distance = ({ x, y }: Point) => length(x - point.x, y - point.y);
  const base = type.traits & Trait.TownHall && frameOf(seat).halls.find((hall) => distance(hall) <= reach * CELL);
  if (base && isLegal(base)) return base;
  let best = point;
  let bestDistance = NEVER;
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const site = { x: snap(point.x, type.footprint) + dx * CELL, y: snap(point.y, type.footprint) + dy * CELL };
      if (distance(site) >= bestDistance || !isLegal(site)) continue;
      best = site;
      bestDistance = distance(site);
    }
  }
  return best;
}
