import { expect, test } from "vitest";
import { sampleActions } from "../../../agents/baselines.js";
import { make, type StepResult } from "../../../envs/index.js";
import { VERSIONS } from "../../../src/bots/version.js";
import { RandomStream } from "../../../src/core/random.js";
import { restore, snapshot, stateHash } from "../../../src/game/index.js";
import { openMelee } from "../melee-game.js";

const GROUPS = ["nearestAble", "unit", "typeNearby", "type", "army"];

const SEATS = Object.entries(VERSIONS).flatMap(([version, { races }]) =>
  races.map((race) => [race, `Melee-${version}`]),
);

test.each(SEATS)("the %s expert wins a whole game of %s with raw orders, and none is refused", (race, id) => {
  const env = make(id, { actions: "raw", observation: "entities", race });
  env.reset({ seed: 1 });
  const verbs = new Set<string | undefined>();
  let last: StepResult;
  do {
    const action = env.expertAction() as Int32Array;
    verbs.add(/^[a-z]+/.exec(env.spaces.action.names[action[0]])?.[0]);
    last = env.step(action);
    expect(last.info.refusal).toBe("none");
  } while (!last.terminated && !last.truncated);
  expect(last.info.outcome).toBe("win");
  expect([...verbs]).toEqual(expect.arrayContaining(["build", "train", "gather", "cast", "research", "attack"]));
});

test.each(SEATS)("the masks of %s in %s keep their promises, and a refusal changes nothing", (race, id) => {
  const { env, task } = openMelee({ actions: "raw", observation: "entities", race, level: 4, stepLoops: 24 }, id);
  const [{ actions: encoder }] = task.players;
  const { names, sizes } = env.spaces.action;
  const random = new RandomStream("1", "test");
  env.reset({ seed: 2 });
  for (let step = 0; step < 450 && !env.step(env.expertAction()).terminated; step++) {
    if (step % 30 !== 0) continue;
    const mask = env.actionMask();
    const [before, hash] = [snapshot(task.game), env.hash()];
    for (let order = 1; order < sizes[0]; order++) {
      const action = sampleActions(env.spaces.action, mask, random, new Int32Array(sizes.length));
      action[0] = order;
      action[2] = GROUPS.indexOf("nearestAble");
      action.fill(0, 6);
      const verdict = encoder.perform(task.seat, action, 0);
      const isAimless = /^(stop|hold|returnCargo|cancel|train|research|morph|addOn|autocast)/.test(names[order]);
      if (!mask[order] || isAimless) expect(verdict === null, names[order]).toBe(mask[order] === 1);
      if (verdict) expect(stateHash(task.game), names[order]).toBe(hash);
      else restore(task.game, before);
    }
  }
});

test.each([
  ["unit", 1, "none", 1],
  ["nearestAble", 0, "none", 1],
  ["type", 1, "none", 12],
  ["typeNearby", 1, "none", 12],
  ["unit", 0, "NotCapable", 0],
  ["army", 1, "NoUnits", 0],
])("a move for the group %s of row %i is refused for %s, and moves %i", (group, row, refusal, moving) => {
  const env = make("Melee-v0", { actions: "raw", maskedAction: "error" });
  env.reset({ seed: 1 });
  const { info } = env.step([env.spaces.action.names.indexOf("move"), row, GROUPS.indexOf(group), 0, 32, 32]);
  expect(info).toMatchObject({ refusal, maskedActions: 0 });
  expect(env.gameState().units.filter(({ order }) => order === "Move")).toHaveLength(moving);
});

test("no commander puts stopped workers back to work", () => {
  const env = make("Melee-v0", { actions: "raw", stepLoops: 200 });
  env.reset({ seed: 1 });
  env.step([env.spaces.action.names.indexOf("stop"), 1, GROUPS.indexOf("type"), 0, 0, 0]);
  expect(env.gameState().units.map(({ order }) => order)).toEqual(Array(12).fill("Idle"));
});
