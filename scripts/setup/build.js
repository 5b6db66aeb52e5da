import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine, DEBUG_ENGINE } from "./engine.js";
import { buildProtocol } from "./protocol.js";
import { ROOT, runSetupStep } from "./run.js";
import { isOlderThan } from "./staleness.js";

const SOURCES = ["src", "envs", "agents", "scripts", "package.json", "package-lock.json", "tsconfig.json"];
const IS_DEBUG = process.env.PYLON_GYM_DEBUG === "1";
const STAMP = join(ROOT, "dist", IS_DEBUG ? ".built-debug" : ".built");

/**
 * Bundling inlines enums and leaves every other constant a `const` of one module, which V8 folds into the hot code.
 * Tests are bundled in the same way, so they run the code that users get.
 * @satisfies {import("rolldown").InputOptions}
 */
export const BUNDLE_OPTIONS = { cwd: ROOT, platform: "node", external: /^(?![./]|[A-Za-z]:)/ };

const ENTRIES = {
  index: "./envs/index.ts",
  cli: "./scripts/cli.ts",
  strength: "./scripts/strength/main.ts",
  "rollout-worker": "./agents/rollout/worker.ts",
  "tournament-worker": "./agents/tournament/worker.ts",
  serve: "./scripts/serve.ts",
  sc2: "./scripts/sc2.ts",
  measure: "./scripts/bench/measure.ts",
  supervisor: "./envs/batch/supervisor.ts",
  worker: "./envs/batch/worker.ts",
};

/**
 * The viewer's page is one file, with its style and script inside.
 * @param {typeof import("rolldown")} rolldown
 */
async function buildPage(rolldown) {
  const folder = join(ROOT, "src", "viewer", "page");
  const input = join(folder, "main.ts");
  const { output } = await rolldown.build({ input, output: { format: "iife", minify: true }, write: false });
  const page = readFileSync(join(folder, "page.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${readFileSync(join(folder, "page.css"), "utf8")}</style>`)
    .replace("<!-- script -->", () => `<script>${output[0].code}</script>`);
  writeFileSync(join(ROOT, "dist", "viewer.html"), page);
}

/** Writes the library, the command, the page and the type declarations to dist/, if any source is newer than they are. */
export async function build() {
  await buildEngine();
  await buildProtocol();
  if (!isOlderThan(STAMP, SOURCES)) return;
  console.error("Building");
  // Files of an earlier build would be packed too.
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  // It may have been installed only a moment ago.
  const rolldown = await import("rolldown");
  for (const [name, input] of Object.entries(ENTRIES)) {
    const output = { dir: join(ROOT, "dist"), entryFileNames: `${name}.js`, chunkFileNames: `${name}-[name].js` };
    await rolldown.build({
      ...BUNDLE_OPTIONS,
      input,
      output,
      plugins: IS_DEBUG ? [DEBUG_ENGINE] : [],
      preserveEntrySignatures: "allow-extension",
    });
  }
  await buildPage(rolldown);
  runSetupStep(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "scripts/setup/declarations.json"]);
  writeFileSync(STAMP, "");
}
