/** The ways to aim an ability, which the rows of `spell-rules.ts` are made of. */

import type { AbilityType } from "../../catalog/abilities.js";
import { AREAS } from "../../catalog/abilities.js";
import type { AreaName } from "../../catalog/ids.js";
import { Area } from "../../catalog/ids.js";
import { Aim, List } from "../../catalog/kinds.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import { checkIntent, enemyOf, findNear, firstIn, hasAreaNear, Order, slotBuffer, typeOf } from "../../game/index.js";
import type { Commander } from "./commander.js";
import type { Point } from "./map-analysis.js";

/** One caster's chance to use one ability. */
export interface Cast {
  readonly c: Commander;
  readonly e: number;
  readonly ability: AbilityType;
  /** The fighter that the caster is shooting at, or `NONE`. */
  readonly enemy: number;
}

/** It gives the order, if it finds a target. */
export type Aimer = (cast: Cast) => void;
/** How much it is worth to hit this entity. 0 leaves it out. */
export type Worth = (c: Commander, target: number) => number;

const near = slotBuffer();
const inArea = slotBuffer();

export const onSelf: Aimer = ({ c, e, ability }) => c.cast(e, ability.name);

export function at(place: (cast: Cast) => Point | undefined): Aimer {
  return (cast) => {
    const point = place(cast);
    if (point) cast.c.castAt(cast.e, cast.ability.name, point.x, point.y);
  };
}

/** Whether another caster is about to use the same ability there. */
function isTaken({ c: { g, player }, ability }: Cast, target: number, reach: number): boolean {
  for (let e = firstIn(g, player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (g.order(e) !== Order.Cast || g.subject(e) !== ability.id) continue;
    if (g.target(e) === g.tag(target) || within(g.goalX(e) - g.x(target), g.goalY(e) - g.y(target), reach)) return true;
  }
  return false;
}

/** The rules say whom an ability accepts, so no row repeats that. */
function accepts({ c, e, ability }: Cast, target: number): boolean {
  if (ability.aim !== Aim.unit) return true;
  return !checkIntent(c.g, c.player, {
    kind: "cast",
    unit: c.g.tag(e),
    ability: ability.name,
    target: c.g.tag(target),
  });
}

function castOn({ c, e, ability }: Cast, target: number): void {
  if (ability.aim === Aim.unit) c.cast(e, ability.name, target);
  else if (ability.aim === Aim.point) c.castAt(e, ability.name, c.g.x(target), c.g.y(target));
  else c.cast(e, ability.name);
}

interface Choice {
  readonly worth: Worth;
  /** In cells. By default the ability's range. */
  readonly reach?: number;
}

function onBestOf(player: (c: Commander) => number, { worth, reach }: Choice, spacing = 0): Aimer {
  return (cast) => {
    const { c, e, ability } = cast;
    const { g } = c;
    const count = findNear(g, player(c), g.x(e), g.y(e), reach ? reach * CELL : ability.range, near);
    let best = NONE;
    let bestWorth = 0;
    for (let i = 0; i < count; i++) {
      const gain = player(c) === c.player || g.seen(near[i]) ? worth(c, near[i]) : 0;
      if (gain <= bestWorth || !accepts(cast, near[i])) continue;
      if (c.version !== "v0" && isTaken(cast, near[i], spacing)) continue;
      best = near[i];
      bestWorth = gain;
    }
    if (best !== NONE) castOn(cast, best);
  };
}

const own = (c: Commander) => c.player;
const opposing = (c: Commander) => enemyOf(c.player);

export const onBestEnemy = (choice: Choice) => onBestOf(opposing, choice);
export const onBestFriend = (choice: Choice) => onBestOf(own, choice);

export const isUnit: Worth = (c, target) => Number(typeOf(c.g, target).footprint === 0);

/** Of a player's entities round a point, as far as the commander sees them. */
export function worthAround(c: Commander, player: number, { x, y }: Point, radius: number, worth: Worth): number {
  const count = findNear(c.g, player, x, y, radius, inArea);
  let sum = 0;
  for (let i = 0; i < count; i++) if (player === c.player || c.g.seen(inArea[i])) sum += worth(c, inArea[i]);
  return sum;
}

interface Crowd extends Partial<Choice> {
  /** It gives the radius, and two of them do not overlap. */
  readonly area: AreaName;
  /** The least worth, which by default is a count of units. */
  readonly least: number;
  /** What each own unit in the area takes off, as a multiple of its worth. */
  readonly friendlyFire?: number;
}

/** At the enemy that has the most round it. */
export function atCrowd({ area, least, friendlyFire = 0, worth = isUnit, reach }: Crowd): Aimer {
  const { id, radius } = AREAS[Area[area]];
  const crowd: Worth = (c, target) => {
    const centre = { x: c.g.x(target), y: c.g.y(target) };
    if (hasAreaNear(c.g, c.player, id, centre.x, centre.y, 2 * radius)) return 0;
    const loss = friendlyFire && friendlyFire * worthAround(c, c.player, centre, radius, worth);
    const gain = worthAround(c, enemyOf(c.player), centre, radius, worth) - loss;
    return gain >= least ? gain : 0;
  };
  return onBestOf(opposing, { worth: crowd, reach }, 2 * radius);
}
