/** The `raw` action space: one order a step, to chosen units, with a target or a position. docs/actions.md has the rules. */

import { Trait } from "../../../src/catalog/kinds.js";
import type { Race } from "../../../src/catalog/races.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import { type CheckResult, checkIntent, type Intent, ownerOf, resolve, typeOf } from "../../../src/game/index.js";
import { maskSize } from "../../core/spaces.js";
import type { MatchLayout } from "../layout.js";
import type { OrderTarget, RawOrder } from "./basic-orders.js";
import type { ActionEncoder } from "./encoder.js";
import { frameOf, type Point } from "./frame.js";
import { GROUPS, Group, membersOf } from "./raw-groups.js";
import { orderNames, rawOrders } from "./raw-orders.js";
import { nearestSite } from "./raw-sites.js";
import type { Seat } from "./seat.js";
import { believesInResource, Row, resourceRows, Table } from "./table.js";

/** The components of an action. */
export enum Part {
  Order,
  Unit,
  Group,
  Target,
  X,
  Y,
  /** Not in `v0`. */
  Queue,
}

/** By an order's aim: the components that it reads, beside those that say who takes it. */
const AIM_PARTS = { none: [], target: ["target"], point: ["x", "y"] };

/** How many cells beyond its pixel a building may shift to find room. */
const SITE_SLACK = 2;
const NO_AIM: OrderTarget = { target: 0, resource: NONE, x: 0, y: 0 };

function aimAtRow({ g }: Seat, { kinds, items }: Readonly<Table>, row: number): OrderTarget {
  const item = items[row];
  if (kinds[row] === Row.Resource) return { ...NO_AIM, resource: item };
  if (kinds[row] === Row.Remembered) return { ...NO_AIM, target: g.memoryTag(item) };
  const isOwnMine = kinds[row] === Row.Own && typeOf(g, item).traits & Trait.GasMine;
  return { ...NO_AIM, target: g.tag(item), resource: isOwnMine ? g.geyser(item) : NONE };
}

/** In `v0` a building takes no `attack` or `stop`, and nobody attacks a friend. */
function checkWithinV0({ g, player }: Seat, intent: Intent): CheckResult {
  const e = intent.kind === "attack" || intent.kind === "stop" ? resolve(g, intent.unit) : NONE;
  if (e === NONE) return null;
  if (typeOf(g, e).footprint) return "NotCapable";
  const target = intent.kind === "attack" && typeOf(g, e).weapon ? resolve(g, intent.target) : NONE;
  return target !== NONE && ownerOf(target) === player ? "InvalidTarget" : null;
}

const QUEUED_KINDS = [
  "move",
  "attackMove",
  "patrol",
  "attack",
  "follow",
  "hold",
  "returnCargo",
  "gather",
  "build",
  "cast",
];

function canQueue(order: RawOrder): boolean {
  return QUEUED_KINDS.includes(order.intent(0, NO_AIM).kind);
}

const suitedTypes = new WeakMap<RawOrder, Uint8Array>();

