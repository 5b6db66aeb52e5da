/**
 * Copying into a game what was observed of another, in simulation units. Such a game is never played on, and nothing
 * here is checked or recorded.
 */
import { type Product, productOf } from "../catalog/products.js";
import { CELL_SHIFT, HALF_CELL, NONE } from "../core/fixed.js";
import { Cell, LEDGER_SIZE, type Ledger, MAX_AREAS, Order, PLAYERS } from "../engine/state/enums.js";
import { SUPPLY_PARTS } from "./catalog-image.js";
import { AreaI32, EntityI32, EntityU8, GameI32, PlayerI32 } from "./compiled/layouts.js";
import { productRecord, typeRecord } from "./economy.js";
import type { Game } from "./game.js";

export interface MirroredOrder {
  readonly order: Order;
  readonly target: number;
  readonly subject: number;
  readonly x: number;
  readonly y: number;
}

export interface MirroredArea {
  readonly type: number;
  /** Any tag of the caster's side. */
  readonly source: number;
  readonly x: number;
  readonly y: number;
}

/** The fields that nothing else in the state depends on. */
type PlainField = "attackTarget" | "strikeAt" | "hurtAt" | "revealedUntil" | "creator" | "attached";

export class MirrorWriter {
  constructor(private readonly g: Game) {}

  setLoop(loop: number): void {
    this.g.i32[this.g.gameAt + GameI32.loop] = loop;
  }

  /** Returns its slot. */
  create(owner: number, unit: number, x: number, y: number, isFinished: boolean): number {
    return this.g.engine.mirrorEntity(owner, typeRecord(this.g, unit), x, y, isFinished ? 1 : 0);
  }

  /** It comes out of whatever it was in. A building that stays on the ground must stay in its place. */
  setBody(e: number, unit: number, x: number, y: number, progress: number): void {
    this.g.engine.mirrorBody(this.g.entity(e), typeRecord(this.g, unit), x, y, progress);
  }

  /** Without a carrier's tag, the unit is just out of sight. */
  putInside(e: number, carrier = 0): void {
    this.g.engine.mirrorInside(this.g.entity(e), carrier);
  }

  markHallucination(e: number): void {
    this.g.engine.mirrorHallucination(this.g.entity(e));
  }

  /** With `isNoticed`, its enemy no longer counts or remembers it. */
  remove(e: number, isNoticed: boolean): void {
    this.g.engine.mirrorEnd(this.g.entity(e), isNoticed ? 1 : 0);
  }

  setOrder(e: number, { order, target, subject, x, y }: MirroredOrder): void {
    this.g.engine.mirrorOrder(this.g.entity(e), order, target, subject, x, y);
  }

  stop(e: number): void {
    this.setOrder(e, { order: Order.Idle, target: 0, subject: NONE, x: this.g.x(e), y: this.g.y(e) });
  }

  emptyQueue(e: number): void {
    this.g.engine.mirrorEmptyQueue(this.g.entity(e));
  }

  enqueue(e: number, product: Product, progress: number): void {
    this.g.engine.mirrorQueued(this.g.entity(e), productRecord(this.g, product), progress);
  }

  setBuff(e: number, buff: number, isOn: boolean): void {
    this.g.engine.mirrorBuff(this.g.entity(e), buff, isOn ? 1 : 0);
  }

  /** Ends its order, and starts the ability's cooldown. */
  finishCast(e: number, ability: number): void {
    this.g.engine.mirrorCast(this.g.entity(e), ability);
  }

  /** Once is enough, and more does no harm. Its order may still be in a queue. */
  finishResearch(player: number, upgrade: number): void {
    this.g.engine.mirrorUpgrade(player, productRecord(this.g, productOf(upgrade)));
  }

  setField(e: number, field: PlainField, value: number): void {
    this.g.i32[this.g.entitiesAt + e * EntityI32.SIZE + EntityI32[field]] = value;
  }

  setByte(e: number, field: "powered" | "carriedMinerals" | "carriedGas", value: number): void {
    this.g.u8[4 * this.g.entitiesAt + e * EntityU8.SIZE + EntityU8[field]] = value;
  }

  setResource(resource: number, left: number): void {
    this.g.engine.mirrorResource(resource, left);
  }

  setBank(player: number, minerals: number, gas: number): void {
    const at = this.g.playersAt + player * PlayerI32.SIZE;
    this.g.i32[at + PlayerI32.minerals] = minerals;
    this.g.i32[at + PlayerI32.gas] = gas;
  }

  setSupply(player: number, field: "supplyUsed" | "supplyProvided", supply: number): void {
    this.g.i32[this.g.playersAt + player * PlayerI32.SIZE + PlayerI32[field]] = SUPPLY_PARTS * supply;
  }

  setLedger(player: number, entry: Ledger, minerals: number, gas: number): void {
    this.g.i32.set([minerals, gas], this.g.ledgerAt + player * LEDGER_SIZE + entry);
  }

  setAreas(areas: readonly MirroredArea[]): void {
    const { i32, gameAt, areasAt, loop } = this.g;
    const kept = areas.slice(0, MAX_AREAS);
    i32[gameAt + GameI32.areaCount] = kept.length;
    kept.forEach((area, i) => {
      const at = areasAt + i * AreaI32.SIZE;
      for (const field of ["type", "source", "x", "y"] as const) i32[at + AreaI32[field]] = area[field];
      i32[at + AreaI32.startedAt] = loop;
    });
  }

  /** Keeps the player from building on a square. Returns those of its cells that were not claimed already. */
  claimCells(player: number, x: number, y: number, side: number): number[] {
    const { i16, i32, cellsAt, siteVersionsAt, width } = this.g;
    const [left, bottom] = [x, y].map((centre) => (centre - side * HALF_CELL) >> CELL_SHIFT);
    const square = Array.from(
      { length: side * side },
      (_, i) => (bottom + Math.floor(i / side)) * width + left + (i % side),
    );
    const cells = square.filter((cell) => !(i16[cellsAt + cell] & (Cell.Claim << player)));
    for (const cell of cells) i16[cellsAt + cell] |= Cell.Claim << player;
    i32[siteVersionsAt + player]++;
    return cells;
  }

  releaseCells(player: number, cells: readonly number[]): void {
    const { i16, i32, cellsAt, siteVersionsAt } = this.g;
    for (const cell of cells) i16[cellsAt + cell] &= ~(Cell.Claim << player);
    if (cells.length > 0) i32[siteVersionsAt + player]++;
  }

  setCreep(hasCreep: (column: number, row: number) => boolean): void {
    const { i16, i32, cellsAt, siteVersionsAt, width, height } = this.g;
    for (let row = 0, at = cellsAt; row < height; row++) {
      for (let column = 0; column < width; column++, at++) {
        i16[at] = hasCreep(column, row) ? i16[at] | Cell.Creep : i16[at] & ~Cell.Creep;
      }
    }
    for (let player = 0; player < PLAYERS; player++) i32[siteVersionsAt + player]++;
  }
}
