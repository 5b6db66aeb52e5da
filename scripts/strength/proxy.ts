/** A script's producers near the enemy's base, and the worker that builds them. */

import { AGENT_SKILLS, Commander } from "../../src/bots/commander/commander.js";
import type { MapAnalysis, Point } from "../../src/bots/commander/map-analysis.js";
import { TRAINS_FIGHTERS } from "../../src/bots/commander/roles.js";
import { pickWorker, sendToMinerals } from "../../src/bots/commander/workers.js";
import type { UnitName } from "../../src/catalog/ids.js";
import { Trait } from "../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../src/catalog/products.js";
import { UNITS } from "../../src/catalog/units.js";
import { CELL, length, NONE, within } from "../../src/core/fixed.js";
import { cellAt, checkSite, type Game, Order, onMap, pendingCount, resolve, snap } from "../../src/game/index.js";

/** A proxy is the place nearest to the enemy that is this far from its main and its natural. */
const HIDDEN_DISTANCE = 20 * CELL;
const LEAVES_AT = 300;
/** Sites are this far apart, which leaves room for an add-on and a lane. */
const [SPACING_X, SPACING_Y] = [6 * CELL, 4 * CELL];
const OFFSETS = [-2, -1, 0, 1, 2]
  .flatMap((row) => [-2, -1, 0, 1, 2].map((column) => ({ x: column * SPACING_X, y: row * SPACING_Y })))
  .sort((a, b) => length(a.x, a.y) - length(b.x, b.y));

function findHiddenPlace(g: Game, { hidingPlaces, halls, enemyExpansions, enemyDepth }: MapAnalysis): Point {
  const watched = enemyExpansions.slice(0, 2).map((base) => halls[base]);
  const isHidden = ({ x, y }: Point) => watched.every((hall) => !within(hall.x - x, hall.y - y, HIDDEN_DISTANCE));
  const cost = ({ x, y }: Point) => enemyDepth[cellAt(g, x, y)];
  return hidingPlaces.filter(isHidden).sort((a, b) => cost(a) - cost(b))[0];
}

/** Its army gathers at the proxy. */
class ProxyCommander extends Commander {
  readonly place = findHiddenPlace(this.g, this.terrains[0]);
  private readonly forward = { ...this.terrains[0], fronts: this.terrains[0].fronts.map(() => this.place) };

  override get terrain(): MapAnalysis {
    return this.forward;
  }
}

export class ProxySite {
  readonly commander: ProxyCommander;
  private builderTag = 0;
  private isOver = false;

  constructor(
    private readonly g: Game,
    player: number,
  ) {
    this.commander = new ProxyCommander(g, player, AGENT_SKILLS);
  }

  private get builder(): number {
    return resolve(this.g, this.builderTag);
  }

  get isReady(): boolean {
    return this.builder !== NONE && this.g.order(this.builder) === Order.Hold;
  }

  /** Once the builder is dead or done, everything is built at home. */
  takes(product: Product): boolean {
    return !this.isOver && product.how === "build" && TRAINS_FIGHTERS.includes(product.id);
  }

  guideBuilder(isDone: boolean): void {
    const { commander: c, g } = this;
    if (this.isOver || g.loop < LEAVES_AT) return;
    if (this.builderTag === 0) {
      this.builderTag = g.tag(pickWorker(c, c.place.x, c.place.y));
      c.send(this.builder, "move", c.place.x, c.place.y);
    }
    this.isOver = this.builder === NONE || (isDone && this.isReady);
    if (this.builder === NONE) return;
    if (this.isOver) sendToMinerals(c, this.builder);
    else if (g.order(this.builder) === Order.Idle) c.submit({ kind: "hold", unit: this.builderTag });
  }

  /** A Pylon goes first, where the building needs one. */
  place(product: Product): boolean {
    if (!this.isReady) return false;
    if (this.build(product)) return true;
    const { commander: c, g } = this;
    const needsPylon = UNITS[product.id].traits & Trait.NeedsPower && pendingCount(g, c.player, c.race.supply) === 0;
    return Boolean(needsPylon) && this.build(PRODUCTS[c.race.supply]);
  }

  private build({ id, name }: Product): boolean {
    const { commander: c, g } = this;
    const type = UNITS[id];
    // A Pylon stands in the lane between two columns of sites.
    const shift = type.traits & Trait.PowerSource ? SPACING_X / 2 : 0;
    return OFFSETS.some((offset) => {
      const x = snap(c.place.x + offset.x + shift, type.footprint);
      const y = snap(c.place.y + offset.y, type.footprint);
      if (!onMap(g, x, y) || checkSite(g, c.player, type, x, y)) return false;
      return !c.submit({ kind: "build", unit: this.builderTag, type: name as UnitName, x: x / CELL, y: y / CELL });
    });
  }
}
