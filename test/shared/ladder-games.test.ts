import { expect, it } from "vitest";
import { LADDER_MAPS, ladderFaults } from "../long/ladder.js";

it.each(LADDER_MAPS)("4 scripted games on %s finish with no fault", (name) => {
  expect(ladderFaults(name, 4)).toEqual([]);
});
