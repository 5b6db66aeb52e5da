/** How an opponent is asked for: a level, and whatever should differ from it. */
import { z } from "zod";
import { V0_RACES } from "../../catalog/roster-v0.js";
import { checkValue, parseDocument } from "../../core/document.js";
import { InputError } from "../../core/errors.js";
import { type BuildOrder, buildOrderSchema } from "./build-order.js";
import { BUILD_NAMES, BUILDS } from "./builds.js";
import { LEVELS, profileSchema } from "./levels.js";

/** The races that EnemyAI can play. */
export const EnemyRace = { Terran: "terran", Protoss: "protoss" } as const;
export type EnemyRace = (typeof EnemyRace)[keyof typeof EnemyRace];

export const levelSchema = z.int().min(1).max(LEVELS.length);
const buildChoice = z.union([z.enum(BUILD_NAMES), buildOrderSchema]);
/** One build, or several to draw from. */
export const buildsSchema = z.union([...buildChoice.options, z.array(buildChoice).min(1).max(32)]);

export const enemyConfigSchema = profileSchema.partial().extend({
  race: z.enum(V0_RACES).optional(),
  level: levelSchema.optional(),
  build: buildsSchema.optional(),
});

/** What `configureEnemyAI` and an opponent file take. */
export type EnemyConfig = z.input<typeof enemyConfigSchema>;
export type CheckedEnemyConfig = z.output<typeof enemyConfigSchema>;

export function checkEnemyConfig(config: EnemyConfig): CheckedEnemyConfig {
  return checkValue(config, enemyConfigSchema, "configureEnemyAI");
}

export function parseOpponentFile(text: string, fileName: string): CheckedEnemyConfig {
  return parseDocument(text, fileName, enemyConfigSchema);
}

/** The label of what a user wrote, and the start of it if that has a name. */
export const CUSTOM = "custom";

function markCustom(build: BuildOrder): BuildOrder {
  return { ...build, name: ["", CUSTOM].includes(build.name) ? CUSTOM : `${CUSTOM}:${build.name}` };
}

/** The builds to draw from. */
export function buildsFor(race: EnemyRace, choice: CheckedEnemyConfig["build"]): BuildOrder[] {
  const own = BUILDS.filter((build) => build.race === race);
  if (choice === undefined) return own;
  return [choice].flat().map((each) => {
    const build = typeof each === "string" ? own.find(({ name }) => name === each) : markCustom(each);
    if (build?.race === race) return build;
    const name = typeof each === "string" ? each : each.name;
    const names = own.map((candidate) => candidate.name).join(", ");
    throw new InputError(`The build "${name}" is not for a ${race} opponent, whose builds are ${names}`);
  });
}
