/** Plays a batch of games with a policy, and cuts their steps into segments to learn from. */

import type { Batch } from "../../envs/batch/batch.js";
import type { ObservationArray } from "../../envs/core/spaces.js";
import { type Info, readInfo } from "../../envs/core/values.js";
import { rewardField, SHAPING_PARTS } from "../../envs/melee/rewards.js";
import type { Layout } from "../../envs/policy/layout.js";
import type { Policy } from "../../envs/policy/policy.js";
import { NONE } from "../../src/core/fixed.js";
import type { RandomStream } from "../../src/core/random.js";
import { Segment } from "./segment.js";

/** Hears of each episode's start, and of its end unless it is cut off to stagger the games. */
export interface EpisodeListener {
  noteStart(game: number): void;
  noteEnd(game: number, info: Info): void;
}

interface CollectorSettings {
  readonly gamma: number;
  /**
   * Games that start together would fill a segment with one phase of play, and each update would undo the last.
   * So their first episodes are truncated one after another, over this many steps.
   */
  readonly staggerSteps?: number;
  readonly listener?: EpisodeListener;
}

export class Collector {
  /** The share of the shaped rewards that samples get. An episode's return has them whole. */
  shapingShare = 1;
  /** Where they are in a game's info. */
  private readonly shapingColumns: readonly number[];
  private readonly returns: Float64Array;
  /** The step after which a game's first episode is truncated, or 0. */
  private readonly truncationSteps: Int32Array;
  /** Each game's sample that has not ended, or `NONE`. */
  private readonly open: Int32Array;
  private readonly actions: Int32Array;
  private readonly actionWidth: number;
  private segment!: Segment;
  private steps = 0;

  /** `batch` must have been reset, and must use same-step autoreset. */
  constructor(
    private readonly batch: Batch,
    private readonly layout: Layout,
    private readonly random: RandomStream,
    private readonly settings: CollectorSettings,
  ) {
    const { games } = batch;
    const { staggerSteps = 0, listener } = settings;
    for (let game = 0; game < games; game++) listener?.noteStart(game);
    const shapingFields = SHAPING_PARTS.v1.map(rewardField);
    this.shapingColumns = batch.spaces.info.flatMap(({ name }, at) => (shapingFields.includes(name) ? [at] : []));
    this.returns = new Float64Array(games);
    this.truncationSteps = new Int32Array(games).map((_, game) => (game * staggerSteps) / games);
    this.open = new Int32Array(games).fill(NONE);
    this.actionWidth = layout.agents * layout.sizes.length;
    this.actions = new Int32Array(games * this.actionWidth);
  }

  /** `duringStep` runs once a step, while the batch's workers play it. */
  collect(policy: Policy, horizon: number, duringStep: () => void, asksExpert = false): Segment {
    const { batch, open, segment: last } = this;
    const segment = new Segment(this.layout, (horizon + 1) * batch.games, asksExpert);
    this.segment = segment;
    open.set(open.map((sample) => (sample === NONE ? NONE : segment.takeOver(last, sample))));
    for (let step = 0; step < horizon; step++) {
      const advice = asksExpert ? batch.expertActions() : undefined;
      for (let game = 0; game < batch.games; game++) this.choose(game, policy, advice);
      batch.step(this.actions, duringStep);
      this.recordResults();
      this.stagger();
    }
    return segment;
  }

  /** A step with one legal action is no sample: there is nothing to learn from it, and it would delay the credit. */
  private choose(game: number, policy: Policy, advice: Int32Array | undefined): void {
    const { batch, layout, segment, actionWidth } = this;
    const maskWidth = layout.agents * layout.choices;
    const mask = batch.buffers.masks.subarray(game * maskWidth, (game + 1) * maskWidth);
    if (this.takeOnlyAction(game, mask)) return;
    const sample = segment.size++;
    this.endSample(game, sample);
    layout.flatten(batch.buffers.observations, game, segment.observations, sample * layout.observed);
    segment.masks.set(mask, sample * maskWidth);
    for (let agent = 0; agent < layout.agents; agent++) {
      segment.logProbabilities[sample * layout.agents + agent] = policy.act(segment, sample, agent, this.random);
    }
    for (let i = 0; i < actionWidth; i++) {
      this.actions[game * actionWidth + i] = segment.actions[sample * actionWidth + i];
      if (advice && segment.expertActions)
        segment.expertActions[sample * actionWidth + i] = advice[game * actionWidth + i];
    }
  }

  /** False if there are several. */
  private takeOnlyAction(game: number, mask: Uint8Array): boolean {
    const { actionWidth } = this;
    const { sizes } = this.layout;
    for (let i = 0, first = 0; i < actionWidth; first += sizes[i++ % sizes.length]) {
      const legal = mask.indexOf(1, first);
      if (mask.lastIndexOf(1, first + sizes[i % sizes.length] - 1) !== legal) return false;
      this.actions[game * actionWidth + i] = legal - first;
    }
    return true;
  }

  private endSample(game: number, next: number): void {
    const { open, segment } = this;
    if (open[game] !== NONE) {
      segment.next[open[game]] = next;
      segment.decisions.push(open[game]);
    }
    open[game] = next;
  }

  private recordResults(): void {
    const { batch, returns, segment, open } = this;
    const { gamma, listener } = this.settings;
    const { rewards, truncated } = batch.buffers;
    for (let game = 0; game < batch.games; game++) {
      returns[game] += rewards[game];
      if (open[game] === NONE) continue;
      const reward = rewards[game] - (1 - this.shapingShare) * this.shapingOf(game);
      segment.rewards[open[game]] += segment.discounts[open[game]] * reward;
      segment.discounts[open[game]] *= gamma;
    }
    for (const game of batch.finished) {
      const info = readInfo(batch.spaces, batch.final, game);
      segment.episodes.push({ return: returns[game], info });
      listener?.noteEnd(game, info);
      this.endEpisode(game, truncated[game] ? batch.final.observations : undefined);
    }
  }

  private shapingOf(game: number): number {
    const { buffers, final, spaces } = this.batch;
    const { info } = buffers.terminated[game] || buffers.truncated[game] ? final : buffers;
    return this.shapingColumns.reduce((sum, column) => sum + info[game * spaces.info.length + column], 0);
  }

  private stagger(): void {
    const { batch, truncationSteps } = this;
    if (!truncationSteps.includes(++this.steps)) return;
    const chosen = Array.from(truncationSteps, (truncationStep) => truncationStep === this.steps);
    const games = [...chosen.keys()].filter((game) => chosen[game]);
    for (const game of games) this.recordTruncation(game, batch.buffers.observations);
    batch.reset(undefined, chosen);
    for (const game of games) this.endEpisode(game);
  }

  /** The game has started its next episode. `last` is given if the one before was truncated. */
  private endEpisode(game: number, last?: readonly ObservationArray[]): void {
    if (last) this.recordTruncation(game, last);
    this.endSample(game, NONE);
    this.returns[game] = 0;
    this.truncationSteps[game] = 0;
    this.settings.listener?.noteStart(game);
  }

  private recordTruncation(game: number, last: readonly ObservationArray[]): void {
    if (this.open[game] === NONE) return;
    const observation = new Float32Array(this.layout.observed);
    this.layout.flatten(last, game, observation, 0);
    this.segment.truncations.push({ sample: this.open[game], observation });
  }
}
