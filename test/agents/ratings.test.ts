import { expect, test } from "vitest";
import { expectedScore, type PairResult, ratingsOf } from "../../agents/ratings.js";
import { RandomStream } from "../../src/core/random.js";

const pair = (wins: number, losses: number, draws = 0, first = 0, second = 1) => ({
  first,
  second,
  wins,
  losses,
  draws,
});

test("odds of ten to one are 400 points, with the textbook interval, and a draw is half a win", () => {
  const [first, second] = ratingsOf(2, [pair(9000, 0, 2000)]);
  const error = ((400 / Math.LN10) * Math.sqrt(1 / 10_000 + 1 / 1000)) / 2;
  expect([first.rating, second.rating]).toEqual([expect.closeTo(200, 1), expect.closeTo(-200, 1)]);
  expect(first.interval).toEqual([expect.closeTo(200 - 1.96 * error, 0), expect.closeTo(200 + 1.96 * error, 0)]);
});

test("winning every game sets a player apart, unless the games are few", () => {
  expect(ratingsOf(2, [pair(20, 0)])[0].interval[0]).toBeGreaterThan(100);
  expect(ratingsOf(2, [pair(2, 0)])[0].interval[0]).toBeLessThan(0);
});

test("players that never met are ranked through others, and one that never played is unsure", () => {
  const [first, second, third, absent] = ratingsOf(4, [pair(75, 25), pair(25, 75, 0, 2, 1)]);
  expect([first.rating - second.rating, second.rating - third.rating].map(expectedScore)).toEqual([
    expect.closeTo(0.75),
    expect.closeTo(0.75),
  ]);
  expect(absent.interval[1] - absent.interval[0]).toBeGreaterThan(3000);
});

test("about 95 in 100 intervals hold the true rating", () => {
  const truth = [-450, -100, 0, 150, 400];
  const random = new RandomStream("1", "games");
  const held = Array.from({ length: 100 }).flatMap(() => {
    const results = truth.flatMap((_, second) =>
      truth.slice(0, second).map((_, first): PairResult => {
        const chance = expectedScore(truth[first] - truth[second]);
        const wins = Array.from({ length: 20 }).filter(() => random.next() < chance).length;
        return pair(wins, 20 - wins, 0, first, second);
      }),
    );
    return ratingsOf(truth.length, results).map(({ interval: [low, high] }, i) => low < truth[i] && truth[i] < high);
  });
  expect(Math.abs(held.filter(Boolean).length / held.length - 0.95)).toBeLessThan(0.03);
});
