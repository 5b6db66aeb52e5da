/** A checkpoint's policy in memory, whichever format it was read from. */
import { z } from "zod";
import type { Options } from "../core/options.js";
import type { Spaces } from "../core/spaces.js";
import { Layout } from "./layout.js";
import { type Layer, Policy } from "./policy.js";
import { checkSpaces, signatureOf, signatureSchema } from "./signature.js";

export const POLICY_FORMAT = "pylon-gym policy";

/** The options that set an episode's task. A policy does not store them. */
const TASK_OPTIONS = [
  ...["level", "build", "opponent", "enemyRace", "curriculum"],
  ...["maxMinutes", "reward", "shaping", "sparseReward", "maskedAction"],
];

/** What every format version stores beside the weights. */
export const descriptionSchema = z.strictObject({
  env: z.string(),
  options: z.record(z.string(), z.unknown()),
  spaces: signatureSchema,
  greedy: z.boolean().optional(),
});

export interface TrainedPolicy extends z.output<typeof descriptionSchema> {
  readonly layers: readonly Layer[];
}

export function playingOptions(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !TASK_OPTIONS.includes(name)));
}

export function trainedPolicyOf(
  env: string,
  options: Options,
  spaces: Spaces,
  layers: readonly Layer[],
): TrainedPolicy {
  return { env, options: playingOptions(options), spaces: signatureOf(spaces), layers };
}

export function openPolicy(trained: TrainedPolicy, spaces: Spaces, source: string): Policy {
  checkSpaces(trained.spaces, spaces, source, trained);
  return new Policy(new Layout(spaces), trained.layers, trained.greedy);
}

/** The first reason that the layers do not lead from the spaces' inputs to their choices. */
export function networkFault({ spaces, layers }: TrainedPolicy): { path: PropertyKey[]; message: string } | undefined {
  let layout: Layout;
  try {
    layout = new Layout(spaces);
  } catch (error) {
    return { path: ["spaces"], message: (error as Error).message };
  }
  let inputs = layout.inputs;
  for (const [depth, layer] of layers.entries()) {
    const outputs = depth === layers.length - 1 ? layout.choices : Math.max(1, layer.biases.length);
    for (const part of ["biases", "weights"] as const) {
      const path = ["layers", depth, part];
      const values = layer[part];
      const expected = part === "biases" ? outputs : inputs * outputs;
      if (values.length !== expected) {
        const message = `expected ${expected} numbers for ${inputs} inputs and ${outputs} outputs, found ${values.length}`;
        return { path, message };
      }
      const at = values.findIndex((value) => !Number.isFinite(value));
      if (at >= 0) return { path, message: `expected finite numbers, found ${values[at]} at index ${at}` };
    }
    inputs = outputs;
  }
}
