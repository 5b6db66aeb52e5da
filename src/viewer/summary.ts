/** A recording in a few words, for the page's title and a folder's list. */
import type { Frame, Header } from "../recording/format.js";

/** In the agent's terms, if the game has just one. */
export function outcomeOf({ agents, players }: Header, { reason, winner }: NonNullable<Frame["end"]>): string {
  if (reason !== "decided") return reason === "truncated" ? "Time limit" : "Unfinished";
  if (winner === null) return "Draw";
  if (agents.length === 1) return winner === agents[0] ? "Win" : "Loss";
  return `${players[winner].name} won`;
}

/** A scenario file has no name. */
export function scenarioOf({ options: { scenario = "standard" } }: Header): string {
  return typeof scenario === "string" ? scenario : "custom";
}
