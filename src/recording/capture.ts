/** Reads off a game what is needed to draw it. It changes nothing. */

import { AREAS, BUFFS } from "../catalog/abilities.js";
import { Buff } from "../catalog/ids.js";
import { Condition, List, Trait } from "../catalog/kinds.js";
import { PRODUCTS } from "../catalog/products.js";
import { V0_ROSTER } from "../catalog/rosters.js";
import { priceOf, UNITS, type UnitType } from "../catalog/units.js";
import { CELL, NONE, POINT } from "../core/fixed.js";
import {
  believesIn,
  buffsOf,
  Cell,
  cellBits,
  completion,
  finishedCount,
  firstMemory,
  type Game,
  hasBarrier,
  hasBuff,
  hasHelpfulBuff,
  holdsTower,
  isCloaked,
  Ledger,
  lastShotOf,
  ledgerTotal,
  MAX_BUFFS,
  maxHp,
  neutralSlots,
  Order,
  ownerOf,
  PLAYERS,
  queuedProduct,
  queueProgress,
  radarContacts,
  resolve,
  Status,
  seesNeutral,
  supplyCap,
  typeOf,
} from "../game/index.js";
import {
  type Columns,
  CREEP_BITS,
  Flag,
  NeutralFlag,
  productStride,
  QUEUE_LANES,
  QUEUE_PLACES,
  SUBCELLS,
  SUPPLY_PARTS,
} from "./columns.js";
import type { Frame, Header, RecordedType } from "./format.js";

/** A healer works once in this many loops at least. */
const HEALING_LOOPS = 8;
const DISABLING = Condition.Stunned | Condition.Lifted | Condition.Halted | Condition.Silenced;
const buffs = new Int16Array(MAX_BUFFS);
const RESEARCH = PRODUCTS.filter(({ how }) => how === "research");
const PRODUCT_STRIDE = productStride({ products: PRODUCTS });

const inCells = (length: number) => Math.round((100 * length) / CELL) / 100;
const inSubcells = (place: number) => Math.round((place * SUBCELLS) / CELL);
const inPoints = (amount: number) => Math.ceil(amount / POINT);
const inPercent = (share: number) => Math.floor(100 * share);

function roleOf({ traits, conditions, supply, weapon }: UnitType): RecordedType["role"] {
  if (traits & Trait.Structure) return "building";
  if (traits & Trait.Worker) return "worker";
  if (conditions & Condition.Immature) return "other";
  return weapon || supply > 0 || traits & Trait.Temporary ? "fighter" : "other";
}

function recordedType(type: UnitType): RecordedType {
  const { name, race, traits, radius, footprint, sight, weapon, shields, maxEnergy } = type;
  return {
    name,
    role: roleOf(type),
    radius: inCells(radius),
    footprint,
    ...(!race && { outline: [type.outlineWidth, type.outlineHeight, type.topLeftCut, type.topRightCut] }),
    sight: inCells(sight),
    range: inCells(weapon?.range ?? 0),
    isMelee: weapon?.melee ?? false,
    flies: (traits & Trait.Flying) !== 0,
    seesUpCliffs: (traits & (Trait.Flying | Trait.Tall)) !== 0,
    shields: inPoints(shields),
    energy: inPoints(maxEnergy),
  };
}

/** The map, and the meaning of the numbers in columns. */
export function captureLegend({ setup }: Game): Pick<Header, "fog" | "map" | "types" | "products" | "orders"> {
  const { name, width, height, ground, level, resources, bases, starts, sightBlockers, slowZones } = setup.map;
  const digitsOf = (values: Uint8Array) => Array.from(values, (value) => value.toString(36)).join("");
  return {
    fog: setup.fog,
    map: {
      ...{ name, width, height, ground: digitsOf(ground), level: digitsOf(level), starts: [...starts] },
      resources: resources.map(({ kind, x, y, amount, isRich }) => ({ kind, x, y, amount, ...(isRich && { isRich }) })),
      bases: bases.map(({ x, y, resources }) => ({ x, y, resources: [...resources] })),
      ...(sightBlockers && { sightBlockers: [...sightBlockers] }),
      ...(slowZones && { slowZones: [...slowZones] }),
    },
    types: UNITS.map(recordedType),
    products: PRODUCTS.map(({ name }) => name),
    orders: Object.values(Order).filter((name) => typeof name === "string"),
  };
}

/** Overwrites `out`. */
export function captureColumns(g: Game, out: Columns): void {
  for (const column of Object.values(out)) column.fill(0);
  for (let e = 0; e < g.slotEnd; e++) if (g.status(e) !== Status.Free) captureEntity(g, e, out);
  captureNeutrals(g, out);
  if (g.setup.roster !== V0_ROSTER) captureCreep(g, out.creep);
  for (const i of g.setup.map.resources.keys()) out.resourceLeft[i] = g.resourceLeft(i);
  for (let player = 0; player < PLAYERS; player++) {
    for (const e of radarContacts(g, player)) out.flags[e] |= Flag.OnRadar;
    out.minerals[player] = g.minerals(player);
    out.gas[player] = g.gas(player);
    out.supplyUsed[player] = SUPPLY_PARTS * g.supplyUsed(player);
    out.supplyCap[player] = supplyCap(g, player);
    out.gathered[player] = ledgerTotal(g, player, Ledger.Gathered);
    for (const { id } of RESEARCH) out.upgrades[player * PRODUCT_STRIDE + id] = finishedCount(g, player, id);
    for (let i = 0, from = firstMemory(g, player); i < g.memoryCount(player); i++, from++) {
      out.memoryType[PLAYERS * i + player] = g.memoryType(from) + 1;
      out.memoryX[PLAYERS * i + player] = inSubcells(g.memoryX(from));
      out.memoryY[PLAYERS * i + player] = inSubcells(g.memoryY(from));
    }
  }
}

