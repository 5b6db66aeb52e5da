/** How an opponent is asked for: a level, and whatever should differ from it. */
import { z } from "zod";
import type { RaceName } from "../../catalog/races.js";
import { checkValue, parseDocument } from "../../core/document.js";
import { InputError } from "../../core/errors.js";
import { byVersion, raceSchema, type Version } from "../version.js";
import { type BuildOrder, buildOrderSchema } from "./build-order.js";
import { BUILDS } from "./builds.js";
import { LEVEL_COUNT } from "./levels.js";
import { PROFILE_SCHEMAS } from "./profile.js";

/** The races that EnemyAI can play. */
export const EnemyRace = { Terran: "terran", Protoss: "protoss", Zerg: "zerg" } as const;
export type EnemyRace = (typeof EnemyRace)[keyof typeof EnemyRace];

export const levelSchema = z.int().min(1).max(LEVEL_COUNT);

const SCHEMAS = byVersion((version) => {
  const names = [...new Set(BUILDS[version].map(({ name }) => name))];
  const buildChoice = z.union([z.enum(names), buildOrderSchema(version)]);
  const builds = z.union([...buildChoice.options, z.array(buildChoice).min(1).max(32)]);
  const config = PROFILE_SCHEMAS[version].partial().extend({
    race: raceSchema(version).optional(),
    level: levelSchema.optional(),
    build: builds.optional(),
  });
  return { builds, config };
});

/** `builds` takes one build, or several to draw from. */
export function enemySchemas(version: Version) {
  return SCHEMAS[version];
}

/** What `configureEnemyAI` and an opponent file take. */
export type EnemyConfig = z.input<typeof SCHEMAS.v1.config>;
export type CheckedEnemyConfig = z.output<typeof SCHEMAS.v1.config>;

export function checkEnemyConfig(config: EnemyConfig, version: Version = "v0"): CheckedEnemyConfig {
  return checkValue(config, SCHEMAS[version].config, "configureEnemyAI");
}

export function parseOpponentFile(text: string, fileName: string, version: Version = "v0"): CheckedEnemyConfig {
  return parseDocument(text, fileName, SCHEMAS[version].config);
}

/** The label of what a user wrote, and the start of it if that has a name. */
export const CUSTOM = "custom";

function markCustom(build: BuildOrder): BuildOrder {
  return { ...build, name: ["", CUSTOM].includes(build.name) ? CUSTOM : `${CUSTOM}:${build.name}` };
}

/** The builds to draw from. */
export function buildsFor(race: RaceName, choice: CheckedEnemyConfig["build"], version: Version = "v0"): BuildOrder[] {
  const own = BUILDS[version].filter((build) => build.race === race);
  if (choice === undefined) return own;
  return [choice].flat().map((each) => {
    const build = typeof each === "string" ? own.find(({ name }) => name === each) : markCustom(each);
    if (build?.race === race) return build;
    const name = typeof each === "string" ? each : each.name;
    const names = own.map((candidate) => candidate.name).join(", ");
    throw new InputError(`The build "${name}" is not for a ${race} opponent, whose builds are ${names}`);
  });
}
