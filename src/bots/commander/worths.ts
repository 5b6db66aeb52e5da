/** How the rows of `spell-rules.ts` rank their targets. Figures are in whole points, or in minerals and gas. */

import { Buff } from "../../catalog/ids.js";
import { Condition, Plane, Trait } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { priceOf } from "../../catalog/units.js";
import { points } from "../../core/fixed.js";
import { hasBuff, maxHp, ownerOf, typeOf } from "../../game/index.js";
import { isUnit, type Worth } from "./aims.js";
import { isCombatant } from "./roles.js";

/** An EMP takes at most this much of each. */
const DRAINED = points(100);
const PRODUCERS = new Set(
  PRODUCTS.filter(({ how }) => how === "train" || how === "research").map(({ maker }) => maker),
);

const atLeast = (least: number, value: number) => (value >= least ? value : 0);

function only(test: Worth, worth: Worth): Worth {
  return (c, e) => (test(c, e) ? worth(c, e) : 0);
}

function without(conditions: number): Worth {
  return (c, e) => Number((c.g.conditions(e) & conditions) === 0);
}

function inPlane(plane: Plane): Worth {
  return only(isUnit, (c, e) => typeOf(c.g, e).planes & plane);
}

export const price: Worth = (c, e) => priceOf(typeOf(c.g, e));
export const groundPrice = only(inPlane(Plane.Ground), only(without(Condition.Lifted), price));
export const airPrice = only(inPlane(Plane.Air), price);
export const rangedPrice = only((c, e) => Number(typeOf(c.g, e).weapon?.melee === false), groundPrice);
export const locustPrey = only(
  (c, e) => typeOf(c.g, e).planes & Plane.Ground && ~typeOf(c.g, e).traits & Trait.Worker,
  price,
);
export const unpinned = only(without(Condition.Pinned), isUnit);
export const unshredded = only((c, e) => Number(!hasBuff(c.g, e, Buff.RavenShredderMissileArmorReduction)), isUnit);

export const unhaltedProducer = only(
  (c, e) => Number(PRODUCERS.has(typeOf(c.g, e).family)),
  only(without(Condition.Halted), price),
);

/** A nuke falls so slowly that only what cannot walk away counts, of the enemy's. */
export const nuked: Worth = (c, e) => (ownerOf(e) === c.player || typeOf(c.g, e).speed === 0 ? price(c, e) : 0);

/** Bile falls slowly too, so what is armed and cannot move comes first. */
export const standingStill: Worth = (c, e) => {
  const { speed, weapon } = typeOf(c.g, e);
  return speed === 0 && weapon ? 4 : 1;
};

export const shieldsAndEnergy = only(
  isUnit,
  ({ g }, e) => (Math.min(DRAINED, g.shields(e)) + Math.min(DRAINED, g.energy(e))) / points(1),
);

export function energy(least: number): Worth {
  return ({ g }, e) => atLeast(points(least), g.energy(e));
}

/** Of a unit or a defence, with its shields. */
export function health(least: number): Worth {
  const isArmed: Worth = ({ g }, e) => Number(isCombatant(typeOf(g, e)) || typeOf(g, e).weapon !== undefined);
  return only(isArmed, ({ g }, e) => atLeast(points(least), g.hp(e) + g.shields(e)));
}

export function spareHealth(least: number): Worth {
  return ({ g }, e) => atLeast(points(least), g.hp(e));
}

export function wounds(least: number): Worth {
  return ({ g }, e) => (hasBuff(g, e, Buff.Transfusion) ? 0 : atLeast(points(least), maxHp(g, e) - g.hp(e)));
}

/** One that no spell has stopped yet. */
export function dearFighter(least: number): Worth {
  const isFighter: Worth = (c, e) => Number(isCombatant(typeOf(c.g, e)));
  return only(
    isFighter,
    only(without(Condition.Silenced | Condition.Stunned), (c, e) => atLeast(least, price(c, e))),
  );
}
