import { expect, it } from "vitest";
import { generateMap } from "../../src/maps/generator.js";
import { scriptedGame } from "./checked-game.js";

const BATCHES = Array.from({ length: 10 }, (_, batch) => 20 * batch);

it.each(BATCHES)("20 scripted games on generated maps, from game %i, finish with no fault", (first) => {
  const indices = Array.from({ length: 20 }, (_, i) => first + i);
  const faults = indices.flatMap((i) => scriptedGame(generateMap((i >> 1) % 2 ? "ladder" : "small", `${i}`), i).faults);
  expect(faults).toEqual([]);
});
