import { Condition } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { UNIT_COUNT } from "../../catalog/units.js";
import { Ledger } from "../../engine/state/enums.js";
import { PlayerI32 } from "../compiled/layouts.js";
import { ledgerGas, ledgerMinerals, queuedProduct } from "../economy.js";
import { enemyOf, finishedCount, typeOf } from "../entities.js";
import type { Game } from "../game.js";
import { MirrorWriter } from "../mirror.js";
import { livingSlots, playerFieldAt } from "./fields.js";

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** Writes the ledger of a side that was placed, so that it accounts for all that it has and all that has left the map. */
export function balanceLedger(g: Game, player: number, gathered: readonly [number, number]): void {
  const other = enemyOf(player);
  const counted = livingSlots(g, player).filter((e) => !(g.conditions(e) & Condition.Uncounted));
  const owned = [
    ...counted.map((e) => typeOf(g, e)),
    ...counted.filter((e) => g.queueLength(e) > 0).map((e) => queuedProduct(g, e, 0)),
    ...PRODUCTS.slice(UNIT_COUNT).filter(({ id }) => finishedCount(g, player, id) > 0),
  ];
  const lost = [g.i32[playerFieldAt(g, player, PlayerI32.lostInSight)], 0];
  const [minerals, gas] = (["minerals", "gas"] as const).map((kind, i) => {
    const recorded = (entry: Ledger) => (kind === "gas" ? ledgerGas : ledgerMinerals)(g, other, entry);
    const mined = sum(
      g.setup.map.resources.map((each, at) => (each.kind === kind ? each.amount - g.resourceLeft(at) : 0)),
    );
    const carried = sum(livingSlots(g, other).map((e) => (kind === "gas" ? g.carriedGas(e) : g.carriedMinerals(e))));
    return {
      [Ledger.Gathered]: gathered[i],
      [Ledger.Lost]: lost[i],
      [Ledger.Granted]: g[kind](player) + sum(owned.map((each) => each[kind])) + lost[i] - gathered[i],
      [Ledger.Dropped]: mined - carried - recorded(Ledger.Gathered) - recorded(Ledger.Dropped) - gathered[i],
    };
  });
  const writer = new MirrorWriter(g);
  for (const entry of [Ledger.Gathered, Ledger.Lost, Ledger.Granted, Ledger.Dropped] as const) {
    writer.setLedger(player, entry, minerals[entry], gas[entry]);
  }
}
