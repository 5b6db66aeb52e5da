/** An opponent written by a user. It gets plain values and a handle on its own seat, and never the game itself. */

import { z } from "zod";
import { checkValue, unknownName } from "../../core/document.js";
import { InputError } from "../../core/errors.js";
import {
  botNotes,
  botRandom,
  type Game,
  type GameState,
  gameState,
  type Intent,
  nextMultiple,
  type Refusal,
} from "../../game/index.js";
import { actionsOf, checkAction, performAction } from "../commander/actions.js";
import { AGENT_SKILLS, Commander } from "../commander/commander.js";
import { AGENT_UPKEEP_LOOPS, upkeep } from "../commander/upkeep.js";
import { byVersion, raceSchema, type Version } from "../version.js";
import { CUSTOM, type EnemyRace } from "./config.js";
import type { Bot } from "./enemy-ai.js";
import { expertAction } from "./expert.js";
import { PROFILE_SCHEMAS } from "./profile.js";

/** What an opponent can do. It works only during the turn that it was given for. */
export interface Seat {
  /** 64 integers, 0 at the start of a game. Snapshots keep them. */
  readonly memory: Int32Array;
  /** Null if it was accepted. */
  submit(intent: Intent): Refusal | null;
  /** Takes a macro action's name, such as `trainMarine`. Null if it was accepted. */
  perform(action: string): Refusal | null;
  /** The macro actions that would be accepted now. */
  legalActions(): string[];
  /** What the scripted expert would do in this seat now. */
  expertAction(): string;
  /** Uniform in [0, 1). It follows from the game's seed, and snapshots keep its place. */
  random(): number;
}

export interface Opponent {
  /** By default it plays the race that its seat has. */
  readonly race?: EnemyRace;
  /** Loops between two turns; 16 by default. */
  readonly reactionLoops?: number;
  /** Whether a commander runs its workers, army and abilities, as one does for an agent. True by default. */
  readonly commander?: boolean;
  /** `state` is the game as its seat sees it through the fog. */
  act(state: GameState, seat: Seat): void;
}

const SETTINGS = byVersion((version) =>
  z.object({
    race: raceSchema(version).optional(),
    reactionLoops: PROFILE_SCHEMAS[version].shape.reactionLoops.default(AGENT_UPKEEP_LOOPS),
    commander: z.boolean().default(true),
  }),
);

export type CheckedOpponent = z.output<typeof SETTINGS.v1> & Pick<Opponent, "act">;

export function checkOpponent(opponent: Opponent, version: Version = "v0"): CheckedOpponent {
  if (typeof opponent?.act !== "function") throw new InputError("An opponent is an object with an act method");
  const { race, reactionLoops, commander } = opponent;
  const settings = checkValue({ race, reactionLoops, commander }, SETTINGS[version], "setOpponent");
  return { ...settings, act: (state, seat) => opponent.act(state, seat) };
}

function seatOf(c: Commander, memory: Int32Array, isOpen: () => boolean): Seat {
  const actions = actionsOf(c);
  const names = actions.map(({ name }) => name);
  const commander = () => {
    if (isOpen()) return c;
    throw new InputError("A seat works only during the call of act that received it");
  };
  return {
    memory,
    submit: (intent) => commander().submit(intent),
    perform(name) {
      if (!names.includes(name)) throw new InputError(unknownName(`${c.race.name} action`, name, names));
      return performAction(commander(), actions[names.indexOf(name)]);
    },
    legalActions: () => names.filter((_, i) => !checkAction(commander(), actions[i])),
    expertAction: () => names[expertAction(commander())],
    random: () => botRandom(commander().g, c.player),
  };
}

export class CustomOpponent implements Bot {
  readonly build = CUSTOM;
  private readonly commander: Commander;
  private readonly notes: Int32Array;

  constructor(
    g: Game,
    player: number,
    private readonly opponent: CheckedOpponent,
  ) {
    this.commander = new Commander(g, player, AGENT_SKILLS);
    this.notes = botNotes(g, player);
  }

  nextTurn(): number {
    const { loop } = this.commander.g;
    return Math.min(nextMultiple(loop, AGENT_UPKEEP_LOOPS), nextMultiple(loop, this.opponent.reactionLoops));
  }

  act(): void {
    const { commander, opponent } = this;
    const { g, player } = commander;
    if (opponent.commander && g.loop > 0 && g.loop % AGENT_UPKEEP_LOOPS === 0) upkeep(commander);
    if (g.loop % opponent.reactionLoops !== 0) return;
    // A copy, since a view would lead to the whole game's buffer.
    const memory = this.notes.slice();
    let isOpen = true;
    try {
      opponent.act(
        gameState(g, player),
        seatOf(commander, memory, () => isOpen),
      );
    } finally {
      isOpen = false;
    }
    this.notes.set(memory);
  }
}
