/** Proximal policy optimisation (Schulman and others, 2017) with invalid actions masked. */
import * as tf from "@tensorflow/tfjs-core";
import type { Layout, Samples } from "../../envs/policy/layout.js";
import { Policy } from "../../envs/policy/policy.js";
import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { RandomStream } from "../../src/core/random.js";
import { estimateAdvantages } from "./advantages.js";
import { Moments } from "./moments.js";
import { Network, type NetworkState } from "./network.js";
import type { Segment } from "./segment.js";
import type { Settings } from "./settings.js";
import { minibatches, pickRows, standardise, variance } from "./tables.js";

/** Added to a masked choice's logit. It is finite, so that its share of the entropy is 0 and not NaN. */
const MASKED = -1e4;
const MIN_RETURN_DEVIATION = 0.01;
const RETURN_MEMORY = 200_000;

/** Under the log's names. All are means over the minibatches, but for `explained_variance`, which is from before. */
export type UpdateReport = Record<ActorMetric | "value_loss" | "explained_variance", number>;
type ActorMetric = "policy_loss" | "entropy" | "kl" | "clip_fraction";

/** The settings that change as a run goes on. */
interface UpdateRates {
  readonly actorRate: number;
  readonly criticRate: number;
  readonly entropy: number;
  readonly teach: number;
}

interface LearnerState {
  readonly actor: NetworkState;
  readonly critic: NetworkState;
  readonly returns: Float32Array;
}

export class Learner {
  /** One agent's inputs to a logit for each choice. */
  readonly actor: Network;
  /** A whole game's observation to its value, in units of the deviation of `returns`. */
  readonly critic: Network;
  readonly returns = new Moments(1, MIN_RETURN_DEVIATION, RETURN_MEMORY);

  constructor(
    readonly layout: Layout,
    private readonly settings: Settings,
    private readonly random: RandomStream,
  ) {
    const { hidden, sees } = settings;
    // A small last layer makes the first policy nearly uniform.
    this.actor = new Network([layout.inputs, ...hidden, layout.choices], 0.01, random, sees && visible(layout, sees));
    this.critic = new Network([layout.observed, ...hidden, 1], 0.1, random);
  }

  get policy(): Policy {
    return new Policy(this.layout, this.actor.freeze());
  }

