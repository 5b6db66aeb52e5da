/** The `outcome` entry of `info`, which every environment has. */
import { type Game, outcomeFor } from "../../src/game/index.js";
import type { InfoField } from "./spaces.js";

const OUTCOMES = ["none", "win", "loss", "draw"] as const;

export const OUTCOME_FIELD: InfoField = { name: "outcome", kind: "label", labels: OUTCOMES };

/** An index into the field's labels. A game that is cut off is a draw. */
export function outcomeLabel(g: Game, player: number, truncated: boolean): number {
  const outcome = outcomeFor(g, player);
  return OUTCOMES.indexOf(outcome !== "playing" ? outcome : truncated ? "draw" : "none");
}
