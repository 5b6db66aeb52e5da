/** `Micro-v0`: one fight in the manner of SMAC, with an agent for each allied unit. */

import { z } from "zod";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SET_NAMES, RULE_SETS } from "../../src/catalog/rules.js";
import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { NONE, POINT } from "../../src/core/fixed.js";
import { fingerprint, Outcome, type Setup } from "../../src/game/index.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import { GameTask } from "../core/game-task.js";
import { OUTCOME_FIELD, outcomeLabel } from "../core/outcome.js";
import type { InfoField, ObservationArray, Spaces } from "../core/spaces.js";
import type { EnvDefinition, Task } from "../core/task.js";
import { MicroActions } from "./actions.js";
import { ALLIES, ENEMIES, judge, lifeOf, redirectEnemies, setupFor, slotOf, startBattle } from "./battle.js";
import { MicroObservation } from "./observation.js";
import { BUILT_IN_SCENARIOS } from "./scenarios/built-in.js";
import { scenarioOf } from "./scenarios/sampling.js";
import type { Scenario } from "./scenarios/scenario.js";
import { scenarioFileSchema } from "./scenarios/scenario-file.js";
import { TACTICS, writeTactic } from "./tactics.js";

const ID = "Micro-v0";

/** A range, in cells, that reaches from anywhere to anywhere. */
export const WHOLE_FIELD = 64;

const rangeSchema = z.number().min(1).max(WHOLE_FIELD);
const optionsSchema = z.strictObject({
  scenario: z
    .union([z.enum(Object.keys(BUILT_IN_SCENARIOS)), scenarioFileSchema])
    .default("3m")
    .describe("A scenario's name, or a scenario file"),
  state: z.boolean().default(false).describe("Adds the unfogged state, for a centralised critic"),
  rules: z.enum(RULE_SET_NAMES).default("ladder").describe("The rule set"),
  stepLoops: z.int().min(1).max(2240).default(8).describe("Game loops in a step"),
  sightRange: rangeSchema.default(9).describe("How far an agent sees, in cells"),
  shootRange: rangeSchema.default(6).describe("How near a target must be for an agent to choose it, in cells"),
  sparseReward: z.boolean().default(false).describe("Gives only 1 for a win and -1 for a loss"),
  maskedAction: z.enum(["ignore", "error"]).default("ignore").describe("What a masked action does"),
});

type Options = z.output<typeof optionsSchema>;

/** SMAC's rewards, in the units of health, and the return to which it scales a won episode. */
const KILL_REWARD = 10 * POINT;
const WIN_REWARD = 200 * POINT;
const FULL_RETURN = 20;

const INFO: readonly InfoField[] = [
  OUTCOME_FIELD,
  { name: "loop", kind: "int" },
  { name: "battleWon", kind: "bool" },
  { name: "deadAllies", kind: "int" },
  { name: "deadEnemies", kind: "int" },
  { name: "maskedActions", kind: "int" },
  { name: "stepLimit", kind: "int" },
];

/** What a snapshot needs beside the game's state. */
interface Episode {
  seed: string;
  /** The least life that each enemy has had. Only damage below it earns, so regained shields are worth nothing. */
  leastLife: number[];
  /** All that a win earns, before scaling. */
  fullReward: number;
  lastActions: number[];
  maskedActions: number;
}

/** What all games with the same options share. It holds no state. */
interface Design {
  readonly scenario: Scenario;
  readonly setup: Setup;
  readonly actions: MicroActions;
  readonly observer: MicroObservation;
  readonly fingerprint: string;
}

const designs = new WeakMap<Options, Design>();

function chosenScenario({ scenario }: Options): Scenario {
  return scenarioOf(typeof scenario === "string" ? scenarioFileSchema.parse(BUILT_IN_SCENARIOS[scenario]) : scenario);
}

export function designOf(options: Options, scenario = chosenScenario(options)): Design {
  const actions = new MicroActions(scenario, options.shootRange);
  const observer = new MicroObservation(scenario, actions, options.sightRange);
  const setup = setupFor(scenario, RULE_SETS[options.rules]);
  return { scenario, setup, actions, observer, fingerprint: fingerprint(ID, { ...options, stepLoops: 0 }) };
}

function sharedDesign(options: Options): Design {
  const design = designs.get(options) ?? designOf(options);
  designs.set(options, design);
  return design;
}

export class MicroTask extends GameTask<Episode> implements Task {
  readonly spaces: Spaces;
  readonly roster = V0_ROSTER;
  protected episode!: Episode;
  private readonly actions: MicroActions;

