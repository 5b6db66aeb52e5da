/** It reads the maps in ../shared. */
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { mapFromDocument, parseMapFile } from "../../src/maps/map-file.js";
import { scriptedGame } from "./checked-game.js";

const LADDER_MAPS = ["AcropolisLE", "EphemeronLE", "ThunderbirdLE", "Triton"];

it.each(LADDER_MAPS)("20 scripted games on %s finish with no fault", (name) => {
  const map = mapFromDocument(parseMapFile(readFileSync(`../shared/maps/${name}.json`, "utf8"), name));
  expect(Array.from({ length: 20 }, (_, i) => scriptedGame(map, i).faults).flat()).toEqual([]);
});
