/** Where creep tumours go, and how they spread themselves. */

import { ABILITIES } from "../../catalog/abilities.js";
import { Ability, Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, HALF_CELL, length, NONE, within } from "../../core/fixed.js";
import {
  cellAt,
  checkIntent,
  checkReady,
  firstIn,
  hasCreep,
  Status,
  seesGround,
  totalCount,
} from "../../game/index.js";
import { Ground } from "../../maps/game-map.js";
import type { Commander } from "./commander.js";
import { listed } from "./lists.js";
import type { MapAnalysis, Point } from "./map-analysis.js";
import { covers } from "./plots.js";

const SITE_PITCH = 2;
/** A tumour keeps this far from the player's other sources, and from where a town hall could go. */
const SPACING = 6.5 * CELL;
const HALL_CLEARANCE = 4.5 * CELL;
/** Creep goes this much farther than halfway, as a ratio of the walks from home and from the enemy. */
const FARTHEST = 1.5;
const MAX_TUMOURS = 50;
/** A tumour that found no site looks again this much later. */
const RETRY_LOOPS = 256;

const siteCache = new WeakMap<MapAnalysis, readonly Point[]>();

/** A lattice over the player's side, clear of its plots, with the nearest to the enemy first. */
function findSites({ g, terrain }: Commander): Point[] {
  const sites: Point[] = [];
  for (let y = HALF_CELL; y < g.height * CELL; y += SITE_PITCH * CELL) {
    for (let x = HALF_CELL; x < g.width * CELL; x += SITE_PITCH * CELL) {
      const cell = cellAt(g, x, y);
      if (g.setup.map.ground[cell] !== Ground.Buildable || terrain.depth[cell] >= FARTHEST * terrain.enemyDepth[cell])
        continue;
      if (terrain.halls.some((hall) => within(hall.x - x, hall.y - y, HALL_CLEARANCE))) continue;
      if (!terrain.plots.some((plot) => covers(plot, x, y))) sites.push({ x, y });
    }
  }
  const walkToEnemy = ({ x, y }: Point) => terrain.enemyDepth[cellAt(g, x, y)];
  return sites.sort((a, b) => walkToEnemy(a) - walkToEnemy(b));
}

function sitesOf(c: Commander): readonly Point[] {
  const sites = siteCache.get(c.terrain) ?? findSites(c);
  siteCache.set(c.terrain, sites);
  return sites;
}

/** To the nearest source, or to the first that is within `enough`. */
function distanceToSources(sources: readonly Point[], { x, y }: Point, enough: number): number {
  let least = Infinity;
  for (let i = 0; i < sources.length && least > enough; i++) {
    least = Math.min(least, length(sources[i].x - x, sources[i].y - y));
  }
  return least;
}

/** The nearest to `e` come first, since they rule most of its sites out. */
function sourcesRound(c: Commander, e: number): Point[] {
  const { g } = c;
  return [...listed(c, List.TownHalls), ...listed(c, UNITS[Unit.CreepTumor].list)]
    .map((source) => ({ x: g.x(source), y: g.y(source), gap: length(g.x(source) - g.x(e), g.y(source) - g.y(e)) }))
    .sort((a, b) => a.gap - b.gap);
}

/** By a Queen or a tumour. Every other tumour makes for the enemy, and the rest for open ground. False for no site. */
export function plantTumour(c: Commander, e: number, reach: number): boolean {
  const { g } = c;
  const planted = totalCount(g, c.player, Unit.CreepTumor);
  if (planted >= MAX_TUMOURS) return false;
  const order = { kind: "cast", unit: g.tag(e), ability: "BuildCreepTumor" } as const;
  let best: Point | undefined;
  let bestRoom = SPACING;
  const sources = sourcesRound(c, e);
  const [fromX, fromY] = [g.x(e), g.y(e)];
  for (const site of sitesOf(c)) {
    const { x, y } = site;
    if (!within(x - fromX, y - fromY, reach) || !hasCreep(g, x, y)) continue;
    const room = distanceToSources(sources, site, bestRoom);
    if (room <= bestRoom || !seesGround(g, c.player, x, y)) continue;
    if (checkIntent(g, c.player, { ...order, x: x / CELL, y: y / CELL })) continue;
    best = site;
    bestRoom = room;
    if (planted % 2 === 0) break;
  }
  return best !== undefined && !c.castAt(e, order.ability, best.x, best.y);
}

/** Each tumour has a turn of its own within `RETRY_LOOPS`, since the search is slow. */
export function spreadCreep(c: Commander): void {
  const { g } = c;
  const { id, range } = ABILITIES[Ability.CreepTumorBuild];
  for (let e = firstIn(g, c.player, UNITS[Unit.CreepTumor].list); e !== NONE; e = g.listNext(e)) {
    if (g.status(e) !== Status.Ready || !c.isTurnOf(e, RETRY_LOOPS) || checkReady(g, e, id)) continue;
    plantTumour(c, e, range);
  }
}
