/** Sites at which the game would not build, although the engine's rules allow it. */
import type { UnitType } from "../../../src/catalog/units.js";
import { type Game, MirrorWriter } from "../../../src/game/index.js";
import { OWN } from "./links.js";

/** Whatever was in the way may move on, so a site is tried again after this long, and twice as long each time. */
const FIRST_WAIT_LOOPS = 448;

export interface Site {
  readonly type: UnitType;
  /** Its centre, in simulation units. */
  readonly x: number;
  readonly y: number;
}

export class RefusedSites {
  private readonly sites = new Map<string, { site: Site; until: number; wait: number }>();
  private readonly writer: MirrorWriter;
  private closedCells: number[] = [];

  constructor(private readonly g: Game) {
    this.writer = new MirrorWriter(g);
  }

  add(site: Site): void {
    const key = `${site.x} ${site.y}`;
    const wait = 2 * (this.sites.get(key)?.wait ?? FIRST_WAIT_LOOPS / 2);
    this.sites.set(key, { site, until: this.g.loop + wait, wait });
  }

  /** Call before an observation is copied, which may put a building on such a site. */
  open(): void {
    this.writer.releaseCells(OWN, this.closedCells);
    this.closedCells = [];
  }

  /** Makes the mirror refuse them too. */
  close(): void {
    for (const { site, until } of this.sites.values()) {
      if (this.g.loop < until)
        this.closedCells.push(...this.writer.claimCells(OWN, site.x, site.y, site.type.footprint));
    }
  }
}
