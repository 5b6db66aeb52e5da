import { expect, it } from "vitest";
import { Outcome } from "../../src/game/index.js";
import { generateMap } from "../../src/maps/generator.js";
import { playCheckedGame } from "./checked-game.js";

it.each(["protoss", "terran"] as const)(
  "%s mirror games split evenly between the seats",
  { timeout: 300_000 },
  (race) => {
    const games = 200;
    const outcomes = Array.from({ length: games }, (_, i) => {
      // Each seed is played twice with the builds swapped, so that neither seat draws the better ones.
      const [seed, swapsBuilds] = [`${i >> 1}`, i % 2 === 1];
      const rules = i & 2 ? "ladder" : "classic";
      const { g } = playCheckedGame(generateMap("small", seed), seed, [race, race], [5, 5], rules, "v0", {
        swapsBuilds,
      });
      return g.outcome;
    });
    const wins = [Outcome.FirstPlayerWon, Outcome.SecondPlayerWon].map(
      (won) => outcomes.filter((each) => each === won).length,
    );
    console.log(`${race} mirror: seat 0 won ${wins[0]} and seat 1 won ${wins[1]} of ${games}`);
    expect(wins[0] + wins[1]).toBeGreaterThan(0.9 * games);
    // The difference has a standard error of the root of the count; a fair split passes 99 times in 100.
    expect(Math.abs(wins[0] - wins[1])).toBeLessThan(2.58 * Math.sqrt(wins[0] + wins[1]));
  },
);
