/** The running scores that shaping can reward, in minerals and gas. */

import { type Commander, Note } from "../../src/bots/commander/commander.js";
import { isCombatant, SUPPORTS } from "../../src/bots/commander/roles.js";
import { baseOf, patchesLeft } from "../../src/bots/commander/territory.js";
import { WORKERS_PER_GEYSER, WORKERS_PER_PATCH } from "../../src/bots/commander/workers.js";
import { List } from "../../src/catalog/kinds.js";
import { PRODUCTS } from "../../src/catalog/products.js";
import { priceOf, UNITS } from "../../src/catalog/units.js";
import { NONE } from "../../src/core/fixed.js";
import { enemyOf, firstIn, Ledger, ledgerGas, ledgerTotal, totalCount } from "../../src/game/index.js";

/** More would take the army's supply. */
const MOST_WORKERS = 66;
/** Gas pays off too late to be found otherwise. By this much, what it buys has begun to. */
const FIRST_GAS = 2000;
/** A fighter of this price counts as its price. A dearer one counts for more, or nothing would pay for tech. */
const PLAIN_PRICE = 200;

const FIGHTERS = UNITS.filter(
  (type) => isCombatant(type) && !SUPPORTS[type.id] && type.family === type.id && type.supply > 0,
).map((type) => ({ id: type.id, worth: priceOf(type) * Math.sqrt(priceOf(type) / PLAIN_PRICE) }));

const TECH_BUILDINGS = UNITS.filter(
  (type) =>
    type.footprint > 0 &&
    type.list !== List.TownHalls &&
    FIGHTERS.some(({ id }) => [PRODUCTS[id].maker, PRODUCTS[id].requires].includes(type.id)),
);

/** With a sharp minimum, a base would earn nothing until there were too many workers, who would earn nothing either. */
function softMinimum(a: number, b: number, c: number): number {
  return 1 / Math.sqrt(Math.sqrt(1 / (a * a * a * a) + 1 / (b * b * b * b) + 1 / (c * c * c * c)));
}

function workers(c: Commander): number {
  const { g, player, race } = c;
  let places = WORKERS_PER_GEYSER * totalCount(g, player, race.gasMine);
  for (let hall = firstIn(g, player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    const base = baseOf(c, hall);
    if (base !== NONE) places += WORKERS_PER_PATCH * patchesLeft(c, base);
  }
  return priceOf(UNITS[race.worker]) * softMinimum(totalCount(g, player, race.worker), places, MOST_WORKERS);
}

function fighters({ g, player }: Commander): number {
  let total = 0;
  for (const { id, worth } of FIGHTERS) total += worth * totalCount(g, player, id);
  return total;
}

function tech({ g, player }: Commander): number {
  let total = 0;
  for (const type of TECH_BUILDINGS) if (totalCount(g, player, type.id) > 0) total += priceOf(type);
  return total;
}

export const SCORES = {
  gathered: ({ g, player }: Commander) => ledgerTotal(g, player, Ledger.Gathered),
  army: ({ notes }: Commander) => notes[Note.ArmyValue],
  destroyed: ({ g, player }: Commander) => ledgerTotal(g, enemyOf(player), Ledger.Lost),
  lost: ({ g, player }: Commander) => -ledgerTotal(g, player, Ledger.Lost),
  workers,
  gas: ({ g, player }: Commander) => Math.min(FIRST_GAS, ledgerGas(g, player, Ledger.Gathered)),
  fighters,
  tech,
};
