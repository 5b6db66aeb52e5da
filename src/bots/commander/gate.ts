/** Runs a wall: raises and lowers its Depots, replaces lost ones, and has its buildings' units come out inside. */

import { Unit } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { priceOf, UNITS } from "../../catalog/units.js";
import { CELL, length, NEVER, NONE, within } from "../../core/fixed.js";
import { cellAt, enemyOf, findNear, firstIn, Order, Status, slotBuffer, typeOf } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { buy, checkBuy } from "./purchasing.js";
import { isCombatant } from "./roles.js";
import { frontBase } from "./territory.js";
import { type Piece, type Wall, wallOf } from "./wall.js";
import { SMALL } from "./wall-layout.js";
import { nextPieceFor } from "./wall-sites.js";

/** Units this near the ramp's top decide whether the Depots are up. */
const WATCH_RADIUS = 14 * CELL;
/** While enemies are farther off than this, the wall waits for any fighter that is coming home. */
const LAST_MOMENT = 8 * CELL;
/** After that, it waits only for those worth this share of the enemies, and of the army inside. */
const WORTH_WAITING_FOR = 0.25;
const RECENT_DAMAGE_LOOPS = 48;

const near = slotBuffer();

/** The player's building that is this piece, or `NONE`. */
export function buildingAt({ g, player }: Commander, { x, y }: Piece): number {
  const count = findNear(g, player, x, y, 0, near);
  for (let i = 0; i < count; i++) {
    if (g.x(near[i]) === x && g.y(near[i]) === y && typeOf(g, near[i]).footprint) return near[i];
  }
  return NONE;
}

/** The price of the ground enemies before the wall, and the distance of the nearest. One worker is only a scout. */
function enemiesOutside({ g, player }: Commander, { mouth, inside }: Wall) {
  let price = 0;
  let distance = NEVER;
  let workers = 0;
  const count = g.visibleEnemies(player) > 0 ? findNear(g, enemyOf(player), mouth.x, mouth.y, WATCH_RADIUS, near) : 0;
  for (let i = 0; i < count; i++) {
    const e = near[i];
    const type = typeOf(g, e);
    if (!g.seen(e) || type.footprint || type.traits & Trait.Flying || inside[cellAt(g, g.x(e), g.y(e))]) continue;
    if (type.traits & Trait.Worker && workers++ === 0) continue;
    // An Adept's shade has no price.
    price += Math.max(1, priceOf(type));
    distance = Math.min(distance, length(g.x(e) - mouth.x, g.y(e) - mouth.y));
  }
  return { price, distance };
}

/** The price of the player's ground fighters in the main, and of those just outside it. */
function ownFighters({ g, player }: Commander, { mouth, inside }: Wall) {
  let home = 0;
  let outside = 0;
  for (let e = firstIn(g, player, List.Army); e !== NONE; e = g.listNext(e)) {
    const type = typeOf(g, e);
    if (g.status(e) !== Status.Ready || type.traits & Trait.Flying || !isCombatant(type)) continue;
    if (inside[cellAt(g, g.x(e), g.y(e))]) home += priceOf(type);
    else if (within(g.x(e) - mouth.x, g.y(e) - mouth.y, WATCH_RADIUS)) outside += priceOf(type);
  }
  return { home, outside };
}

function shouldClose(c: Commander, wall: Wall, isUnderFire: boolean): boolean {
  const { g, notes } = c;
  const enemies = enemiesOutside(c, wall);
  if (enemies.price === 0 && !isUnderFire) return false;
  const { home, outside } = ownFighters(c, wall);
  const isInside = (x: Note, y: Note) => wall.inside[cellAt(g, notes[x], notes[y])] === 1;
  const hasOneBase = frontBase(c) === c.terrain.expansions[0];
  if (c.isAttacking || !(hasOneBase || isInside(Note.ObjectiveX, Note.ObjectiveY))) {
    const setsOut = c.isAttacking && isInside(Note.CoreX, Note.CoreY);
    return home === 0 || !(setsOut || home + outside >= enemies.price);
  }
  if (outside === 0) return true;
  return enemies.distance < LAST_MOMENT && outside < WORTH_WAITING_FOR * Math.max(enemies.price, home);
}

/** Orders a Depot that the wall lacks, whatever the supply. True if it did. */
export function completeWall(c: Commander): boolean {
  const product = PRODUCTS[Unit.SupplyDepot];
  if (c.race.supply !== product.id || !nextPieceFor(c, UNITS[product.id])) return false;
  return !checkBuy(c, product) && !buy(c, product);
}

/** Once an intruder has come, a gap is closed at once. Until then, the Depots come as the supply needs them. */
function isGapUrgent(c: Commander): boolean {
  return c.notes[Note.ThreatAt] !== 0 && c.notes[Note.ArmySize] > 0;
}

/** Returns the Depots that are to be up. */
export function manageWall(c: Commander): number[] {
  const { g } = c;
  const wall = wallOf(c);
  if (!wall) return [];
  if (isGapUrgent(c)) completeWall(c);
  const depots: number[] = [];
  let isUnderFire = false;
  for (const piece of wall.pieces) {
    const e = buildingAt(c, piece);
    if (e === NONE) continue;
    isUnderFire ||= g.loop - g.hurtAt(e) < RECENT_DAMAGE_LOOPS;
    if (g.status(e) !== Status.Ready) continue;
    if (typeOf(g, e).family === Unit.SupplyDepot) depots.push(e);
    if (piece.side !== SMALL && g.rallyX(e) === 0) {
      const { x, y } = wall.post;
      c.submit({ kind: "rally", building: g.tag(e), x: x / CELL, y: y / CELL });
    }
  }
  if (depots.length === 0 || !shouldClose(c, wall, isUnderFire)) return [];
  for (const e of depots) {
    if (g.type(e) === Unit.SupplyDepotLowered && g.order(e) !== Order.Transform) c.cast(e, "Transform");
  }
  return depots;
}
