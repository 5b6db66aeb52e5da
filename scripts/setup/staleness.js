import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.js";

/** @param {string} path A file or a folder. */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" }).map((file) => join(path, file));
}

/**
 * Whether a built file is missing, or older than any source in these files and folders.
 * @param {string} built
 * @param {string[]} sources
 */
export function isOlderThan(built, sources) {
  const builtAt = statSync(built, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return sources
    .flatMap((source) => filesIn(join(ROOT, source)))
    .some((file) => /\.(ts|js|json|html|css)$/.test(file) && statSync(file).mtimeMs > builtAt);
}
