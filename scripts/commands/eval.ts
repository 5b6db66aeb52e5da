import { SingleBar } from "cli-progress";
import { Command } from "commander";
import { AGENT_HELP, agentOf, chooseAgent, optionsOfChoice } from "../../agents/choice.js";
import { evaluate } from "../../agents/evaluate.js";
import { type LevelScore, type Score, scoreOf, scoresByLevel } from "../../agents/scores.js";
import type { Info } from "../../envs/core/values.js";
import { make } from "../../envs/make.js";
import { InputError } from "../../src/core/errors.js";
import { addEnvFlags, addModuleFlag, envOptions, parseCount, parseLevels, parseSeed } from "../flags.js";
import { alignColumns, printResult } from "../program.js";

interface Flags {
  env: string;
  agent: string;
  level?: number[];
  games: number;
  seed: string;
  record?: string;
  json?: boolean;
}

const command = new Command("eval")
  .description("play games with an agent, and count its wins by level and build")
  .option("--agent <name|CHECKPOINT>", AGENT_HELP, "expert")
  .option("--level <levels>", "the opponent's levels, such as 3, 3,7 or 1-10; by default 1", parseLevels)
  .option("--games <count>", "how many games to play at each level", parseCount, 100)
  .option("--seed <integer>", "each level's first seed; each next game adds 1", parseSeed, "1")
  .option("--record <folder>", "save a recording of each game there, for view")
  .option("--json", "print the result as one JSON object");

export const evalCommand = addEnvFlags(addModuleFlag(command)).action(({ level: levels, ...flags }: Flags) => {
  const choice = chooseAgent(flags.agent);
  const id = choice.policy && command.getOptionValueSource("env") === "default" ? choice.policy.env : flags.env;
  const options = optionsOfChoice(choice, id, envOptions({ ...flags, env: id }));
  const { record } = flags;
  if (options.players === 2) throw new InputError("eval plays one agent against EnemyAI, so players must be 1");
  const envs = levels?.map((level) => make(id, { ...options, record, level })) ?? [make(id, { ...options, record })];
  const agent = agentOf(choice, envs[0].spaces);
  const bar = new SingleBar({
    format: "{bar} {value}/{total} games, {wins} won",
    noTTYOutput: true,
    fps: process.stderr.isTTY ? 10 : 1,
  });
  const endings: Info[] = [];
  let wins = 0;
  let steps = 0;
  bar.start(envs.length * flags.games, 0, { wins });
  for (const env of envs) {
    const result = evaluate(env, agent, flags.games, BigInt(flags.seed), (soFar, info) => {
      bar.update(endings.push(info), { wins: wins + soFar.wins });
    });
    env.close();
    wins += result.wins;
    steps += result.steps;
  }
  bar.stop();
  const total = scoreOf(endings);
  const byLevel = scoresByLevel(endings);
  const meanLoops = endings.reduce((sum, { loop }) => sum + Number(loop), 0) / endings.length;
  const { agent: name, seed } = flags;
  printResult(
    flags.json
      ? JSON.stringify({ env: id, agent: name, seed, ...total, steps, meanLoops, levels: byLevel })
      : `${name} in ${id}, ${Math.round(meanLoops)} loops a game\n${formatTable(byLevel, total)}`,
  );
});

function formatTable(levels: readonly LevelScore[], total: Score): string {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  const row = (level: number | string, build: string, score: Score) => [
    ...[level, build, score.games, score.wins, score.losses, score.draws].map(String),
    percent(score.winRate),
    score.interval.map(percent).join(" to "),
  ];
  const rows = [
    ["level", "build", "games", "wins", "losses", "draws", "win rate", "95% interval"],
    ...levels.flatMap((score) => [
      ...score.builds.map((each) => row(score.level, each.build, each)),
      ...(score.builds.length > 1 ? [row(score.level, "all", score)] : []),
    ]),
    ...(levels.length === 1 ? [] : [row("all", "all", total)]),
  ];
  return alignColumns(rows);
}
