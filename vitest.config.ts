import { dirname } from "node:path";
import { build } from "rolldown";
import { defineConfig, type Plugin } from "vitest/config";
import { BUNDLE_OPTIONS } from "./scripts/setup/build.js";
import { buildEngine, DEBUG_ENGINE } from "./scripts/setup/engine.js";

await buildEngine();

/** These run on the build that checks bounds. */
const ON_DEBUG_ENGINE = /test\/(engine|bots|grown|validation)\/|(random-games|contract|fog|fuzz)\.test/;

/** Vitest reads every imported name through a getter, which slows the simulation. A bundle has no such imports. */
const bundleEachTest: Plugin = {
  name: "bundle-each-test",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(".test.ts")) return;
    const { output } = await build({
      ...BUNDLE_OPTIONS,
      input: id,
      plugins: ON_DEBUG_ENGINE.test(id) ? [DEBUG_ENGINE] : [],
      output: { dir: dirname(id), sourcemap: "hidden", codeSplitting: false },
      write: false,
    });
    return { code: output[0].code, map: output[0].map };
  },
};

export default defineConfig({
  plugins: [bundleEachTest],
  test: {
    watch: false,
    maxWorkers: "100%",
    // No test uses TLS, and extra certificates slow the start of each Node process that a test runs.
    env: { NODE_EXTRA_CA_CERTS: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.ts"], exclude: ["test/{browser,long,shared}/**"] },
      },
      { extends: true, test: { name: "long", include: ["test/long/**/*.test.ts"], testTimeout: 300_000 } },
      // These need Chromium and Firefox.
      { extends: true, test: { name: "browser", include: ["test/browser/**/*.test.ts"] } },
      // These read the reference data in ../shared.
      { extends: true, test: { name: "shared", include: ["test/shared/**/*.test.ts"], testTimeout: 300_000 } },
    ],
  },
});
