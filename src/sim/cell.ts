import { Trait } from "../catalog/ids.js";

/** What covers a cell. Bits of `Game.cells`. */
export enum Cell {
  Wall = 1,
  /** A drop between two levels, which only tall units cross. */
  Cliff = 2,
  Resource = 4,
  Structure = 8,
  ForceField = 16,
  Unbuildable = 32,
  /** Shifted by the player: one of its buildings stands or is planned here. */
  Claim = 64,

  Terrain = Wall | Cliff,
  Obstacle = Terrain | Resource | Structure,
}

/** What a ground unit plans its way round. It does not plan round a Force Field: it runs into it. */
export function obstaclesFor(traits: number): number {
  return traits & Trait.Tall ? Cell.Obstacle & ~Cell.Cliff : Cell.Obstacle;
}
