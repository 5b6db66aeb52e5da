import { NONE } from "../../core/fixed.js";
import { firstIn } from "../../game/index.js";
import type { Commander } from "./commander.js";

/** The slots in one of the player's lists. */
export function listed({ g, player }: Commander, list: number): number[] {
  const slots: number[] = [];
  for (let e = firstIn(g, player, list); e !== NONE; e = g.listNext(e)) slots.push(e);
  return slots;
}
