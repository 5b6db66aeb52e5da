/** A policy as plain JSON: the `policy.json` of a checkpoint. docs/checkpoints.md describes the format. */
import { z } from "zod";
import { InputError } from "../../src/core/errors.js";
import { type Options, show } from "../core/options.js";
import type { Spaces } from "../core/spaces.js";
import { Layout, type Shapes } from "./layout.js";
import { type Layer, Policy } from "./policy.js";

export const POLICY_FILE = "policy.json";
export const POLICY_FORMAT = "pylon-gym policy";

/** The options that set an episode's task, and so do not travel with a policy. */
const TASK_OPTIONS = [
  ...["level", "build", "opponent", "enemyRace", "curriculum"],
  ...["maxMinutes", "reward", "shaping", "sparseReward", "maskedAction"],
];

const names = z.array(z.string());
const counts = z.array(z.int().min(1));
const floats = z.base64({ error: ({ input }) => (typeof input === "string" ? "expected base64" : undefined) });

const documentSchema = z.strictObject({
  format: z.literal(POLICY_FORMAT),
  formatVersion: z.literal(1, { error: "only version 1 of the policy format is known" }),
  env: z.string(),
  options: z.record(z.string(), z.unknown()),
  spaces: z.strictObject({
    observation: z.array(z.strictObject({ name: z.string(), shape: counts.min(1), fields: names })).min(1),
    action: z.strictObject({ sizes: counts.min(1), names }),
  }),
  layers: z.array(z.strictObject({ weights: floats, biases: floats })).min(1),
  greedy: z.boolean().optional(),
});

export type SavedPolicy = z.output<typeof documentSchema>;
type Signature = SavedPolicy["spaces"];

export const savedPolicySchema = documentSchema.check(({ value, issues }) => {
  const fault = issues.length === 0 ? networkFault(value) : undefined;
  if (fault) issues.push({ code: "custom", input: value, ...fault });
});

/** The first reason that the layers do not lead from the spaces' inputs to their choices. */
function networkFault({ spaces, layers }: SavedPolicy): { path: PropertyKey[]; message: string } | undefined {
  let layout: Layout;
  try {
    layout = new Layout(spaces);
  } catch (error) {
    return { path: ["spaces"], message: (error as Error).message };
  }
  let inputs = layout.inputs;
  for (const [depth, layer] of layers.entries()) {
    const outputs = depth === layers.length - 1 ? layout.choices : Math.max(1, decodeFloats(layer.biases).length);
    for (const part of ["biases", "weights"] as const) {
      const path = ["layers", depth, part];
      const expected = part === "biases" ? outputs : inputs * outputs;
      const found = Buffer.byteLength(layer[part], "base64") / Float32Array.BYTES_PER_ELEMENT;
      if (found !== expected) {
        const message = `expected ${expected} numbers for ${inputs} inputs and ${outputs} outputs, found ${found}`;
        return { path, message };
      }
      const values = decodeFloats(layer[part]);
      const at = values.findIndex((value) => !Number.isFinite(value));
      if (at >= 0) return { path, message: `expected finite numbers, found ${values[at]} at index ${at}` };
    }
    inputs = outputs;
  }
}

export function encodeFloats(values: Float32Array): string {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString("base64");
}

export function decodeFloats(text: string): Float32Array<ArrayBuffer> {
  const bytes = new Uint8Array(Buffer.from(text, "base64"));
  return new Float32Array(bytes.buffer, 0, Math.floor(bytes.length / Float32Array.BYTES_PER_ELEMENT));
}

/** All of the spaces that a network's weights depend on. */
export function signatureOf({ observation, action }: Shapes): Signature {
  return {
    observation: observation.map(({ name, shape, fields }) => ({ name, shape: [...shape], fields: [...fields] })),
    action: { sizes: [...action.sizes], names: [...action.names] },
  };
}

export function playingOptions(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !TASK_OPTIONS.includes(name)));
}

export function savePolicy(env: string, options: Options, spaces: Spaces, layers: readonly Layer[]): SavedPolicy {
  return {
    format: POLICY_FORMAT,
    formatVersion: 1,
    env,
    options: playingOptions(options),
    spaces: signatureOf(spaces),
    layers: layers.map(({ weights, biases }) => ({ weights: encodeFloats(weights), biases: encodeFloats(biases) })),
  };
}

/** Throws an `InputError` that gives the reason, unless what `source` holds was made for these spaces. */
export function checkSpaces(
  saved: Shapes,
  spaces: Omit<Spaces, "info">,
  source: string,
  trained?: Pick<SavedPolicy, "env" | "options">,
): void {
  const difference = differenceOf(signatureOf(saved), signatureOf(spaces));
  if (!difference) return;
  const options = Object.entries(trained?.options ?? {}).map(([name, value]) => `${name} ${show(value)}`);
  const origin = trained ? ` It was trained in ${trained.env} with ${options.join(", ") || "the defaults"}.` : "";
  throw new InputError(`${source} is for other spaces: ${difference}.${origin}`);
}

function differenceOf(saved: Signature, given: Signature): string | undefined {
  const differ = (what: string, there: unknown, here: unknown) => {
    const [a, b] = [there, here].map((value) => JSON.stringify(value) ?? "absent");
    return a === b ? undefined : `${what} ${a} there, and ${b} here`;
  };
  const differIn = (what: (index: number) => string, there: readonly unknown[], here: readonly unknown[]) =>
    (there.length > here.length ? there : here).map((_, i) => differ(`${what(i)} is`, there[i], here[i])).find(Boolean);
  const arraysOf = ({ observation }: Signature) => observation.map(({ name }) => name);
  const differInArray = ({ name, shape, fields }: Signature["observation"][number], index: number) =>
    differ(`the shape of "${name}" is`, shape, given.observation[index].shape) ??
    differIn((i) => `field ${i} of "${name}"`, fields, given.observation[index].fields);
  return (
    differ("the observation's arrays are", arraysOf(saved), arraysOf(given)) ??
    saved.observation.map(differInArray).find(Boolean) ??
    differIn((i) => `action ${i}`, saved.action.names, given.action.names) ??
    differIn((i) => `the size of the action's component ${i}`, saved.action.sizes, given.action.sizes)
  );
}

export function openPolicy(saved: SavedPolicy, spaces: Spaces, source: string): Policy {
  checkSpaces(saved.spaces, spaces, source, saved);
  const layers = saved.layers.map(({ weights, biases }) => ({
    weights: decodeFloats(weights),
    biases: decodeFloats(biases),
  }));
  return new Policy(new Layout(spaces), layers, saved.greedy);
}
