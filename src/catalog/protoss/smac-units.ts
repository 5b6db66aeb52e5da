import { unitRows } from "../rows.js";
import { PROTOSS_UNITS } from "./units.js";

/** Copies with the figures of the `liberty` balance. */
// biome-ignore format: a table reads better with a few lines to a row
export const PROTOSS_SMAC_UNITS = unitRows({
  StalkerLiberty: { ...PROTOSS_UNITS.Stalker, family: "Stalker", made: undefined, warpCooldown: undefined,
    weapons: [{ targets: "any", damage: 10, bonus: ["Armored", 4], range: 6, cooldown: 1.44, damagePoint: 0.167,
      missileSpeed: 18.75 }] },
  ColossusLiberty: { ...PROTOSS_UNITS.Colossus, family: "Colossus", made: undefined,
    weapons: [{ targets: "ground", damage: 20, hits: 2, range: 6, cooldown: 2.2, damagePoint: 0.0832, rangeSlop: 0,
      sweep: { points: 11, spacing: 0.25, radius: 0.15, period: 0.0312, delay: 0.25 } }] },
});
