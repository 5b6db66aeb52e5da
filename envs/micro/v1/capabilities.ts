/** SMACv2's `capability_config`: what is drawn anew for each episode. */
import { z } from "zod";
import { parseDocument } from "../../../src/core/document.js";
import { FIELD_SIDE, MAX_ARMY } from "../scenarios/scenario.js";
import { isArmed } from "../scenarios/scenario-file.js";
import { sizeSchema, typesSchema } from "./scenario-file.js";

const share = z.number().min(0).max(1);
/** SMACv2 writes these into the config that it is given, so a config that it has seen has them. */
const added = { envKey: z.string().optional(), nUnits: sizeSchema.optional(), nEnemies: sizeSchema.optional() };
const observe = z.boolean().default(true);

const team = { ...added, observe, unitTypes: typesSchema.min(1), exceptionUnitTypes: typesSchema.default([]) };
const teamGen = z
  .discriminatedUnion("distType", [
    z.strictObject({ distType: z.literal("weighted_teams"), ...team, weights: z.array(share).max(MAX_ARMY) }),
    z.strictObject({ distType: z.literal("all_teams"), ...team }),
  ])
  .superRefine((config, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    const { unitTypes, exceptionUnitTypes } = config;
    const weights = "weights" in config ? config.weights : unitTypes.map(() => 1);
    if (weights.length !== unitTypes.length) refuse("weights", `expected ${unitTypes.length}, one for each type`);
    else if (!unitTypes.some((name, i) => weights[i] > 0 && isArmed(name) && !exceptionUnitTypes.includes(name))) {
      refuse("unitTypes", "expected a type with a weapon that can be a whole team");
    }
  });

const side = z.literal(FIELD_SIDE).optional();
const startPositions = z.strictObject({
  distType: z.enum(["surrounded_and_reflect", "surrounded", "reflect_position"]),
  ...{ ...added, p: share.default(0.5), mapX: side, mapY: side },
});

/** One figure for each agent. */
function perAgent(figure: z.ZodNumber) {
  const bound = z.union([figure, z.tuple([figure])]);
  const items = z.array(z.array(figure).max(MAX_ARMY)).min(1).max(1000);
  return z.discriminatedUnion("distType", [
    z.strictObject({
      distType: z.literal("per_agent_uniform"),
      ...added,
      observe,
      lowerBound: bound,
      upperBound: bound,
    }),
    z.strictObject({ distType: z.literal("fixed"), ...added, observe, items, testMode: z.literal(false).optional() }),
  ]);
}

/** An agent dies when its share of health falls below its level. */
export const HIGHEST_HEALTH_LEVEL = 0.99;

export const capabilitiesSchema = z
  .strictObject({
    nUnits: sizeSchema.optional(),
    nEnemies: sizeSchema.optional(),
    teamGen: teamGen.optional(),
    startPositions: startPositions.optional(),
    attack: perAgent(share).optional(),
    health: perAgent(z.number().min(0).max(HIGHEST_HEALTH_LEVEL)).optional(),
    enemyMask: z.strictObject({ distType: z.literal("mask"), ...added, maskProbability: share }).optional(),
  })
  .superRefine(({ teamGen, nUnits, nEnemies }, context) => {
    if (teamGen && !(nUnits && nEnemies)) {
      context.addIssue({ code: "custom", path: [nUnits ? "nEnemies" : "nUnits"], message: "missing" });
    }
  });

export type Capabilities = z.output<typeof capabilitiesSchema>;

export function parseCapabilityFile(text: string, fileName: string): Capabilities {
  return parseDocument(text, fileName, capabilitiesSchema);
}
