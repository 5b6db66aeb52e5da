/** The options of `Micro-v1`. Those that SMAC or SMACv2 has keep its name and default. */
import { z } from "zod";
import { RULE_SET_NAMES } from "../../../src/catalog/rules.js";
import { poolOf, valuesOf } from "../../core/pools.js";
import { BUILT_IN_SCENARIOS } from "./built-in.js";
import { capabilitiesSchema } from "./capabilities.js";
import { capabilityFault } from "./scenario.js";
import { type ScenarioFile, scenarioFileSchema } from "./scenario-file.js";

const flag = (start: boolean, description: string) => z.boolean().default(start).describe(description);
const range = (start: number, description: string) => z.number().min(1).max(64).default(start).describe(description);
const reward = (start: number, description: string) =>
  z.number().min(-1e6).max(1e6).default(start).describe(description);

export function fileOf(scenario: string | ScenarioFile): ScenarioFile {
  return typeof scenario === "string" ? scenarioFileSchema.parse(BUILT_IN_SCENARIOS[scenario]) : scenario;
}

export const optionsSchema = z
  .strictObject({
    scenario: z
      .union([z.enum(Object.keys(BUILT_IN_SCENARIOS)), scenarioFileSchema])
      .default("3m")
      .describe("A scenario's name, or a scenario file"),
    players: z.int().min(1).max(2).default(1).describe("With 2, both sides are driven from outside"),
    enemy: poolOf(z.enum(["scenario", "closest", "focus", "kite"]))
      .default("scenario")
      .describe("What orders the enemies: the scenario or a scripted agent, or a list to draw from"),
    state: flag(false, "Adds the unfogged state, for a centralised critic"),
    unitTable: flag(false, "Adds each unit's own figures, unscaled"),
    rules: z.enum(RULE_SET_NAMES).default("ladder").describe("The rule set"),
    stepLoops: z.int().min(1).max(2240).default(8).describe("Game loops in a step"),
    sightRange: range(9, "How far an agent sees, in cells"),
    shootRange: range(6, "How near a target must be for an agent to choose it, in cells"),
    sparseReward: flag(false, "Gives only 1 for a win and -1 for a loss"),
    maskedAction: z.enum(["ignore", "error", "attempt"]).default("ignore").describe("What a masked action does"),
    moveAmount: z.number().min(0.1).max(32).default(2).describe("How far a move goes, in cells"),

    obsAllHealth: flag(true, "Shows the health and shields of units in sight"),
    obsOwnHealth: flag(true, "Shows an agent its own health and shields, even if not those of others"),
    obsLastAction: flag(false, "Shows the last action of each ally in sight"),
    obsPathingGrid: flag(false, "Shows whether eight points round an agent are walkable"),
    obsTerrainHeight: flag(false, "Shows the height of those points, and of the agent's own"),
    obsTimestepNumber: flag(false, "Shows the share of the step limit that has passed"),
    stateLastAction: flag(true, "The state has every agent's last action"),
    stateTimestepNumber: flag(false, "The state has the share of the step limit that has passed"),

    rewardOnlyPositive: flag(true, "The allies' losses cost nothing"),
    rewardDeathValue: z.number().min(0).max(1e6).default(10).describe("The reward for a kill, before scaling"),
    rewardWin: z.number().min(0).max(1e6).default(200).describe("The reward for a win, before scaling"),
    rewardDefeat: reward(0, "The reward for a loss, before scaling"),
    rewardNegativeScale: reward(0.5, "The weight of the allies' losses, if they count"),
    rewardScale: flag(true, "Scales a dense reward so that a win's return is about the scale rate"),
    rewardScaleRate: reward(20, "The scaled return of a win"),

    capabilityConfig: capabilitiesSchema
      .optional()
      .describe("SMACv2's random teams, places and handicaps, or a file of them"),
    obsOwnPos: flag(false, "Shows an agent its own position"),
    obsStarcraft: flag(true, "Without it, an agent sees only the time, which must be shown"),
    useUnitRanges: flag(false, "Each type has its own sight and shoot range"),
    minAttackRange: z.number().min(0).max(64).default(2).describe("The least of the types' own shoot ranges, in cells"),
    conicFov: flag(false, "An agent sees and shoots only within a cone, which it turns with actions"),
    numFovActions: z.int().min(1).max(360).default(12).describe("The directions that the cone can face"),
    fullyObservable: flag(false, "An agent sees at any distance"),
    probObsEnemy: z
      .number()
      .min(0)
      .max(1)
      .default(1)
      .describe("The chance that an agent can see an enemy that another saw first"),
    actionMask: flag(true, "Masks targets that are out of range. Otherwise choosing one does nothing"),
  })
  .superRefine(({ scenario, players, enemy, capabilityConfig, obsStarcraft, obsTimestepNumber }, context) => {
    const refuse = (path: string[], message: string) => context.addIssue({ code: "custom", path, message });
    if (context.issues.length > 0) return;
    const fault = capabilityConfig && capabilityFault(fileOf(scenario), capabilityConfig, players);
    if (fault) refuse(["capabilityConfig", ...fault[0]], fault[1]);
    if (players === 2 && valuesOf(enemy).some((name) => name !== "scenario"))
      refuse(["enemy"], "with two players, the second gives the enemies their orders");
    if (!obsStarcraft && !obsTimestepNumber)
      refuse(["obsStarcraft"], "without obsTimestepNumber, nothing is left to see");
  });

export type Options = z.output<typeof optionsSchema>;
