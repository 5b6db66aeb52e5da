/** The options of one version of Melee. */

import { z } from "zod";
import { enemySchemas, levelSchema } from "../../src/bots/enemy/config.js";
import { raceSchema } from "../../src/bots/version.js";
import { curriculumSchema } from "../core/curriculum.js";
import { opponentParser } from "../core/option-files.js";
import { savedPolicySchema } from "../policy/saved-policy.js";
import { type EnemyOptions, RANDOM_RACE } from "./enemy-choice.js";
import type { MatchLayout } from "./layout.js";
import { mapChange, matchOptions } from "./match-task.js";

function enemyOptions({ version }: MatchLayout) {
  const { builds, config } = enemySchemas(version);
  const race: z.ZodType<EnemyOptions["enemyRace"] & string> =
    version === "v0" ? raceSchema(version) : z.enum([...raceSchema(version).options, RANDOM_RACE]);
  const opponent = z.discriminatedUnion("format", [
    config.extend({ format: z.undefined().optional() }),
    savedPolicySchema,
  ]);
  return {
    level: levelSchema.optional().describe("The opponent's strength, from 1 to 10; by default 1"),
    build: builds.optional().describe("The opponent's build, or a list to draw from; by default any"),
    enemyRace: race.optional().describe("The opponent's race; by default terran, or in self-play `race`"),
    opponent: opponent.optional().describe("An opponent file, whose settings replace the level's, or a checkpoint"),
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
    optionsSchema: () => z.strictObject({ ...enemy, ...matchOptions(layout, 30) }),
    episodeSchema: z.strictObject({
      level: enemy.level.nullish(),
      build: enemy.build.nullish(),
      enemyRace: enemy.enemyRace.nullish(),
      opponent: enemy.opponent.nullish(),
      map: mapChange,
    }),
  };
}

export type Variant = ReturnType<typeof variantOf>;
export type Options = z.output<ReturnType<Variant["optionsSchema"]>>;
