import { expect, it } from "vitest";
import { MAP_FILES, readMap } from "./map-files.js";
import { MATCHUPS, matchupGame } from "./matchup-games.js";

it.each(MAP_FILES)("a scripted game of each matchup on %s ends, with no stuck unit or broken invariant", (file) => {
  const [document, first] = [readMap(file), MAP_FILES.indexOf(file) * MATCHUPS.length];
  expect(MATCHUPS.flatMap((_, i) => matchupGame(document, first + i).faults)).toEqual([]);
});
