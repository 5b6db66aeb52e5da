/** The `raw` action space: one order a step, to chosen units, with a target or a position. docs/raw.md has the rules. */

import { List, Trait } from "../../../src/catalog/kinds.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, length, NEVER, NONE, within } from "../../../src/core/fixed.js";
import {
  type CheckResult,
  checkIntent,
  checkSite,
  type Intent,
  ownerOf,
  resolve,
  snap,
  typeOf,
} from "../../../src/game/index.js";
import { maskSize } from "../../core/spaces.js";
import type { ActionEncoder } from "./encoder.js";
import { frameOf, type Point } from "./frame.js";
import { type OrderTarget, orderName, type RawOrder, rawOrders } from "./raw-orders.js";
import type { Seat } from "./seat.js";
import { emptyTable, listRows, Row, type Table } from "./table.js";

/** The components of an action. */
enum Part {
  Order,
  Unit,
  Group,
  Target,
  X,
  Y,
}

/** Who takes the order, given the chosen unit. */
enum Group {
  NearestAble,
  Unit,
  TypeNearby,
  Type,
  Army,
}

const GROUPS = ["nearestAble", "unit", "typeNearby", "type", "army"];
const NEARBY = 10 * CELL;
/** How many cells beyond its pixel a building may shift to find room. */
const SITE_SLACK = 2;
const NO_AIM: OrderTarget = { target: 0, resource: NONE, x: 0, y: 0 };

/** The legal site nearest to a point, or else the point. A town hall prefers a base's own place. */
function nearestSite(seat: Seat, type: UnitType, point: Point, reach: number): Point {
  const { g, player } = seat;
  const isLegal = ({ x, y }: Point) => !checkSite(g, player, type, x, y);
  const distance = ({ x, y }: Point) => length(x - point.x, y - point.y);
  const base = type.traits & Trait.TownHall && frameOf(seat).halls.find((hall) => distance(hall) <= reach * CELL);
  if (base && isLegal(base)) return base;
  let best = point;
  let bestDistance = NEVER;
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const site = { x: snap(point.x, type.footprint) + dx * CELL, y: snap(point.y, type.footprint) + dy * CELL };
      if (distance(site) >= bestDistance || !isLegal(site)) continue;
      best = site;
      bestDistance = distance(site);
    }
  }
  return best;
}

function aimAtRow({ g }: Seat, { kinds, items }: Table, row: number): OrderTarget {
  const item = items[row];
  if (kinds[row] === Row.Resource) return { ...NO_AIM, resource: item };
  if (kinds[row] === Row.Remembered) return { ...NO_AIM, target: g.memoryTag(item) };
  const isOwnMine = kinds[row] === Row.Own && typeOf(g, item).traits & Trait.GasMine;
  return { ...NO_AIM, target: g.tag(item), resource: isOwnMine ? g.geyser(item) : NONE };
}

function belongs({ g }: Seat, group: Group, chosen: number, e: number): boolean {
  if (group === Group.Army) return typeOf(g, e).list === List.Army;
  if (group === Group.Unit || g.type(e) !== g.type(chosen)) return e === chosen;
  return group === Group.Type || within(g.x(e) - g.x(chosen), g.y(e) - g.y(chosen), NEARBY);
}

/** In this action space a building takes no `attack` or `stop`, and nobody attacks a friend. */
function checkWithinV0({ g, player }: Seat, intent: Intent): CheckResult {
  const e = intent.kind === "attack" || intent.kind === "stop" ? resolve(g, intent.unit) : NONE;
  if (e === NONE) return null;
  if (typeOf(g, e).footprint) return "NotCapable";
  const target = intent.kind === "attack" && typeOf(g, e).weapon ? resolve(g, intent.target) : NONE;
  return target !== NONE && ownerOf(target) === player ? "InvalidTarget" : null;
}

function nearestAble(seat: Seat, table: Table, chosen: number, order: RawOrder, aim: OrderTarget): number {
  const { g, player } = seat;
  let best = NONE;
  let bestCost = Infinity;
  for (let row = 0; row < table.own; row++) {
    const e = table.items[row];
    const distance = e === chosen ? 0 : 1 + length(g.x(e) - g.x(chosen), g.y(e) - g.y(chosen));
    if (distance >= bestCost || !order.suits(typeOf(g, e))) continue;
    const intent = order.intent(g.tag(e), aim);
    // A unit that would refuse is picked only if all would, so that the caller gets its refusal.
    const cost = distance + ((checkWithinV0(seat, intent) ?? checkIntent(g, player, intent)) ? NEVER : 0);
    if (cost >= bestCost) continue;
    best = e;
    bestCost = cost;
  }
  return best;
}

export interface Suggestion {
  readonly intent: Intent;
  /** Whether the whole army takes it, and not only the intent's unit. */
  readonly toArmy: boolean;
}

/** The source of `writeExpertAction`'s orders. */
export interface IntentExpert<S extends Seat> {
  /** The most urgent comes first. */
  suggestions(seat: S): Suggestion[];
}

export class RawActions<S extends Seat> implements ActionEncoder<S> {
  readonly spec: ActionEncoder["spec"];
  readonly hasCommander = false;
  /** Choice 0 of the first component waits, so an order's choice is its index here plus 1. */
  private readonly orders: readonly RawOrder[];
  /** By order, then by type. */
  private readonly suits: readonly Uint8Array[];
  private readonly table = emptyTable();

