/** Where the next building of each type goes. */

import { Plane, Trait } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import type { UnitType } from "../../catalog/units.js";
import { CELL, HALF_CELL, length, NEVER, NONE } from "../../core/fixed.js";
import {
  Cell,
  cellAt,
  cellBits,
  checkSite,
  findNear,
  footprintBits,
  seesGround,
  slotBuffer,
  snap,
  totalCount,
  typeOf,
} from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { crowdsEntrance, defenceSites, defencesAtFront } from "./defence-sites.js";
import type { Plot, Point } from "./plots.js";
import { isDefence } from "./roles.js";
import { frontBase, heldBases, mineralLine, rallyPoint } from "./territory.js";
import { crowdsWall } from "./wall.js";
import { nextPieceFor } from "./wall-sites.js";

// From a plot's corner to the centre of each place in it.
const LARGE = 3 * HALF_CELL;
const LARGE_RIGHT = 7 * HALF_CELL;
const SMALL_Y = CELL;
const SMALL_LEFT = CELL;
const SMALL_RIGHT = 4 * CELL;

const TAKES_ADD_ON = new Set(PRODUCTS.filter((product) => product.how === "addOn").map((product) => product.maker));
const near = slotBuffer();

/**
 * The rules heed creep only where the player sees it, and sight does not change `siteVersion`. So a search that meets
 * creep is not kept.
 */
function suitsCreep(c: Commander, type: UnitType, x: number, y: number): boolean {
  const { g } = c;
  if (type.traits & (Trait.IgnoresCreep | Trait.GasMine)) return true;
  const needsCreep = (type.traits & Trait.NeedsCreep) !== 0;
  const bits = needsCreep ? cellBits(g, cellAt(g, x, y)) : footprintBits(g, x, y, type.footprint);
  if (bits & Cell.Creep) c.siteFoundAt[type.id] = NEVER;
  return !needsCreep || ((bits & Cell.Creep) !== 0 && seesGround(g, c.player, x, y));
}

function trySite(c: Commander, type: UnitType, placeX: number, placeY: number): boolean {
  // A Sensor Tower is smaller than its place in a plot.
  const x = type.footprint === 1 ? snap(placeX, 1) : placeX;
  const y = type.footprint === 1 ? snap(placeY, 1) : placeY;
  if (c.version !== "v0" && !suitsCreep(c, type, x, y)) return false;
  if (checkSite(c.g, c.player, type, x, y)) return false;
  if (!(type.traits & (Trait.GasMine | Trait.TownHall)) && crowdsWall(c, x, y, type.footprint)) return false;
  c.siteX[type.id] = x;
  c.siteY[type.id] = y;
  return true;
}

function isClaimed(c: Commander, x: number, y: number, side: number): boolean {
  return (footprintBits(c.g, x, y, side) & (Cell.Claim << c.player)) !== 0;
}

/** A plot's right side is kept while its left holds, or may be about to hold, a building that takes an add-on. */
function keepsRoomForAddOn(c: Commander, plot: Plot): boolean {
  if (!isClaimed(c, plot.x + LARGE + CELL, plot.y + LARGE + CELL, 1)) return false;
  const count = findNear(c.g, c.player, plot.x + LARGE, plot.y + LARGE, 0, near);
  for (let i = 0; i < count; i++) if (typeOf(c.g, near[i]).footprint) return TAKES_ADD_ON.has(c.g.type(near[i]));
  return true;
}

function hasRoomOnRight(c: Commander, { x, y }: Plot): boolean {
  return !isClaimed(c, x + SMALL_RIGHT, y + SMALL_Y, 2) && !crowdsWall(c, x + SMALL_RIGHT, y + SMALL_Y, 2);
}

function tryPlot(c: Commander, type: UnitType, plot: Plot): boolean {
  if (type.footprint === 3) {
    if (TAKES_ADD_ON.has(type.id) && !hasRoomOnRight(c, plot)) return false;
    if (trySite(c, type, plot.x + LARGE, plot.y + LARGE)) return true;
    // Creep may cover only a plot's right side.
    return (type.traits & Trait.NeedsCreep) !== 0 && trySite(c, type, plot.x + LARGE_RIGHT, plot.y + LARGE);
  }
  // A Pylon leaves the left for a building that it powers.
  if (!(type.traits & Trait.PowerSource) && trySite(c, type, plot.x + SMALL_LEFT, plot.y + SMALL_Y)) return true;
  if (c.race.builderStays && keepsRoomForAddOn(c, plot)) return false;
  return trySite(c, type, plot.x + SMALL_RIGHT, plot.y + SMALL_Y);
}

