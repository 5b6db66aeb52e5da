/** Format version 2: a policy as the tensors and the document of a safetensors file. docs/checkpoints.md describes it. */
import { z } from "zod";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { Tensor, TensorFile } from "../files/safetensors.js";
import type { Layer } from "./policy.js";
import { descriptionSchema, networkFault, POLICY_FORMAT, type TrainedPolicy } from "./trained-policy.js";

/** It is checked first, since another format or version may have any other keys. */
const versionSchema = z.object({
  format: z.literal(POLICY_FORMAT, { error: `not a policy, whose format is "${POLICY_FORMAT}"` }),
  formatVersion: z.literal(2, { error: "only version 2 of the policy format is known as safetensors" }),
});
const documentSchema = descriptionSchema.extend(versionSchema.shape);

export function policyToTensors({ layers, ...description }: TrainedPolicy): TensorFile {
  const tensors = new Map<string, Tensor>();
  for (const [depth, { weights, biases }] of layers.entries()) {
    tensors.set(`layers.${depth}.weights`, { shape: [weights.length / biases.length, biases.length], values: weights });
    tensors.set(`layers.${depth}.biases`, { shape: [biases.length], values: biases });
  }
  return { document: { format: POLICY_FORMAT, formatVersion: 2, ...description }, tensors };
}

export function policyFromTensors({ document, tensors }: TensorFile, fileName: string): TrainedPolicy {
  checkValue(document, versionSchema, fileName);
  const { format: _, formatVersion: __, ...description } = checkValue(document, documentSchema, fileName);
  const tensorOf = (name: string) => {
    const tensor = tensors.get(name);
    if (tensor) return tensor;
    throw new InputError(`${fileName}: the tensor ${name} is missing`);
  };
  const layers = Array.from({ length: Math.max(1, Math.ceil(tensors.size / 2)) }, (_, depth): Layer => {
    const [weights, biases] = [tensorOf(`layers.${depth}.weights`), tensorOf(`layers.${depth}.biases`)];
    // PyTorch's weights are the transpose of these, and have as many numbers.
    if (weights.shape.length !== 2 || weights.shape[1] !== biases.values.length) {
      throw new InputError(
        `${fileName}: layers.${depth}.weights has the shape [${weights.shape}], not [inputs,${biases.values.length}]`,
      );
    }
    return { weights: weights.values, biases: biases.values };
  });
  const policy = { ...description, layers };
  const fault = networkFault(policy);
  if (fault) throw new InputError(`${fileName}: ${fault.path.join(".")}: ${fault.message}`);
  return policy;
}
