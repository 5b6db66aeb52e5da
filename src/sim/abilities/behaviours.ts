/** What each ordered ability does. `casting.ts` handles research, energy, cooldown and range for all of them. */

import { ABILITIES, MULE_DROP_LOOPS, REPAIR_COST_SHARE } from "../../catalog/abilities.js";
import { Attribute, hasAbility, NONE, PRODUCTS, UNITS } from "../../catalog/catalog.js";
import { Ability, Trait, Unit } from "../../catalog/ids.js";
import { CELL, length } from "../../core/fixed.js";
import { Cell } from "../cell.js";
import { resumeConstruction } from "../construction.js";
import { dismiss } from "../deaths.js";
import { createEntity, hasFreeSlot, ownerOf, resolve, tagOf, typeOf } from "../entities.js";
import { type Game, MAX_EFFECTS, Order, PLAYERS, Status } from "../game.js";
import { cellAt } from "../grid.js";
import { book, chargeFee, Ledger } from "../ledger.js";
import { setOrder } from "../orders.js";
import { settleQueue } from "../queue.js";
import type { CheckResult } from "../refusal.js";
import { wakeAt } from "../schedule.js";
import { findSpot, spot } from "../spatial.js";
import { spawnUnfinished } from "../spawn.js";
import { maxHp } from "../stats.js";
import { seesGround } from "../vision.js";
import { needsBuilder } from "../work.js";
import { teleport } from "./automatic.js";
import { load, roomIn, unload } from "./bunker.js";
import { addEffect, countEffects } from "./effects.js";
import { beginTransform, checkTransform } from "./transform.js";

/** `target` is a slot of the caster's own side, or `NONE`. */
interface Behaviour {
  /** Whether it takes effect as it is ordered, and leaves the unit's order as it was. */
  readonly instant: boolean;
  check(g: Game, e: number, target: number, x: number, y: number): CheckResult;
  perform(g: Game, e: number, target: number, x: number, y: number): void;
  /** Whether it is performed in every tick, for as long as its check passes. */
  readonly channelled?: boolean;
}

function lasting(ability: Ability, instant: boolean): Behaviour {
  return {
    instant,
    check: (g, e) => (countEffects(g, ownerOf(e)) < MAX_EFFECTS / PLAYERS ? null : "TooManyEntities"),
    perform: (g, e, _target, x, y) => addEffect(g, ability, e, x, y),
  };
}

function checkLanding(g: Game, e: number, x: number, y: number): CheckResult {
  if (!seesGround(g, ownerOf(e), x, y)) return "TargetNotVisible";
  return g.cells[cellAt(g, x, y)] & Cell.Terrain ? "InvalidTarget" : null;
}

/** One coordinate of a Blink's end: a point past its range stands for the farthest one in that direction. */
function blinkEnd(g: Game, e: number, x: number, y: number, from: number, to: number): number {
  const share = Math.min(1, ABILITIES[Ability.Blink].range / Math.max(1, length(x - g.x[e], y - g.y[e])));
  return from + (((to - from) * share) | 0);
}

const blink: Behaviour = {
  instant: true,
  check: (g, e, _target, x, y) => checkLanding(g, e, blinkEnd(g, e, x, y, g.x[e], x), blinkEnd(g, e, x, y, g.y[e], y)),
  perform: (g, e, _target, x, y) => teleport(g, e, blinkEnd(g, e, x, y, g.x[e], x), blinkEnd(g, e, x, y, g.y[e], y)),
};

const shade: Behaviour = {
  instant: true,
  check: (g, e) => (hasFreeSlot(g, ownerOf(e)) ? null : "TooManyEntities"),
  perform(g, e, _target, x, y) {
    const image = createEntity(g, ownerOf(e), Unit.AdeptPhaseShift, g.x[e], g.y[e], Status.Ready);
    g.expiresAt[image] = g.loop + ABILITIES[Ability.Shade].duration;
    g.partner[image] = tagOf(g, e);
    g.partner[e] = tagOf(g, image);
    setOrder(g, image, Order.Move, 0, x, y);
  },
};

const cancelShade: Behaviour = {
  instant: true,
  check: (g, e) => (resolve(g, g.partner[e]) === NONE ? "NothingToCancel" : null),
  perform: (g, e) => dismiss(g, resolve(g, g.partner[e])),
};

const mergeArchon: Behaviour = {
  instant: false,
  check(g, e, target) {
    const fits =
      target !== e && g.status[target] === Status.Ready && hasAbility(typeOf(g, target), Ability.MergeArchon);
    return fits ? null : "InvalidTarget";
  },
  perform(g, e, target) {
    const first = typeOf(g, e);
    const second = typeOf(g, target);
    const archon = UNITS[Unit.Archon];
    const x = (g.x[e] + g.x[target]) >> 1;
    const y = (g.y[e] + g.y[target]) >> 1;
    // The table prices an Archon as one Templar of each kind, whichever two made it.
    const minerals = first.minerals + second.minerals - archon.minerals;
    book(g, ownerOf(e), Ledger.Fees, minerals, first.gas + second.gas - archon.gas);
    dismiss(g, e);
    dismiss(g, target);
    const moved = findSpot(g, x, y, archon.radius, NONE);
    const { duration } = ABILITIES[Ability.MergeArchon];
    spawnUnfinished(g, ownerOf(e), Unit.Archon, moved ? spot.x : x, moved ? spot.y : y, duration);
  },
};