/** The free plot nearest to a place. Unless `base` is `NONE`, it must be one of that base's. */
function tryNear(c: Commander, type: UnitType, place: Point, base = NONE): boolean {
  let nearest = NEVER;
  for (const plot of c.terrain.plots) {
    const distance = length(plot.x + 5 * HALF_CELL - place.x, plot.y + LARGE - place.y);
    if (distance < nearest && (base === NONE || plot.base === base) && tryPlot(c, type, plot)) nearest = distance;
  }
  return nearest !== NEVER;
}

/** A new base gets a Pylon at its front, for defences and warp-ins. */
function tryUnpoweredFront(c: Commander, type: UnitType): boolean {
  const base = frontBase(c);
  const hasPylon = (plot: Plot) => plot.base === base && isClaimed(c, plot.x + SMALL_RIGHT, plot.y + SMALL_Y, 2);
  return (
    base !== c.terrain.expansions[0] &&
    !c.terrain.plots.some(hasPylon) &&
    tryNear(c, type, c.terrain.fronts[base], base)
  );
}

function tryGeysers(c: Commander, type: UnitType): boolean {
  const { g } = c;
  const held = heldBases(c);
  for (const base of c.terrain.expansions) {
    if ((held & (1 << base)) === 0) continue;
    for (const i of g.setup.map.bases[base].resources) {
      if (g.isGeyser(i) && g.resourceLeft(i) > 0 && trySite(c, type, g.resourceX(i), g.resourceY(i))) return true;
    }
  }
  return false;
}

function tryExpansions(c: Commander, type: UnitType): boolean {
  const { expansions, halls, enemyStart } = c.terrain;
  const isOpen = (base: number) => base !== enemyStart && (c.notes[Note.DepletedBases] & (1 << base)) === 0;
  return expansions.some((base) => isOpen(base) && trySite(c, type, halls[base].x, halls[base].y));
}

/** Anti-air goes to each held base in turn. */
function nextMineralLine(c: Commander, type: UnitType): Point {
  const held = heldBases(c);
  const bases = c.terrain.expansions.filter((base) => held & (1 << base));
  return bases.length === 0 ? rallyPoint(c) : mineralLine(c, bases[totalCount(c.g, c.player, type.id) % bases.length]);
}

/** With `guard`: the defences, and a Pylon for them after the first. */
function tryEntrance(c: Commander, type: UnitType): boolean {
  const isLaterPylon = type.traits & Trait.PowerSource && totalCount(c.g, c.player, type.id) > 0;
  if (!c.skills.guard || !(isDefence(type) || isLaterPylon)) return false;
  return defenceSites(c, type).some(({ x, y }) => trySite(c, type, x, y));
}

/** One Turret or Spore Crawler shows the army what is cloaked: at once against Dark Templar, and else the second. */
function standsByArmy(c: Commander, type: UnitType): boolean {
  return c.enemyRace.name === "protoss" ? defencesAtFront(c, type.id) === 0 : totalCount(c.g, c.player, type.id) === 1;
}

function search(c: Commander, type: UnitType): boolean {
  if (type.traits & Trait.TownHall) return tryExpansions(c, type);
  if (type.traits & Trait.GasMine) return tryGeysers(c, type);
  const guardsWorkers = c.version !== "v0" && !(c.skills.guard && standsByArmy(c, type));
  if (guardsWorkers && type.weapon?.planes === Plane.Air) return tryNear(c, type, nextMineralLine(c, type));
  if (tryEntrance(c, type)) return true;
  if (isDefence(type)) return tryNear(c, type, rallyPoint(c));
  if (type.traits & Trait.PowerSource && tryUnpoweredFront(c, type)) return true;
  return c.terrain.plots.some((plot) => !(c.skills.guard && crowdsEntrance(c, plot)) && tryPlot(c, type, plot));
}

/** Whether there is a site. If so, it is in `siteX` and `siteY`. */
export function findSite(c: Commander, type: UnitType): boolean {
  const piece = c.skills.wall ? nextPieceFor(c, type) : undefined;
  if (piece) {
    // It depends on the enemies in sight, so it is not kept.
    c.siteFoundAt[type.id] = NEVER;
    c.siteX[type.id] = piece.x;
    c.siteY[type.id] = piece.y;
    return true;
  }
  const version = c.g.siteVersion(c.player);
  if (c.siteFoundAt[type.id] !== version) {
    c.siteFoundAt[type.id] = version;
    if (!search(c, type)) c.siteX[type.id] = NONE;
  }
  return c.siteX[type.id] !== NONE;
}
