/** Overlords spread out over their own side, where they give sight and creep. */

import { Unit } from "../../catalog/ids.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, length, within } from "../../core/fixed.js";
import { checkFree, Order } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { listed } from "./lists.js";
import type { Point } from "./map-analysis.js";
import { castSpells } from "./spells.js";
import { insideMap } from "./territory.js";

/** The first plots are those of the main and the natural. */
const WATCHED_PLOTS = 24;
/** After a hit, it stays over the main's town hall this long. */
const SHELTER_LOOPS = 1000;
const LOOK_LOOPS = 64;
const LOOKOUT_DISTANCE = 9.5 * CELL;

/** Within its sight of the enemy's natural, on the side away from the main, where no army waits. */
function lookout(c: Commander): Point {
  const { terrain } = c;
  const [main, natural = main] = terrain.enemyExpansions;
  const [hall, front] = [terrain.halls[natural], terrain.fronts[natural]];
  const [dx, dy] = [2 * hall.x - front.x - terrain.halls[main].x, 2 * hall.y - front.y - terrain.halls[main].y];
  const share = LOOKOUT_DISTANCE / Math.max(1, length(dx, dy));
  return insideMap(c, hall.x + dx * share, hall.y + dy * share);
}

/** With `read`, the first Overlord watches for the enemy's expansion, since a worker seldom gets past its army. */
function keepsWatch(c: Commander, e: number, first: number): boolean {
  return c.skills.read && e === first && c.notes[Note.EnemyBases] === 1 && c.g.hurtAt(e) < 0;
}

function postOf({ g, terrain }: Commander, e: number): Point {
  const main = terrain.halls[terrain.expansions[0]];
  if (g.loop - g.hurtAt(e) < SHELTER_LOOPS) return main;
  return terrain.plots[(e >> 1) % Math.min(WATCHED_PLOTS, terrain.plots.length)] ?? main;
}

export function commandOverlords(c: Commander): void {
  const { g } = c;
  const overlords = listed(c, UNITS[Unit.Overlord].list);
  const first = Math.min(...overlords);
  for (const e of overlords) {
    if (g.type(e) !== Unit.Overlord || !c.isTurnOf(e, LOOK_LOOPS) || checkFree(g, e)) continue;
    const { x, y } = keepsWatch(c, e, first) ? lookout(c) : postOf(c, e);
    if (!within(g.goalX(e) - x, g.goalY(e) - y, CELL)) c.send(e, "move", x, y);
    else if (c.skills.boosts && g.order(e) === Order.Idle) castSpells(c, e);
  }
}
