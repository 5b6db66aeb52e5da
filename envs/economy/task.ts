/** Economy: no opponent. Reach an army or an income as early as possible. */
import { z } from "zod";
import type { Match } from "../../src/bots/match.js";
import type { UnitName } from "../../src/catalog/ids.js";
import { RACES } from "../../src/catalog/races.js";
import type { InfoField } from "../core/spaces.js";
import type { EnvDefinition, OptionSet, Settings } from "../core/task.js";
import type { MatchLayout } from "../melee/layout.js";
import { MAP_CHANGES, MatchTask, matchOptions, type Start } from "../melee/match-task.js";
import { Player } from "../melee/player.js";
import { MELEE_V0 } from "../melee/v0.js";
import { MELEE_V1 } from "../melee/v1.js";
import { type Goal, GoalTracker, goalOptions, readGoal } from "./goal.js";
import { goalExpert } from "./goal-expert.js";
import { V0_GOAL_UNITS } from "./v0.js";
import { V1_GOAL_UNITS } from "./v1.js";

const optionsSchema = (layout: MatchLayout, goalUnits: readonly UnitName[]) =>
  z.strictObject({ ...goalOptions(goalUnits), ...matchOptions(layout, 15) });
const episodeSchema = z.strictObject(MAP_CHANGES);

type Options = z.output<ReturnType<typeof optionsSchema>>;

const INFO: readonly InfoField[] = [
  { name: "progress", kind: "float" },
  { name: "income", kind: "int" },
];

class EconomyTask extends MatchTask<Options> {
  readonly episodeOptions: OptionSet<Settings>;
  private tracker!: GoalTracker;

  constructor(
    id: string,
    layout: MatchLayout,
    options: Options,
    private readonly goal: Goal,
  ) {
    super(id, layout, options, [new Player(layout, options, [goal.race], goalExpert(layout, goal))], INFO);
    this.episodeOptions = { id: `${id} per-episode`, options: episodeSchema };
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
    const match = this.newMatch({ ...options, alone: player }, [options.race, options.race], player, seed);
    this.tracker = new GoalTracker(match.game, player, this.goal);
    match.endCondition = this.tracker;
    return match;
  }
}

function define(layout: MatchLayout, goalUnits: readonly UnitName[]): EnvDefinition<Options> {
  const id = `Economy-${layout.version}`;
  return {
    id,
    get options() {
      return optionsSchema(layout, goalUnits);
    },
    create: (options) => new EconomyTask(id, layout, options, readGoal(goalUnits, options, RACES[options.race])),
  };
}

export const economy = define(MELEE_V0, V0_GOAL_UNITS);
export const economyV1 = define(MELEE_V1, V1_GOAL_UNITS);
