import { cpSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "./packages.js";
import { ROOT } from "./run.js";

/** Nothing runs these. */
const NEEDLESS = /(\.map|\.[cm]?ts|[\\/]dist[\\/]types|[\\/]strength\.js)$/;

/**
 * The folders of the packages that the built code needs, as the lock file names them.
 * TensorFlow.js is left out, since it is most of the size and only `train` uses it.
 */
function neededPackages() {
  const { packages } = readJson("package-lock.json");
  const needed = new Set([""]);
  for (const path of needed) {
    for (const name of Object.keys(packages[path].dependencies ?? {})) {
      const nested = `${path}/node_modules/${name}`;
      if (!name.startsWith("@tensorflow/")) needed.add(nested in packages ? nested : `node_modules/${name}`);
    }
  }
  return [...needed].slice(1);
}

/**
 * Copies the built package with its dependencies, for the Python wheel. ZeroMQ's has binaries for every platform.
 * @param {string} folder
 */
export function carry(folder) {
  for (const path of ["package.json", "LICENSE", "NOTICE", "dist", ...neededPackages()]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true, filter: (file) => !NEEDLESS.test(file) });
  }
}
