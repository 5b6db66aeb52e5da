import { readdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeTensorFile } from "../../../envs/files/safetensors.js";
import { InputError, make } from "../../../envs/index.js";
import { readPolicy, writePolicy } from "../../../envs/policy/policy-file.js";
import { policyToTensors } from "../../../envs/policy/policy-tensors.js";
import { decodeFloats, decodePolicy, encodeFloats } from "../../../envs/policy/saved-policy.js";
import { checkSpaces } from "../../../envs/policy/signature.js";
import { openPolicy } from "../../../envs/policy/trained-policy.js";
import { newFolder, randomPolicy, writeCheckpoint } from "./random-policy.js";

const policy = randomPolicy("Melee-v0", { stepLoops: 32, level: 3 });
const trained = decodePolicy(policy);
const [hidden, last] = policy.layers;

test("a checkpoint is read from its folder or its file, also as Windows saves it", () => {
  const folder = writeCheckpoint(`\ufeff${JSON.stringify(policy, null, 2).replaceAll("\n", "\r\n")}`);
  expect(readPolicy(folder)).toEqual(trained);
  expect(readPolicy(join(folder, "policy.json"))).toEqual(trained);
  expect(policy.options).toEqual({ stepLoops: 32 });
});

test("a policy may be far larger than other documents", () => {
  const large = randomPolicy("Melee-v0", {}, { hidden: 8000 });
  expect(JSON.stringify(large).length).toBeGreaterThan(5e6);
  expect(readPolicy(writeCheckpoint(large)).layers).toEqual(decodePolicy(large).layers);
});

test.each([
  ["a cut file", JSON.stringify(policy).slice(0, -50), "not valid JSON"],
  ["an empty file", "", "not valid JSON"],
  ["other JSON", { level: 3 }, "not a policy"],
  ["a later version", { ...policy, formatVersion: 2, memory: 1 }, "only version 1"],
  ["no layers", { ...policy, layers: undefined }, "layers: missing"],
  ["a lost layer", { ...policy, layers: [hidden] }, /layers\[0\]\.biases: expected \d+ numbers .* found 8/],
  ["a layer twice", { ...policy, layers: [hidden, hidden, last] }, "layers[1].weights: expected 64 numbers"],
  ["a stray byte", { ...policy, layers: [{ ...hidden, biases: "AA==" }, last] }, "expected four bytes for each"],
  ["other text", { ...policy, layers: [{ ...hidden, weights: "?" }, last] }, "layers[0].weights: expected base64"],
  [
    "a weight that is not finite",
    { ...policy, layers: [hidden, { ...last, weights: encodeFloats(decodeFloats(last.weights).fill(NaN, 5, 6)) }] },
    "layers[1].weights: expected finite numbers, found NaN at index 5",
  ],
])("%s is refused", (_, content, reason) => {
  const folder = writeCheckpoint(content);
  for (const part of [InputError, join(folder, "policy.json"), reason]) expect(() => readPolicy(folder)).toThrow(part);
});

test("a missing or huge file is refused", () => {
  expect(() => readPolicy(newFolder())).toThrow(/policy\.json cannot be read: ENOENT/);
  const folder = writeCheckpoint(policy);
  truncateSync(join(folder, "policy.json"), 2 ** 28 + 1);
  expect(() => readPolicy(folder)).toThrow("at most 268435456 bytes");
});

test.each([
  [{ observation: ["vector", "state"] }, `arrays are ["vector"] there, and ["vector","state"] here`],
  [{ race: "terran" }, /the shape of "vector" is \[\d+\] there, and \[\d+\] here/],
  [{ actions: "raw" }, /action \d+ is "\w+" there, and "[\w.:]+" here/],
])("the spaces of %j are refused with the reason", (options, reason) => {
  const open = () => openPolicy(trained, make("Melee-v0", options).spaces, "best");
  expect(open).toThrow(reason);
  expect(open).toThrow(/^best is for other spaces: .* trained in Melee-v0 with stepLoops 32\.$/);
});

test("a renamed field or a regrouped action is another space", () => {
  const { spaces } = make("Melee-v0");
  const renamed = structuredClone(policy.spaces);
  renamed.observation[0].fields[2] = "old";
  expect(() => checkSpaces(renamed, spaces, "best")).toThrow('field 2 of "vector" is "old" there');
  const regrouped = structuredClone(policy.spaces);
  regrouped.action.sizes.push(2);
  expect(() => checkSpaces(regrouped, spaces, "best")).toThrow("component 1 is 2 there, and absent here");
});

test("both files that a run writes hold the same policy, under any name, and the folder stands for the newer", () => {
  const folder = newFolder();
  writePolicy(folder, trained);
  expect(JSON.parse(readFileSync(join(folder, "policy.json"), "utf8"))).toEqual(policy);
  writeFileSync(join(folder, "policy.json"), "damaged");
  expect(readPolicy(folder)).toEqual(trained);
  renameSync(join(folder, "policy.safetensors"), join(folder, "best"));
  expect(readPolicy(join(folder, "best"))).toEqual(trained);
});

test("a policy that is too large for JSON is written as safetensors alone", () => {
  const inputs = trained.layers[0].weights.length / trained.layers[0].biases.length;
  const [width, choices] = [Math.ceil(2 ** 25 / inputs), trained.layers[1].biases.length];
  const layers = [
    { weights: new Float32Array(inputs * width), biases: new Float32Array(width) },
    { weights: new Float32Array(width * choices).fill(2, -1), biases: new Float32Array(choices) },
  ];
  const folder = writeCheckpoint(policy);
  writePolicy(folder, { ...trained, layers });
  expect(readdirSync(folder)).toEqual(["policy.safetensors"]);
  expect([...readPolicy(folder).layers[1].weights.subarray(-2)]).toEqual([0, 2]);
});

test.each([
  ["a later version", ({ document }) => Object.assign(document, { formatVersion: 3, memory: 1 }), "only version 2"],
  ["another format", ({ document }) => Object.assign(document, { format: "pylon-gym training" }), "not a policy"],
  ["a lost tensor", ({ tensors }) => tensors.delete("layers.0.biases"), "the tensor layers.0.biases is missing"],
  ["transposed weights", ({ tensors }) => tensors.get("layers.0.weights").shape.reverse(), "not [inputs,8]"],
  ["a wrong shape", ({ tensors }) => tensors.get("layers.0.weights").shape.push(2), "do not fit its shape"],
  ["a NaN", ({ tensors }) => tensors.get("layers.1.biases").values.fill(NaN), "layers.1.biases: expected finite"],
])("safetensors with %s are refused, as an agent and as an opponent", (_, damage, reason) => {
  const content = policyToTensors(decodePolicy(policy));
  damage(content);
  const file = join(newFolder(), "policy.safetensors");
  writeTensorFile(file, content);
  for (const part of [InputError, file, reason]) {
    expect(() => readPolicy(file)).toThrow(part);
    expect(() => make("Melee-v0", { opponent: file })).toThrow(part);
  }
});

test.each([20, -1])("safetensors that are cut at byte %i are refused", (end) => {
  const folder = newFolder();
  writePolicy(folder, trained);
  const file = join(folder, "policy.safetensors");
  writeFileSync(file, readFileSync(file).subarray(0, end));
  expect(() => readPolicy(folder)).toThrow("policy.safetensors is damaged: the file ends before");
});