function captureNeutrals(g: Game, out: Columns): void {
  neutralSlots(g).forEach((e, i) => {
    out.neutralType[i] = g.type(e) + 1;
    out.neutralX[i] = inSubcells(g.x(e));
    out.neutralY[i] = inSubcells(g.y(e));
    out.neutralHealth[i] = g.status(e) === Status.Free ? 0 : inPoints(g.hp(e));
    out.neutralMaxHealth[i] = inPoints(maxHp(g, e));
    for (let seat = 0; seat < PLAYERS; seat++) {
      const flags =
        (believesIn(g, seat, e) ? NeutralFlag.Believed : 0) |
        (seesNeutral(g, seat, e) ? NeutralFlag.Seen : 0) |
        (holdsTower(g, seat, e) ? NeutralFlag.Held : 0);
      out.neutralFlags[i] |= flags << seat;
    }
  });
}

function captureCreep(g: Game, out: Int32Array): void {
  for (let cell = 0, count = g.width * g.height; cell < count; cell++) {
    if (cellBits(g, cell) & Cell.Creep) out[Math.floor(cell / CREEP_BITS)] |= 1 << (cell % CREEP_BITS);
  }
}

/** As the column `target` has it. */
function targetNumber(g: Game, e: number): number {
  return e < NONE ? 1 + g.slots + neutralSlots(g).indexOf(e) : 1 + e;
}

function isAfflicted(g: Game, e: number): boolean {
  return buffs.subarray(0, buffsOf(g, e, buffs)).some((buff) => BUFFS[buff].isHarmful && buff !== Buff.Slow);
}

function captureEntity(g: Game, e: number, out: Columns): void {
  const type = typeOf(g, e);
  const isInside = g.status(e) === Status.Inside;
  const patient = resolve(g, g.patient(e) || (g.order(e) === Order.Cast ? g.target(e) : 0));
  const isHealing = patient !== NONE && g.loop - g.healedAt(patient) <= HEALING_LOOPS;
  out.tag[e] = g.tag(e);
  out.type[e] = type.id;
  out.x[e] = inSubcells(g.x(e));
  out.y[e] = inSubcells(g.y(e));
  out.health[e] = inPoints(g.hp(e));
  out.maxHealth[e] = inPoints(maxHp(g, e));
  out.shields[e] = inPoints(g.shields(e));
  out.energy[e] = Math.floor(g.energy(e) / POINT);
  out.progress[e] = inPercent(completion(g, e));
  out.order[e] = g.order(e);
  out.firedAt[e] = lastShotOf(g, e);
  out.flags[e] =
    (g.seen(e) ? Flag.SeenByEnemy : 0) |
    (isInside ? Flag.Inside : 0) |
    (g.status(e) === Status.Unfinished ? Flag.Unfinished : 0) |
    (type.traits & Trait.NeedsPower && !g.powered(e) ? Flag.Unpowered : 0) |
    (isCloaked(g, e) ? Flag.Cloaked : 0) |
    (hasHelpfulBuff(g, e) ? Flag.Boosted : 0) |
    (hasBuff(g, e, Buff.Slow) ? Flag.Slowed : 0) |
    (g.conditions(e) & Condition.Hallucination ? Flag.Hallucination : 0) |
    (g.conditions(e) & DISABLING ? Flag.Disabled : 0) |
    (isAfflicted(g, e) ? Flag.Afflicted : 0) |
    (hasBarrier(g, e) ? Flag.Barrier : 0) |
    (g.carriedMinerals(e) ? Flag.CarriesMinerals : 0) |
    (g.carriedGas(e) ? Flag.CarriesGas : 0) |
    (isHealing ? Flag.Healing : 0);
  const carrier = isInside ? resolve(g, g.carrier(e)) : NONE;
  out.target[carrier === NONE ? e : carrier] ||= targetNumber(g, isHealing ? patient : resolve(g, g.attackTarget(e)));
  for (let place = 0; place < g.queueLength(e); place++) {
    out.queue[e * QUEUE_PLACES + place] = queuedProduct(g, e, place).id + 1;
    if (place < QUEUE_LANES) out.queueProgress[e * QUEUE_LANES + place] = inPercent(queueProgress(g, e, place));
  }
  if (g.status(e) === Status.Unfinished) return;
  if (type.list === List.Workers) out.workers[ownerOf(e)]++;
  if (type.list === List.Army) out.armyValue[ownerOf(e)] += priceOf(type);
}

export function captureEffects(g: Game): NonNullable<Frame["effects"]> {
  const effects: NonNullable<Frame["effects"]> = [];
  const add = (name: string, source: number, x: number, y: number, radius: number) =>
    effects.push({ name, seat: ownerOf(source), x: inCells(x), y: inCells(y), radius: inCells(radius) });
  for (let i = 0; i < g.areaCount; i++) {
    // Its missile is still on the way.
    if (g.areaStartedAt(i) > g.loop) continue;
    const { name, radius } = AREAS[g.areaType(i)];
    add(name, g.areaSource(i), g.areaX(i), g.areaY(i), radius);
  }
  for (let e = 0; e < g.slotEnd; e++) {
    const radius = g.status(e) === Status.Free ? 0 : UNITS[g.type(e)].weapon?.zoneRadius;
    if (radius) add("LiberationZone", e, g.zoneX(e), g.zoneY(e), radius);
  }
  return effects;
}
