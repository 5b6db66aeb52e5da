import type { Version } from "../../src/bots/version.js";
import type { AreaName, BuffName, UnitName, UpgradeName } from "../../src/catalog/ids.js";
import type { RaceName } from "../../src/catalog/races.js";
import type { Roster } from "../../src/catalog/rosters.js";

/** The lists that one version of a whole game builds its spaces from. Encoders take no list from the catalog. */
export interface MatchLayout {
  /** It chooses the bots, their macro actions, and the fields and components that are in no list. */
  readonly version: Version;
  readonly roster: Roster;
  readonly races: readonly RaceName[];
  /** In the order of `Stance`. */
  readonly stances: readonly string[];
  /** The values of `entity_types`, after those for padding and resources. */
  readonly entityTypes: readonly UnitName[];
  readonly upgrades: readonly UpgradeName[];
  /** What `vector` counts of the agent's own race, and `state` of both sides. A mode counts under its family. */
  readonly countedTypes: readonly UnitName[];
  /** What `vector` counts of the enemy: every race's families, so that one policy can face any of them. */
  readonly enemyTypes: readonly UnitName[];
  /** The upgrades whose level shows on a unit, without `Level1`. */
  readonly upgradeLines: readonly string[];
  /** The buildings whose idle queues `vector` counts. */
  readonly producers: readonly UnitName[];
  /** The columns of `entity_buffs`. */
  readonly buffs: readonly BuffName[];
  /** The values of the planes of spells, after 0 for none. */
  readonly spells: readonly AreaName[];
  /** By race: the first component of a `raw` action, after `wait`. */
  readonly rawOrders: Readonly<Record<string, readonly string[]>>;
}
