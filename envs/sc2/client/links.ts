/** How the places and the tags of the game behind the API correspond to those of its mirror. */
import { CELL, cells, clamp, NONE } from "../../../src/core/fixed.js";
import { type Game, resolve } from "../../../src/game/index.js";
import type { Place } from "./map-document.js";

/** The mirror's seats, whichever player the agent is in the game. */
export const OWN = 0;
export const ENEMY = 1;

export class Links {
  /** By resource: its tag in the API, as of the last observation. In the fog the retail game gives it another. */
  readonly resourceTags: number[] = [];
  private readonly resources = new Map<number, number>();
  private readonly toMirror = new Map<number, number>();
  private readonly toApi = new Map<number, number>();

  /** `origin` is where the mirror's map, which has no margins, starts in the API's. */
  constructor(
    private readonly g: Game,
    readonly origin: Place,
  ) {}

  /** In simulation units, and on the mirror's map. */
  mirrorPlace({ x, y }: Place): Place {
    const { g, origin } = this;
    return {
      x: clamp(cells(x - origin.x), CELL, (g.width - 1) * CELL - 1),
      y: clamp(cells(y - origin.y), CELL, (g.height - 1) * CELL - 1),
    };
  }

  /** From cells of the mirror's map. */
  apiPlace({ x, y }: Place): Place {
    return { x: x + this.origin.x, y: y + this.origin.y };
  }

  link(apiTag: number, e: number): void {
    const tag = this.g.tag(e);
    this.toMirror.delete(this.apiTag(tag));
    this.toApi.delete(this.toMirror.get(apiTag) ?? 0);
    this.toMirror.set(apiTag, tag);
    this.toApi.set(tag, apiTag);
  }

  unlink(e: number): void {
    const tag = this.g.tag(e);
    this.toMirror.delete(this.apiTag(tag));
    this.toApi.delete(tag);
  }

  linkResource(apiTag: number, resource: number): void {
    if (this.resourceTags[resource] === apiTag) return;
    this.resources.delete(this.resourceTags[resource]);
    this.resources.set(apiTag, resource);
    this.resourceTags[resource] = apiTag;
  }

  /** `NONE` if no living entity stands for it. */
  slotOf(apiTag: number): number {
    const tag = this.toMirror.get(apiTag);
    return tag === undefined ? NONE : resolve(this.g, tag);
  }

  /** Both give 0 for a tag that has no counterpart. */
  mirrorTag(apiTag: number): number {
    return this.toMirror.get(apiTag) ?? 0;
  }

  apiTag(tag: number): number {
    return this.toApi.get(tag) ?? 0;
  }

  /** The resource with this tag, or the geyser under the building with it. `NONE` otherwise. */
  resourceOf(apiTag: number): number {
    const mine = this.slotOf(apiTag);
    return this.resources.get(apiTag) ?? (mine === NONE ? NONE : this.g.geyser(mine));
  }
}
