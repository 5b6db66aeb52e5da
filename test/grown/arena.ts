import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { Arena, type ArenaOptions, flatMap, ONE_BASE } from "../engine/arena.js";

/** An arena with every row of the grown catalog, where no unit attacks without an order. */
export function grownArena(options: ArenaOptions = {}): Arena {
  return new Arena({ roster: WHOLE_ROSTER, map: flatMap(64, ONE_BASE), autoAttack: [false, false], ...options });
}
