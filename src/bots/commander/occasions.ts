/** The tests in the column `when` of `spell-rules.ts`. Each reads as "the caster is ...". */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Buff, Unit } from "../../catalog/ids.js";
import { Attribute, Condition, List, Plane } from "../../catalog/kinds.js";
import { UNITS, type UnitType } from "../../catalog/units.js";
import { CELL, NONE, points, within } from "../../core/fixed.js";
import {
  canHit,
  cellAt,
  enemyOf,
  finishedCount,
  hasBuff,
  hasHelpfulBuff,
  inReach,
  isGuarded,
  maxHp,
  passengersOf,
  typeOf,
} from "../../game/index.js";
import { type Cast, worthAround } from "./aims.js";
import { type Commander, Note, Stance } from "./commander.js";
import { knowsOfEnemy } from "./intel.js";
import { listed } from "./lists.js";
import { isRaider } from "./party.js";
import { plannedSupply } from "./purchasing.js";
import { isFlyingFighter } from "./roles.js";

type Occasion = (cast: Cast) => boolean;

const RECENT_LOOPS = 24;
const STIM_RANGE = 7 * CELL;
const DANGER_REACH = 9 * CELL;
const COVER_REACH = 7 * CELL;
/** A Warp Prism phases this near to the core, and packs up once it is twice as far. */
const WARP_IN_REACH = 7 * CELL;

const placeOf = ({ c: { g }, e }: Cast) => ({ x: g.x(e), y: g.y(e) });

function inCondition(condition: Condition): Occasion {
  return ({ c, e }) => (c.g.conditions(e) & condition) !== 0;
}

export const cloaked = inCondition(Condition.Cloaked);
export const disarmed = inCondition(Condition.Disarmed);
export const spreadingCreep = inCondition(Condition.SpreadsCreep);

export function charged(energy: number): Occasion {
  return ({ c, e }) => c.g.energy(e) >= points(energy);
}

export function woundedTo(share: number): Occasion {
  return ({ c, e }) => c.g.hp(e) <= share * maxHp(c.g, e);
}

export const recentlyHurt: Occasion = ({ c, e }) => c.g.loop - c.g.hurtAt(e) < RECENT_LOOPS;
export const takingHullDamage: Occasion = (cast) => cast.c.g.shields(cast.e) === 0 && recentlyHurt(cast);
export const guarded: Occasion = ({ c, e }) => isGuarded(c.g, e);

export const armedWithNuke: Occasion = ({ c }) => finishedCount(c.g, c.player, Unit.Nuke) > 0;

export const attacking: Occasion = ({ c }) => c.isAttacking;
export const defending: Occasion = ({ c, e }) => c.isDefending && !isRaider(c, e);
export const raiding: Occasion = ({ c, e }) => isRaider(c, e);
export const fleeingOrRaiding: Occasion = (cast) => cast.c.stance === Stance.Retreat || raiding(cast);
export const unopposed: Occasion = ({ c }) => c.notes[Note.NearbyEnemyValue] === 0;

export const fighting: Occasion = ({ enemy }) => enemy !== NONE;
export const fightingMelee: Occasion = ({ c, enemy }) => enemy !== NONE && typeOf(c.g, enemy).weapon?.melee === true;

export function fightingAny(attribute: Attribute): Occasion {
  return ({ c, enemy }) => enemy !== NONE && (typeOf(c.g, enemy).attributes & attribute) !== 0;
}

export const fitToStim: Occasion = ({ c: { g }, e, enemy }) =>
  enemy !== NONE && !hasHelpfulBuff(g, e) && 3 * g.hp(e) > 2 * maxHp(g, e) && inReach(g, e, enemy, STIM_RANGE);

export const endangered: Occasion = (cast) => {
  const { c, e } = cast;
  const threatens = (_: unknown, foe: number) => Number(typeOf(c.g, foe).weapons.some((each) => canHit(c.g, each, e)));
  return recentlyHurt(cast) || worthAround(c, enemyOf(c.player), placeOf(cast), DANGER_REACH, threatens) > 0;
};

/** A lifted unit is worth lifting only if another can shoot it. */
export const coveredByAntiAir: Occasion = (cast) => {
  const { c, e } = cast;
  const covers = (_: unknown, friend: number) => {
    const isFree = friend !== e && !(c.g.conditions(friend) & Condition.Channelling);
    return Number(isFree && typeOf(c.g, friend).weapons.some(({ planes }) => planes & Plane.Air));
  };
  return worthAround(c, c.player, placeOf(cast), COVER_REACH, covers) > 0;
};

const isLightMelee = ({ list, attributes, weapon }: UnitType) =>
  list === List.Army && (attributes & Attribute.Light) !== 0 && weapon?.melee === true;
const isHeavyAir = (type: UnitType) => isFlyingFighter(type) && !(type.attributes & Attribute.Light);

export const facingMelee: Occasion = ({ c }) =>
  finishedCount(c.g, c.player, Unit.Armory) > 0 && knowsOfEnemy(c, isLightMelee);
export const facingHeavyAir: Occasion = ({ c }) => knowsOfEnemy(c, isHeavyAir);

function hasSupplyFalling(c: Commander): boolean {
  return listed(c, UNITS[Unit.SupplyDepot].list).some((e) => hasBuff(c.g, e, Buff.SupplyDropEnRoute));
}

export const supplyBlocked: Occasion = ({ c }) => {
  const planned = plannedSupply(c);
  return planned < MAX_SUPPLY && c.g.supplyUsed(c.player) >= planned && !hasSupplyFalling(c);
};

function isNearCore({ c: { g, notes }, e }: Cast, reach: number): boolean {
  return within(g.x(e) - notes[Note.CoreX], g.y(e) - notes[Note.CoreY], reach);
}

export const atWarpInPlace: Occasion = (cast) => {
  const { c, e } = cast;
  const { g } = c;
  if (!c.isAttacking || finishedCount(g, c.player, Unit.WarpGate) === 0 || takingHullDamage(cast)) return false;
  const isOverGround = g.setup.map.ground[cellAt(g, g.x(e), g.y(e))] > 0;
  return isOverGround && isNearCore(cast, WARP_IN_REACH) && passengersOf(g, e).length === 0;
};

export const leftBehind: Occasion = (cast) =>
  !cast.c.isAttacking || takingHullDamage(cast) || !isNearCore(cast, 2 * WARP_IN_REACH);
