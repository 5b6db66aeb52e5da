/** The options of one version of Melee. */

import { z } from "zod";
import { enemySchemas, levelSchema } from "../../src/bots/enemy/config.js";
import { raceSchema } from "../../src/bots/version.js";
import { curriculumSchema } from "../core/curriculum.js";
import { opponentParser } from "../core/option-files.js";
import { poolOf } from "../core/pools.js";
import { savedPolicySchema } from "../policy/saved-policy.js";
import { RANDOM_RACE, type RaceChoice } from "./enemy-choice.js";
import type { MatchLayout } from "./layout.js";
import { MAP_CHANGES, matchOptions } from "./match-task.js";

/** With two players, an entry of `opponent` that the second plays. `info` shows its name. */
const secondPlayerSchema = z.strictObject({ format: z.literal("player"), name: z.string().max(200).optional() });

function racePool({ version }: MatchLayout) {
  return poolOf(raceSchema(version)).default("protoss").describe("The agent's race, or in Melee a list");
}

function enemyOptions({ version }: MatchLayout) {
  const { builds, config } = enemySchemas(version);
  const race: z.ZodType<RaceChoice> =
    version === "v0" ? raceSchema(version) : z.enum([...raceSchema(version).options, RANDOM_RACE]);
  const opponent = z.discriminatedUnion("format", [
    config.extend({ format: z.undefined().optional() }),
    savedPolicySchema,
    secondPlayerSchema,
  ]);
  return {
    level: poolOf(levelSchema).optional().describe("The opponent's strength, from 1 to 10, or a list; by default 1"),
    build: builds.optional().describe("The opponent's build, or a list to draw from; by default any"),
    enemyRace: poolOf(race)
      .optional()
      .describe("The opponent's race, or a list; by default terran, or for a second player `race`"),
    opponent: poolOf(opponent)
      .optional()
      .describe("An opponent file, whose settings replace the level's, a checkpoint, or a list"),
    curriculum: curriculumSchema
      .default(false)
      .describe("Lets results move the level: true, settings or a saved state"),
    players: z.int().min(1).max(2).default(1).describe("With 2, both seats are driven from outside"),
  };
}

/** All that the tasks of one id share. */
export function variantOf(layout: MatchLayout) {
  const enemy = enemyOptions(layout);
  return {
    id: `Melee-${layout.version}`,
    layout,
    fileParsers: { opponent: opponentParser(layout.version) },
    optionsSchema: () => z.strictObject({ ...enemy, ...matchOptions(layout, 30), race: racePool(layout) }),
    episodeSchema: z.strictObject({
      level: enemy.level.nullish(),
      build: enemy.build.nullish(),
      enemyRace: enemy.enemyRace.nullish(),
      opponent: enemy.opponent.nullish(),
      ...MAP_CHANGES,
    }),
  };
}

export type Variant = ReturnType<typeof variantOf>;
export type Options = z.output<ReturnType<Variant["optionsSchema"]>>;
