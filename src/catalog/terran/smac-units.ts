import { unitRows } from "../rows.js";
import { TERRAN_UNITS } from "./units.js";

/** SMAC's maps give the agents a copy of the Medivac that has the figures of the game's first release. */
// biome-ignore format: a table reads better with a few lines to a row
export const TERRAN_SMAC_UNITS = unitRows({
  MedivacRL: { ...TERRAN_UNITS.Medivac, family: "Medivac", made: undefined, cargoCapacity: undefined,
    abilities: ["MedivacHeal"], speed: 2.75, acceleration: 2.3125,
    traits: ["Flying", "AlwaysThreatens"] },
});
