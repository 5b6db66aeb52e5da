/** A commander with the skill `wall`, under the fog. */

import { setStance } from "../../../src/bots/commander/army.js";
import { Stance } from "../../../src/bots/commander/commander.js";
import { buildingAt } from "../../../src/bots/commander/gate.js";
import type { Point } from "../../../src/bots/commander/map-analysis.js";
import { type Wall, wallOf } from "../../../src/bots/commander/wall.js";
import type { UnitName } from "../../../src/catalog/ids.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import type { RuleSetName } from "../../../src/catalog/rules.js";
import { cells, NONE } from "../../../src/core/fixed.js";
import { Cell, cellAt, destroy, nextCellTowards, resolve, Status } from "../../../src/game/index.js";
import type { GameMap } from "../../../src/maps/game-map.js";
import { FOE, inCells, OWN, Post } from "./post.js";

export class WalledPost extends Post {
  readonly wall: Wall;
  readonly mouth: Point;

  constructor(map: GameMap, rules: RuleSetName = "ladder") {
    super("terran", { map, rules, roster: WHOLE_ROSTER, fog: true, skills: { wall: true } });
    const wall = wallOf(this.c);
    if (!wall) throw new Error(`No wall fits on ${map.name}`);
    this.wall = wall;
    this.mouth = inCells(wall.mouth);
  }

  /** By macro actions alone. Throws unless those fill every place of the wall. */
  buildWall(): void {
    const pieces = this.wall.pieces.toSorted((a, b) => a.side - b.side);
    for (const piece of pieces) {
      this.perform(piece.side === 2 ? "buildSupplyDepot" : "buildBarracks");
      const building = () => buildingAt(this.c, piece);
      this.playUntil(() => building() !== NONE && this.g.status(building()) === Status.Ready, 2000);
    }
    this.play(48);
  }

  raisedDepots(): number {
    return this.all(OWN, "SupplyDepot").filter(({ tag }) => this.g.status(resolve(this.g, tag)) === Status.Ready)
      .length;
  }

  isInside(tag: number): boolean {
    const e = resolve(this.g, tag);
    return e !== NONE && this.wall.inside[cellAt(this.g, this.g.x(e), this.g.y(e))] === 1;
  }

  /** That many cells from the ramp's top, on the way to the enemy. */
  outside(distance: number): Point {
    const { g } = this;
    const [from, to] = [this.mouth, this.base(FOE)].map(({ x, y }) => cellAt(g, cells(x), cells(y)));
    let cell = from;
    for (let i = 0; i < distance; i++) cell = nextCellTowards(g, cell, to, Cell.Terrain);
    return { x: (cell % g.width) + 0.5, y: Math.floor(cell / g.width) + 0.5 };
  }

  /** Sends enemies from outside to the town hall, and returns their tags. */
  rush(type: UnitName, count: number, distance = 20, kind: "move" | "attackMove" = "move"): number[] {
    const tags = Array.from({ length: count }, () => this.place(FOE, type, this.outside(distance)));
    for (const unit of tags) this.order({ kind, unit, ...this.base(OWN) });
    return tags;
  }

  /** Plays on, and returns how many of these units were in the main at any time. */
  intruders(tags: readonly number[], loops: number): number {
    const seen = new Set<number>();
    for (const end = this.g.loop + loops; this.g.loop < end; this.play(16))
      for (const tag of tags) if (this.isInside(tag)) seen.add(tag);
    return seen.size;
  }

  /** Throws unless an army from the town hall gets well clear of the ramp. Returns the loops that it took. */
  marchOut(types: readonly UnitName[], limit = 1000): number {
    const start = this.g.loop;
    const tags = types.map((type) => this.place(OWN, type, this.base(OWN)));
    setStance(this.c, Stance.Attack);
    const isOut = (tag: number) => !this.isInside(tag) && this.distance(tag, this.mouth) > 6;
    this.playUntil(() => tags.every(isOut), limit);
    return this.g.loop - start;
  }

  kill(tags: readonly number[]): void {
    for (const tag of tags) if (this.alive(tag)) destroy(this.g, resolve(this.g, tag));
  }
}
