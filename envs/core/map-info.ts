/** What a player knows of the map before the game starts. Positions are in cells, as in `GameState`. */
import { type Game, tagOfResource } from "../../src/game/index.js";
import { Ground, possibleStarts } from "../../src/maps/game-map.js";

export interface MapInfo {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** These three have a byte for each cell, at `y * width + x`. They show the bare ground, without what stands on it. */
  readonly walkable: Uint8Array;
  readonly buildable: Uint8Array;
  readonly cliffLevels: Uint8Array;
  /** Where each town hall goes, with the tags of its resources. No worker can reach an obstructed one at first. */
  readonly bases: readonly { x: number; y: number; resources: readonly number[]; isObstructed: boolean }[];
  /** Indices into `bases`: the player's main, and where its enemy's may be. A fight has no bases, and null here. */
  readonly start: number | null;
  readonly enemyStarts: readonly number[];
}

export function mapInfo(g: Game, player: number): MapInfo {
  const { map } = g.setup;
  const start = map.starts[player] ?? null;
  return {
    ...{ name: map.name, width: map.width, height: map.height, start },
    walkable: map.ground.map((ground) => Number(ground !== Ground.Blocked)),
    buildable: map.ground.map((ground) => Number(ground === Ground.Buildable)),
    cliffLevels: map.level.slice(),
    bases: map.bases.map(({ x, y, resources, isObstructed = false }) => ({
      x,
      y,
      resources: resources.map(tagOfResource),
      isObstructed,
    })),
    enemyStarts: possibleStarts(map)
      .filter((base) => base !== start)
      .sort((a, b) => a - b),
  };
}
