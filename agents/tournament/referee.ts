/** Plays one game between any two entrants. Each acts as it would in an environment, through its own fog. */
import { draw, type Pool } from "../../envs/core/pools.js";
import { maskSize } from "../../envs/core/spaces.js";
import type { MatchLayout } from "../../envs/melee/layout.js";
import type { Options } from "../../envs/melee/options.js";
import { Player } from "../../envs/melee/player.js";
import { FrozenOpponent } from "../../envs/policy/frozen-opponent.js";
import type { Bot } from "../../src/bots/enemy/enemy-ai.js";
import { expertAction } from "../../src/bots/enemy/expert.js";
import { Match } from "../../src/bots/match.js";
import { RACES, type RaceName } from "../../src/catalog/races.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { type Game, type GameState, nextMultiple, Outcome, outcomeFor } from "../../src/game/index.js";
import { sampleActions } from "../baselines.js";
import { type Baseline, type Entrant, layoutOf, type Tournament } from "./entrants.js";

/** `seats` holds an index into the entrants for each seat. */
export interface Pairing {
  readonly seats: readonly [number, number];
  readonly seed: string;
}

export interface PlayedPairing extends Pairing {
  /** Of the first seat. A game that reaches the time limit is a draw. */
  readonly outcome: Exclude<GameState["outcome"], "playing">;
}

/** A seat that chooses actions. All choose before any acts. */
interface SeatedAgent extends Bot {
  readonly player: Player;
  decide(): void;
}

class BaselineAgent implements SeatedAgent {
  readonly player: Player;
  private readonly mask: Uint8Array;
  private chosen: Int32Array | undefined;
  random!: RandomStream;

  constructor(
    layout: MatchLayout,
    private readonly options: Options,
    readonly build: Baseline,
    race: RaceName,
  ) {
    this.player = new Player(layout, options, [RACES[race]], expertAction);
    this.mask = new Uint8Array(maskSize(this.player.spaces.action));
  }

  decide(): void {
    const { player, build, mask } = this;
    if (player.seat.g.loop % this.options.stepLoops !== 0) return;
    this.chosen = new Int32Array(player.spaces.action.sizes.length);
    if (build === "expert") player.writeExpertAction(this.chosen, 0);
    if (build !== "random") return;
    player.writeMask(mask, 0);
    sampleActions(player.spaces.action, mask, this.random, this.chosen);
  }

  act(): void {
    if (this.chosen) this.player.act(this.chosen, 0);
    this.chosen = undefined;
  }

  nextTurn(): number {
    return nextMultiple(this.player.seat.g.loop, this.options.stepLoops);
  }
}

export class Referee {
  private readonly layout: MatchLayout;
  /** By entrant. A level has none. */
  private readonly agents: (BaselineAgent | FrozenOpponent | undefined)[];
  private game: Game | undefined;

  /** Throws an `InputError` if a checkpoint cannot play. */
  constructor(private readonly tournament: Tournament) {
    this.layout = layoutOf(tournament.env);
    this.agents = tournament.entrants.map((entrant) => this.agentFor(entrant));
  }

  play({ seats, seed }: Pairing): PlayedPairing {
    const { options, entrants } = this.tournament;
    const { version, roster } = this.layout;
    const map = draw(options.map, seed, "map pool");
    const mapSeed = String(draw(options.mapSeed ?? seed, seed, "map seed pool"));
    // What an entrant draws follows from the seed and its name, so it is the same from both seats.
    const seeds = seats.map((entrant) => `${seed}:${entrants[entrant].name}`);
    const races = seats.map((entrant, seat) => draw(this.racesOf(entrant), seeds[seat], "race"));
    const match = new Match({ ...options, map, mapSeed, version, roster }, races, seed, this.game);
    const agents = seats.flatMap((entrant, seat) => this.seat(match, seat, entrant, seeds[seat]));
    const { game } = match;
    this.game = game;
    const end = Math.max(1, Math.round(options.maxMinutes * 60 * LOOPS_PER_SECOND));
    while (game.loop < end && game.outcome === Outcome.Playing) {
      for (const agent of agents) agent.decide();
      match.playTo(Math.min(end, ...agents.map((agent) => agent.nextTurn())));
    }
    const outcome = outcomeFor(game, 0);
    return { seats, seed, outcome: outcome === "playing" ? "draw" : outcome };
  }

  private agentFor(entrant: Entrant) {
    if ("level" in entrant) return undefined;
    if ("policy" in entrant) return new FrozenOpponent(this.layout, entrant.policy, entrant.name);
    return new BaselineAgent(this.layout, this.tournament.options, entrant.baseline, entrant.race);
  }

  private racesOf(index: number): Pool<RaceName> {
    const entrant = this.tournament.entrants[index];
    return "race" in entrant ? entrant.race : (this.agents[index] as FrozenOpponent).race;
  }

  private seat(match: Match, seat: number, index: number, seed: string): SeatedAgent[] {
    const [entrant, agent] = [this.tournament.entrants[index], this.agents[index]];
    if ("level" in entrant) match.seatBot(seat, { level: entrant.level }, seed);
    if (!agent) return [];
    if (agent instanceof BaselineAgent) agent.random = new RandomStream(seed, "agent");
    agent.player.beginEpisode(match.seatAgent(seat, agent.player.upkeep), true);
    match.seat(seat, agent);
    return [agent];
  }
}
