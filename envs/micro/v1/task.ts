/** `Micro-v1`: a fight of SMAC or SMACv2, with an agent for each allied unit. */
import { RULE_SETS } from "../../../src/catalog/rules.js";
import { unknownName } from "../../../src/core/document.js";
import { InputError } from "../../../src/core/errors.js";
import { NONE } from "../../../src/core/fixed.js";
import { RandomStream } from "../../../src/core/random.js";
import { fingerprint, maxHp, PLAYERS, setScene } from "../../../src/game/index.js";
import type { EpisodeMetadata } from "../../../src/recording/recorder.js";
import { GameTask } from "../../core/game-task.js";
import { OUTCOME_FIELD, outcomeLabel } from "../../core/outcome.js";
import type { InfoField, ObservationArray, Spaces } from "../../core/spaces.js";
import type { EnvDefinition, Task } from "../../core/task.js";
import { Act } from "../actions.js";
import { ALLIES, ENEMIES, isAlive, lifeOf, slotOf } from "../battle.js";
import { TACTICS, type Tactic, writeTactic } from "../tactics.js";
import { SmacActions } from "./actions.js";
import { FIRST_LOOP, hasHealers, judge, sendIdleEnemies, setupFor, startBattle, TRIGGER_LOOPS } from "./battle.js";
import { perAgentFigures, times } from "./distributions.js";
import type { Episode } from "./episode.js";
import { AgentObservation } from "./observation.js";
import { fileOf, type Options, optionsSchema } from "./options.js";
import { maxRewardOf, takeReward } from "./reward.js";
import { scenarioOf } from "./scenario.js";
import { parseScenarioFile } from "./scenario-file.js";
import { Senses } from "./senses.js";
import { noSightings, updateSightings } from "./sightings.js";
import { GlobalState, UnitTable } from "./state.js";

const ID = "Micro-v1";

/** SMACv2 kills the agents that are below their health level this long before a step ends. */
const KILL_LOOPS = 2;

const INFO: readonly InfoField[] = [
  OUTCOME_FIELD,
  { name: "loop", kind: "int" },
  { name: "battleWon", kind: "bool" },
  { name: "deadAllies", kind: "int" },
  { name: "deadEnemies", kind: "int" },
  { name: "maskedActions", kind: "int" },
  { name: "stepLimit", kind: "int" },
  { name: "maxReward", kind: "float" },
  { name: "smacVersion", kind: "int" },
];

/** What all games with the same options share. It holds no state. */
function designOf(options: Options) {
  const scenario = scenarioOf(fileOf(options.scenario), options.capabilityConfig);
  const senses = new Senses(options);
  const actions = new SmacActions(scenario, senses, options);
  const views = [
    new AgentObservation(scenario, actions, senses, options),
    ...(options.state ? [new GlobalState(scenario, actions, senses, options)] : []),
    ...(options.unitTable ? [new UnitTable(scenario, senses)] : []),
  ];
  const setup = setupFor(scenario, RULE_SETS[options.rules]);
  const tieLoses = hasHealers(scenario.sides[ALLIES]);
  return { scenario, senses, actions, views, setup, tieLoses, fingerprint: fingerprint(ID, options) };
}

type Design = ReturnType<typeof designOf>;

const designs = new WeakMap<Options, Design>();

function sharedDesign(options: Options): Design {
  const design = designs.get(options) ?? designOf(options);
  designs.set(options, design);
  return design;
}

export class SmacTask extends GameTask<Episode> implements Task {
  readonly spaces: Spaces;
  protected episode!: Episode;
  private readonly actions: SmacActions;

  constructor(
    private readonly options: Options,
    private readonly design = sharedDesign(options),
  ) {
    super(options.stepLoops, FIRST_LOOP + design.scenario.stepLimit * options.stepLoops);
    this.actions = design.actions;
    this.spaces = { observation: design.views.map(({ spec }) => spec), action: this.actions.spec, info: INFO };
  }

  protected get player(): number {
    return ALLIES;
  }

  protected get fingerprint(): string {
    return this.design.fingerprint;
  }

  reset(seed: string): void {
    const { scenario, setup, senses } = this.design;
    const { allies, enemies } = this.actions;
    const { capabilityConfig: { attack, health, enemyMask } = {}, probObsEnemy } = this.options;
    const random = new RandomStream(seed, "scenario");
    const g = startBattle(scenario, setup, seed, random, this.game);
    const life = times(PLAYERS * Math.max(allies, enemies), (e) => lifeOf(g, e));
    this.game = g;
    this.episode = {
      ...{ seed, life, maxReward: maxRewardOf(life, this.options), maskedActions: 0 },
      lastActions: times(allies, () => NONE),
      facings: times(allies, () => 0),
      attackChances: perAgentFigures(attack, allies, random),
      healthLevels: perAgentFigures(health, allies, random),
      // As in SMACv2, `maskProbability` is the chance that they are shown.
      hiddenDetails: enemyMask ? times(allies * enemies, () => Number(random.next() >= enemyMask.maskProbability)) : [],
      sightings: scenario.isSmacV2 || probObsEnemy < 1 ? noSightings(allies, enemies) : undefined,
    };
    updateSightings(g, this.episode, senses, probObsEnemy);
    this.clearStep();
  }

