import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleActions } from "../../agents/baselines.js";
import { type Env, make, type Observation } from "../../envs/index.js";
import type { MeleeTask } from "../../envs/melee/task.js";
import { actionsOf, performAction } from "../../src/bots/commander/actions.js";
import { VERSIONS } from "../../src/bots/version.js";
import { V0_RACES } from "../../src/catalog/roster-v0.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { RandomStream } from "../../src/core/random.js";
import { brokenInvariants, restore, snapshot, stateBytes } from "../../src/game/index.js";
import { openMelee } from "./melee-game.js";

const STEPS = 500;
const PROBE_EVERY = 25;

function tryEveryAction(env: Env, { game, seat }: MeleeTask): void {
  const mask = env.actionMask();
  const before = snapshot(game);
  const accepted = actionsOf(seat).map((action, index) => {
    const verdict = performAction(seat, action);
    const changed = Buffer.compare(stateBytes(game), before) !== 0;
    expect(changed, `${action.name} at loop ${game.loop}: ${verdict}`).toBe(!verdict && index > 0);
    if (changed) restore(game, before);
    return Number(!verdict);
  });
  expect(accepted).toEqual([...mask]);
}

function expectInBounds(observation: Observation, env: Env): void {
  const [{ fields, low, high }] = env.spaces.observation;
  const values = observation as Float32Array;
  expect(fields.filter((_, i) => !(values[i] >= low && values[i] <= high))).toEqual([]);
}

/** Random play alone reaches little tech, so the expert takes a share of the turns. */
const games = fc.record({
  seed: fc.nat(),
  level: fc.integer({ min: 1, max: 10 }),
  enemyRace: fc.constantFrom(...V0_RACES),
  expertShare: fc.constantFrom(0, 0.5, 0.9),
});

const { races } = VERSIONS.v1;
const setups = [
  ...V0_RACES.flatMap((race) => RULE_SET_NAMES.map((rules) => ["Melee-v0", { race, rules }, 3])),
  // Each matchup is played from both sides, and so under both rule sets, unless it is a mirror.
  ...races.flatMap((race, i) =>
    races.map((enemyRace, j) => ["Melee-v1", { race, enemyRace, rules: RULE_SET_NAMES[Number(i < j)] }, 1]),
  ),
];

test.each(setups)("random games of %s with %j hold every invariant", (id, setup, numRuns) => {
  const property = fc.property(fc.noBias(games), ({ seed, expertShare, ...enemy }) => {
    const options = { ...enemy, ...setup, stepLoops: 24, shaping: true };
    const { env, task } = openMelee(options, id);
    const random = new RandomStream(String(seed), "test");
    const actions: number[] = [];
    const snapshots: Uint8Array[] = [];
    let last: unknown = env.reset({ seed });
    while (actions.length < STEPS && !task.terminated) {
      if (actions.length % PROBE_EVERY === 0) {
        expect(brokenInvariants(task.game)).toEqual([]);
        tryEveryAction(env, task);
        snapshots.push(env.snapshot());
      }
      const expert = env.expertAction() as number;
      expect(env.actionMask()[expert]).toBe(1);
      const [sampled] = sampleActions(env.spaces.action, env.actionMask(), random, new Int32Array(1));
      actions.push(random.next() < expertShare ? expert : sampled);
      const step = env.step(actions[actions.length - 1]);
      expect(step.info.refusal, env.spaces.action.names[actions.at(-1)]).toBe("none");
      expectInBounds(step.observation, env);
      last = step;
    }
    const hash = env.hash();

    const pick = random.between(0, snapshots.length - 1);
    for (const replay of [env, make(id, options)]) {
      replay.restore(snapshots[pick]);
      const steps = actions.slice(pick * PROBE_EVERY).map((action) => replay.step(action));
      expect(replay.hash()).toBe(hash);
      expect(steps.at(-1)).toEqual(last);
    }

    // This game is never asked for a mask, an observation or the expert's action.
    const unasked = openMelee(options, id).task;
    unasked.reset(String(seed));
    for (const action of actions) unasked.step(Int32Array.of(action), 0);
    expect(unasked.hash()).toBe(hash);
  });
  fc.assert(property, { seed: 1 + setups.findIndex((each) => each[1] === setup), numRuns, endOnFailure: true });
});
