/** `Economy-v0`: no opponent. Reach an army or an income as early as possible. */
import { z } from "zod";
import { Match } from "../../src/bots/match.js";
import { RACES } from "../../src/catalog/races.js";
import type { InfoField } from "../core/spaces.js";
import type { EnvDefinition } from "../core/task.js";
import { MatchTask, mapChange, matchOptions, type Start } from "../melee/match-task.js";
import { Player } from "../melee/player.js";
import { type Goal, GoalTracker, goalOptions, readGoal } from "./goal.js";
import { goalExpert } from "./goal-expert.js";

const ID = "Economy-v0";
const optionsSchema = () => z.strictObject({ ...goalOptions, ...matchOptions(15) });
const episodeSchema = z.strictObject({ map: mapChange });

type Options = z.output<ReturnType<typeof optionsSchema>>;

const INFO: readonly InfoField[] = [
  { name: "progress", kind: "float" },
  { name: "income", kind: "int" },
];

class EconomyTask extends MatchTask<Options> {
  readonly episodeOptions = { id: `${ID} per-episode`, options: episodeSchema };
  private tracker!: GoalTracker;

  constructor(
    options: Options,
    private readonly goal: Goal,
  ) {
    super(ID, options, [new Player(options, goal.race, goalExpert(goal))], INFO);
  }

  /** The share of the time limit that is left. */
  protected override get winReward(): number {
    return 1 - this.game.loop / this.lastLoop;
  }

  override writeInfo(values: Float64Array, offset: number, texts: string[]): void {
    super.writeInfo(values, offset, texts);
    const at = offset + this.spaces.info.length - INFO.length;
    values[at] = this.tracker.progress;
    values[at + 1] = this.tracker.income;
  }

  protected startMatch(options: Options, player: number, { seed }: Start): Match {
    const match = new Match({ ...options, alone: player }, [options.race, options.race], seed, this.game);
    this.tracker = new GoalTracker(match.game, player, this.goal);
    match.endCondition = this.tracker;
    return match;
  }
}

export const economy: EnvDefinition<Options> = {
  id: ID,
  get options() {
    return optionsSchema();
  },
  create: (options) => new EconomyTask(options, readGoal(options, RACES[options.race])),
};
