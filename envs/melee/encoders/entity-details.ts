/** What the `entities` observation has from `v1` on: more columns, and the arrays of buffs and of resources. */

import { BUFFS } from "../../../src/catalog/abilities.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNITS } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import {
  buffsOf,
  type Game,
  isCloaked,
  isKnownHallucination,
  MAX_BUFFS,
  ownerOf,
  queuedOrderCount,
  queueProgress,
  roomIn,
  summonCount,
  typeOf,
} from "../../../src/game/index.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { MatchLayout } from "../layout.js";
import type { ObservationEncoder } from "./encoder.js";
import { fieldNames } from "./fields.js";
import { frameOf } from "./frame.js";
import { HALF, squash } from "./scales.js";
import type { Seat } from "./seat.js";
import { believesInResource, Row, resourceRows, seesResource, Table } from "./table.js";
import { LEVEL_COUNT, levelOf, type UpgradeLine, upgradeLine } from "./upgrade-lines.js";

// biome-ignore format: a line for each group of columns
enum Detail {
  neutral, cloaked, burrowed, hallucination,
  weaponLevel, armorLevel, shieldLevel,
  cargo, ammunition, queuedOrders, queueProgress,
}

export const DETAIL_FIELDS = fieldNames(Detail);

const LEVEL_FIELDS = { weapons: Detail.weaponLevel, armor: Detail.armorLevel, shields: Detail.shieldLevel };
const BURROWED = Trait.Underfoot | Trait.Cloaked;

/** By the type that makes it. */
const AMMUNITION = new Map(
  UNITS.filter(({ conditions }) => conditions & Condition.Ammunition).map(({ id }) => [PRODUCTS[id].maker, id]),
);

export type DetailWriter = (seat: Seat, kind: Row, item: number, out: ObservationArray, at: number) => void;

function writeOwnDetails(g: Game, e: number, out: ObservationArray, at: number): void {
  const { id, cargoCapacity } = typeOf(g, e);
  const ammunition = AMMUNITION.get(id);
  if (ammunition !== undefined) out[at + Detail.ammunition] = squash(summonCount(g, e, ammunition), HALF.ammunition);
  if (cargoCapacity > 0) out[at + Detail.cargo] = Math.max(0, 1 - roomIn(g, e) / cargoCapacity);
  out[at + Detail.queuedOrders] = squash(queuedOrderCount(g, e), HALF.queue);
  if (g.queueLength(e) > 0) out[at + Detail.queueProgress] = queueProgress(g, e, 0);
}

export function detailWriter(layout: MatchLayout): DetailWriter {
  const lines = layout.upgradeLines.map(upgradeLine);
  const linesByType: UpgradeLine[][] = UNITS.map(({ id }) => lines.filter(({ shownBy }) => shownBy[id]));
  return ({ g, player }, kind, e, out, at) => {
    if (kind === Row.Neutral) out[at + Detail.neutral] = 1;
    if (kind !== Row.Own && kind !== Row.Enemy) return;
    const { id, traits } = typeOf(g, e);
    out[at + Detail.cloaked] = isCloaked(g, e) ? 1 : 0;
    out[at + Detail.burrowed] = (traits & BURROWED) === BURROWED ? 1 : 0;
    out[at + Detail.hallucination] = isKnownHallucination(g, player, e) ? 1 : 0;
    for (const line of linesByType[id])
      out[at + LEVEL_FIELDS[line.raises]] = levelOf(g, ownerOf(e), line) / LEVEL_COUNT;
    if (kind === Row.Own) writeOwnDetails(g, e, out, at);
  };
}

/** Its rows are those of `entities`. */
export function buffObservation(layout: MatchLayout, rows: number): ObservationEncoder {
  const { buffs } = layout;
  const table = new Table(layout, rows);
  const columns = BUFFS.map(({ name }) => buffs.indexOf(name));
  // Holding fire is an order, and those are private.
  const enemyColumns = BUFFS.map(({ id, conditions }) => (conditions & Condition.HoldsFire ? NONE : columns[id]));
  const found = new Int16Array(MAX_BUFFS);
  return {
    spec: { name: "entity_buffs", dtype: "uint8", shape: [rows, buffs.length], low: 0, high: 1, fields: buffs },
    write(seat, out, offset) {
      const { count, kinds, items } = table.fill(seat);
      out.fill(0, offset, offset + rows * buffs.length);
      for (let row = 0; row < count && kinds[row] <= Row.Enemy; row++) {
        const shown = kinds[row] === Row.Own ? columns : enemyColumns;
        for (let i = buffsOf(seat.g, items[row], found) - 1; i >= 0; i--) {
          if (shown[found[i]] !== NONE) out[offset + row * buffs.length + shown[found[i]]] = 1;
        }
      }
    },
  };
}

// biome-ignore format: a list of names reads better on one line
enum Resource { minerals, gas, rich, visible, x, y, amount }

/** A resource keeps its row for the whole game. */
export function resourceObservation(layout: MatchLayout): ObservationEncoder {
  const fields = fieldNames(Resource);
  const rows = resourceRows(layout);
  return {
    spec: { name: "resources", dtype: "float32", shape: [rows, fields.length], low: 0, high: 1, fields },
    write(seat, out, offset) {
      const { g } = seat;
      const frame = frameOf(seat);
      out.fill(0, offset, offset + rows * fields.length);
      for (let row = 0; row < Math.min(rows, frame.resources.length); row++) {
        const i = frame.resources[row];
        if (!believesInResource(seat, i)) continue;
        const at = offset + row * fields.length;
        out[at + (g.isGeyser(i) ? Resource.gas : Resource.minerals)] = 1;
        out[at + Resource.rich] = g.setup.map.resources[i].isRich ? 1 : 0;
        out[at + Resource.x] = frame.x.share(g.resourceX(i));
        out[at + Resource.y] = frame.y.share(g.resourceY(i));
        if (!seesResource(seat, i)) continue;
        out[at + Resource.visible] = 1;
        out[at + Resource.amount] = squash(g.resourceLeft(i), HALF.amount);
      }
    },
  };
}
