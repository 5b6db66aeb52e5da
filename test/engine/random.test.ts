import seedrandom from "seedrandom";
import { expect, it } from "vitest";
import { botRandom, randomBetween } from "../../src/game/index.js";
import { Arena } from "./arena.js";

it.each(["", "1", "another seed"])(
  "draws what seedrandom.alea draws from the seed %j, in three separate streams",
  (seed) => {
    const { g } = new Arena({ seed });
    const [game, first, second] = ["game", "bot 0", "bot 1"].map((stream) => seedrandom.alea(`${stream}:${seed}`));
    const draws = (draw: () => number[]) => Array.from({ length: 5000 }, draw);
    expect(draws(() => [randomBetween(g, -7, 992), botRandom(g, 0), botRandom(g, 1)])).toEqual(
      draws(() => [-7 + Math.floor(1000 * game()), first(), second()]),
    );
  },
);
