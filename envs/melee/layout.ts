import type { UnitName, UpgradeName } from "../../src/catalog/ids.js";
import type { RaceName } from "../../src/catalog/races.js";

/** The lists that one version of a whole game builds its spaces from. Encoders take no list from the catalog. */
export interface MatchLayout {
  readonly races: readonly RaceName[];
  /** The values of `entity_types`, after those for padding and resources. */
  readonly entityTypes: readonly UnitName[];
  readonly upgrades: readonly UpgradeName[];
  /** What `vector` counts of the agent's own race, and `state` of both sides. A mode counts under its family. */
  readonly countedTypes: readonly UnitName[];
  /** What `vector` counts of the enemy: every race's families, so that one policy can face any of them. */
  readonly enemyTypes: readonly UnitName[];
  /** The buildings whose idle queues `vector` counts. */
  readonly producers: readonly UnitName[];
  /** By race: the first component of a `raw` action, after `wait`. */
  readonly rawOrders: Readonly<Record<string, readonly string[]>>;
}
