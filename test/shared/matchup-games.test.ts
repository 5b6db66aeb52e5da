import { expect, it } from "vitest";
import { mapFor } from "../../src/maps/choice.js";
import { scriptedGame } from "../long/checked-game.js";
import { MAP_FILES, readMap } from "./map-files.js";
import { MATCHUPS, matchupGame } from "./matchup-games.js";

/** It is in a closed pocket behind a geyser, as docs/differences.md says. */
const STUCK = { "more/DiscoBloodbathLE.json": /^Stalker 335$/ };

it.each(MAP_FILES)("a scripted game of each matchup on %s ends, with no stuck unit or broken invariant", (file) => {
  const [document, first] = [readMap(file), MAP_FILES.indexOf(file) * MATCHUPS.length];
  expect(MATCHUPS.flatMap((_, i) => matchupGame(document, first + i).faults)).toEqual([]);
});

it.each(MAP_FILES)("so does a game of the -v0 roster on %s", (file) => {
  const index = MAP_FILES.indexOf(file);
  expect(scriptedGame(mapFor(readMap(file), String(index)), index, STUCK[file]).faults).toEqual([]);
});
