/** `Micro-v1`: a fight of SMAC or SMACv2, with an agent for each allied unit, or for each unit of both sides. */
import { SMAC_ROSTER } from "../../../src/catalog/rosters.js";
import { unknownName } from "../../../src/core/document.js";
import { InputError } from "../../../src/core/errors.js";
import { RandomStream } from "../../../src/core/random.js";
import { fingerprint } from "../../../src/game/index.js";
import type { EpisodeMetadata } from "../../../src/recording/recorder.js";
import { GameTask } from "../../core/game-task.js";
import { draw } from "../../core/pools.js";
import type { ObservationArray, Spaces } from "../../core/spaces.js";
import type { EnvDefinition, Task } from "../../core/task.js";
import { ALLIES, ENEMIES } from "../battle.js";
import { TACTICS } from "../tactics.js";
import { type Enemy, FIRST_LOOP, judge, sendIdleEnemies, startBattle, TRIGGER_LOOPS } from "./battle.js";
import { sharedDesign } from "./design.js";
import type { Episode } from "./episode.js";
import { type Options, optionsSchema } from "./options.js";
import { parseScenarioFile } from "./scenario-file.js";
import { Team } from "./team.js";

const ID = "Micro-v1";

/** SMACv2 kills the agents that are below their health level this long before a step ends. */
const KILL_LOOPS = 2;

/** What a snapshot needs beside the game's state. */
interface Fight {
  readonly seed: string;
  readonly enemy: Enemy;
  /** By player. Enemies that follow the scenario have none. */
  readonly teams: readonly Episode[];
}

export class SmacTask extends GameTask<Fight> implements Task {
  readonly spaces: Spaces;
  readonly roster = SMAC_ROSTER;
  readonly rewards: Float64Array | undefined;
  protected episode!: Fight;
  private readonly allies: Team;
  private readonly enemies: Team;
  /** The teams that are driven from outside. Each one's part of the spaces follows the last one's. */
  private readonly players: readonly Team[];
  private readonly scriptedActions: Int32Array;
  private knownFingerprint: string | undefined;

  constructor(
    private readonly options: Options,
    private readonly design = sharedDesign(options),
  ) {
    super(options.stepLoops, FIRST_LOOP + design.scenario.stepLimit * options.stepLoops);
    this.spaces = design.spaces;
    [this.allies, this.enemies] = design.teams.map((team) => new Team(team));
    this.players = [this.allies, this.enemies].slice(0, options.players);
    this.rewards = options.players > 1 ? new Float64Array(options.players) : undefined;
    this.scriptedActions = new Int32Array(this.enemies.actions.allies);
  }

  protected get player(): number {
    return ALLIES;
  }

  protected get fingerprint(): string {
    this.knownFingerprint ??= fingerprint(ID, { ...this.options, stepLoops: 0 });
    return this.knownFingerprint;
  }

  reset(seed: string): void {
    const { scenario, setups } = this.design;
    const enemy = this.rewards ? "player" : draw(this.options.enemy, seed, "enemy");
    const random = new RandomStream(seed, "scenario");
    const teams = enemy === "scenario" ? [this.allies] : [this.allies, this.enemies];
    const setup = enemy === "scenario" ? setups.scenario : setups.ordered;
    this.game = startBattle(scenario, setup, enemy, seed, random, this.game);
    for (const team of teams) team.begin(this.game, random);
    this.episode = { seed, enemy, teams: teams.map(({ episode }) => episode) };
    this.clearStep();
  }

  get acceptsAnyAction(): boolean {
    return this.options.maskedAction !== "error";
  }

  checkAction(actions: Int32Array, offset: number): void {
    if (this.acceptsAnyAction) return;
    this.allies.checkAction(this.game, actions, offset);
    if (this.rewards) this.enemies.checkAction(this.game, actions, offset + this.allies.actions.allies);
  }

