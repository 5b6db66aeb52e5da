// The npm scripts. They are plain JavaScript because they run before anything is installed.
import { build } from "./build.js";
import { carry } from "./carry.js";
import { buildEngine } from "./engine.js";
import { installPackages } from "./packages.js";
import { buildProtocol } from "./protocol.js";
import { installPython } from "./python.js";
import { run } from "./run.js";

const [name, ...args] = process.argv.slice(2);

/** @type {Record<string, () => unknown>} */
const SCRIPTS = {
  build,
  async carry() {
    await build();
    carry(args[0]);
  },
  async start() {
    await build();
    run(installPython(), ["envs/python/examples/train.py", ...args]);
  },
  async bench() {
    await build();
    run(process.execPath, ["dist/cli.js", "bench", "--python", installPython(), ...args]);
  },
  async strength() {
    await build();
    run(process.execPath, ["dist/strength.js", ...args]);
  },
  async soak() {
    await build();
    run(installPython("test"), ["scripts/soak/soak.py", ...args]);
  },
  async test() {
    await build();
    const python = installPython("test");
    run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "--project", "quick", "--project", "grown"]);
    run(python, ["-m", "pytest", "envs/python"]);
  },
  async lint() {
    await buildEngine();
    await buildProtocol();
    const python = installPython("lint");
    run(process.execPath, ["node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"]);
    run(process.execPath, ["node_modules/typescript/bin/tsc"]);
    run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src/viewer/page"]);
    run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src/engine"]);
    const inPackage = { cwd: new URL("../../envs/python", import.meta.url) };
    const files = ["--config", "pyproject.toml", ".", "../../scripts", "../../test/envs/sc2"];
    for (const tool of [["ruff", "check", ...files], ["ruff", "format", "--check", ...files], ["mypy"]]) {
      run(python, ["-m", ...tool], inPackage);
    }
  },
};

installPackages();
await SCRIPTS[name]();
