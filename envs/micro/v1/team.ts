/** One side of a fight, whose units each take an action in every step. */
import { InputError } from "../../../src/core/errors.js";
import { NONE } from "../../../src/core/fixed.js";
import type { RandomStream } from "../../../src/core/random.js";
import { botRandom, enemyOf, type Game, maxHp, outcomeFor, PLAYERS, setScene } from "../../../src/game/index.js";
import { outcomeLabel } from "../../core/outcome.js";
import type { ObservationArray } from "../../core/spaces.js";
import { Act } from "../actions.js";
import { isAlive, lifeOf, slotOf } from "../battle.js";
import { type Tactic, writeTactic } from "../tactics.js";
import type { SmacActions } from "./actions.js";
import type { TeamDesign } from "./design.js";
import { perAgentFigures, times } from "./distributions.js";
import type { Episode } from "./episode.js";
import { maxRewardOf, takeReward } from "./reward.js";
import { noSightings, updateSightings } from "./sightings.js";

export class Team {
  episode!: Episode;
  readonly actions: SmacActions;
  private readonly player: number;

  constructor(readonly design: TeamDesign) {
    this.actions = design.actions;
    this.player = design.scenario.player;
  }

  begin(g: Game, random: RandomStream): void {
    const { options, scenario } = this.design;
    const { allies, enemies } = this.actions;
    const { capabilityConfig: { attack, health, enemyMask } = {}, probObsEnemy } = options;
    const life = times(PLAYERS * Math.max(allies, enemies), (e) => lifeOf(g, e));
    this.episode = {
      life,
      maxReward: maxRewardOf(life, this.player, options),
      targets: [],
      maskedActions: 0,
      lastActions: times(allies, () => NONE),
      facings: times(allies, () => 0),
      attackChances: perAgentFigures(attack, allies, random),
      healthLevels: perAgentFigures(health, allies, random),
      // As in SMACv2, `maskProbability` is the chance that they are shown.
      hiddenDetails: enemyMask ? times(allies * enemies, () => Number(random.next() >= enemyMask.maskProbability)) : [],
      sightings: scenario.isSmacV2 || probObsEnemy < 1 ? noSightings(allies, enemies) : undefined,
    };
    this.look(g);
  }

  checkAction(g: Game, chosen: Int32Array, offset: number): void {
    for (let ally = 0; ally < this.actions.allies; ally++) {
      const action = chosen[offset + ally];
      if (this.actions.allows(g, this.episode, slotOf(this.player, ally), action)) continue;
      const owner = this.design.options.players > 1 ? `player_${this.player}.` : "";
      throw new InputError(`Action ${action} (${owner}ally${ally}.${this.actions.names[action]}) is masked`);
    }
  }

  act(g: Game, chosen: Int32Array, offset: number): void {
    const { episode, actions } = this;
    const attempts = this.design.options.maskedAction === "attempt";
    const mayFail = episode.attackChances.length > 0;
    for (let ally = 0; ally < actions.allies; ally++) {
      const e = slotOf(this.player, ally);
      const action = chosen[offset + ally];
      const allowed = actions.allows(g, episode, e, action);
      if (!allowed) episode.maskedActions++;
      episode.lastActions[ally] = allowed || attempts ? action : Act.NoOp;
      if (!isAlive(g, e) || !(allowed || attempts)) continue;
      if (action >= actions.firstTarget) {
        if (mayFail && botRandom(g, this.player) >= episode.attackChances[ally]) continue;
        if (!attempts && !actions.reachesTarget(g, episode, e, action - actions.firstTarget)) continue;
      }
      actions.perform(g, episode, e, action);
    }
  }

  killWeakAllies(g: Game): void {
    this.episode.healthLevels.forEach((level, ally) => {
      const e = slotOf(this.player, ally);
      if (isAlive(g, e) && g.hp(e) < level * maxHp(g, e)) setScene(g, { kind: "kill", unit: g.tag(e) });
    });
  }

  look(g: Game): void {
    updateSightings(g, this.episode, this.design.senses, this.design.options.probObsEnemy);
  }

  takeReward(g: Game): number {
    return takeReward(g, this.episode, this.design.options, this.design.scenario);
  }

  /** Its arrays are those from `first` on. */
  writeObservation(g: Game, time: number, arrays: readonly ObservationArray[], first: number, row: number): void {
    const { views } = this.design;
    for (let i = 0; i < views.length; i++) views[i].write(g, this.episode, time, arrays[first + i], row);
  }

  writeInfo(g: Game, truncated: boolean, values: Float64Array, offset: number): void {
    const { player, actions, episode } = this;
    const { scenario } = this.design;
    values[offset] = outcomeLabel(g, player, truncated);
    values[offset + 1] = g.loop;
    values[offset + 2] = outcomeFor(g, player) === "win" ? 1 : 0;
    values[offset + 3] = actions.allies - g.entityCount(player);
    values[offset + 4] = actions.enemies - g.entityCount(enemyOf(player));
    values[offset + 5] = episode.maskedActions;
    values[offset + 6] = scenario.stepLimit;
    values[offset + 7] = episode.maxReward;
    values[offset + 8] = scenario.isSmacV2 ? 2 : 1;
  }

  writeScripted(g: Game, tactic: Tactic, out: Int32Array, offset: number): void {
    writeTactic(g, this.actions, tactic, out, offset, this.player);
    for (let ally = 0; ally < this.actions.allies; ally++) {
      out[offset + ally] = this.actions.fromTactic(g, this.episode, slotOf(this.player, ally), out[offset + ally]);
    }
  }
}
