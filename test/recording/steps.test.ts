import { expect, test } from "vitest";
import { makeBatch } from "../../envs/make.js";
import { version1 } from "../viewer/games.js";

/** The parsed lines of the game that the batch steps next. */
function follow(batch) {
  const lines = [];
  batch.writer.follow((arrived) => lines.push(...arrived.map((line) => JSON.parse(line))));
  return { header: () => lines[0], steps: () => lines.flatMap((line) => line.steps ?? []) };
}

function started(env, options = {}) {
  const batch = makeBatch(env, 1, options);
  batch.reset(["1"]);
  const followed = follow(batch);
  batch.step(batch.expertActions());
  return { batch, ...followed };
}

test("a step is delivered with its own frames, and each player's refusal with its reason", () => {
  const { batch, steps } = started("Melee-v0", { players: 2, stepLoops: 224 });
  const { names } = batch.spaces.players[0].action;
  batch.step(Int32Array.of(names.indexOf("trainProbe"), names.indexOf("trainStalker")));
  expect(steps()).toEqual([
    {
      ...{ loop: 224, endLoop: 448, actions: ["trainProbe", "trainStalker"], rewards: [0, 0] },
      refusals: [{ agent: 1, reason: "MissingRequirement" }],
    },
  ]);
});

test("in a fight, each masked ally is noted, also if all choose no-op", () => {
  const { batch, steps } = started("Micro-v0");
  batch.step(Int32Array.of(1, 6, 2));
  batch.step(Int32Array.of(0, 0, 0));
  expect(steps().map(({ actions, refusals }) => [...actions, refusals.map(({ component }) => component)])).toEqual([
    ["ally0.stop ally1.target0 ally2.north", [1]],
    ["ally0.noOp ally1.noOp ally2.noOp", [0, 1, 2]],
  ]);
});

test.each(["nextStep", "sameStep"])("a game joined midway knows its own earlier return, under %s", (autoreset) => {
  const batch = makeBatch("Micro-v0", 1, { autoreset });
  const step = () => {
    batch.step(batch.expertActions());
    return batch.buffers.rewards[0];
  };
  batch.reset(["1"]);
  while (!batch.buffers.terminated[0]) step();
  let total = 0;
  while (total < 5) total += step();
  const { header, steps } = follow(batch);
  while (!batch.buffers.terminated[0]) total += step();
  const [earlier] = header().earlierReturns;
  expect(earlier).toBeGreaterThanOrEqual(5);
  expect(steps().reduce((sum, { rewards }) => sum + rewards[0], earlier)).toBeCloseTo(total, 4);
});

test("a late game of a large batch knows its own earlier return", () => {
  const batch = makeBatch("Micro-v1", 7, {});
  const seeds = ["1", "2", "3", "4", "5", "6", "7"];
  batch.reset(seeds);
  batch.step(batch.expertActions());
  // A follower gets the youngest game.
  batch.reset(seeds, [false, false, false, false, false, false, true]);
  const totals = Array(7).fill(0);
  while (totals[6] === 0) {
    batch.step(batch.expertActions());
    for (const [game, reward] of batch.buffers.rewards.entries()) totals[game] += reward;
  }
  const { header } = follow(batch);
  batch.step(batch.expertActions());
  expect(header()).toMatchObject({ seed: "7", earlierReturns: [totals[6] + batch.buffers.rewards[6]] });
});

test("after a restore the earlier return is unknown, until the next reset", () => {
  const { batch } = started("Micro-v0");
  const earlierReturns = () => {
    const { header } = follow(batch);
    batch.step(batch.expertActions());
    return header().earlierReturns;
  };
  batch.restore(batch.snapshot(0));
  expect(earlierReturns()).toBeNull();
  batch.reset(["2"]);
  expect(earlierReturns()).toEqual([0]);
});

test("version 1 gets each step's end, and says that it has no refusals", () => {
  const { header, frames } = version1();
  expect(header).toMatchObject({ earlierReturns: [0], hasRefusals: false, engine: { autoAttack: [true, true] } });
  const steps = frames.flatMap((frame) => frame.steps ?? []);
  expect(steps[0]).toEqual({ loop: 0, endLoop: 16, actions: ["trainProbe"], rewards: [0] });
});
