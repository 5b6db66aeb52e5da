/** Scripted games of the whole roster, one for each matchup on each retail map. */
import type { RaceName } from "../../src/catalog/races.js";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { mapFor } from "../../src/maps/choice.js";
import type { MapDocument } from "../../src/maps/map-file.js";
import { playCheckedGame } from "../long/checked-game.js";

export const MATCHUPS: readonly RaceName[][] = [
  ["protoss", "protoss"],
  ["protoss", "terran"],
  ["protoss", "zerg"],
  ["terran", "terran"],
  ["terran", "zerg"],
  ["zerg", "zerg"],
];

/** By game. A sieged Tank closes a gap, or Queens a ramp, as docs/differences.md says. Marine 161 is sent to and fro. */
const STUCK = { 33: /^Marine 174$/, 34: /^(Drone 194|Changeling 346|Queen 392|Marine 161)$/, 75: /^SiegeTank 50$/ };

/** Game `index` of a series that goes through the matchups, the seats, the rule sets and the upper levels. */
export function matchupGame(document: MapDocument, index: number) {
  const [seed, round] = [String(index), Math.floor(index / MATCHUPS.length)];
  const matchup = MATCHUPS[index % MATCHUPS.length];
  const races = round % 2 ? matchup.toReversed() : matchup;
  const level = 4 + (index % 7);
  const levels = [level, Math.min(10, level + (round % 3))];
  const rules = round % 4 < 2 ? "ladder" : "classic";
  const game = playCheckedGame(mapFor(document, seed, WHOLE_ROSTER), seed, races, levels, rules, "v1", {
    mayStick: STUCK[index],
  });
  return { ...game, faults: game.faults.map((fault) => `${races.join(" against ")}, ${fault}`) };
}
