/** The `state` observation, for critics: both sides as they truly are. It alone ignores the fog. */

import { MAX_SUPPLY } from "../../../src/catalog/figures.js";
import { Upgrade } from "../../../src/catalog/ids.js";
import { List } from "../../../src/catalog/kinds.js";
import { productOf } from "../../../src/catalog/products.js";
import { priceOf, typeNamed } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import {
  enemyOf,
  finishedCount,
  firstIn,
  Ledger,
  ledgerTotal,
  maxHp,
  pendingCount,
  supplyCap,
  typeOf,
} from "../../../src/game/index.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { MatchLayout } from "../layout.js";
import { IS_ARMY } from "./army.js";
import type { ObservationEncoder } from "./encoder.js";
import { fieldNames } from "./fields.js";
import { frameOf } from "./frame.js";
import { HALF, halfCount, squash } from "./scales.js";
import type { Seat } from "./seat.js";

// biome-ignore format: a list of names reads better on one line
enum Economy { minerals, gas, supplyUsed, supplyCap, gathered, lost }
// biome-ignore format: a list of names reads better on one line
enum Army { value, health, x, y }

const ECONOMY = fieldNames(Economy);
const ARMY = fieldNames(Army).map((name) => `army.${name}`);

function writeArmy(seat: Seat, player: number, out: ObservationArray, at: number): void {
  const { g } = seat;
  let value = 0;
  let life = 0;
  let fullLife = 0;
  let x = 0;
  let y = 0;
  for (let e = firstIn(g, player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (!IS_ARMY[g.type(e)]) continue;
    const type = typeOf(g, e);
    value += priceOf(type);
    life += g.hp(e) + g.shields(e);
    fullLife += maxHp(g, e) + type.shields;
    x += priceOf(type) * g.x(e);
    y += priceOf(type) * g.y(e);
  }
  out[at + Army.value] = squash(value, HALF.army);
  out[at + Army.health] = life / Math.max(1, fullLife);
  out[at + Army.x] = value === 0 ? 0 : frameOf(seat).x.share(x / value);
  out[at + Army.y] = value === 0 ? 0 : frameOf(seat).y.share(y / value);
}

function writeEconomy(seat: Seat, player: number, out: ObservationArray, at: number): void {
  const { g } = seat;
  out[at + Economy.minerals] = squash(g.minerals(player), HALF.minerals);
  out[at + Economy.gas] = squash(g.gas(player), HALF.gas);
  out[at + Economy.supplyUsed] = Math.min(1, g.supplyUsed(player) / MAX_SUPPLY);
  out[at + Economy.supplyCap] = supplyCap(g, player) / MAX_SUPPLY;
  out[at + Economy.gathered] = squash(ledgerTotal(g, player, Ledger.Gathered), HALF.gathered);
  out[at + Economy.lost] = squash(ledgerTotal(g, player, Ledger.Lost), HALF.lost);
}

export function stateObservation({ countedTypes, upgrades }: MatchLayout): ObservationEncoder {
  const types = countedTypes.map(typeNamed);
  const products = [...types, ...upgrades.map((name) => productOf(Upgrade[name]))];
  // An upgrade needs no scale, since it is 0 or 1.
  const halves = [...types.map(halfCount), ...upgrades.map(() => 0)];
  const side = [...ECONOMY, ...ARMY, ...products.flatMap(({ name }) => [name, `${name}.pending`])];
  const fields = ["time", ...["own", "enemy"].flatMap((whose) => side.map((name) => `${whose}.${name}`))];

  function writeSide(seat: Seat, player: number, out: ObservationArray, at: number): void {
    writeEconomy(seat, player, out, at);
    writeArmy(seat, player, out, at + ECONOMY.length);
    const first = at + ECONOMY.length + ARMY.length;
    for (let i = 0; i < products.length; i++) {
      const finished = finishedCount(seat.g, player, products[i].id);
      const pending = pendingCount(seat.g, player, products[i].id);
      out[first + 2 * i] = halves[i] ? squash(finished, halves[i]) : finished;
      out[first + 2 * i + 1] = halves[i] ? squash(pending, HALF.pending) : pending;
    }
  }

  return {
    spec: { name: "state", dtype: "float32", shape: [fields.length], low: 0, high: 1, fields },
    write(seat, out, offset) {
      out[offset] = squash(seat.g.loop, HALF.time);
      writeSide(seat, seat.player, out, offset + 1);
      writeSide(seat, enemyOf(seat.player), out, offset + 1 + side.length);
    },
  };
}