  constructor(
    orderNames: readonly string[],
    private readonly rows: number,
    private readonly resolution: number,
    private readonly expert: IntentExpert<S>,
  ) {
    this.orders = rawOrders(orderNames);
    this.suits = this.orders.map((order) => Uint8Array.from(UNITS, (type) => Number(order.suits(type))));
    const numbered = (name: string, count: number) => Array.from({ length: count }, (_, i) => `${name}.${i}`);
    const components = [
      ["wait", ...this.orders.map(({ name }) => name)],
      numbered("unit", rows),
      GROUPS.map((name) => `group.${name}`),
      numbered("target", rows),
      numbered("x", resolution),
      numbered("y", resolution),
    ];
    this.spec = { kind: "multiDiscrete", sizes: components.map(({ length }) => length), names: components.flat() };
  }

  writeMask(seat: Seat, mask: Uint8Array, offset: number): void {
    const { orders, rows } = this;
    const table = listRows(seat, rows, this.table);
    mask.fill(1, offset, offset + maskSize(this.spec));
    for (let i = 0; i < orders.length; i++) if (this.checkOrder(seat, table, i)) mask[offset + 1 + i] = 0;
    // No component may be wholly masked, even for a player with nothing left.
    const units = offset + 1 + orders.length;
    mask.fill(0, units + Math.max(1, table.own), units + rows);
    const targets = units + rows + GROUPS.length;
    mask.fill(0, targets + Math.max(1, table.count), targets + rows);
  }

  check(seat: Seat, actions: Int32Array, offset: number): CheckResult {
    const index = actions[offset] - 1;
    if (index < 0) return null;
    const table = listRows(seat, this.rows, this.table);
    if (actions[offset + Part.Unit] >= table.own) return "NoSuchUnit";
    if (this.orders[index].aim === "target" && actions[offset + Part.Target] >= table.count) return "InvalidTarget";
    return this.checkOrder(seat, table, index);
  }

  perform(seat: Seat, actions: Int32Array, offset: number): CheckResult {
    const masked = this.check(seat, actions, offset);
    if (masked || actions[offset] === 0) return masked;
    const { g } = seat;
    const table = listRows(seat, this.rows, this.table);
    const order = this.orders[actions[offset] - 1];
    const aim = this.aimOf(seat, table, order, actions, offset);
    const chosen = table.items[actions[offset + Part.Unit]];
    const group: Group = actions[offset + Part.Group];
    const members =
      group === Group.NearestAble
        ? [nearestAble(seat, table, chosen, order, aim)]
        : [...table.items.subarray(0, table.own)].filter((e) => belongs(seat, group, chosen, e));
    const refusals = members
      .map((e) => order.intent(g.tag(e), aim))
      .map((intent) => checkWithinV0(seat, intent) ?? seat.submit(intent));
    return refusals.includes(null) ? null : (refusals[0] ?? "NoUnits");
  }

  /** The first of the expert's suggestions that the masks allow. */
  writeExpertAction(seat: S, actions: Int32Array, offset: number): void {
    const { g } = seat;
    const frame = frameOf(seat);
    for (const { intent, toArmy } of this.expert.suggestions(seat)) {
      const table = listRows(seat, this.rows, this.table);
      const rowOf = (matches: (aim: OrderTarget) => boolean) => {
        for (let row = 0; row < table.count; row++) if (matches(aimAtRow(seat, table, row))) return row;
        return this.rows;
      };
      const actor = "unit" in intent ? intent.unit : intent.building;
      const aim = { ...NO_AIM, ...intent } as OrderTarget;
      actions[offset] = this.spec.names.indexOf(orderName(intent));
      actions[offset + Part.Unit] = rowOf(({ target }) => target === actor);
      actions[offset + Part.Group] = toArmy ? Group.Army : Group.Unit;
      actions[offset + Part.Target] = rowOf(({ target, resource }) =>
        intent.kind === "gather" ? resource === aim.resource : !aim.target || target === aim.target,
      );
      actions[offset + Part.X] = frame.x.pixel(aim.x * CELL, this.resolution);
      actions[offset + Part.Y] = frame.y.pixel(aim.y * CELL, this.resolution);
      if (this.check(seat, actions, offset)) continue;
      // Rounding to a pixel may have made the order illegal.
      const order = this.orders[actions[offset] - 1];
      if (!checkIntent(g, seat.player, order.intent(actor, this.aimOf(seat, table, order, actions, offset)))) return;
    }
    actions.fill(0, offset, offset + this.spec.sizes.length);
  }

  /** Null if any entity in the table might take the order. */
  private checkOrder({ g, player }: Seat, table: Table, index: number): CheckResult {
    const order = this.orders[index];
    const suits = this.suits[index];
    let refusal: CheckResult = "NoUnits";
    for (let row = 0; row < table.own && refusal; row++) {
      const e = table.items[row];
      if (!suits[g.type(e)]) continue;
      refusal = order.check ? order.check(g, e) : checkIntent(g, player, order.intent(g.tag(e), NO_AIM));
    }
    return refusal;
  }

  private aimOf(seat: Seat, table: Table, order: RawOrder, actions: Int32Array, offset: number): OrderTarget {
    if (order.aim === "target") return aimAtRow(seat, table, actions[offset + Part.Target]);
    const { resolution } = this;
    const frame = frameOf(seat);
    const point = {
      x: frame.x.middle(actions[offset + Part.X], resolution),
      y: frame.y.middle(actions[offset + Part.Y], resolution),
    };
    const reach = SITE_SLACK + Math.ceil(Math.max(seat.g.width, seat.g.height) / resolution / 2);
    const { x, y } = order.builds ? nearestSite(seat, order.builds, point, reach) : point;
    return { ...NO_AIM, x: x / CELL, y: y / CELL };
  }
}
