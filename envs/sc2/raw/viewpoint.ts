import { cellAt, type Game } from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";

const IN_SIGHT = 2;

/** One player's view of a game, for one observation. */
export class Viewpoint {
  constructor(
    readonly g: Game,
    readonly player: number,
    readonly options: Partial<Api.InterfaceOptions>,
    /** The observation's, a byte for each cell. */
    private readonly visibility: Uint8Array,
    private readonly heights: Uint8Array,
    /** By type: the ids of the first player's units. */
    readonly firstPlayersTypeIds: readonly number[],
    /** Whether the client has asked to see through the fog. */
    readonly seesAll: boolean,
  ) {}

  sees(x: number, y: number): boolean {
    return this.visibility[cellAt(this.g, x, y)] === IN_SIGHT;
  }

  /** The engine sees a unit by its edge, and python-sc2 takes one for a snapshot unless the cell at its centre is in sight. */
  markSeen(x: number, y: number): void {
    this.visibility[cellAt(this.g, x, y)] = IN_SIGHT;
  }

  heightAt(x: number, y: number): number {
    return (32 * this.heights[cellAt(this.g, x, y)]) / 255 - 16;
  }

  allianceOf(owner: number): Api.Alliance {
    return owner === this.player ? Api.Alliance.Self : Api.Alliance.Enemy;
  }
}
