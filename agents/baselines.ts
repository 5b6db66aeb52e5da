import type { Env } from "../envs/core/env.js";
import type { Options } from "../envs/core/options.js";
import { sampleActions } from "../envs/core/sampling.js";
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

export { sampleActions };
