/** `npm run strength`: measures the curriculum against its targets, and prints a Markdown table. */
import { Command } from "commander";
import { parseCount } from "../flags.js";
import { V0_CHECKS } from "./checks-v0.js";
import { V1_CHECKS } from "./checks-v1.js";

const flags = new Command("strength")
  .option("--games <count>", "games for each row", parseCount, 200)
  .option("--seed <number>", "the seed of each row's first game", parseCount, 1)
  .option("--only <pattern>", "a regular expression for the rows to measure", "")
  .parse()
  .opts<{ games: number; seed: number; only: string }>();

console.log("| Check | Won / lost / drawn | Target | Met |\n|---|---|---|---|");
for (const check of [...V0_CHECKS, ...V1_CHECKS].filter(({ name }) => new RegExp(flags.only).test(name))) {
  const { result, target, met } = check.run({ first: flags.seed, games: flags.games });
  console.log(`| ${check.name} | ${result} | ${target} | ${met ? "yes" : "no"} |`);
  if (!met) process.exitCode = 1;
}
