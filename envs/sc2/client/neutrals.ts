/** Keeps the mirror's resources, rocks and towers as the player last saw them. They are matched by their places. */
import { CELL, NONE, points, within } from "../../../src/core/fixed.js";
import { type Game, type MirrorWriter, neutralSlots, Status, setVitals } from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";
import type { Links } from "./links.js";
import { type Place, placeOf } from "./map-document.js";

const keyOf = ({ x, y }: Place) => x * 2 ** 21 + y;

export class NeutralMirror {
  private readonly resourceAt = new Map<number, number>();
  private readonly rockAt = new Map<number, number>();

  constructor(
    private readonly g: Game,
    private readonly writer: MirrorWriter,
    private readonly links: Links,
  ) {
    for (const i of g.setup.map.resources.keys()) {
      this.resourceAt.set(keyOf({ x: g.resourceX(i), y: g.resourceY(i) }), i);
    }
  }

  /** The game lists what is in the fog too, so what it no longer lists was seen to be gone. */
  update(units: readonly Api.Unit[]): void {
    const { g, writer, links } = this;
    const listed = new Set<number>();
    for (const unit of units) {
      const place = links.mirrorPlace(placeOf(unit));
      const resource = this.resourceAt.get(keyOf(place));
      const item = resource ?? this.findRock(place);
      if (item === NONE) continue;
      listed.add(item);
      if (resource === undefined) links.link(unit.tag, item);
      else links.linkResource(unit.tag, resource);
      if (unit.display_type !== Api.DisplayType.Visible) continue;
      if (resource !== undefined) writer.setResource(resource, unit.mineral_contents + unit.vespene_contents);
      else if (unit.health > 0) setVitals(g, item, { hp: points(unit.health) });
    }
    for (const i of g.setup.map.resources.keys()) if (!listed.has(i) && !g.isGeyser(i)) writer.setResource(i, 0);
    for (const e of neutralSlots(g)) if (!listed.has(e) && g.status(e) !== Status.Free) writer.remove(e, false);
  }

  /** A map moves a rock by up to half a cell each way, so that it lines up with the cells. */
  private findRock(place: Place): number {
    const { g, rockAt } = this;
    const isThere = (e: number) => within(g.x(e) - place.x, g.y(e) - place.y, 0.75 * CELL);
    const e = rockAt.get(keyOf(place)) ?? neutralSlots(g).find(isThere) ?? NONE;
    rockAt.set(keyOf(place), e);
    return e !== NONE && g.status(e) !== Status.Free ? e : NONE;
  }
}