  checkAction(actions: Int32Array, offset: number): void {
    if (this.options.maskedAction !== "error") return;
    for (let ally = 0; ally < this.actions.allies; ally++) {
      const action = actions[offset + ally];
      if (this.actions.allows(this.game, this.episode, slotOf(ALLIES, ally), action)) continue;
      throw new InputError(`Action ${action} (ally${ally}.${this.actions.names[action]}) is masked`);
    }
  }

  protected act(chosen: Int32Array, offset: number): void {
    const { game, episode, actions } = this;
    const attempts = this.options.maskedAction === "attempt";
    const luck = episode.attackChances.length > 0 ? new RandomStream(episode.seed, `attacks ${game.loop}`) : undefined;
    for (let ally = 0; ally < actions.allies; ally++) {
      const e = slotOf(ALLIES, ally);
      const action = chosen[offset + ally];
      const allowed = actions.allows(game, episode, e, action);
      if (!allowed) episode.maskedActions++;
      episode.lastActions[ally] = allowed || attempts ? action : Act.NoOp;
      if (!isAlive(game, e) || !(allowed || attempts)) continue;
      if (action >= actions.firstTarget) {
        if (luck && luck.next() >= episode.attackChances[ally]) continue;
        if (!attempts && !actions.reachesTarget(game, episode, e, action - actions.firstTarget)) continue;
      }
      actions.perform(game, episode, e, action);
    }
  }

  protected playTo(end: number): void {
    if (this.episode.healthLevels.length > 0) {
      this.playWithTriggers(end - KILL_LOOPS);
      this.killWeakAllies();
    }
    this.playWithTriggers(end);
    judge(this.game, this.design.tieLoses);
    updateSightings(this.game, this.episode, this.design.senses, this.options.probObsEnemy);
  }

  protected score(): number {
    return takeReward(this.game, this.episode, this.options, this.design.scenario.isSmacV2);
  }

  writeObservation(arrays: readonly ObservationArray[], row: number): void {
    const { views } = this.design;
    const time = (this.game.loop - FIRST_LOOP) / (this.lastLoop - FIRST_LOOP);
    for (let i = 0; i < views.length; i++) views[i].write(this.game, this.episode, time, arrays[i], row);
  }

  writeMask(mask: Uint8Array, offset: number): void {
    this.actions.writeMask(this.game, this.episode, mask, offset);
  }

  writeInfo(values: Float64Array, offset: number): void {
    values[offset] = outcomeLabel(this.game, ALLIES, this.truncated);
    values[offset + 1] = this.game.loop;
    values[offset + 2] = this.won ? 1 : 0;
    values[offset + 3] = this.actions.allies - this.game.entityCount(ALLIES);
    values[offset + 4] = this.actions.enemies - this.game.entityCount(ENEMIES);
    values[offset + 5] = this.episode.maskedActions;
    values[offset + 6] = this.design.scenario.stepLimit;
    values[offset + 7] = this.episode.maxReward;
    values[offset + 8] = this.design.scenario.isSmacV2 ? 2 : 1;
  }

  writeExpertAction(actions: Int32Array, offset: number): void {
    this.writeScripted(TACTICS.kite(), actions, offset);
  }

  script(name: string): () => Int32Array {
    if (!Object.hasOwn(TACTICS, name)) throw new InputError(unknownName("script", name, Object.keys(TACTICS)));
    const tactic = TACTICS[name as keyof typeof TACTICS]();
    return () => {
      const actions = new Int32Array(this.actions.allies);
      this.writeScripted(tactic, actions, 0);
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

  private writeScripted(tactic: Tactic, out: Int32Array, offset: number): void {
    writeTactic(this.game, this.actions, tactic, out, offset);
    for (let ally = 0; ally < this.actions.allies; ally++) {
      out[offset + ally] = this.actions.fromTactic(this.game, this.episode, slotOf(ALLIES, ally), out[offset + ally]);
    }
  }

  private playWithTriggers(end: number): void {
    const { game } = this;
    const repeats = this.design.scenario.enemyOrder === "nearest";
    while (game.loop < end) {
      const sinceTrigger = game.loop % TRIGGER_LOOPS;
      if (repeats && sinceTrigger === 0) sendIdleEnemies(game);
      this.advance(game, repeats ? Math.min(end, game.loop - sinceTrigger + TRIGGER_LOOPS) : end);
    }
  }

  private killWeakAllies(): void {
    const { game } = this;
    this.episode.healthLevels.forEach((level, ally) => {
      const e = slotOf(ALLIES, ally);
      if (isAlive(game, e) && game.hp(e) < level * maxHp(game, e)) setScene(game, { kind: "kill", unit: game.tag(e) });
    });
  }
}

export const microV1: EnvDefinition<Options> = {
  id: ID,
  options: optionsSchema,
  fileParsers: { scenario: parseScenarioFile },
  create: (options) => new SmacTask(options),
};
