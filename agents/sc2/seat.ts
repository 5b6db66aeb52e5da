/** The expert or a checkpoint, as the player of a game that is not an environment's. */
import { z } from "zod";
import { elementCount, maskSize } from "../../envs/core/spaces.js";
import type { MatchLayout } from "../../envs/melee/layout.js";
import { matchOptions } from "../../envs/melee/match-task.js";
import { Player } from "../../envs/melee/player.js";
import { MELEE_V0 } from "../../envs/melee/v0.js";
import { MELEE_V1 } from "../../envs/melee/v1.js";
import { Actor } from "../../envs/policy/actor.js";
import { openPolicy } from "../../envs/policy/trained-policy.js";
import { expertAction } from "../../src/bots/enemy/expert.js";
import { RACES } from "../../src/catalog/races.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { RandomStream } from "../../src/core/random.js";
import type { AgentChoice } from "../choice.js";

const LAYOUTS = new Map([
  ["Melee-v0", MELEE_V0],
  ["Melee-v1", MELEE_V1],
]);

export interface AgentSeat {
  readonly layout: MatchLayout;
  readonly player: Player;
  readonly stepLoops: number;
  /** The next call may overwrite the action. */
  choose(random: RandomStream): Int32Array;
}

/** `env` and `race` are for the expert. A checkpoint has its own. */
export function seatOf({ name, policy }: AgentChoice, given: { env?: string; race?: string } = {}): AgentSeat {
  if (!policy && name !== "expert") throw new InputError(`Only the expert or a checkpoint can play, and not ${name}.`);
  const env = policy?.env ?? given.env ?? "Melee-v1";
  const layout = LAYOUTS.get(env);
  if (!layout)
    throw new InputError(`Only an agent of ${[...LAYOUTS.keys()].join(" or ")} can play, and not of ${env}.`);
  const {
    race = given.race,
    stepLoops,
    observation,
    actions,
    commander,
    maxEntities,
    resolution,
  } = policy?.options ?? {};
  const wanted = { race, stepLoops, observation, actions, commander, maxEntities, resolution };
  const options = checkValue(wanted, z.object(matchOptions(layout, 1)), name);
  if ((given.env ?? env) !== env || (given.race ?? options.race) !== options.race) {
    throw new InputError(`${name} plays ${options.race} in ${env}, and nothing else.`);
  }
  if ([options.observation].flat().includes("state")) {
    throw new InputError(`${name} observes "state", which holds what the API shows to no player.`);
  }
  const player = new Player(layout, options, [RACES[options.race]], expertAction);
  const choose = policy
    ? policyChoice(player, new Actor(openPolicy(policy, player.spaces, name)))
    : expertChoice(player);
  return { layout, player, stepLoops: options.stepLoops, choose };
}

function expertChoice(player: Player): AgentSeat["choose"] {
  const action = new Int32Array(player.spaces.action.sizes.length);
  return () => {
    player.actions.writeExpertAction(player.seat, action, 0);
    return action;
  };
}

function policyChoice(player: Player, actor: Actor): AgentSeat["choose"] {
  const { observation, action } = player.spaces;
  const arrays = observation.map(
    (spec) => new (spec.dtype === "uint8" ? Uint8Array : Float32Array)(elementCount(spec)),
  );
  const mask = new Uint8Array(maskSize(action));
  return (random) => {
    player.writeObservation(arrays, 0, 0);
    player.actions.writeMask(player.seat, mask, 0);
    return actor.choose(arrays, mask, random);
  };
}
