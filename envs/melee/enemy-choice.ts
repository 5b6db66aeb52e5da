/** Which EnemyAI an episode's options ask for. */

import { BUILDS } from "../../src/bots/enemy/builds.js";
import { buildsFor, type CheckedEnemyConfig } from "../../src/bots/enemy/config.js";
import { VERSIONS, type Version } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";

export const RANDOM_RACE = "random";

export interface EnemyOptions extends Pick<CheckedEnemyConfig, "level" | "build"> {
  readonly enemyRace?: RaceName | typeof RANDOM_RACE;
}

export type Enemy = CheckedEnemyConfig & { readonly race: RaceName; readonly level: number };

/**
 * One for each race that the seed may draw. A random race is one that has any of the given builds. The options override
 * the opponent's `file`. It throws if a build is not of the race.
 */
export function possibleEnemies(version: Version, options: EnemyOptions, file: CheckedEnemyConfig): Enemy[] {
  const race = options.enemyRace ?? file.race ?? "terran";
  const build = options.build ?? file.build;
  const common = { ...file, level: options.level ?? file.level ?? 1, build };
  if (race !== RANDOM_RACE) {
    buildsFor(race, build, version);
    return [{ ...common, race }];
  }
  return VERSIONS[version].races.flatMap((each): Enemy[] => {
    if (build === undefined) return [{ ...common, race: each }];
    const names = BUILDS[version].filter((known) => known.race === each).map(({ name }) => name);
    const own = [build]
      .flat()
      .filter((given) => (typeof given === "string" ? names.includes(given) : given.race === each));
    return own.length > 0 ? [{ ...common, race: each, build: own }] : [];
  });
}
