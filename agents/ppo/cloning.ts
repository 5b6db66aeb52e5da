/** Behaviour cloning: the actor learns to copy the actions in a rollout. It holds one shard at a time. */
import type { Layout, Samples } from "../../envs/policy/layout.js";
import { checkSpaces } from "../../envs/policy/signature.js";
import { InputError } from "../../src/core/errors.js";
import { RandomStream } from "../../src/core/random.js";
import type { Manifest } from "../rollout/manifest.js";
import { observationsOf, openRollout, readShard } from "../rollout/reader.js";
import { minibatches, shuffledRange } from "./tables.js";
import type { Trainer } from "./trainer.js";

const LEARNING_RATE = 0.003;
const MINIBATCH = 256;

/** After each shard it yields the share that is done, and the mean negative log-probability of that shard's actions. */
export function* cloneRollout(trainer: Trainer, folder: string): Generator<{ done: number; loss: number }> {
  const { learner, plan, batch } = trainer;
  const { manifest, shardPaths } = openRollout(folder);
  checkSpaces(manifest.spaces, batch.spaces, folder);
  if (manifest.options.stepLoops !== plan.options.stepLoops) {
    throw new InputError(
      `${folder} has steps of ${manifest.options.stepLoops} loops, and this run of ${plan.options.stepLoops}. ` +
        "Give both the same --step-loops.",
    );
  }
  if (shardPaths.length === 0) throw new InputError(`${folder} has no finished shard`);

  const random = new RandomStream(String(plan.settings.seed), "cloning");
  const total = plan.settings.cloneEpochs * shardPaths.length;
  let visits = 0;
  while (visits < total) {
    for (const shard of shuffledRange(shardPaths.length, random)) {
      const { samples, count } = samplesOf(shardPaths[shard], manifest, learner.layout);
      const groups = minibatches(count, MINIBATCH, random);
      if (visits < shardPaths.length) learner.observe(samples, groups.flat());
      const rate = LEARNING_RATE * (1 - visits / total);
      const loss = groups.reduce((sum, group) => sum + learner.imitate(samples, group, rate), 0) / groups.length;
      yield { done: ++visits / total, loss };
    }
  }
}

function samplesOf(path: string, manifest: Manifest, layout: Layout): { samples: Samples; count: number } {
  const shard = readShard(path);
  const arrays = observationsOf(shard, manifest);
  const count = shard.terminated.length;
  const observations = new Float32Array(count * layout.observed);
  for (let step = 0; step < count; step++) layout.flatten(arrays, step, observations, step * layout.observed);
  return { samples: { observations, masks: shard.masks, actions: shard.actions }, count };
}
