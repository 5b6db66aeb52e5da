/** One run of PPO: it alternates between playing a segment and learning from it. */

import type { Batch } from "../../envs/batch/batch.js";
import type { Options } from "../../envs/core/options.js";
import { type Pool, valuesOf } from "../../envs/core/pools.js";
import { type BatchOptions, makeBatch } from "../../envs/make.js";
import { Layout } from "../../envs/policy/layout.js";
import type { Layer } from "../../envs/policy/policy.js";
import { checkSpaces, signatureOf } from "../../envs/policy/signature.js";
import { playingOptions, type TrainedPolicy, trainedPolicyOf } from "../../envs/policy/trained-policy.js";
import { LEVEL_NUMBERS } from "../../src/bots/enemy/levels.js";
import { InputError } from "../../src/core/errors.js";
import { RandomStream } from "../../src/core/random.js";
import { type Checkpoint, checkSizes, type Progress, type Training } from "./checkpoint.js";
import { Collector } from "./collector.js";
import { TRAINING_DEFAULTS } from "./defaults.js";
import { EpisodeStats, type Row } from "./episode-stats.js";
import { League, newLeague } from "./league.js";
import { Learner, type UpdateReport } from "./learner.js";
import { Matchmaker } from "./matchmaker.js";
import type { TrainingPlan } from "./plan.js";
import type { Segment } from "./segment.js";

/** A cloned actor waits this many steps for a critic, since advantages from an untrained one would undo it. */
const CRITIC_WARM_UP_STEPS = 80_000;

function leagueLevels({ level }: Options): readonly number[] {
  const given = level as Pool<number> | undefined;
  return given ? [...new Set(valuesOf(given))] : LEVEL_NUMBERS;
}

export class Trainer {
  readonly progress: Progress;
  readonly stats = new EpisodeStats();
  readonly batch: Batch;
  readonly learner: Learner;
  readonly league: League | undefined;
  private readonly collector: Collector;
  /** The segment that the next round learns from. */
  private played: Segment | undefined;

  /** The games that were under way when `resumed` was saved start afresh, from new seeds. */
  constructor(
    readonly plan: TrainingPlan,
    batchOptions: Pick<BatchOptions, "workers" | "record" | "recordEvery">,
    resumed?: Training,
  ) {
    const { env, options, settings } = plan;
    this.progress = { steps: 0, updates: 0, games: 0, seconds: 0, ...resumed?.progress };
    // These seeds are text, so no numbered seed of an evaluation has been trained on.
    const seed = `train/${settings.seed}/${this.progress.steps}`;
    const curriculum = resumed?.curriculum ? { curriculum: resumed.curriculum } : {};
    this.batch = makeBatch(env, settings.games, { ...options, ...curriculum, ...batchOptions, autoreset: "sameStep" });
    const layout = new Layout(this.batch.spaces);
    this.learner = new Learner(layout, settings, new RandomStream(seed, "learner"));
    const staggerSteps = (TRAINING_DEFAULTS[env]?.staggerLoops ?? 0) / Number(options.stepLoops);
    this.league = settings.league ? new League(resumed?.league ?? newLeague(leagueLevels(options))) : undefined;
    const matchmaker = this.league && new Matchmaker(this.league, this.batch, seed, (layers) => this.policyOf(layers));
    this.batch.reset(Array.from({ length: settings.games }, (_, game) => `${seed}/${game}`));
    this.collector = new Collector(this.batch, layout, new RandomStream(seed, "actions"), {
      gamma: settings.gamma,
      staggerSteps,
      listener: matchmaker,
    });
  }

  /** The share of the run that is done, by whichever of its limits is nearer. */
  get done(): number {
    const { minutes = Infinity, steps = Infinity } = this.plan.settings;
    return Math.min(1, Math.max(this.progress.seconds / (60 * minutes), this.progress.steps / steps));
  }

  get level(): number | undefined {
    return this.plan.options.curriculum ? this.batch.episodes.curriculumState().level : undefined;
  }

  /**
   * Learns from the last segment while the workers play the next, which keeps every core busy.
   * The policy that plays is therefore one update behind, and PPO's ratio corrects for that.
   */
  round(): Row {
    const { learner, progress } = this;
    const { horizon, learningRate, entropy, shapingStart, shapingEnd, clone } = this.plan.settings;
    const started = performance.now();
    const left = 1 - this.done;
    const rate = learningRate * left;
    const actorRate = clone && progress.steps < CRITIC_WARM_UP_STEPS ? 0 : rate;
    const { policy } = learner;
    const { teach } = this;
    const rates = { actorRate, criticRate: rate, entropy: entropy * left, teach };
    const update = this.played?.decisions.length ? learner.update(this.played, rates) : undefined;
    this.growLeague();
    this.collector.shapingShare = shapingEnd + (shapingStart - shapingEnd) * left;
    let report: UpdateReport | undefined;
    const learn = () => {
      report ??= update?.next().value ?? undefined;
    };
    this.played = this.collector.collect(policy, horizon, learn, teach > 0);
    while (update && !report) learn();

    const { episodes } = this.played;
    const steps = horizon * this.batch.games;
    const seconds = (performance.now() - started) / 1000;
    progress.steps += steps;
    progress.updates += report ? 1 : 0;
    progress.games += episodes.length;
    progress.seconds += seconds;
    const speed = { steps_per_second: steps / seconds, learning_rate: actorRate };
    const { updates: _, ...counts } = progress;
    const rating = this.league?.standings().at(-1)?.rating;
    return { ...counts, ...speed, level: this.level, rating, ...this.stats.add(episodes), ...report };
  }

  /** Loads the networks and optimisers of a checkpoint. */
  load(training: Training, source: string): void {
    const { env, options } = training.plan;
    checkSpaces(training.spaces, this.batch.spaces, source, { env, options: playingOptions(options) });
    const { hidden } = training.plan.settings;
    if (String(hidden) !== String(this.plan.settings.hidden)) {
      throw new InputError(`${source} has hidden layers of ${hidden.join(", ")}, which cannot change`);
    }
    checkSizes(training.learner, this.learner.save(), source);
    this.learner.load(training.learner);
  }

  save(): Checkpoint {
    const { plan, batch, learner } = this;
    return {
      training: {
        plan,
        spaces: signatureOf(batch.spaces),
        progress: { ...this.progress },
        curriculum: Boolean(plan.options.curriculum) && batch.episodes.curriculumState(),
        learner: learner.save(),
        league: structuredClone(this.league?.state),
      },
      policy: { ...this.policyOf(learner.actor.freeze()), greedy: plan.settings.greedy },
    };
  }

  async close(): Promise<void> {
    this.learner.dispose();
    await this.batch.close();
  }

  private get teach(): number {
    const { teach, teachUntil } = this.plan.settings;
    if (teachUntil === undefined) return teach;
    return this.done < teachUntil ? teach * (1 - this.done / teachUntil) : 0;
  }

  private policyOf(layers: readonly Layer[]): TrainedPolicy {
    return trainedPolicyOf(this.plan.env, this.plan.options, this.batch.spaces, layers);
  }

  /** The policy that it starts with joins, and then one in each round that follows a multiple of `leagueSteps`. */
  private growLeague(): void {
    const { leagueSteps, games, horizon } = this.plan.settings;
    const { steps } = this.progress;
    if (steps % leagueSteps < games * horizon) this.league?.addCheckpoint(steps, this.learner.actor.freeze());
  }
}
