/** Runs the checks of fights on the files that the user named. */
import { basename } from "node:path";
import { FIGHT_ENV } from "../../agents/fights/arena.js";
import { checkOrders, type PolicyPlay } from "../../agents/fights/order-check.js";
import { checkPolicy } from "../../agents/fights/policy-check.js";
import { readPolicyTable } from "../../agents/fights/policy-table.js";
import { checkSteps } from "../../agents/fights/step-check.js";
import { traceNamed } from "../../agents/fights/traces.js";
import { type FightValidation, summarizePolicies } from "../../src/validation/fights/results.js";
import { reasonFor, type Skip } from "../replays/files.js";

export const MAX_EPISODES = 10_000;

/** What a search of a folder takes. */
export function isFightFile(path: string): boolean {
  return basename(path).toLowerCase() === "policies.tsv" || traceNamed(path) !== undefined;
}

/** What is meant for these checks when the user names it. */
export function isNamedFightFile(path: string): boolean {
  return /\.(tsv|npz|jsonl|jsonl\.gz)$/i.test(path);
}

/** A file that cannot be used is skipped with its reason, and the rest go on. */
export function validateFights(
  files: readonly string[],
  settings: { episodes: number; seed: string },
  onProgress?: (done: number, total: number) => void,
): { fights: FightValidation; skipped: Skip[] } {
  const { episodes, seed } = settings;
  const skipped: Skip[] = [];
  const attempt = <Result>(file: string, run: () => Result): Result[] => {
    try {
      return [run()];
    } catch (error) {
      skipped.push({ file, reason: reasonFor(error) });
      return [];
    }
  };
  const traces: { file: string; kind: string; map: string }[] = [];
  const rows = files.flatMap((file) => {
    const trace = traceNamed(file);
    if (trace) traces.push({ file, ...trace });
    else if (/\.tsv$/i.test(file)) return attempt(file, () => readPolicyTable(file)).flat();
    else if (/\.npz$/i.test(file)) skipped.push({ file, reason: "name the policies.tsv that lists it, or its folder" });
    else skipped.push({ file, reason: "a trace must be named steps-MAP.jsonl.gz or orders-MAP.jsonl.gz" });
    return [];
  });

  const total = rows.length + traces.length;
  let done = 0;
  const check: typeof attempt = (file, run) => {
    onProgress?.(done++, total);
    return attempt(file, run);
  };
  const ofKind = (kind: string) => traces.filter((trace) => trace.kind === kind);
  // A map's policy is the first that is listed for it.
  const plays = new Map<string, PolicyPlay>();
  const policies = rows.flatMap((row) =>
    check(row.file, () => {
      const map = row.map.toLowerCase();
      const keepsOrders = !plays.has(map) && ofKind("orders").some((trace) => trace.map.toLowerCase() === map);
      const { result, played } = checkPolicy(row, settings, keepsOrders);
      if (keepsOrders) plays.set(map, { file: row.file, played });
      return result;
    }),
  );
  const steps = ofKind("steps").flatMap(({ file, map }) => check(file, () => checkSteps(file, map, seed)));
  const orders = ofKind("orders").flatMap(({ file, map }) =>
    check(file, () => checkOrders(file, map, seed, plays.get(map.toLowerCase()))),
  );
  onProgress?.(total, total);
  const summary = summarizePolicies(policies);
  return { fights: { env: FIGHT_ENV, episodes, seed, summary, policies, steps, orders }, skipped };
}
