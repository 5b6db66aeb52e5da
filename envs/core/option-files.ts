import { readFileSync, statSync } from "node:fs";
import { parseOpponentFile } from "../../src/bots/enemy/config.js";
import type { Version } from "../../src/bots/version.js";
import { InputError } from "../../src/core/errors.js";
import { parseMapFile } from "../../src/maps/map-file.js";
import { isTensorFile, parseTensorFile } from "../files/safetensors.js";
import { decodeText } from "../files/text.js";
import { parseScenarioFile } from "../micro/scenarios/scenario-file.js";
import { parseCapabilityFile } from "../micro/v1/capabilities.js";
import { isPolicyText, POLICY_FILES, parsePolicyText, policyFileIn } from "../policy/policy-file.js";
import { policyFromTensors } from "../policy/policy-tensors.js";
import { encodePolicy } from "../policy/saved-policy.js";
import { parseCurriculumFile } from "./curriculum.js";
import { checkOptions, describeOptions, type OptionSpec, type Options } from "./options.js";
import { mapPool } from "./pools.js";
import type { OptionSet } from "./task.js";

export function opponentParser(version: Version) {
  return (text: string, fileName: string) =>
    isPolicyText(text) ? parsePolicyText(text, fileName) : parseOpponentFile(text, fileName, version);
}

/**
 * The options that may name a file. The caller's side reads the file, and the schema sees only the parsed document,
 * so no client can make a server open a path.
 */
const PARSERS: Readonly<Record<string, (text: string, fileName: string) => unknown>> = {
  map: parseMapFile,
  opponent: opponentParser("v0"),
  scenario: parseScenarioFile,
  curriculum: parseCurriculumFile,
  capabilityConfig: parseCapabilityFile,
};

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** An option that takes only words may share its name with another environment's that takes a file. */
export function takesFile(spec: OptionSpec): boolean {
  return Object.hasOwn(PARSERS, spec.name) && spec.type !== "string";
}

function takesCheckpoint(spec: OptionSpec): boolean {
  return spec.name === "opponent";
}

/** If the option takes a folder, the files that it may stand for, newest format first. */
export function filesInFolder(spec: OptionSpec): readonly string[] | undefined {
  return takesCheckpoint(spec) ? POLICY_FILES : undefined;
}

export function parseOptionFile(
  spec: OptionSpec,
  bytes: Uint8Array,
  fileName: string,
  definition?: OptionSet,
): unknown {
  if (takesCheckpoint(spec) && isTensorFile(bytes)) {
    return encodePolicy(policyFromTensors(parseTensorFile(bytes, fileName), fileName));
  }
  const parse = definition?.fileParsers?.[spec.name] ?? PARSERS[spec.name];
  return parse(decodeText(bytes, fileName), fileName);
}

/** Replaces each file path among camelCase `options` by the document in that file. */
export function loadOptionFiles(definition: OptionSet, options: Options): Options {
  const loaded = { ...options };
  for (const spec of describeOptions(definition).filter(takesFile)) {
    if (options[spec.name] === undefined) continue;
    const load = (path: unknown) => {
      if (typeof path !== "string" || spec.choices.some((choice) => choice.toLowerCase() === path.toLowerCase()))
        return path;
      const { file, bytes } = readOptionFile(spec, path);
      return parseOptionFile(spec, bytes, file, definition);
    };
    loaded[spec.name] = spec.list ? mapPool(options[spec.name], load) : load(options[spec.name]);
  }
  return loaded;
}

/** For callers in this process, whose options may name files. */
export function loadOptions<Checked>(definition: OptionSet<Checked>, options: Options): Checked {
  if (typeof options !== "object" || options === null) return checkOptions(definition, options);
  return checkOptions(definition, loadOptionFiles(definition, options));
}

function readOptionFile(spec: OptionSpec, path: string): { file: string; bytes: Uint8Array } {
  let file = path;
  let reason = `it is not a file of at most ${MAX_FILE_BYTES} bytes`;
  try {
    if (takesCheckpoint(spec) && statSync(path).isDirectory()) file = policyFileIn(path);
    const stats = statSync(file);
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES) return { file, bytes: readFileSync(file) };
  } catch (error) {
    reason = (error as Error).message;
  }
  const accepted = [...spec.choices.map((choice) => `"${choice}"`), "a file's path"].join(" or ");
  throw new InputError(`Option ${spec.name} takes ${accepted}, and "${file}" cannot be read: ${reason}`);
}
