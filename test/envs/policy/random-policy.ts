import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import type { Options } from "../../../envs/core/options.js";
import { make } from "../../../envs/index.js";
import { Layout } from "../../../envs/policy/layout.js";
import { encodePolicy } from "../../../envs/policy/saved-policy.js";
import { trainedPolicyOf } from "../../../envs/policy/trained-policy.js";
import { RandomStream } from "../../../src/core/random.js";

const root = mkdtempSync(join(tmpdir(), "checkpoints-"));
afterAll(() => rmSync(root, { recursive: true }));

export const newFolder = () => mkdtempSync(join(root, "run-"));

export function randomLayers(widths: readonly number[], seed: string, scale = 0.5) {
  const random = new RandomStream(seed, "weights");
  const draw = (length: number) => Float32Array.from({ length }, () => scale * (2 * random.next() - 1));
  return widths.slice(1).map((width, i) => ({ weights: draw(widths[i] * width), biases: draw(width) }));
}

export function randomPolicy(env = "Melee-v0", options: Options = {}, { seed = "1", hidden = 8, scale = 0.5 } = {}) {
  const { spaces } = make(env, options);
  const { inputs, choices } = new Layout(spaces);
  return encodePolicy(trainedPolicyOf(env, options, spaces, randomLayers([inputs, hidden, choices], seed, scale)));
}

/** Returns the folder. */
export function writeCheckpoint(content: object | string): string {
  const folder = newFolder();
  writeFileSync(join(folder, "policy.json"), typeof content === "string" ? content : JSON.stringify(content));
  return folder;
}