const chronoBoost: Behaviour = {
  instant: true,
  check: (g, _e, target) => (typeOf(g, target).footprint && g.status[target] === Status.Ready ? null : "InvalidTarget"),
  perform(g, _e, target) {
    settleQueue(g, target);
    g.boostUntil[target] = g.loop + ABILITIES[Ability.ChronoBoost].duration;
    wakeAt(g, target, g.loop);
  },
};

const stim: Behaviour = {
  instant: true,
  check: (g, e) => (g.hp[e] > typeOf(g, e).stimCost ? null : "NotCapable"),
  perform(g, e) {
    g.hp[e] -= typeOf(g, e).stimCost;
    g.boostUntil[e] = g.loop + ABILITIES[Ability.Stim].duration;
  },
};

function repairStep(g: Game, target: number): number {
  const full = maxHp(g, target);
  return Math.min(full - g.hp[target], Math.ceil(full / PRODUCTS[typeOf(g, target).family].loops));
}

/** What the next step adds to the running cost, so that the fractions add up. */
function repairCost(g: Game, target: number, price: number): number {
  const perHp = (price * REPAIR_COST_SHARE) / maxHp(g, target);
  return Math.floor((g.hp[target] + repairStep(g, target)) * perHp) - Math.floor(g.hp[target] * perHp);
}

/** On an unfinished building, it takes up the construction. */
const repair: Behaviour = {
  instant: false,
  channelled: true,
  check(g, e, target) {
    const type = typeOf(g, target);
    if (g.status[target] === Status.Unfinished) {
      return needsBuilder(g, target) && g.target[target] === 0 && typeOf(g, e).traits & Trait.Worker
        ? null
        : "InvalidTarget";
    }
    const repairable = type.attributes & Attribute.Mechanical && !(type.traits & Trait.Temporary) && target !== e;
    if (!repairable || g.status[target] !== Status.Ready || g.hp[target] >= maxHp(g, target)) return "InvalidTarget";
    if (g.minerals[ownerOf(e)] < repairCost(g, target, type.minerals)) return "NotEnoughMinerals";
    return g.gas[ownerOf(e)] < repairCost(g, target, type.gas) ? "NotEnoughGas" : null;
  },
  perform(g, e, target) {
    if (g.status[target] === Status.Unfinished) {
      resumeConstruction(g, e, target);
      return;
    }
    const type = typeOf(g, target);
    chargeFee(g, ownerOf(e), repairCost(g, target, type.minerals), repairCost(g, target, type.gas));
    g.hp[target] += repairStep(g, target);
  },
};

const enterBunker: Behaviour = {
  instant: false,
  check(g, e, target) {
    const fits = hasAbility(typeOf(g, target), Ability.Unload) && g.status[target] === Status.Ready;
    return fits && roomIn(g, target) >= typeOf(g, e).cargoSize ? null : "InvalidTarget";
  },
  perform: load,
};

const callMule: Behaviour = {
  instant: true,
  check: (g, e, _target, x, y) => (hasFreeSlot(g, ownerOf(e)) ? checkLanding(g, e, x, y) : "TooManyEntities"),
  perform(g, e, _target, x, y) {
    const moved = findSpot(g, x, y, CELL >> 2, NONE);
    const mule = spawnUnfinished(g, ownerOf(e), Unit.MULE, moved ? spot.x : x, moved ? spot.y : y, MULE_DROP_LOOPS);
    g.expiresAt[mule] = g.loop + MULE_DROP_LOOPS + ABILITIES[Ability.CallMule].duration;
  },
};

export const BEHAVIOURS: Readonly<Partial<Record<Ability, Behaviour>>> = {
  [Ability.Blink]: blink,
  [Ability.Shade]: shade,
  [Ability.CancelShade]: cancelShade,
  [Ability.GuardianShield]: lasting(Ability.GuardianShield, true),
  [Ability.ForceField]: lasting(Ability.ForceField, false),
  [Ability.Storm]: lasting(Ability.Storm, false),
  [Ability.MergeArchon]: mergeArchon,
  [Ability.ChronoBoost]: chronoBoost,
  [Ability.Stim]: stim,
  [Ability.Transform]: { instant: true, check: checkTransform, perform: beginTransform },
  [Ability.Repair]: repair,
  [Ability.EnterBunker]: enterBunker,
  [Ability.Unload]: { instant: true, check: () => null, perform: unload },
  [Ability.CallMule]: callMule,
  [Ability.Scan]: lasting(Ability.Scan, true),
};
