/** It reads the maps in ../shared. */
import { expect, it } from "vitest";
import { LADDER_MAPS, ladderFaults } from "./ladder.js";

it.each(LADDER_MAPS)("20 scripted games on %s finish with no fault", (name) => {
  expect(ladderFaults(name, 20)).toEqual([]);
});
