/** A checkpoint in the opponent's seat of Melee. It plays as it would if it were the second of two players. */

import { z } from "zod";
import type { Bot } from "../../src/bots/enemy/enemy-ai.js";
import { expertAction } from "../../src/bots/enemy/expert.js";
import { raceSchema } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import { checkValue } from "../../src/core/document.js";
import { botRandom, nextMultiple } from "../../src/game/index.js";
import { type Pool, poolOf } from "../core/pools.js";
import { elementCount, maskSize, type ObservationArray } from "../core/spaces.js";
import { racesOfSpaces } from "../melee/enemy-choice.js";
import type { MatchLayout } from "../melee/layout.js";
import { matchOptions } from "../melee/match-task.js";
import { Player } from "../melee/player.js";
import { Actor } from "./actor.js";
import type { Policy } from "./policy.js";
import { decodePolicy, type SavedPolicy } from "./saved-policy.js";
import { openPolicy } from "./trained-policy.js";

/** The games of a batch share one copy of the weights. */
const policies = new WeakMap<SavedPolicy, Policy>();

/** The options that decide a player's spaces. The map, the rules and the fog are the game's own. */
function seatOptions(layout: MatchLayout, { options }: SavedPolicy, source: string) {
  const schema = z.object({ ...matchOptions(layout, 1), race: poolOf(raceSchema(layout.version)).default("protoss") });
  const { race, stepLoops, observation, actions, commander, maxEntities, resolution } = options;
  return checkValue(
    { race, stepLoops, observation, actions, commander, maxEntities, resolution },
    schema,
    `${source}: options`,
  );
}

/** Beside the game's state, a snapshot needs only its player's knowledge. */
export class FrozenOpponent implements Bot {
  readonly build = "checkpoint";
  readonly player: Player;
  readonly race: Pool<RaceName>;
  private readonly stepLoops: number;
  private readonly actor: Actor;
  private readonly observations: readonly ObservationArray[];
  private readonly mask: Uint8Array;
  private chosen: Int32Array | undefined;

  constructor(
    layout: MatchLayout,
    readonly saved: SavedPolicy,
    source = "The opponent's checkpoint",
  ) {
    const options = seatOptions(layout, saved, source);
    this.player = new Player(layout, options, racesOfSpaces(layout, options.race), expertAction);
    this.race = options.race;
    this.stepLoops = options.stepLoops;
    const { spaces } = this.player;
    const policy = policies.get(saved) ?? openPolicy(decodePolicy(saved), spaces, source);
    policies.set(saved, policy);
    this.actor = new Actor(policy);
    this.observations = spaces.observation.map(
      (spec) => new (spec.dtype === "uint8" ? Uint8Array : Float32Array)(elementCount(spec)),
    );
    this.mask = new Uint8Array(maskSize(spaces.action));
  }

  /** Chooses its action, if this loop is its turn. Called before the agent acts, it sees nothing of that action. */
  decide(): void {
    const { player, observations, mask } = this;
    const { seat } = player;
    this.chosen = undefined;
    if (seat.g.loop % this.stepLoops !== 0) return;
    player.writeObservation(observations, 0, 0);
    player.actions.writeMask(seat, mask, 0);
    this.chosen = this.actor.choose(observations, mask, { next: () => botRandom(seat.g, seat.player) });
  }

  nextTurn(): number {
    return nextMultiple(this.player.seat.g.loop, this.stepLoops);
  }

  act(): void {
    if (!this.chosen) this.decide();
    if (this.chosen) this.player.act(this.chosen, 0);
    this.chosen = undefined;
  }
}
