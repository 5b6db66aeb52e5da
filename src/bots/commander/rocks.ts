/** An attacking army breaks the rock that shuts it out from its objective. */

import { Trait } from "../../catalog/kinds.js";
import { CELL, length, NEVER, NONE } from "../../core/fixed.js";
import {
  Cell,
  canHit,
  cellAt,
  knownNeutrals,
  nextCellTowards,
  onMap,
  seesNeutral,
  typeOf,
  UNREACHED,
} from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { ringAround } from "./map-analysis.js";

/** Whether it has ground on one side that the player could walk to at the start, and on another that it could not. */
function isGate({ g, terrain }: Commander, rock: number): boolean {
  if (typeOf(g, rock).traits & (Trait.Invulnerable | Trait.Underfoot)) return false;
  const cells = ringAround({ x: g.x(rock), y: g.y(rock) }, g.radius(rock) + 2 * CELL)
    .filter(({ x, y }) => onMap(g, x, y))
    .map(({ x, y }) => cellAt(g, x, y))
    .filter((cell) => g.setup.map.ground[cell]);
  return new Set(cells.map((cell) => terrain.depth[cell] === UNREACHED)).size === 2;
}

/** The rock to break first, or `NONE`. */
export function rockInTheWay(c: Commander): number {
  const { g, notes } = c;
  const x = notes[Note.ObjectiveX];
  const y = notes[Note.ObjectiveY];
  const goal = cellAt(g, x, y);
  if (c.terrain.depth[goal] !== UNREACHED || !g.setup.map.ground[goal] || notes[Note.CoreFlies]) return NONE;
  const home = c.terrain.halls[c.terrain.expansions[0]];
  if (nextCellTowards(g, cellAt(g, home.x, home.y), goal, Cell.Terrain) !== NONE) return NONE;
  let best = NONE;
  let bestDistance = NEVER;
  for (const rock of knownNeutrals(g, c.player)) {
    const distance = length(g.x(rock) - x, g.y(rock) - y);
    if (distance < bestDistance && isGate(c, rock)) {
      best = rock;
      bestDistance = distance;
    }
  }
  return best;
}

/** False if the unit cannot help. */
export function breakRock(c: Commander, e: number, rock: number): boolean {
  const { g } = c;
  if (g.alert(e) || !typeOf(g, e).weapons.some((weapon) => canHit(g, weapon, rock))) return false;
  if (g.target(e) === g.tag(rock)) return true;
  if (seesNeutral(g, c.player, rock)) c.submit({ kind: "attack", unit: g.tag(e), target: g.tag(rock) });
  else if (g.goalX(e) !== g.x(rock) || g.goalY(e) !== g.y(rock)) c.send(e, "attackMove", g.x(rock), g.y(rock));
  return true;
}
