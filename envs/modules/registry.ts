/** The names that users' modules have added. Each thread has its own, and loads the modules by their paths. */
import { readFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import type { Version } from "../../src/bots/version.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { type Module, moduleSchema } from "./module.js";

type Kind = keyof Module;
type Definition<K extends Kind> = Required<Module>[K][string];

/** The first of each kind is the default. */
const BUILT_IN = {
  observations: ["vector", "entities", "spatial", "state"],
  actions: ["macro", "raw"],
  rewards: ["outcome"],
  scenarios: ["standard"],
} as const;
/** These came after the first release, so a module may have the name, and then its own is used. */
const ADDED_IN_V1: Partial<Record<Kind, readonly string[]>> = {
  observations: ["tags", "text"],
  actions: ["select", "saving"],
  rewards: ["win"],
};
const KINDS = Object.keys(BUILT_IN) as Kind[];
/** The other arrays of `entities`. */
const RESERVED = ["entity_types", "entity_mask"];

const loaded = new Map<string, Module>();

export function namesOf(kind: Kind, version: Version = "v0"): string[] {
  const added = version === "v0" ? [] : (ADDED_IN_V1[kind] ?? []);
  const own = [...loaded.values()].flatMap((module) => Object.keys(module[kind] ?? {}));
  return [...new Set([...BUILT_IN[kind], ...added, ...own])];
}

/** Undefined for a built-in name. */
export function definitionOf<K extends Kind>(kind: K, name: string): Definition<K> | undefined {
  const owner = [...loaded.values()].find((module) => Object.hasOwn(module[kind] ?? {}, name));
  return owner?.[kind]?.[name] as Definition<K> | undefined;
}

/** Absolute paths, in the order of loading. Another thread that loads them has the same names. */
export function loadedModules(): string[] {
  return [...loaded.keys()];
}

/** Runs a TypeScript or JavaScript file, and adds the names in its default export. A second call does nothing. */
export async function loadModule(path: string): Promise<void> {
  const file = resolve(path);
  if (loaded.has(file)) return;
  const module = await importDefault(file);
  // Another call may have loaded it meanwhile.
  if (loaded.has(file)) return;
  checkValue(module, moduleSchema, `The default export of ${path}`);
  for (const kind of KINDS) {
    const taken = [...namesOf(kind), ...RESERVED];
    const clash = Object.keys(module[kind] ?? {}).find((name) => taken.includes(name));
    if (clash) throw new InputError(`${path}: ${kind}: the name "${clash}" is taken`);
  }
  loaded.set(file, module);
}

async function importDefault(file: string): Promise<Module> {
  // jiti is slow to import, so it is loaded only when a module is.
  const { createJiti } = await import("jiti");
  try {
    const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false });
    const options = { filename: file, ext: extname(file).toLowerCase(), async: true };
    return ((await jiti.evalModule(await readFile(file, "utf8"), options)) as { default: Module }).default;
  } catch (error) {
    throw new InputError(`Cannot load the module ${file}: ${(error as Error).message.split("\nRequire stack")[0]}`);
  }
}
