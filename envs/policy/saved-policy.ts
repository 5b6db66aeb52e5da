/**
 * Format version 1: a policy as plain JSON, with its weights in base64. It is the form of `policy.json`, and of the
 * `opponent` option, since options are stored and sent as JSON. docs/checkpoints.md describes it.
 */
import { z } from "zod";
import { descriptionSchema, networkFault, POLICY_FORMAT, type TrainedPolicy } from "./trained-policy.js";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

export const base64FloatsSchema = z
  .base64({ error: ({ input }) => (typeof input === "string" ? "expected base64" : undefined) })
  .refine((text) => Buffer.byteLength(text, "base64") % FLOAT_BYTES === 0, "expected four bytes for each number");

const { env, options, spaces, greedy } = descriptionSchema.shape;
const documentSchema = z.strictObject({
  format: z.literal(POLICY_FORMAT),
  formatVersion: z.literal(1, { error: "only version 1 of the policy format is JSON" }),
  env,
  options,
  spaces,
  layers: z.array(z.strictObject({ weights: base64FloatsSchema, biases: base64FloatsSchema })).min(1),
  greedy,
});

export type SavedPolicy = z.output<typeof documentSchema>;

export const savedPolicySchema = documentSchema.check(({ value, issues }) => {
  const fault = issues.length === 0 ? networkFault(decodePolicy(value)) : undefined;
  if (fault) issues.push({ code: "custom", input: value, ...fault });
});

export function encodeFloats(values: Float32Array): string {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString("base64");
}

export function decodeFloats(text: string): Float32Array {
  // The copy is aligned, which a pooled buffer need not be.
  return new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
}

export function encodePolicy({ layers, ...description }: TrainedPolicy): SavedPolicy {
  return {
    format: POLICY_FORMAT,
    formatVersion: 1,
    ...description,
    layers: layers.map(({ weights, biases }) => ({ weights: encodeFloats(weights), biases: encodeFloats(biases) })),
  };
}

export function decodePolicy({ format: _, formatVersion: __, layers, ...description }: SavedPolicy): TrainedPolicy {
  return {
    ...description,
    layers: layers.map(({ weights, biases }) => ({ weights: decodeFloats(weights), biases: decodeFloats(biases) })),
  };
}
