/** How far, and in which directions, an agent sees and shoots. */
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { Ability } from "../../../src/catalog/ids.js";
import { UNITS } from "../../../src/catalog/units.js";
import { CELL, cells } from "../../../src/core/fixed.js";
import type { Game } from "../../../src/game/index.js";
import { isHealer, mirrorOf } from "./battle.js";
import { times } from "./distributions.js";
import type { Options } from "./options.js";

/** What SMACv2 puts in place of a divisor of zero. */
const TINY = 1e-7;

export class Senses {
  /** By type, from centre to centre. */
  readonly sight: readonly number[];
  readonly reach: readonly number[];
  /** The cone's directions, as x and y. Without a cone there are none. */
  readonly directions: readonly (readonly [number, number])[];
  readonly hasCone: boolean;

  /** What x is multiplied by. The second player has east and west swapped, so that one policy fits both sides. */
  readonly mirror: number;

  constructor(
    { useUnitRanges, sightRange, shootRange, minAttackRange, conicFov, numFovActions }: Options,
    readonly player: number,
  ) {
    this.mirror = mirrorOf(player);
    this.hasCone = conicFov;
    this.sight = UNITS.map((type) => (useUnitRanges ? type.sight : cells(sightRange)));
    this.reach = UNITS.map((type) => {
      const own = isHealer(type) ? ABILITIES[Ability.Heal].range : (type.weapon?.range ?? 0);
      return useUnitRanges ? Math.max(own, cells(minAttackRange)) : cells(shootRange);
    });
    this.directions = times(conicFov ? numFovActions : 0, (i) => {
      const angle = 2 * Math.PI * (i / numFovActions);
      return [Math.cos(angle), Math.sin(angle)];
    });
  }

  /** The least squared distance that is out of sight. SMACv2's cone takes in its edge, and SMAC's circle does not. */
  squaredSight(type: number): number {
    return this.sight[type] * this.sight[type] + Number(this.hasCone);
  }

  /** Whether agent `e` sees what lies (dx, dy) from it. */
  sees(g: Game, e: number, facing: number, dx: number, dy: number): boolean {
    return dx * dx + dy * dy < this.squaredSight(g.type(e)) && (!this.hasCone || this.isInCone(facing, dx, dy));
  }

  isInReach(g: Game, e: number, other: number): boolean {
    const dx = g.x(other) - g.x(e);
    const dy = g.y(other) - g.y(e);
    const range = this.reach[g.type(e)];
    return dx * dx + dy * dy <= range * range;
  }

  canShoot(g: Game, e: number, facing: number, other: number): boolean {
    if (!this.isInReach(g, e, other)) return false;
    return !this.hasCone || this.isInCone(facing, g.x(other) - g.x(e), g.y(other) - g.y(e));
  }

  /** SMACv2 compares slopes, not bearings, so this is not quite the cone that it draws. */
  isInCone(facing: number, east: number, dy: number): boolean {
    const dx = this.mirror * east;
    const [x, y] = this.directions[facing];
    const onTargetsSide = (value: number) => (dx > 0 ? Math.max(value, TINY) : Math.min(value, -TINY));
    const apart = Math.atan(dy / CELL / onTargetsSide(dx / CELL)) - Math.atan(y / onTargetsSide(x));
    return Math.abs(apart) < Math.PI / this.directions.length;
  }
}
