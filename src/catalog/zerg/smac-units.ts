import { unitRows } from "../rows.js";
import { ZERG_UNITS } from "./units.js";

/** SMAC's maps give the agents a copy of the Hydralisk that has the life of the game's first release. */
export const ZERG_SMAC_UNITS = unitRows({
  HydraliskRL: { ...ZERG_UNITS.Hydralisk, family: "Hydralisk", made: undefined, abilities: [], hp: 80 },
});
