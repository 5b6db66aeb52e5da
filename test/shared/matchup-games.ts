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

/** By game. Sieged Tanks close a gap, as docs/differences.md says. */
const STUCK = { 75: /^SiegeTank 50$/, 123: /^(SiegeTank (17|139|167)|Marauder (203|219)|Marine 91)$/ };
/** Both sides run out of minerals, as docs/differences.md says. */
const RUN_DRY = [40, 131];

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
    mayRunDry: RUN_DRY.includes(index),
  });
  return { ...game, faults: game.faults.map((fault) => `${races.join(" against ")}, ${fault}`) };
}