/** By type: 1 if it suits the order. All games share it. */
function typesFor(order: RawOrder): Uint8Array {
  const types = suitedTypes.get(order) ?? Uint8Array.from(UNITS, (type) => Number(order.suits(type)));
  suitedTypes.set(order, types);
  return types;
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
  readonly components = ["order", "unit", "group", "target", "x", "y", "queue"];
  /** Choice 0 of the first component waits, so an order's choice is its index here plus 1. */
  private readonly orders: readonly RawOrder[];
  /** By order, then by type. */
  private readonly suits: readonly Uint8Array[];
  private readonly table: Table;
  /** The targets after the rows of the table. */
  private readonly resourceRows: number;
  private readonly isV0: boolean;

  constructor(
    layout: MatchLayout,
    race: Race,
    private readonly rows: number,
    private readonly resolution: number,
    private readonly expert: IntentExpert<S>,
  ) {
    this.orders = rawOrders(layout, race);
    this.table = new Table(layout, rows);
    this.resourceRows = resourceRows(layout);
    this.isV0 = layout.version === "v0";
    this.suits = this.orders.map(typesFor);
    const numbered = (name: string, count: number) => Array.from({ length: count }, (_, i) => `${name}.${i}`);
    const components = [
      ["wait", ...this.orders.map(({ name }) => name)],
      numbered("unit", rows),
      GROUPS.map((name) => `group.${name}`),
      [...numbered("target", rows), ...numbered("resource", this.resourceRows)],
      numbered("x", resolution),
      numbered("y", resolution),
      ...(this.isV0 ? [] : [["queue.no", "queue.yes"]]),
    ];
    const sizes = components.map(({ length }) => length);
    const uses = this.orders.map((order) => [
      order.name,
      ["unit", "group", ...AIM_PARTS[order.aim], ...(canQueue(order) ? ["queue"] : [])],
    ]);
    this.spec = {
      ...{ kind: "multiDiscrete", sizes, names: components.flat() },
      ...(!this.isV0 && { uses: { wait: [], ...Object.fromEntries(uses) } }),
    };
  }

  writeMask(seat: Seat, mask: Uint8Array, offset: number): void {
    const { orders, rows } = this;
    const table = this.table.fill(seat);
    mask.fill(1, offset, offset + maskSize(this.spec));
    // Most orders suit none of the player's types, which are far fewer than its entities.
    const types: number[] = [];
    for (let row = 0; row < table.own; row++) {
      const type = seat.g.type(table.items[row]);
      if (!types.includes(type)) types.push(type);
    }
    for (let i = 0; i < orders.length; i++) {
      const suits = this.suits[i];
      if (!types.some((type) => suits[type]) || this.checkOrder(seat, table, i)) mask[offset + 1 + i] = 0;
    }
    // No component may be wholly masked, even for a player with nothing left.
    const units = offset + 1 + orders.length;
    mask.fill(0, units + Math.max(1, table.own), units + rows);
    const targets = units + rows + GROUPS.length;
    mask.fill(0, targets + Math.max(1, table.count), targets + rows);
    const listed = rows + Math.min(this.resourceRows, frameOf(seat).resources.length);
    for (let i = rows; i < listed; i++) if (!this.hasTarget(seat, table, i)) mask[targets + i] = 0;
    mask.fill(0, targets + listed, targets + rows + this.resourceRows);
  }

  check(seat: Seat, actions: Int32Array, offset: number): CheckResult {
    const index = actions[offset] - 1;
    if (index < 0) return null;
    const table = this.table.fill(seat);
    if (actions[offset + Part.Unit] >= table.own) return "NoSuchUnit";
    if (this.orders[index].aim === "target" && !this.hasTarget(seat, table, actions[offset + Part.Target]))
      return "InvalidTarget";
    return this.checkOrder(seat, table, index);
  }

  /** `selected` rows, if any are given, take the order in place of the action's unit and group. */
  perform(seat: Seat, actions: Int32Array, offset: number, selected?: readonly number[]): CheckResult {
    const masked = this.check(seat, actions, offset);
    if (masked || actions[offset] === 0) return masked;
    const { g } = seat;
    const table = this.table.fill(seat);
    const order = this.orders[actions[offset] - 1];
    const aimFor = this.aims(seat, table, order, actions, offset);
    const chosen = table.items[actions[offset + Part.Unit]];
    const queue = !this.isV0 && actions[offset + Part.Queue] === 1;
    const intentFor = (e: number): Intent => ({
      ...order.intent(g.tag(e), aimFor(typeOf(g, e))),
      ...(queue && { queue }),
    });
    const limit = (e: number) => (this.isV0 ? checkWithinV0(seat, intentFor(e)) : null);
    const check = (e: number) => limit(e) ?? checkIntent(g, seat.player, intentFor(e));
    const members =
      selected?.map((row) => table.items[row]) ??
      membersOf(seat, table, actions[offset + Part.Group], chosen, order, check);
    const refusals = members.map((e) => limit(e) ?? seat.submit(intentFor(e)));
    return refusals.includes(null) ? null : (refusals[0] ?? "NoUnits");
  }

  /** The first of the expert's suggestions that the masks allow. */
  writeExpertAction(seat: S, actions: Int32Array, offset: number): void {
    const { g } = seat;
    const frame = frameOf(seat);
    for (const { intent, toArmy } of this.expert.suggestions(seat)) {
      const choice = orderNames(intent)
        .map((name) => this.spec.names.indexOf(name))
        .find((index) => index > 0);
      if (choice === undefined) continue;
      const table = this.table.fill(seat);
      const rowOf = (matches: (aim: OrderTarget) => boolean) => {
        const end = this.spec.sizes[Part.Target];
        for (let i = 0; i < end; i++)
          if (this.hasTarget(seat, table, i) && matches(this.targetAt(seat, table, i))) return i;
        return end;
      };
      const actor = "unit" in intent ? intent.unit : intent.building;
      const aim = { ...NO_AIM, ...intent } as OrderTarget;
      actions[offset] = choice;
      actions[offset + Part.Unit] = rowOf(({ target }) => target === actor);
      actions[offset + Part.Group] = toArmy ? Group.Army : Group.Unit;
      actions[offset + Part.Target] = rowOf(({ target, resource }) =>
        aim.resource !== NONE ? resource === aim.resource : !aim.target || target === aim.target,
      );
      actions[offset + Part.X] = frame.x.pixel(aim.x * CELL, this.resolution);
      actions[offset + Part.Y] = frame.y.pixel(aim.y * CELL, this.resolution);
      if (!this.isV0) actions[offset + Part.Queue] = Number("queue" in intent && intent.queue === true);
      if (this.check(seat, actions, offset)) continue;
      // Rounding to a pixel may have made the order illegal.
      const order = this.orders[actions[offset] - 1];
      const rounded = this.aims(seat, table, order, actions, offset)(typeOf(g, resolve(g, actor)));
      if (!checkIntent(g, seat.player, order.intent(actor, rounded))) return;
    }
    actions.fill(0, offset, offset + this.spec.sizes.length);
  }

  private hasTarget(seat: Seat, table: Readonly<Table>, choice: number): boolean {
    if (choice < this.rows) return choice < table.count;
    const { resources } = frameOf(seat);
    const row = choice - this.rows;
    return row < Math.min(this.resourceRows, resources.length) && believesInResource(seat, resources[row]);
  }

  private targetAt(seat: Seat, table: Readonly<Table>, choice: number): OrderTarget {
    if (choice < this.rows) return aimAtRow(seat, table, choice);
    return { ...NO_AIM, resource: frameOf(seat).resources[choice - this.rows] };
  }

  /** Null if any entity in the table might take the order. */
  private checkOrder({ g, player }: Seat, table: Readonly<Table>, index: number): CheckResult {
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

  /** The aim for an entity of each type. A site is searched for once, so a whole group gets the same one. */
  private aims(
    seat: Seat,
    table: Readonly<Table>,
    order: RawOrder,
    actions: Int32Array,
    offset: number,
  ): (type: UnitType) => OrderTarget {
    if (order.aim === "target") {
      const target = this.targetAt(seat, table, actions[offset + Part.Target]);
      return () => target;
    }
    const { resolution } = this;
    const frame = frameOf(seat);
    const point = {
      x: frame.x.middle(actions[offset + Part.X], resolution),
      y: frame.y.middle(actions[offset + Part.Y], resolution),
    };
    const reach = SITE_SLACK + Math.ceil(Math.max(seat.g.width, seat.g.height) / resolution / 2);
    const sites = new Map<UnitType | undefined, Point>();
    return (type) => {
      const placed = order.places?.(type);
      const site = sites.get(placed) ?? (placed ? nearestSite(seat, placed, point, reach) : point);
      sites.set(placed, site);
      return { ...NO_AIM, x: site.x / CELL, y: site.y / CELL };
    };
  }
}
