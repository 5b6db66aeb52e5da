import { unitRows } from "../rows.js";
import { ZERG_BUILDINGS } from "./buildings.js";
import { ZERG_UNITS } from "./units.js";

const HYDRALISK = { ...ZERG_UNITS.Hydralisk, family: "Hydralisk", made: undefined, abilities: [], hp: 80 };

/** The copy that SMAC's maps give their agents, and those with the figures of the `liberty` balance. */
// biome-ignore format: a table reads better with a few lines to a row
export const ZERG_SMAC_UNITS = unitRows({
  HydraliskRL: HYDRALISK,
  HydraliskLiberty: { ...HYDRALISK, creepSpeedFactor: 1.5,
    weapons: [{ targets: "any", damage: 12, range: 5, cooldown: 0.83, damagePoint: 0.208, missileSpeed: 40 }] },
  SpineCrawlerLiberty: { ...ZERG_BUILDINGS.SpineCrawler, family: "SpineCrawler", made: undefined, abilities: [],
    weapons: [{ targets: "ground", damage: 25, bonus: ["Armored", 5], range: 7, cooldown: 1.6, damagePoint: 0.3332,
      rangeSlop: 0, missileSpeed: 28 }] },
});
