/** On a map with more starts than players: finding out which one the enemy has. */

import { CELL, NEVER, within } from "../../core/fixed.js";
import { firstMemory, seesGround } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import type { Point } from "./map-analysis.js";

/** An enemy building this near a start, as in its main or its natural, gives that start away. */
const HOME_REACH = 28 * CELL;

function remembersBuildingNear({ g, player }: Commander, { x, y }: Point): boolean {
  const first = firstMemory(g, player);
  for (let i = first; i < first + g.memoryCount(player); i++) {
    if (within(g.memoryX(i) - x, g.memoryY(i) - y, HOME_REACH)) return true;
  }
  return false;
}

export function knowsEnemyStart(c: Commander): boolean {
  return c.terrains.length === 1 || c.notes[Note.EnemyStartIsKnown] !== 0;
}

/** Until it knows, it assumes the nearest start that it has not seen empty. */
export function guessEnemyStart(c: Commander): void {
  const { notes } = c;
  const places = c.terrains.map(({ halls, enemyStart }) => halls[enemyStart]);
  const isPossible = (i: number) => (notes[Note.EmptyStarts] & (1 << i)) === 0;
  const found = places.findIndex((place, i) => isPossible(i) && remembersBuildingNear(c, place));
  places.forEach(({ x, y }, i) => {
    if (i !== found && seesGround(c.g, c.player, x, y)) notes[Note.EmptyStarts] |= 1 << i;
  });
  const left = [...places.keys()].filter(isPossible);
  const guess = found >= 0 ? found : (left[0] ?? notes[Note.EnemyStart]);
  // No town hall goes on the enemy's start.
  if (guess !== notes[Note.EnemyStart]) c.siteFoundAt.fill(NEVER);
  notes[Note.EnemyStart] = guess;
  notes[Note.EnemyStartIsKnown] = Number(found >= 0 || left.length <= 1);
}
