/** A melee game with whoever plays it. `Simulation` and the Melee and Economy environments are built on it. */

import { z } from "zod";
import { RACES, type RaceName } from "../catalog/races.js";
import type { Roster } from "../catalog/rosters.js";
import { RULE_SET_NAMES, RULE_SETS } from "../catalog/rules.js";
import {
  type Game,
  nextMultiple,
  Outcome,
  runTo,
  type Setup,
  settleBase,
  startEmptyGame,
  startMelee,
} from "../game/index.js";
import { mapChoiceSchema, mapFor } from "../maps/choice.js";
import { AGENT_SKILLS, Commander } from "./commander/commander.js";
import { AGENT_UPKEEP_LOOPS, upkeep } from "./commander/upkeep.js";
import type { CheckedEnemyConfig } from "./enemy/config.js";
import { type CheckedOpponent, CustomOpponent } from "./enemy/custom-opponent.js";
import { type Bot, EnemyAI, planFor } from "./enemy/enemy-ai.js";
import { VERSIONS, type Version, versionOf } from "./version.js";

export const matchSchema = z.strictObject({
  map: mapChoiceSchema.default("small").describe("The size of the map that each seed generates, or a map file"),
  rules: z.enum(RULE_SET_NAMES).default("classic").describe("The rule set"),
  fog: z.boolean().default(true).describe("Whether there is fog of war"),
});

export type MatchOptions = z.output<typeof matchSchema>;

interface MatchExtras {
  /** Only this player is on the map, and nothing defeats it. */
  readonly alone?: number;
  readonly version?: Version;
  /** In place of the version's. */
  readonly roster?: Roster;
  /** It generates the map, in place of the game's seed. */
  readonly mapSeed?: string;
  /** By player, in place of those that the seed draws on a map with more than two. */
  readonly starts?: readonly number[];
}

export class Match {
  readonly game: Game;
  /** Checked after every loop. It may end the game. */
  endCondition: { check(): void } | undefined;
  /** By player. */
  private readonly bots: (Bot | undefined)[] = [undefined, undefined];
  private readonly agents: { commander: Commander; update: (c: Commander) => void }[] = [];

  constructor(options: MatchOptions & MatchExtras, races: readonly RaceName[], seed: string, reuse?: Game) {
    const { map, rules, fog, alone, version = "v0", roster = VERSIONS[version].roster } = options;
    const setup: Setup = {
      map: mapFor(map, typeof map === "string" ? (options.mapSeed ?? seed) : seed, roster, options.starts),
      rules: RULE_SETS[rules],
      roster,
      races: races.map((race) => RACES[race]),
      fog,
      defeat: alone === undefined ? "buildings" : "never",
      autoAttack: [true, true],
    };
    this.game = alone === undefined ? startMelee(setup, seed, reuse) : startEmptyGame(setup, seed, reuse);
    if (alone !== undefined) settleBase(this.game, alone, setup.map.starts[alone]);
  }

  /** `seed` draws EnemyAI's build and timing, unless `timingSeed` draws the latter. */
  seatBot(player: number, who: CheckedEnemyConfig | CheckedOpponent, seed: string, timingSeed?: string): Bot {
    const { game } = this;
    const bot =
      "act" in who
        ? new CustomOpponent(game, player, who)
        : new EnemyAI(game, player, planFor(who, game.setup.races[player], seed, versionOf(game), timingSeed));
    return this.seat(player, bot);
  }

  seat(player: number, bot: Bot): Bot {
    this.bots[player] = bot;
    return bot;
  }

  /** For a seat that is driven from outside. `update` is all that its commander does between steps. */
  seatAgent(player: number, update = upkeep): Commander {
    const commander = new Commander(this.game, player, AGENT_SKILLS);
    this.agents.push({ commander, update });
    return commander;
  }

  /** Plays up to the loop `end`, or until the game is decided. */
  playTo(end: number, advance = runTo): void {
    const { game, bots, agents, endCondition } = this;
    while (game.loop < end && game.outcome === Outcome.Playing) {
      bots[0]?.act();
      bots[1]?.act();
      // One call runs the engine up to the next loop at which anyone acts.
      const next = endCondition ? game.loop + 1 : nextMultiple(game.loop, AGENT_UPKEEP_LOOPS);
      advance(game, Math.min(end, next, bots[0]?.nextTurn() ?? end, bots[1]?.nextTurn() ?? end));
      if (game.loop % AGENT_UPKEEP_LOOPS === 0) for (const { commander, update } of agents) update(commander);
      endCondition?.check();
    }
  }
}
