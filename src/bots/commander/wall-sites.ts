/** Which place in the wall the next building takes. */

import { Trait } from "../../catalog/kinds.js";
import type { UnitType } from "../../catalog/units.js";
import { CELL, within } from "../../core/fixed.js";
import { Cell, checkSite, enemyOf, findNear, footprintBits, slotBuffer, typeOf } from "../../game/index.js";
import type { Commander } from "./commander.js";
import { type Piece, suitsPiece, wallPieces } from "./wall.js";

/** No worker is sent to build this near an enemy fighter. */
const DANGER_RADIUS = 9 * CELL;

const near = slotBuffer();

/** False while the piece stands or is planned, and while an enemy in sight would stop its builder. */
function isOpenForBuilding({ g, player }: Commander, { x, y, side }: Piece): boolean {
  if (footprintBits(g, x, y, side) & (Cell.Claim << player)) return false;
  const count = findNear(g, enemyOf(player), x, y, DANGER_RADIUS, near);
  for (let i = 0; i < count; i++) {
    const e = near[i];
    const type = typeOf(g, e);
    const isOnSite = !(type.traits & Trait.Flying) && within(g.x(e) - x, g.y(e) - y, side * CELL);
    if (g.seen(e) && (isOnSite || (type.weapon && !(type.traits & Trait.Worker)))) return false;
  }
  return true;
}

export function nextPieceFor(c: Commander, type: UnitType): Piece | undefined {
  return wallPieces(c).find(
    (piece) =>
      suitsPiece(c, type, piece) && isOpenForBuilding(c, piece) && !checkSite(c.g, c.player, type, piece.x, piece.y),
  );
}
