/** The types of `Micro-v1`, and the figures that SMAC itself keeps for them. None of this ever changes. */
import type { UnitName } from "../../../src/catalog/ids.js";
import { FIELD_UNITS } from "../v0.js";

export const FIELD_UNITS_V1 = [...FIELD_UNITS, "Zergling", "Baneling", "Hydralisk", "SpineCrawler"] as const;

/** The rows of the agents' own types, where SMAC's maps give those other figures. */
export const ALLY_TYPES: Partial<Record<UnitName, UnitName>> = { Medivac: "MedivacRL", Hydralisk: "HydraliskRL" };

/** The types that a scenario with `balance: liberty` can field, and their rows. */
// biome-ignore format: a table reads better with several entries to a line
export const LIBERTY_TYPES: Partial<Record<UnitName, UnitName>> = {
  Marine: "Marine", Marauder: "Marauder", Medivac: "MedivacRL", Stalker: "StalkerLiberty", Zealot: "Zealot",
  Colossus: "ColossusLiberty", Zergling: "Zergling", Baneling: "Baneling", Hydralisk: "HydraliskLiberty",
  SpineCrawler: "SpineCrawlerLiberty",
};

/** What the state divides a cooldown by, in loops. Other types divide by their weapon's period. */
// biome-ignore format: a table reads better with several entries to a line
export const COOLDOWN_LOOPS: Partial<Record<UnitName, number>> = {
  Marine: 15, Marauder: 25, Stalker: 35, Zealot: 22, Colossus: 24, HydraliskRL: 10, Zergling: 11, Baneling: 1,
  StalkerLiberty: 35, ColossusLiberty: 24, HydraliskLiberty: 10,
};
