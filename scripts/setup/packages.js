import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runSetupStep } from "./run.js";

/** @param {string[]} path */
export function readJson(...path) {
  const file = join(ROOT, ...path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** Runs `npm ci` unless every package is already there in its locked version. */
export function installPackages() {
  const installed = readJson("node_modules", ".package-lock.json")?.packages ?? {};
  const locked = Object.entries(readJson("package-lock.json").packages);
  if (locked.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version))
    return;
  console.error("Installing the Node packages");
  // On Windows npm is a batch file, which only a shell can start.
  runSetupStep("npm ci --include=dev --no-audit --no-fund", [], { shell: true });
}