  constructor(
    private readonly options: Options,
    private readonly design = sharedDesign(options),
  ) {
    super(options.stepLoops, design.scenario.stepLimit * options.stepLoops);
    this.actions = design.actions;
    const { agentsSpec, stateSpec } = design.observer;
    const observation = options.state ? [agentsSpec, stateSpec] : [agentsSpec];
    this.spaces = { observation, action: this.actions.spec, info: INFO };
  }

  protected get player(): number {
    return ALLIES;
  }

  protected get fingerprint(): string {
    return this.design.fingerprint;
  }

  reset(seed: string): void {
    this.game = startBattle(this.design.scenario, this.design.setup, seed, this.game);
    const leastLife = new Array(this.actions.enemies).fill(0).map((_, i) => lifeOf(this.game, slotOf(ENEMIES, i)));
    const fullReward = leastLife.reduce((sum, life) => sum + life + KILL_REWARD, WIN_REWARD);
    const lastActions = new Array(this.actions.allies).fill(NONE);
    this.episode = { seed, leastLife, fullReward, lastActions, maskedActions: 0 };
    this.clearStep();
  }

  get acceptsAnyAction(): boolean {
    return this.options.maskedAction !== "error";
  }

  checkAction(actions: Int32Array, offset: number): void {
    if (this.acceptsAnyAction) return;
    for (let ally = 0; ally < this.actions.allies; ally++) {
      const action = actions[offset + ally];
      if (this.actions.allows(this.game, slotOf(ALLIES, ally), action)) continue;
      const name = this.spaces.action.names[ally * this.actions.choices + action];
      throw new InputError(`Action ${action} (${name}) is masked`);
    }
  }

  protected act(actions: Int32Array, offset: number): void {
    const { game, episode } = this;
    for (let ally = 0; ally < this.actions.allies; ally++) {
      const action = actions[offset + ally];
      const allowed = this.actions.allows(game, slotOf(ALLIES, ally), action);
      if (allowed) this.actions.perform(game, slotOf(ALLIES, ally), action);
      else episode.maskedActions++;
      episode.lastActions[ally] = allowed ? action : 0;
    }
  }

  protected playTo(end: number): void {
    redirectEnemies(this.game);
    this.advance(this.game, end);
    judge(this.game);
  }

  protected score(): number {
    if (this.options.sparseReward) return this.won ? 1 : this.game.outcome === Outcome.SecondPlayerWon ? -1 : 0;
    return (FULL_RETURN * (this.takeDamageReward() + (this.won ? WIN_REWARD : 0))) / this.episode.fullReward;
  }

  writeObservation(arrays: readonly ObservationArray[], row: number): void {
    this.design.observer.writeAgents(this.game, arrays[0], row);
    if (this.options.state) this.design.observer.writeState(this.game, this.episode.lastActions, arrays[1], row);
  }

  writeMask(mask: Uint8Array, offset: number): void {
    this.actions.writeMask(this.game, mask, offset);
  }

  writeInfo(values: Float64Array, offset: number): void {
    values[offset] = outcomeLabel(this.game, ALLIES, this.truncated);
    values[offset + 1] = this.game.loop;
    values[offset + 2] = this.won ? 1 : 0;
    values[offset + 3] = this.actions.allies - this.game.entityCount(ALLIES);
    values[offset + 4] = this.actions.enemies - this.game.entityCount(ENEMIES);
    values[offset + 5] = this.episode.maskedActions;
    values[offset + 6] = this.design.scenario.stepLimit;
  }

  writeExpertAction(actions: Int32Array, offset: number): void {
    writeTactic(this.game, this.actions, TACTICS.kite(), actions, offset);
  }

  script(name: string): () => Int32Array {
    if (!Object.hasOwn(TACTICS, name)) throw new InputError(unknownName("script", name, Object.keys(TACTICS)));
    const tactic = TACTICS[name as keyof typeof TACTICS]();
    return () => {
      const actions = new Int32Array(this.actions.allies);
      writeTactic(this.game, this.actions, tactic, actions, 0);
      return actions;
    };
  }

  protected resume(episode: Episode): void {
    if (!this.game) this.reset(episode.seed);
    this.episode = episode;
  }

  metadata(): EpisodeMetadata {
    return { env: ID, options: this.options, seed: this.episode.seed, agents: [ALLIES], names: ["Allies", "Enemies"] };
  }

  private takeDamageReward(): number {
    const { leastLife } = this.episode;
    let earned = 0;
    for (let i = 0; i < leastLife.length; i++) {
      const life = lifeOf(this.game, slotOf(ENEMIES, i));
      if (life >= leastLife[i]) continue;
      earned += leastLife[i] - life + (life === 0 ? KILL_REWARD : 0);
      leastLife[i] = life;
    }
    return earned;
  }
}

export const micro: EnvDefinition<Options> = {
  id: ID,
  options: optionsSchema,
  create: (options) => new MicroTask(options),
};
