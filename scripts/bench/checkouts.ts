/** The built checkouts that `bench --against` compares. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../../src/core/errors.js";

const BUILT_FILES = ["envs/python/pylon_gym/_bench.py", "dist/serve.js"];

/** Returns the folder's absolute path. */
export function requireBuiltCheckout(folder: string): string {
  const missing = BUILT_FILES.find((file) => !existsSync(join(folder, file)));
  if (missing) {
    throw new InputError(`${folder} has no ${missing}. --against needs clones in which \`npm run build\` has run.`);
  }
  return resolve(folder);
}

/** Calls `use` with the folder `target`, or else with that revision of `repository`, built in a temporary folder. */
export function withCheckout<Result>(repository: string, target: string, use: (folder: string) => Result): Result {
  if (existsSync(target)) return use(requireBuiltCheckout(target));
  const commit = findCommit(repository, target);
  const folder = mkdtempSync(join(tmpdir(), "pylon-gym-bench-"));
  // With a listener, Ctrl-C ends only the child process, and its failure leads to the clean-up below.
  const keepRunning = () => {};
  process.on("SIGINT", keepRunning);
  try {
    console.error(`Building ${target} in ${folder}`);
    runStep(folder, "git", ["clone", "--quiet", "--shared", "--no-checkout", repository, "."]);
    runStep(folder, "git", ["checkout", "--quiet", "--detach", commit]);
    // The only install script that matters downloads native TensorFlow, which the server does not use.
    runStep(folder, "npm ci --include=dev --ignore-scripts --no-audit --no-fund");
    runStep(folder, "npm run --silent build");
    return use(requireBuiltCheckout(folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
    process.off("SIGINT", keepRunning);
  }
}

function findCommit(repository: string, revision: string): string {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
  const { status, stdout, error } = spawnSync("git", args, { cwd: repository, encoding: "utf8" });
  if (error) throw new InputError(`"${revision}" is not a folder, and git could not run (${error.message})`);
  if (status !== 0) throw new InputError(`"${revision}" is neither a folder nor a git revision of ${repository}`);
  return stdout.trim();
}

/** Without `args` it goes through a shell, because npm is a batch file on Windows. Its output goes to standard error. */
function runStep(cwd: string, command: string, args: readonly string[] = []): void {
  const { status } = spawnSync(command, args, { cwd, shell: args.length === 0, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new InputError(`could not build the revision: \`${[command, ...args].join(" ")}\` failed`);
}