  protected act(chosen: Int32Array, offset: number): void {
    const { game, allies, enemies, scriptedActions } = this;
    const { enemy } = this.episode;
    // A script chooses first, so that it knows nothing of this step's orders.
    const isScripted = enemy !== "scenario" && enemy !== "player";
    if (isScripted) enemies.writeScripted(game, TACTICS[enemy](enemies.episode.targets), scriptedActions, 0);
    allies.act(game, chosen, offset);
    if (isScripted) enemies.act(game, scriptedActions, 0);
    else if (enemy === "player") enemies.act(game, chosen, offset + allies.actions.allies);
  }

  protected playTo(end: number): void {
    const { game, players } = this;
    if (this.allies.episode.healthLevels.length > 0) {
      this.playWithTriggers(end - KILL_LOOPS);
      for (const team of players) team.killWeakAllies(game);
    }
    this.playWithTriggers(end);
    judge(game, this.design.tieLoses);
    for (let i = 0; i < players.length; i++) players[i].look(game);
  }

  protected score(): number {
    const reward = this.allies.takeReward(this.game);
    this.rewards?.set([reward, this.enemies.takeReward(this.game)]);
    return reward;
  }

  writeObservation(arrays: readonly ObservationArray[], row: number): void {
    const { game, allies } = this;
    const time = Math.min(1, (game.loop - FIRST_LOOP) / (this.lastLoop - FIRST_LOOP));
    allies.writeObservation(game, time, arrays, 0, row);
    if (this.rewards) this.enemies.writeObservation(game, time, arrays, allies.design.views.length, row);
  }

  writeMask(mask: Uint8Array, offset: number): void {
    const { game, allies, enemies } = this;
    allies.actions.writeMask(game, allies.episode, mask, offset);
    if (this.rewards) enemies.actions.writeMask(game, enemies.episode, mask, offset + allies.actions.spec.names.length);
  }

  writeInfo(values: Float64Array, offset: number, texts: string[]): void {
    const next = offset + this.allies.design.spaces.info.length;
    this.allies.writeInfo(this.game, this.truncated, values, offset);
    if (this.rewards) this.enemies.writeInfo(this.game, this.truncated, values, next);
    else if (this.options.enemy !== "scenario") texts[next] = this.episode.enemy;
  }

  writeExpertAction(actions: Int32Array, offset: number): void {
    this.players.forEach((team, i) => {
      team.writeScripted(this.game, TACTICS.kite(), actions, offset + i * this.allies.actions.allies);
    });
  }

  /** With two players it plays both. */
  script(name: string): () => Int32Array {
    if (!Object.hasOwn(TACTICS, name)) throw new InputError(unknownName("script", name, Object.keys(TACTICS)));
    const tactic = TACTICS[name as keyof typeof TACTICS]();
    return () => {
      const actions = new Int32Array(this.spaces.action.sizes.length);
      this.players.forEach((team, i) => {
        team.writeScripted(this.game, tactic, actions, i * this.allies.actions.allies);
      });
      return actions;
    };
  }

  protected resume(fight: Fight): void {
    if (fight.enemy !== this.episode?.enemy) this.reset(fight.seed);
    this.episode = fight;
    this.allies.episode = fight.teams[ALLIES];
    this.enemies.episode = fight.teams[ENEMIES];
  }

  protected override clearStep(): void {
    super.clearStep();
    this.rewards?.fill(0);
  }

  metadata(): EpisodeMetadata {
    const agents = this.players.map((_, player) => player);
    return { env: ID, options: this.options, seed: this.episode.seed, agents, names: ["Allies", "Enemies"] };
  }

  private playWithTriggers(end: number): void {
    const { game } = this;
    const repeats = this.design.scenario.enemyOrder === "nearest" && this.episode.enemy === "scenario";
    while (game.loop < end) {
      const sinceTrigger = game.loop % TRIGGER_LOOPS;
      if (repeats && sinceTrigger === 0) sendIdleEnemies(game);
      this.advance(game, repeats ? Math.min(end, game.loop - sinceTrigger + TRIGGER_LOOPS) : end);
    }
  }
}

export const microV1: EnvDefinition<Options> = {
  id: ID,
  options: optionsSchema,
  fileParsers: { scenario: parseScenarioFile },
  create: (options) => new SmacTask(options),
};
