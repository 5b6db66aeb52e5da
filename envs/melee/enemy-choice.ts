/** Which EnemyAI an episode's options ask for. */

import { BUILDS } from "../../src/bots/enemy/builds.js";
import { buildsFor, type CheckedEnemyConfig } from "../../src/bots/enemy/config.js";
import { VERSIONS, type Version } from "../../src/bots/version.js";
import { RACES, type Race, type RaceName } from "../../src/catalog/races.js";
import { entriesOf, type Pool, valuesOf, type Weighted } from "../core/pools.js";
import type { MatchLayout } from "./layout.js";

export const RANDOM_RACE = "random";

export type RaceChoice = RaceName | typeof RANDOM_RACE;

export interface EnemyOptions extends Pick<CheckedEnemyConfig, "level" | "build"> {
  readonly enemyRace?: Pool<RaceChoice>;
}

export type Enemy = CheckedEnemyConfig & { readonly race: RaceName; readonly level: number };

/** The races that can be drawn. `random` shares its weight among all. */
export function racesIn(version: Version, pool: Pool<RaceChoice>): Weighted<RaceName>[] {
  const { races } = VERSIONS[version];
  return entriesOf(pool)
    .filter(({ weight }) => weight > 0)
    .flatMap(({ value, weight }) =>
      value === RANDOM_RACE
        ? races.map((race): Weighted<RaceName> => ({ value: race, weight: weight / races.length }))
        : [{ value, weight }],
    );
}

/** Those that a seat's spaces must cover, in the version's order. A weight of 0 counts, so that it can be raised. */
export function racesOfSpaces({ races }: MatchLayout, pool: Pool<RaceChoice>): Race[] {
  const listed = entriesOf(pool).map(({ value }) => value);
  return races.filter((name) => listed.includes(name) || listed.includes(RANDOM_RACE)).map((name) => RACES[name]);
}

/** A race that may be random is not told to the agent. */
export function isHiddenRace(pool: Pool<RaceChoice> | undefined): boolean {
  return valuesOf(pool).includes(RANDOM_RACE);
}

/**
 * One for each race that the seed may draw: of several, those that have any of the given builds. The options override
 * the opponent's `file`. It throws if a build is of none of the races.
 */
export function possibleEnemies(version: Version, options: EnemyOptions, file: CheckedEnemyConfig): Weighted<Enemy>[] {
  const races = racesIn(version, options.enemyRace ?? file.race ?? "terran");
  const build = options.build ?? file.build;
  const common = { ...file, level: options.level ?? file.level ?? 1, build };
  if (build === undefined) return races.map(({ value: race, weight }) => ({ value: { ...common, race }, weight }));
  const isOf = (race: RaceName, given: Exclude<typeof build, unknown[]>) =>
    typeof given === "string"
      ? BUILDS[version].some((known) => known.race === race && known.name === given)
      : given.race === race;
  const builds = [build].flat();
  const stray = builds.find((given) => !races.some(({ value }) => isOf(value, given)));
  if (stray) buildsFor(races[0].value, stray, version);
  return races.flatMap(({ value: race, weight }) => {
    const own = builds.filter((given) => isOf(race, given));
    return own.length > 0 ? [{ value: { ...common, race, build: races.length > 1 ? own : build }, weight }] : [];
  });
}
