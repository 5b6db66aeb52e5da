/** What `--agent` names: a baseline or a checkpoint. */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { checkOptions, type Options } from "../envs/core/options.js";
import { findEnvironment } from "../envs/core/registry.js";
import { maskSize, type Spaces } from "../envs/core/spaces.js";
import { Actor } from "../envs/policy/actor.js";
import { readPolicy } from "../envs/policy/policy-file.js";
import { openPolicy, type TrainedPolicy } from "../envs/policy/trained-policy.js";
import { unknownName } from "../src/core/document.js";
import { InputError } from "../src/core/errors.js";
import { RandomStream } from "../src/core/random.js";
import { type Agent, BASELINES, findAgent, optionsOfAgent } from "./baselines.js";

export const AGENT_HELP = `one of ${Object.keys(BASELINES).join(", ")}, or a checkpoint's folder`;

/** Plain data, so it can cross to a thread. */
export interface AgentChoice {
  /** A baseline's name, or a checkpoint's path. */
  readonly name: string;
  readonly policy?: TrainedPolicy;
}

/** A baseline takes precedence over a folder of the same name. */
export function chooseAgent(name: string): AgentChoice {
  if (Object.hasOwn(BASELINES, name)) return { name };
  if (existsSync(name) || basename(name) !== name) return { name, policy: readPolicy(name) };
  throw new InputError(`${unknownName("agent", name, Object.keys(BASELINES))} (no checkpoint has that path either)`);
}

/** The `given` options, and for the rest the agent's own. */
export function optionsOfChoice({ name, policy }: AgentChoice, envId: string, given: Options): Options {
  if (!policy) return { ...optionsOfAgent(name, envId), ...given };
  const { options: schema } = findEnvironment(envId);
  // In another environment, only the options that it accepts apply.
  const applies = ([key, value]: [string, unknown]) =>
    !(key in given) && (envId === policy.env || schema.safeParse({ [key]: value }).success);
  const own = Object.fromEntries(Object.entries(policy.options).filter(applies));
  // Checking them here keeps a string in a checkpoint from being opened as a path.
  return { ...(checkOptions({ id: `${name}: ${envId}`, options: schema }, own) as Options), ...given };
}

/** A checkpoint samples its actions, and with two players it plays both seats. */
export function agentOf({ name, policy }: AgentChoice, spaces: Spaces): Agent {
  if (!policy) return findAgent(name);
  const seats = (spaces.players ?? [spaces]).map((seat) => new Actor(openPolicy(policy, seat, name)));
  const [arrays, choices, components] = [
    spaces.observation.length,
    maskSize(spaces.action),
    spaces.action.sizes.length,
  ].map((count) => count / seats.length);
  return (env, seed) => {
    const random = new RandomStream(seed, "agent");
    const action = new Int32Array(spaces.action.sizes.length);
    return (observation) => {
      const seen = spaces.observation.map((spec) =>
        ArrayBuffer.isView(observation) ? observation : observation[spec.name],
      );
      const mask = env.actionMask();
      seats.forEach((actor, i) => {
        const own = mask.subarray(i * choices, (i + 1) * choices);
        action.set(actor.choose(seen.slice(i * arrays, (i + 1) * arrays), own, random), i * components);
      });
      return action;
    };
  };
}
