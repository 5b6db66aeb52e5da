import { dirname, resolve } from "node:path";
import { type Plugin as BundlePlugin, build } from "rolldown";
import { defineConfig, type Plugin } from "vitest/config";
import { BUNDLE_OPTIONS } from "./scripts/setup/build.js";
import { buildEngine, DEBUG_ENGINE } from "./scripts/setup/engine.js";
import { buildProtocol } from "./scripts/setup/protocol.js";

await buildEngine();
await buildProtocol();

/** These run on the build that checks bounds. */
const ON_DEBUG_ENGINE = /test\/(engine|bots|grown|validation)\/|(random-games|contract|fog|fuzz)\.test/;

/** Gives the catalog the rows of test/grown, which include the real ones. */
const GROWN_CATALOG: BundlePlugin = {
  name: "grown-catalog",
  resolveId: (source, importer) =>
    source === "./tables.js" && dirname(importer ?? "") === resolve("src/catalog")
      ? resolve("test/grown/tables.ts")
      : null,
};

/** Vitest reads every imported name through a getter, which slows the simulation. A bundle has no such imports. */
const bundleEachTest = (...plugins: BundlePlugin[]): Plugin => ({
  name: "bundle-each-test",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(".test.ts")) return;
    const { output } = await build({
      ...BUNDLE_OPTIONS,
      input: id,
      plugins: [ON_DEBUG_ENGINE.test(id) && DEBUG_ENGINE, ...plugins],
      output: { dir: dirname(id), sourcemap: "hidden", codeSplitting: false },
      write: false,
    });
    return { code: output[0].code, map: output[0].map };
  },
});

export default defineConfig({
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
        plugins: [bundleEachTest()],
        test: { name: "quick", include: ["test/**/*.test.ts"], exclude: ["test/{browser,grown,long,shared}/**"] },
      },
      // The released layouts, samples and games must not notice a larger catalog.
      {
        extends: true,
        plugins: [bundleEachTest(GROWN_CATALOG)],
        test: { name: "grown", include: ["test/grown/**/*.test.ts", "test/compatibility/{layouts,samples}.test.ts"] },
      },
      {
        extends: true,
        plugins: [bundleEachTest()],
        test: { name: "long", include: ["test/long/**/*.test.ts"], testTimeout: 300_000 },
      },
      // These need Chromium and Firefox.
      { extends: true, plugins: [bundleEachTest()], test: { name: "browser", include: ["test/browser/**/*.test.ts"] } },
      // These read the reference data in ../shared.
      {
        extends: true,
        plugins: [bundleEachTest()],
        test: { name: "shared", include: ["test/shared/**/*.test.ts"], testTimeout: 300_000 },
      },
    ],
  },
});
