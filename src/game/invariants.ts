/** What must hold of every game, worked out afresh from its entities. For tests and long checks; it is slow. */

import { Condition, Trait } from "../catalog/kinds.js";
import { PRODUCT_COUNT, PRODUCTS } from "../catalog/products.js";
import { UNIT_COUNT } from "../catalog/units.js";
import { CELL, NONE } from "../core/fixed.js";
import { Cell, Ledger, Order, PLAYERS, Status } from "../engine/state/enums.js";
import { holdsSupply, ledgerGas, ledgerMinerals, queuedProduct } from "./economy.js";
import { finishedCount, maxHp, pendingCount, resolve, roomIn, typeOf } from "./entities.js";
import type { Game } from "./game.js";
import { cellAt, cellBits, sectorAt } from "./space.js";

type Currency = "minerals" | "gas";
const CURRENCIES = ["minerals", "gas"] as const;

function living(g: Game): number[] {
  return Array.from({ length: g.slotEnd }, (_, e) => e).filter((e) => g.status(e) !== Status.Free);
}

function recorded(g: Game, player: number, entry: Ledger, currency: Currency): number {
  return currency === "gas" ? ledgerGas(g, player, entry) : ledgerMinerals(g, player, entry);
}

function sum<T>(items: readonly T[], value: (item: T, index: number) => number): number {
  return items.reduce((total, item, index) => total + value(item, index), 0);
}

function checkPlayer(g: Game, player: number, expectEqual: (what: string, a: number, b: number) => void): void {
  const all = living(g).filter((e) => e % PLAYERS === player);
  const own = all.filter((e) => !(g.conditions(e) & Condition.Uncounted));
  const queued = own.flatMap((e) =>
    Array.from({ length: g.queueLength(e) }, (_, i) => ({
      product: queuedProduct(g, e, i),
      held: holdsSupply(g, e, i),
    })),
  );
  const planned = own.filter((e) => g.order(e) === Order.Build).map((e) => PRODUCTS[g.subject(e)]);
  const ordered = [...queued.map(({ product }) => product), ...planned];
  const researched = PRODUCTS.slice(UNIT_COUNT).filter((product) => finishedCount(g, player, product.id) > 0);

  for (const currency of CURRENCIES) {
    const income = recorded(g, player, Ledger.Gathered, currency) + recorded(g, player, Ledger.Granted, currency);
    const held = sum([...own.map((e) => typeOf(g, e)), ...ordered, ...researched], (each) => each[currency]);
    const gone = recorded(g, player, Ledger.Lost, currency) + recorded(g, player, Ledger.Fees, currency);
    expectEqual(`player ${player}'s ${currency}`, g[currency](player), income - held - gone);
    expectEqual(`player ${player}'s debt in ${currency}`, Math.min(0, g[currency](player)), 0);
  }
  const reserved = sum(queued, ({ product, held }) => (held ? product.supply : 0));
  expectEqual(`player ${player}'s entities`, g.entityCount(player), all.length);
  expectEqual(`player ${player}'s supply`, g.supplyUsed(player), sum(own, (e) => typeOf(g, e).supply) + reserved);
  const finished = own.filter((e) => g.status(e) !== Status.Unfinished).map((e) => typeOf(g, e));
  expectEqual(
    `player ${player}'s supply cap`,
    g.supplyProvided(player),
    sum(finished, (type) => type.supplyProvided) + sum(own, (e) => g.extraSupply(e)),
  );
  for (let id = 0; id < PRODUCT_COUNT; id++) {
    const rising = own.filter((e) => g.type(e) === id && g.status(e) === Status.Unfinished).length;
    const expected = rising + ordered.filter((product) => product.id === id).length;
    expectEqual(`player ${player}'s pending ${PRODUCTS[id].name}`, pendingCount(g, player, id), expected);
    if (id >= UNIT_COUNT) continue;
    const count = finished.filter((type) => type.id === id || type.family === id || type.earlierStage === id).length;
    expectEqual(`player ${player}'s finished ${PRODUCTS[id].name}`, finishedCount(g, player, id), count);
  }
}

function entityFault(g: Game, e: number): string | undefined {
  const type = typeOf(g, e);
  if (g.hp(e) <= 0 || g.hp(e) > maxHp(g, e)) return `has ${g.hp(e)} health`;
  if (g.shields(e) < 0 || g.shields(e) > type.shields) return `has ${g.shields(e)} shields`;
  if (g.energy(e) < 0 || g.energy(e) > type.maxEnergy) return `has ${g.energy(e)} energy`;
  if (g.sector(e) !== sectorAt(g, e % PLAYERS, g.x(e), g.y(e))) return "is filed in the wrong sector";
  if (g.status(e) === Status.Inside && g.carrier(e) !== 0 && resolve(g, g.carrier(e)) === NONE) {
    // Ammunition ends in its next waking loop.
    if (!(g.conditions(e) & Condition.Ammunition)) return "is inside something that is gone";
  }
  if (g.conditions(e) & Condition.Channelling && g.order(e) !== Order.Cast) return "channels without the order";
  if (g.status(e) === Status.Inside && g.collides(e) && g.carrier(e) !== 0) return "collides while inside";
  if (type.cargoCapacity > 0 && roomIn(g, e) < 0) return "is overloaded";
  const walks = !(type.traits & Trait.Flying) && g.collides(e);
  // A miner that is called away may start inside a building, and steps out as it sets off.
  const excused = type.traits & Trait.Worker || type.traits & Trait.Temporary;
  const obstacles = type.traits & (Trait.Tall | Trait.JumpsCliffs) ? Cell.Obstacle & ~Cell.Cliff : Cell.Obstacle;
  if (walks && !excused && cellBits(g, cellAt(g, g.x(e), g.y(e))) & obstacles) return "stands in a wall";
  return undefined;
}

/** A line for each invariant that does not hold. */
export function brokenInvariants(g: Game): string[] {
  const faults: string[] = [];
  const expectEqual = (what: string, actual: number, expected: number) => {
    if (actual !== expected) faults.push(`${what}: ${actual}, but it should be ${expected}`);
  };
  for (let player = 0; player < PLAYERS; player++) checkPlayer(g, player, expectEqual);

  const { resources } = g.setup.map;
  for (const currency of CURRENCIES) {
    const mined = sum(resources, (each, i) => (each.kind === currency ? each.amount - g.resourceLeft(i) : 0));
    const carried = sum(living(g), (e) => (currency === "gas" ? g.carriedGas(e) : g.carriedMinerals(e)));
    const left = sum(
      [0, 1],
      (p) => recorded(g, p, Ledger.Gathered, currency) + recorded(g, p, Ledger.Dropped, currency),
    );
    expectEqual(`${currency} taken from the map`, mined, carried + left);
  }
  const miners = living(g).filter((e) => g.order(e) === Order.Gather && typeOf(g, e).traits & Trait.Worker);
  resources.forEach((_, i) => {
    expectEqual(`workers on resource ${i}`, g.resourceWorkers(i), miners.filter((e) => g.subject(e) === i).length);
  });
  for (const e of living(g)) {
    const fault = entityFault(g, e);
    if (fault) faults.push(`${typeOf(g, e).name} at (${g.x(e) / CELL}, ${g.y(e) / CELL}) ${fault}`);
  }
  return faults.map((fault) => `loop ${g.loop}: ${fault}`);
}
