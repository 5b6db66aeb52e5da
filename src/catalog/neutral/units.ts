/** One row stands for all the game's types that differ from it only in looks. `src/maps/neutral-types.ts` pairs them. */
import { type UnitRow, unitRows } from "../rows.js";

type Outline = NonNullable<UnitRow["outline"]>;

/** The outline has the cells that the game's footprint or its shape covers. Weapons reach a circle of the same area. */
function rock(gameId: number, outline: Outline, hp = 2000, armor = 3): UnitRow {
  const [width, height, topLeftCut, topRightCut] = outline;
  const area = width * height - topLeftCut * (topLeftCut + 1) - topRightCut * (topRightCut + 1);
  // A unit walks round the end of a long rock to reach its middle, but stops at the end of a short one.
  const radius = Math.max(Math.round(16 * Math.sqrt(area / Math.PI)) / 16, Math.min(2, Math.max(width, height) / 2));
  // A square within the rock, which lines up with the same cells.
  const footprint = Math.min(width, height) - 2 * Math.ceil(Math.max(topLeftCut, topRightCut) / 2);
  return { gameId, hp, armor, attributes: ["Armored", "Structure"], radius, sight: 0, footprint, outline };
}

// biome-ignore format: a table reads better with a few lines to a row
export const NEUTRAL_UNITS = unitRows({
  XelNagaTower: { gameId: 149, hp: 10000, attributes: ["Structure"], radius: 1, sight: 22, footprint: 2,
    traits: ["Watchtower", "Invulnerable"] },
  UnbuildableRocksDestructible: { ...rock(472, [2, 2, 0, 0], 400, 1), traits: ["Underfoot"] },
  Rocks2x2NonConjoined: rock(312, [2, 2, 0, 0], 400, 1),
  BraxisAlphaDestructible1x1: rock(362, [1, 1, 0, 0], 1500),
  BraxisAlphaDestructible2x2: rock(363, [2, 2, 0, 0], 1500),
  DestructibleRock4x4: rock(370, [4, 4, 0, 0]),
  DestructibleRock6x6: rock(371, [6, 6, 1, 1]),
  DestructibleRock6x6Weak: rock(613, [6, 6, 1, 1], 100),
  DestructibleRock2x4Vertical: rock(366, [2, 4, 0, 0]),
  DestructibleRock2x4Horizontal: rock(367, [4, 2, 0, 0]),
  DestructibleRock2x6Vertical: rock(368, [2, 6, 0, 0]),
  DestructibleRock2x6Horizontal: rock(369, [6, 2, 0, 0]),
  DestructibleRampDiagonalHugeULBR: rock(372, [10, 10, 1, 6]),
  DestructibleRampDiagonalHugeBLUR: rock(373, [10, 10, 6, 1]),
  DestructibleRampVerticalHuge: rock(374, [4, 12, 0, 0]),
  DestructibleRampHorizontalHuge: rock(375, [12, 4, 0, 0]),
  XelNagaDestructibleBlocker6N: rock(1897, [6, 4, 0, 0]),
  XelNagaDestructibleBlocker6NE: rock(1896, [6, 6, 0, 2]),
  XelNagaDestructibleBlocker6NW: rock(1898, [6, 6, 2, 0]),
  XelNagaDestructibleBlocker6W: rock(1899, [4, 6, 0, 0]),
  XelNagaDestructibleBlocker8N: rock(1905, [8, 4, 0, 0]),
  XelNagaDestructibleBlocker8NE: rock(1904, [8, 8, 0, 5]),
  XelNagaDestructibleBlocker8NW: rock(1906, [8, 8, 5, 0]),
  XelNagaDestructibleBlocker8W: rock(1907, [4, 8, 0, 0]),
  CollapsibleRockTowerDebris: rock(490, [5, 5, 0, 0]),
});
