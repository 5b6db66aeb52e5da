/** SMAC's actions. Each ally has its own: no-op, stop, four moves, and one for each target. */

import { Ability, Unit } from "../../src/catalog/ids.js";
import { Attribute } from "../../src/catalog/kinds.js";
import { hasAbility, UNIT_COUNT, UNITS } from "../../src/catalog/units.js";
import { CELL, cells, clamp, NONE, within } from "../../src/core/fixed.js";
import { canHit, type Game, submit, typeOf } from "../../src/game/index.js";
import type { ActionSpec, ObservationArray } from "../core/spaces.js";
import { ALLIES, ENEMIES, isAlive, slotOf } from "./battle.js";
import { type Scenario, TERRAINS } from "./scenarios/scenario.js";

export enum Act {
  NoOp,
  Stop,
  North,
  South,
  East,
  West,
  /** The first target: an enemy to attack or, for a healer, an ally to heal. */
  Target,
}

export const MOVE_NAMES = ["north", "south", "east", "west"];
/** By `Act`. */
export const MOVE_X = Int8Array.of(0, 0, 0, 0, 1, -1);
export const MOVE_Y = Int8Array.of(0, 0, 1, -1, 0, 0);
const MOVE_LENGTH = 2 * CELL;
const HALF_MOVE = CELL;

const moves = new Uint8Array(MOVE_NAMES.length);

/** By the attacker's type and the target's: 1 if its weapon can hit that, and `NONE` until the engine has been asked. */
const hitsByType = new Int8Array(UNIT_COUNT * UNIT_COUNT).fill(NONE);

/** For an enemy that is seen, whatever the distance. */
export function canAimAt(g: Game, e: number, enemy: number): boolean {
  const pair = g.type(e) * UNIT_COUNT + g.type(enemy);
  if (hitsByType[pair] === NONE) {
    const { weapon } = typeOf(g, e);
    hitsByType[pair] = Number(weapon !== undefined && canHit(g, weapon, enemy));
  }
  return hitsByType[pair] === 1;
}

export class MicroActions {
  readonly spec: ActionSpec;
  /** How many actions each ally has. */
  readonly choices: number;
  readonly allies: number;
  readonly enemies: number;
  /** From centre to centre. */
  readonly shootRange: number;
  private readonly left: number;
  private readonly right: number;
  private readonly bottom: number;
  private readonly top: number;

  constructor({ allies, enemies, terrain }: Scenario, shootRange: number) {
    this.allies = allies.size;
    this.enemies = enemies.size;
    this.shootRange = cells(shootRange);
    [this.left, this.right] = TERRAINS[terrain].x.map(cells);
    [this.bottom, this.top] = TERRAINS[terrain].y.map(cells);
    const heals = allies.types.some((name) => hasAbility(UNITS[Unit[name]], Ability.Heal));
    const targets = Array.from({ length: Math.max(enemies.size, heals ? allies.size : 0) }, (_, i) => `target${i}`);
    const own = ["noOp", "stop", ...MOVE_NAMES, ...targets];
    const sizes = new Array<number>(allies.size).fill(own.length);
    this.choices = own.length;
    this.spec = {
      kind: "multiDiscrete",
      sizes,
      names: sizes.flatMap((_, ally) => own.map((name) => `ally${ally}.${name}`)),
    };
  }

  canMove(g: Game, e: number, move: Act): boolean {
    moves[move - Act.North] = 0;
    this.writeMoves(g, e, moves, 0);
    return moves[move - Act.North] === 1;
  }

  canAttack(g: Game, e: number, enemy: number): boolean {
    return g.seen(enemy) && this.reaches(g, e, enemy) && canAimAt(g, e, enemy);
  }

  canHeal(g: Game, e: number, ally: number): boolean {
    if (!hasAbility(typeOf(g, e), Ability.Heal) || !isAlive(g, ally)) return false;
    return (typeOf(g, ally).attributes & Attribute.Biological) !== 0 && this.reaches(g, e, ally);
  }

  /** As in SMAC, no-op is for the dead alone. */
  allows(g: Game, e: number, action: number): boolean {
    if (!isAlive(g, e)) return action === Act.NoOp;
    if (action <= Act.Stop) return action === Act.Stop;
    if (action < Act.Target) return this.canMove(g, e, action);
    const target = action - Act.Target;
    if (typeOf(g, e).weapon) return target < this.enemies && this.canAttack(g, e, slotOf(ENEMIES, target));
    return target < this.allies && this.canHeal(g, e, slotOf(ALLIES, target));
  }

  /** What `allows` says of each action, but faster. */
  writeMask(g: Game, mask: Uint8Array, offset: number): void {
    const { allies, enemies, choices } = this;
    mask.fill(0, offset, offset + allies * choices);
    for (let ally = 0, at = offset; ally < allies; ally++, at += choices) {
      const e = slotOf(ALLIES, ally);
      if (!isAlive(g, e)) {
        mask[at + Act.NoOp] = 1;
        continue;
      }
      mask[at + Act.Stop] = 1;
      this.writeMoves(g, e, mask, at + Act.North);
      if (typeOf(g, e).weapon) {
        for (let i = 0; i < enemies; i++) if (this.canAttack(g, e, slotOf(ENEMIES, i))) mask[at + Act.Target + i] = 1;
      } else {
        for (let i = 0; i < allies; i++) if (this.canHeal(g, e, slotOf(ALLIES, i))) mask[at + Act.Target + i] = 1;
      }
    }
  }

  /** Sets a 1 for each move whose half-way point is on the field, and leaves the others as they are. */
  writeMoves(g: Game, e: number, out: ObservationArray, at: number): void {
    if (typeOf(g, e).speed === 0) return;
    const x = g.x(e);
    const y = g.y(e);
    if (y + HALF_MOVE < this.top) out[at] = 1;
    if (y - HALF_MOVE >= this.bottom) out[at + 1] = 1;
    if (x + HALF_MOVE < this.right) out[at + 2] = 1;
    if (x - HALF_MOVE >= this.left) out[at + 3] = 1;
  }

  /** The action must be allowed. */
  perform(g: Game, e: number, action: number): void {
    if (action >= Act.Target) {
      aim(g, e, action - Act.Target);
    } else if (action > Act.Stop) {
      const x = clamp(g.x(e) + MOVE_X[action] * MOVE_LENGTH, this.left, this.right - 1);
      const y = clamp(g.y(e) + MOVE_Y[action] * MOVE_LENGTH, this.bottom, this.top - 1);
      submit(g, ALLIES, { kind: "move", unit: g.tag(e), x: x / CELL, y: y / CELL });
    } else if (action === Act.Stop) {
      submit(g, ALLIES, { kind: "stop", unit: g.tag(e) });
    }
  }

  private reaches(g: Game, e: number, other: number): boolean {
    return within(g.x(other) - g.x(e), g.y(other) - g.y(e), this.shootRange);
  }
}

/** The game refuses to heal an ally that is unhurt, and the healer then keeps the order that it has. */
function aim(g: Game, e: number, index: number): void {
  const isArmed = typeOf(g, e).weapon !== undefined;
  const unit = g.tag(e);
  const target = g.tag(slotOf(isArmed ? ENEMIES : ALLIES, index));
  if (g.target(e) === target) return;
  submit(g, ALLIES, isArmed ? { kind: "attack", unit, target } : { kind: "cast", unit, ability: "Heal", target });
}
