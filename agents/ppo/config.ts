/** A config file for `train`: `env`, training settings and environment options, side by side. */
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { takesFile } from "../../envs/core/option-files.js";
import { describeOptions, type Options } from "../../envs/core/options.js";
import { poolOf } from "../../envs/core/pools.js";
import { ENVIRONMENTS, findEnvironment } from "../../envs/core/registry.js";
import { readText } from "../../envs/files/text.js";
import { parseDocument } from "../../src/core/document.js";
import type { PlanOverrides } from "./plan.js";
import { settingsSchema } from "./settings.js";

const env = z.enum(ENVIRONMENTS.map(({ id }) => id)).optional();

/** `givenEnv` overrides the file's. A path in the file is relative to the file. */
export function readConfig(path: string, givenEnv?: string): PlanOverrides {
  const text = readText(path);
  const id = givenEnv ?? parseDocument(text, path, z.object({ env })).env;
  const definition = findEnvironment(id ?? ENVIRONMENTS[0].id);
  const fileSpecs = describeOptions(definition).filter(takesFile);
  const nearby = (name: string) => resolve(dirname(path), name);
  const optionShape: Record<string, z.ZodType> = { ...(definition.options as z.ZodObject).shape };
  for (const { name, list } of fileSpecs) {
    const one = z.union([optionShape[name], z.string().transform(nearby)]);
    optionShape[name] = (list ? z.union([...one.options, poolOf(one)]) : one).optional();
  }
  const folder = z.string().transform(nearby).optional();
  const shape = { env, ...optionShape, ...settingsSchema.shape, from: folder, clone: folder };
  const checked: Options = parseDocument(text, path, z.strictObject(shape));
  // Only the keys that the file has are returned, since a default would override a resumed run's own value.
  const anyValues = Object.fromEntries(Object.keys(shape).map((name) => [name, z.unknown().optional()]));
  const typed = Object.keys(parseDocument(text, path, z.object(anyValues)));
  const pick = (from: object) =>
    Object.fromEntries(typed.filter((name) => name in from).map((name) => [name, checked[name]]));
  return { env: id, options: pick(optionShape), settings: pick(settingsSchema.shape) };
}