  /** Learns from a segment. It yields after each minibatch, so that the caller can play on in between. */
  *update(segment: Segment, rates: UpdateRates): Generator<void, UpdateReport> {
    const { lambda, epochs, minibatch } = this.settings;
    const { observed } = this.layout;
    const { decisions } = segment;
    const shuffled = () =>
      minibatches(decisions.length, minibatch, this.random).map((group) => group.map((i) => decisions[i]));
    this.observe(segment, shuffled()[0]);
    const values = this.valuesOf(segment.observed);
    const finalValues = new Float32Array(segment.size);
    for (const { sample, observation } of segment.truncations) finalValues[sample] = this.valuesOf(observation)[0];
    const advantages = estimateAdvantages(segment, values, finalValues, lambda);
    const returns = advantages.map((advantage, sample) => advantage + values[sample]);
    const [endedAdvantages, endedReturns] = [advantages, returns].map((table) => pickRows(table, 1, decisions));
    const explainedVariance = 1 - variance(endedAdvantages) / (variance(endedReturns) || Number.NaN);
    this.returns.add(endedReturns);
    const [returnDeviation] = this.returns.deviations;
    const targets = returns.map((value) => (value - this.returns.means[0]) / returnDeviation);
    const standardAdvantages = standardise(advantages, endedAdvantages);
    yield;

    const sums = { policy_loss: 0, entropy: 0, kl: 0, clip_fraction: 0, value_loss: 0 };
    let steps = 0;
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const samples of shuffled()) {
        const report = this.improveActor(segment, standardAdvantages, samples, rates);
        for (const name of Object.keys(report) as ActorMetric[]) sums[name] += report[name];
        yield;
        sums.value_loss += this.critic.optimiser.minimise(rates.criticRate, () => {
          const predicted = tf.reshape(this.critic.forward(pickRows(segment.observations, observed, samples)), [-1]);
          return tf.mean(tf.squaredDifference(predicted, pickRows(targets, 1, samples)));
        });
        steps++;
        yield;
      }
    }
    const means = Object.fromEntries(Object.entries(sums).map(([name, sum]) => [name, sum / steps])) as typeof sums;
    return { ...means, explained_variance: explainedVariance };
  }

  /** One step of behaviour cloning. Returns the mean negative log-probability of the samples' actions. */
  imitate(from: Samples, samples: readonly number[], learningRate: number): number {
    return this.actor.optimiser.minimise(learningRate, () =>
      tf.neg(tf.mean(this.pick(this.logPolicy(from, samples), from.actions, samples))),
    );
  }

  /** Adds the samples to the statistics that standardise the networks' inputs. */
  observe(from: Samples, samples: readonly number[]): void {
    this.actor.observe(this.actorInputs(from, samples));
    this.critic.observe(pickRows(from.observations, this.layout.observed, samples));
  }

  save(): LearnerState {
    return { actor: this.actor.save(), critic: this.critic.save(), returns: this.returns.state.slice() };
  }

  load(state: LearnerState): void {
    this.actor.load(state.actor);
    this.critic.load(state.critic);
    this.returns.state.set(state.returns);
  }

  dispose(): void {
    this.actor.dispose();
    this.critic.dispose();
  }

  /** Agents that share a game share its advantage, and each has its own ratio, as in MAPPO. */
  private improveActor(segment: Segment, advantages: Float32Array, samples: number[], rates: UpdateRates) {
    const { clip, logBarrier } = this.settings;
    const { agents, choices } = this.layout;
    const before = pickRows(segment.logProbabilities, agents, samples);
    const rowAdvantages = before.map((_, row) => advantages[samples[Math.floor(row / agents)]]);
    const report = { policy_loss: 0, entropy: 0, kl: 0, clip_fraction: 0 };
    this.actor.optimiser.minimise(rates.actorRate, () => {
      const logs = this.logPolicy(segment, samples);
      const entropy = tf.div(tf.sum(tf.mul(tf.exp(logs), logs)), -before.length);
      const ratios = tf.exp(tf.sub(this.pick(logs, segment.actions, samples), before));
      const clipped = tf.clipByValue(ratios, 1 - clip, 1 + clip);
      const policyLoss = tf.neg(tf.mean(tf.minimum(tf.mul(ratios, rowAdvantages), tf.mul(clipped, rowAdvantages))));
      report.policy_loss = policyLoss.dataSync()[0];
      report.entropy = entropy.dataSync()[0];
      for (const ratio of ratios.dataSync()) {
        report.kl += (ratio - 1 - Math.log(ratio || Number.MIN_VALUE)) / before.length;
        report.clip_fraction += Number(Math.abs(ratio - 1) > clip) / before.length;
      }
      let bonus: tf.Tensor = entropy;
      if (logBarrier > 0) {
        // Entropy's pull on an action fades with its probability. This one's does not.
        const legal = tf.tensor(pickRows(segment.masks, agents * choices, samples), logs.shape, "float32");
        bonus = tf.add(bonus, tf.mul(tf.sum(tf.mul(logs, legal)), logBarrier / before.length));
      }
      const loss = tf.sub<tf.Scalar>(policyLoss, tf.mul(bonus, rates.entropy));
      // The expert's actions in the policy's own states teach it to recover from its mistakes, as in DAgger.
      return segment.expertActions
        ? tf.sub(loss, tf.mul(tf.mean(this.pick(logs, segment.expertActions, samples)), rates.teach))
        : loss;
    });
    return report;
  }

  /** A row for each agent in each sample, with the log-probability of each choice. */
  private logPolicy(from: Samples, samples: readonly number[]): tf.Tensor {
    const { agents, choices, sizes } = this.layout;
    const penalties = pickRows(from.masks, agents * choices, samples).map((allowed) => (allowed ? 0 : MASKED));
    const unmasked = this.actor.forward(this.actorInputs(from, samples));
    const logits = tf.add(unmasked, tf.tensor2d(penalties, unmasked.shape));
    if (sizes.length === 1) return tf.logSoftmax(logits);
    const components = tf.split(logits, [...sizes], 1).map((component) => tf.logSoftmax(component));
    return tf.concat(components, 1);
  }

  /** The log-probability of each agent's action. The wasm backend has no gradient for `gather`. */
  private pick(logs: tf.Tensor, actions: Int32Array, samples: readonly number[]): tf.Tensor {
    const { agents, sizes } = this.layout;
    const chosen = new Float32Array(logs.size);
    let first = 0;
    pickRows(actions, agents * sizes.length, samples).forEach((action, component) => {
      chosen[first + action] = 1;
      first += sizes[component % sizes.length];
    });
    return tf.sum(tf.mul(logs, tf.tensor(chosen, logs.shape)), 1);
  }

  private actorInputs(from: Samples, samples: readonly number[]): Float32Array {
    const { agents, inputs } = this.layout;
    const table = new Float32Array(samples.length * agents * inputs);
    for (let row = 0; row < samples.length * agents; row++) {
      this.layout.writeInputs(from, samples[Math.floor(row / agents)], row % agents, table, row * inputs);
    }
    return table;
  }

  /** A minibatch at a time, so that the backend never holds a whole segment. */
  private valuesOf(observations: Float32Array): Float32Array {
    const { observed } = this.layout;
    const { minibatch } = this.settings;
    const [deviation] = this.returns.deviations;
    const values = new Float32Array(observations.length / observed);
    for (let first = 0; first < values.length; first += minibatch) {
      const rows = observations.subarray(first * observed, (first + minibatch) * observed);
      tf.tidy(() => values.set(this.critic.forward(rows).dataSync(), first));
    }
    return values.map((value) => this.returns.means[0] + deviation * value);
  }
}

/** 1 for the mask and for these fields, and 0 for the actor's other inputs. */
function visible(layout: Layout, fields: readonly string[]): Float32Array {
  const names = layout.inputNames.slice(0, layout.seen);
  const unknown = fields.find((field) => !names.includes(field));
  if (unknown !== undefined) throw new InputError(`sees: ${unknownName("field", unknown, names)}`);
  return new Float32Array(layout.inputs).map((_, input) =>
    Number(input >= layout.seen || fields.includes(names[input])),
  );
}
