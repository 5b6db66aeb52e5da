import { RULE_SETS, type RuleSetName } from "../../src/catalog/rules.js";
import { compare } from "../../src/validation/compare.js";
import { summarize, type Validation } from "../../src/validation/summary.js";
import { findReplays, loadReplay, reasonFor } from "./files.js";

/** A file that cannot be used is skipped with its reason, and the rest go on. */
export function validatePaths(
  paths: readonly string[],
  rules: RuleSetName,
  onProgress?: (done: number, total: number) => void,
): Validation {
  const { files, skipped } = findReplays(paths);
  const replays = files.flatMap((file, done) => {
    onProgress?.(done, files.length);
    try {
      return [{ file, ...compare(loadReplay(file), RULE_SETS[rules]) }];
    } catch (error) {
      skipped.push({ file, reason: reasonFor(error) });
      return [];
    }
  });
  onProgress?.(files.length, files.length);
  return { rules, summary: summarize(replays), replays, skipped };
}
