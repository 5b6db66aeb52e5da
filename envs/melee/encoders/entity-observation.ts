/** The `entities` observation: a padded table with a row for each thing that the seat knows of. */

import { Trait } from "../../../src/catalog/kinds.js";
import { priceOf, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { POINT, SUBLOOPS } from "../../../src/core/fixed.js";
import {
  completion,
  type Game,
  hasHelpfulBuff,
  longestCooldown,
  maxHp,
  Order,
  Status,
  seesNeutral,
  typeOf,
} from "../../../src/game/index.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { MatchLayout } from "../layout.js";
import type { ObservationEncoder } from "./encoder.js";
import { buffObservation, DETAIL_FIELDS, detailWriter, resourceObservation } from "./entity-details.js";
import { fieldNames } from "./fields.js";
import { type Frame, frameOf } from "./frame.js";
import { age, HALF, squash } from "./scales.js";
import type { Seat } from "./seat.js";
import { Row, seesResource, Table } from "./table.js";
import { typeIndices } from "./type-indices.js";

// biome-ignore format: a line for each group of columns
enum Field {
  own, enemy, resource, visible, x, y,
  building, worker, flying, price,
  health, shields, life, energy, progress,
  age, amount,
  idle, moving, attacking, gathering, constructing, casting, goalX, goalY,
  weaponWait, abilityWait, boosted, inside, carrying, queue, powered,
}

const FIELDS = fieldNames(Field);

const ORDER_FIELDS: Readonly<Record<Order, Field>> = {
  [Order.Idle]: Field.idle,
  [Order.Move]: Field.moving,
  [Order.AttackMove]: Field.attacking,
  [Order.Attack]: Field.attacking,
  [Order.Gather]: Field.gathering,
  [Order.Build]: Field.constructing,
  [Order.Construct]: Field.constructing,
  [Order.Cast]: Field.casting,
  [Order.Transform]: Field.casting,
  [Order.Hold]: Field.idle,
  [Order.Patrol]: Field.attacking,
  [Order.Follow]: Field.moving,
};

function writePlace(frame: Frame, x: number, y: number, out: ObservationArray, at: number): void {
  out[at] = frame.x.share(x);
  out[at + 1] = frame.y.share(y);
}

function writeType(type: UnitType, out: ObservationArray, at: number): void {
  out[at + Field.building] = type.footprint ? 1 : 0;
  out[at + Field.worker] = type.traits & Trait.Worker ? 1 : 0;
  out[at + Field.flying] = type.traits & Trait.Flying ? 1 : 0;
  out[at + Field.price] = squash(priceOf(type), HALF.price);
}

/** The fields that any player who sees the entity gets. */
function writePublicState(g: Game, frame: Frame, e: number, out: ObservationArray, at: number): void {
  const type = typeOf(g, e);
  out[at + Field.visible] = 1;
  writePlace(frame, g.x(e), g.y(e), out, at + Field.x);
  writeType(type, out, at);
  out[at + Field.health] = g.hp(e) / maxHp(g, e);
  out[at + Field.shields] = g.shields(e) / Math.max(1, type.shields);
  out[at + Field.life] = squash(g.hp(e) + g.shields(e), HALF.life * POINT);
  out[at + Field.energy] = g.energy(e) / Math.max(1, type.maxEnergy);
  out[at + Field.progress] = completion(g, e);
}

/** The fields that only its owner gets. */
function writePrivateState(g: Game, frame: Frame, e: number, out: ObservationArray, at: number): void {
  const order: Order = g.order(e);
  if (g.queueLength(e) === 0) out[at + ORDER_FIELDS[order]] = 1;
  if (order !== Order.Idle) writePlace(frame, g.goalX(e), g.goalY(e), out, at + Field.goalX);
  out[at + Field.weaponWait] = squash(Math.max(0, g.weaponReadyAt(e) / SUBLOOPS - g.loop), HALF.weaponWait);
  out[at + Field.abilityWait] = squash(longestCooldown(g, e), HALF.abilityWait);
  out[at + Field.boosted] = hasHelpfulBuff(g, e) ? 1 : 0;
  out[at + Field.inside] = g.status(e) === Status.Inside ? 1 : 0;
  out[at + Field.carrying] = g.carriedMinerals(e) + g.carriedGas(e) > 0 ? 1 : 0;
  out[at + Field.queue] = squash(g.queueLength(e), HALF.queue);
  out[at + Field.powered] = typeOf(g, e).footprint && g.powered(e) ? 1 : 0;
}

function writeRow(seat: Seat, frame: Frame, kind: Row, item: number, out: ObservationArray, at: number): void {
  const { g } = seat;
  if (kind === Row.Resource) {
    out[at + Field.resource] = 1;
    writePlace(frame, g.resourceX(item), g.resourceY(item), out, at + Field.x);
    if (!seesResource(seat, item)) return;
    out[at + Field.visible] = 1;
    out[at + Field.amount] = squash(g.resourceLeft(item), HALF.amount);
  } else if (kind === Row.Remembered) {
    out[at + Field.enemy] = 1;
    writePlace(frame, g.memoryX(item), g.memoryY(item), out, at + Field.x);
    writeType(UNITS[g.memoryType(item)], out, at);
    out[at + Field.age] = age(g.loop - g.memorySeenAt(item));
  } else if (kind === Row.Neutral) {
    writePlace(frame, g.x(item), g.y(item), out, at + Field.x);
    if (!seesNeutral(g, seat.player, item)) return;
    out[at + Field.visible] = 1;
    // A rock that has just fallen keeps its row until the next update of sight.
    const hp = g.status(item) === Status.Free ? 0 : g.hp(item);
    out[at + Field.health] = hp / typeOf(g, item).hp;
    out[at + Field.life] = squash(hp, HALF.life * POINT);
  } else {
    out[at + (kind === Row.Own ? Field.own : Field.enemy)] = 1;
    writePublicState(g, frame, item, out, at);
    if (kind === Row.Own) writePrivateState(g, frame, item, out, at);
  }
}

/** Where resources have no rows, a gas mine stands for its geyser, and a miner's goal is its resource. */
function writeResourceLinks(g: Game, frame: Frame, kind: Row, e: number, out: ObservationArray, at: number): void {
  if (kind === Row.Own && g.order(e) === Order.Gather) {
    writePlace(frame, g.resourceX(g.subject(e)), g.resourceY(g.subject(e)), out, at + Field.goalX);
  } else if (typeOf(g, e).traits & Trait.GasMine) {
    out[at + Field.resource] = 1;
    out[at + Field.amount] = squash(g.resourceLeft(g.geyser(e)), HALF.amount);
  }
}

/** Types have an array of their own, as indices for an embedding: one-hot columns would triple the table. */
export function entityObservation(layout: MatchLayout, rows: number): ObservationEncoder[] {
  const types = typeIndices(layout);
  const writeDetails = layout.version === "v0" ? undefined : detailWriter(layout);
  const fields = writeDetails ? [...FIELDS, ...DETAIL_FIELDS] : FIELDS;
  const width = fields.length;
  const table = new Table(layout, rows);
  const { names } = types;
  return [
    {
      spec: { name: "entities", dtype: "float32", shape: [rows, width], low: 0, high: 1, fields },
      write(seat, out, offset) {
        const { g } = seat;
        const { count, kinds, items } = table.fill(seat);
        const frame = frameOf(seat);
        out.fill(0, offset, offset + rows * width);
        for (let row = 0, at = offset; row < count; row++, at += width) {
          const item = items[row];
          writeRow(seat, frame, kinds[row], item, out, at);
          if (!writeDetails) continue;
          writeDetails(seat, kinds[row], item, out, at + FIELDS.length);
          if (kinds[row] <= Row.Enemy) writeResourceLinks(g, frame, kinds[row], item, out, at);
        }
      },
    },
    {
      spec: { name: "entity_types", dtype: "uint8", shape: [rows], low: 0, high: names.length - 1, fields: names },
      write(seat, out, offset) {
        const { count, kinds, items } = table.fill(seat);
        for (let row = 0; row < count; row++) out[offset + row] = types.of(seat.g, kinds[row], items[row]);
        out.fill(0, offset + count, offset + rows);
      },
    },
    {
      spec: { name: "entity_mask", dtype: "uint8", shape: [rows], low: 0, high: 1, fields: ["padding", "filled"] },
      write(seat, out, offset) {
        out.fill(0, offset, offset + rows).fill(1, offset, offset + table.fill(seat).count);
      },
    },
    ...(writeDetails ? [buffObservation(layout, rows), resourceObservation(layout)] : []),
  ];
}
