/** Where the units of an army stand at the start. A fight's result depends on this more than on any rule. */

import { Unit } from "../../src/catalog/ids.js";
import { UNITS, type UnitType } from "../../src/catalog/units.js";
import { cells, HALF_CELL, within } from "../../src/core/fixed.js";
import { type Game, grantUnitAt, PLAYERS, randomBetween, relocate, Status, typeOf } from "../../src/game/index.js";
import { FIELD_CENTRE, FIELD_SIDE, type Placement, type Scenario, TERRAINS } from "./scenarios/scenario.js";

/** In SMAC, Marines start 0.688 cells apart, which is this share of their width. */
const SPACING = 0.918;
/** A little less, so that rounding never closes a place at exactly that distance. */
const LEAST_SPACING = 0.91;
const STEPS_TO_A_WIDTH = 4;
/** How far each unit is then moved at random, along each axis. Without it, nearly all seeds would end alike. */
const SCATTER = cells(0.2);

/** A square spiral: north from its centre, then clockwise. */
class Spiral {
  x: number;
  y: number;
  private dx = 0;
  private dy: number;
  private turns = 0;
  private left = 1;

  constructor(
    centre: Placement,
    private readonly step: number,
  ) {
    this.x = cells(centre.x);
    this.y = cells(centre.y);
    this.dy = step;
  }

  /** From any centre, it has then passed over the whole field. */
  get isSpent(): boolean {
    return this.turns * this.step > 4 * cells(FIELD_SIDE);
  }

  advance(): void {
    this.x += this.dx;
    this.y += this.dy;
    if (--this.left > 0) return;
    const { dx, dy } = this;
    this.dx = dy;
    this.dy = 0 - dx;
    this.left = 1 + (++this.turns >> 1);
  }
}

/** Flyers, tall units and other walkers each keep apart only from their like. */
function hasRoom(g: Game, type: UnitType, x: number, y: number): boolean {
  for (let e = g.slotEnd - 1; e >= 0; e--) {
    if (!within(g.x(e) - x, g.y(e) - y, (g.radius(e) + type.radius) * LEAST_SPACING)) continue;
    if (g.status(e) !== Status.Free && typeOf(g, e).planes === type.planes) return false;
  }
  return true;
}

/** Each unit takes the first free place on a spiral round its own. In a full field it overlaps others. */
export function deploy(g: Game, player: number, army: readonly Placement[], terrain: Scenario["terrain"]): void {
  const [left, right] = TERRAINS[terrain].x.map(cells);
  const [bottom, top] = TERRAINS[terrain].y.map(cells);
  const isInside = (x: number, y: number) =>
    x >= left + HALF_CELL && x <= right - HALF_CELL && y >= bottom + HALF_CELL && y <= top - HALF_CELL;
  let spiral: Spiral | undefined;
  army.forEach((unit, i) => {
    const type = UNITS[Unit[unit.type]];
    const last = army[i - 1];
    // The places that were closed to the last unit are closed to its twin.
    if (!spiral || last.type !== unit.type || last.x !== unit.x || last.y !== unit.y) {
      spiral = new Spiral(unit, Math.round((2 * type.radius * SPACING) / STEPS_TO_A_WIDTH));
    }
    while (!spiral.isSpent && !(isInside(spiral.x, spiral.y) && hasRoom(g, type, spiral.x, spiral.y))) spiral.advance();
    grantUnitAt(g, player, type.id, spiral.isSpent ? FIELD_CENTRE : spiral.x, spiral.isSpent ? FIELD_CENTRE : spiral.y);
  });
  const scatter = () => randomBetween(g, -SCATTER, SCATTER);
  for (let e = player; e < PLAYERS * army.length; e += PLAYERS) relocate(g, e, g.x(e) + scatter(), g.y(e) + scatter());
}
