import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.js";

const FOLDER = join(ROOT, "envs", "sc2", "protocol");
const SOURCE = join(FOLDER, "s2clientprotocol", "sc2api.proto");
const OUT = join(FOLDER, "compiled");

/** Writes the readers, writers and types of the game's API from its .proto files. */
export async function buildProtocol() {
  const builtAt = statSync(join(OUT, "sc2api.d.ts"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (builtAt > statSync(SOURCE).mtimeMs) return;
  // They may have been installed only a moment ago.
  const { compileRaw } = await import("pbf/compile");
  const { resolve } = await import("pbf/resolve");
  const schema = resolve(SOURCE, { paths: [FOLDER] });
  mkdirSync(OUT, { recursive: true });
  writeFileSync(join(OUT, "sc2api.js"), compileRaw(schema));
  writeFileSync(join(OUT, "sc2api.d.ts"), compileRaw(schema, { dts: true }));
}
