import type { Env } from "../envs/core/env.js";
import type { Options } from "../envs/core/options.js";
import type { ActionSpec } from "../envs/core/spaces.js";
import type { Action, Observation } from "../envs/core/values.js";
import { micro, WHOLE_FIELD } from "../envs/micro/task.js";
import { microV1 } from "../envs/micro/v1/task.js";
import { unknownName } from "../src/core/document.js";
import { InputError } from "../src/core/errors.js";
import { RandomStream } from "../src/core/random.js";

/** Makes the policy for one episode. The same seed gives the same choices. */
export type Agent = (env: Env, seed: string) => (observation: Observation) => Action;

export const BASELINES = {
  idle: (env) => {
    const nothing = new Int32Array(env.spaces.action.sizes.length);
    return () => nothing;
  },
  random: (env, seed) => {
    const random = new RandomStream(seed, "agent");
    const action = new Int32Array(env.spaces.action.sizes.length);
    return () => sampleActions(env.spaces.action, env.actionMask(), random, action);
  },
  expert: (env) => () => env.expertAction(),
  closest: (env) => env.script("closest"),
  focus: (env) => env.script("focus"),
  kite: (env) => env.script("kite"),
} satisfies Record<string, Agent>;

/** The options that an agent plays under, unless the user gives others. SMAC's heuristic ignores the shooting range. */
export function optionsOfAgent(name: string, envId: string): Options {
  return name === "closest" && [micro.id, microV1.id].includes(envId) ? { shootRange: WHOLE_FIELD } : {};
}

export function findAgent(name: string): Agent {
  if (Object.hasOwn(BASELINES, name)) return BASELINES[name as keyof typeof BASELINES];
  throw new InputError(unknownName("agent", name, Object.keys(BASELINES)));
}

/** Fills `actions`, a row for each row of `masks`, with a uniform choice among the legal ones. */
export function sampleActions(spec: ActionSpec, masks: Uint8Array, random: RandomStream, actions: Int32Array) {
  let start = 0;
  for (let index = 0; index < actions.length; index++) {
    const end = start + spec.sizes[index % spec.sizes.length];
    let legal = 0;
    for (let at = start; at < end; at++) legal += masks[at];
    let choice = start - 1;
    for (let left = random.between(1, legal); left > 0 && choice < end; left -= masks[choice]) choice++;
    actions[index] = choice - start;
    start = end;
  }
  return actions;
}
