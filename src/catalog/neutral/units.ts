import { unitRows } from "../rows.js";

// biome-ignore format: a table reads better with a few lines to a row
export const NEUTRAL_UNITS = unitRows({
  DestructibleRock4x4: { gameId: 370, hp: 2000, armor: 3, attributes: ["Armored", "Structure"], radius: 2, sight: 0,
    footprint: 4 },
  XelNagaTower: { gameId: 149, hp: 10000, attributes: ["Structure"], radius: 1, sight: 22, footprint: 2,
    traits: ["Watchtower", "Invulnerable"] },
});
