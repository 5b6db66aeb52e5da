/** Spine Crawlers follow the front as it moves. */

import { Unit } from "../../catalog/ids.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, length } from "../../core/fixed.js";
import { checkFree, Order } from "../../game/index.js";
import type { Commander } from "./commander.js";
import { listed } from "./lists.js";
import { isThreatened } from "./objective.js";
import { findSite } from "./sites.js";
import { rallyPoint } from "./territory.js";

/** It moves only to a site that is this much nearer to the rally point. */
const LEAST_GAIN = 8 * CELL;
const LOOK_LOOPS = 256;

export function moveCrawlers(c: Commander): void {
  const { g } = c;
  const type = UNITS[Unit.SpineCrawler];
  for (const e of listed(c, type.list)) {
    const isRooted = g.type(e) === type.id;
    if (isRooted ? isThreatened(c) || !c.isTurnOf(e, LOOK_LOOPS) : g.order(e) !== Order.Idle) continue;
    if (checkFree(g, e) || !findSite(c, type)) continue;
    const [x, y] = [c.siteX[type.id], c.siteY[type.id]];
    const rally = rallyPoint(c);
    const gain = length(g.x(e) - rally.x, g.y(e) - rally.y) - length(x - rally.x, y - rally.y);
    if (!isRooted) c.castAt(e, "Root", x, y);
    else if (gain > LEAST_GAIN) c.cast(e, "Uproot");
  }
}
