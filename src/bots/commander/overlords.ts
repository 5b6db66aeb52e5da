/** Overlords spread out over their own side, where they give sight and creep. */

import { Unit } from "../../catalog/ids.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, within } from "../../core/fixed.js";
import { checkFree, Order } from "../../game/index.js";
import type { Commander } from "./commander.js";
import { listed } from "./lists.js";
import type { Point } from "./map-analysis.js";
import { castSpells } from "./spells.js";

/** The first plots are those of the main and the natural. */
const WATCHED_PLOTS = 24;
/** After a hit, it stays over the main's town hall this long. */
const SHELTER_LOOPS = 1000;
const LOOK_LOOPS = 64;

function postOf({ g, terrain }: Commander, e: number): Point {
  const main = terrain.halls[terrain.expansions[0]];
  if (g.loop - g.hurtAt(e) < SHELTER_LOOPS) return main;
  return terrain.plots[(e >> 1) % Math.min(WATCHED_PLOTS, terrain.plots.length)] ?? main;
}

export function commandOverlords(c: Commander): void {
  const { g } = c;
  for (const e of listed(c, UNITS[Unit.Overlord].list)) {
    if (g.type(e) !== Unit.Overlord || !c.isTurnOf(e, LOOK_LOOPS) || checkFree(g, e)) continue;
    const { x, y } = postOf(c, e);
    if (!within(g.goalX(e) - x, g.goalY(e) - y, CELL)) c.send(e, "move", x, y);
    else if (c.skills.boosts && g.order(e) === Order.Idle) castSpells(c, e);
  }
}
