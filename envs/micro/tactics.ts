/** Scripted ways to fight. They see the whole field, and choose only actions that the mask allows. */

import type { Weapon } from "../../src/catalog/weapons.js";
import { CELL, LOOPS_PER_NORMAL_SECOND, length, NEVER, NONE, POINT, SUBLOOPS } from "../../src/core/fixed.js";
import {
  canHit,
  enemyOf,
  type Game,
  gap,
  inRange,
  maxHp,
  ownerOf,
  PLAYERS,
  rangeOf,
  resolve,
  speedOf,
  typeOf,
} from "../../src/game/index.js";
import { Act, type MicroActions, MOVE_X, MOVE_Y } from "./actions.js";
import { ALLIES, indexOf, isAlive, lifeOf, nearestOpponent, slotOf } from "./battle.js";
import { FIELD_CENTRE, MAX_ARMY } from "./scenarios/scenario.js";

/** What the tactics need to know of the mask. */
export type Choices = Pick<MicroActions, "allies" | "canMove" | "canAttack" | "canHeal">;

/** The action of one living, armed ally. */
export type Tactic = (g: Game, actions: Choices, e: number, weapon: Weapon) => number;

/** The tactics are tuned for the default step, and look this far ahead at any other. */
const STEP_LOOPS = 8;
/** Focus fire: what a cell's walk and a wasted shot add to a target's cost, and the rate of a harmless enemy. */
const WALK_COST = 1.25;
const OVERKILL_COST = 1;
const LEAST_RATE = 0.5;
/** How far ahead a fleeing unit judges a move, and how much it prefers the middle of the field. */
const FLIGHT_LENGTH = 2 * CELL;
const CENTRE_PULL = 0.35;
/** A kiting unit shoots only with this much room, and runs while it reloads until it has the second. */
const ROOM_TO_SHOOT = CELL;
const ROOM_TO_REST = 3 * CELL;
/** Below this share of its life, a ranged unit under fire steps back between shots. */
const WOUNDED = 0.6;

/** By slot: the damage that the allies who have already chosen will deal in this step. */
const promised = new Int32Array(PLAYERS * MAX_ARMY);

function reloadsWithin(g: Game, e: number, loops: number): boolean {
  return g.weaponReadyAt(e) <= (g.loop + loops) * SUBLOOPS;
}

function nearestTarget(g: Game, e: number, weapon: Weapon): number {
  return nearestOpponent(g, e, (enemy) => g.seen(enemy) && canHit(g, weapon, enemy));
}

function moveTowards(g: Game, actions: Choices, e: number, other: number): Act {
  const dx = g.x(other) - g.x(e);
  const dy = g.y(other) - g.y(e);
  const move = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? Act.East : Act.West) : dy > 0 ? Act.North : Act.South;
  return actions.canMove(g, e, move) ? move : Act.Stop;
}

function goFor(g: Game, actions: Choices, e: number, enemy: number): number {
  if (enemy === NONE) return Act.Stop;
  return actions.canAttack(g, e, enemy) ? Act.Target + indexOf(enemy) : moveTowards(g, actions, e, enemy);
}

/** SMAC's heuristic: each unit takes the nearest enemy, and stays on it until it dies. */
function closest(targets: number[] = []): Tactic {
  return (g, actions, e, weapon) => {
    if (!g.seen(targets[e] ?? NONE)) targets[e] = nearestTarget(g, e, weapon);
    return goFor(g, actions, e, targets[e]);
  };
}

function shotDamage(g: Game, weapon: Weapon, target: number): number {
  return weapon.hits * (weapon.damage + (typeOf(g, target).attributes & weapon.bonusAgainst ? weapon.bonus : 0));
}

/** In points for each Normal second. */
function damageRate(g: Game, e: number, target: number): number {
  const { weapon } = typeOf(g, e);
  if (!weapon || !canHit(g, weapon, target)) return LEAST_RATE;
  return (shotDamage(g, weapon, target) / POINT) * ((LOOPS_PER_NORMAL_SECOND * SUBLOOPS) / weapon.cooldown);
}

/** The seconds that it takes to kill an enemy, for each point a second that its death saves. */
function costOf(g: Game, e: number, weapon: Weapon, enemy: number): number {
  const life = lifeOf(g, enemy);
  const walk = Math.max(0, gap(g, e, enemy) - rangeOf(g, e, weapon)) / CELL;
  const killing = life / POINT / damageRate(g, e, enemy) / damageRate(g, enemy, e);
  return killing + WALK_COST * walk + (promised[enemy] >= life ? OVERKILL_COST : 0);
}

/** The units gather on whichever enemy is the cheapest to silence, and send it no more shots than it takes. */
const focusFire: Tactic = (g, actions, e, weapon) => {
  const current = g.strikeAt(e) !== 0 ? resolve(g, g.attackTarget(e)) : NONE;
  if (current !== NONE && actions.canAttack(g, e, current)) return Act.Target + indexOf(current);
  let best = NONE;
  let least = NEVER;
  for (let enemy = enemyOf(ownerOf(e)); enemy < g.slotEnd; enemy += PLAYERS) {
    const cost = actions.canAttack(g, e, enemy) ? costOf(g, e, weapon, enemy) : NEVER;
    if (cost >= least) continue;
    best = enemy;
    least = cost;
  }
  if (best === NONE) return goFor(g, actions, e, nearestTarget(g, e, weapon));
  if (reloadsWithin(g, e, STEP_LOOPS) && inRange(g, e, weapon, best)) promised[best] += shotDamage(g, weapon, best);
  return Act.Target + indexOf(best);
};

function flee(g: Game, actions: Choices, e: number): Act {
  let best = Act.Stop;
  let most = -NEVER;
  for (let move = Act.North; move < Act.Target; move++) {
    if (!actions.canMove(g, e, move)) continue;
    const x = g.x(e) + MOVE_X[move] * FLIGHT_LENGTH;
    const y = g.y(e) + MOVE_Y[move] * FLIGHT_LENGTH;
    let room = NEVER;
    for (let enemy = enemyOf(ownerOf(e)); enemy < g.slotEnd; enemy += PLAYERS) {
      if (isAlive(g, enemy)) room = Math.min(room, length(g.x(enemy) - x, g.y(enemy) - y));
    }
    const worth = room - CENTRE_PULL * length(x - FIELD_CENTRE, y - FIELD_CENTRE);
    if (worth <= most) continue;
    best = move;
    most = worth;
  }
  return best;
}

function hasScreen(g: Game, player: number): boolean {
  for (let e = player; e < g.slotEnd; e += PLAYERS) if (isAlive(g, e) && typeOf(g, e).weapon?.melee) return true;
  return false;
}

/** While its own melee units hold the line, a healthy unit gains more by shooting. */
function shouldRun(g: Game, e: number, weapon: Weapon): boolean {
  const pursuer = nearestOpponent(g, e, (enemy) => {
    const theirs = typeOf(g, enemy).weapon;
    if (!theirs || resolve(g, g.attackTarget(enemy)) !== e) return false;
    return theirs.range < weapon.range && speedOf(g, enemy) < speedOf(g, e);
  });
  const isWounded = lifeOf(g, e) < WOUNDED * (maxHp(g, e) + typeOf(g, e).shields);
  if (pursuer !== NONE && (isWounded || !hasScreen(g, ownerOf(e)))) {
    return gap(g, e, pursuer) < (reloadsWithin(g, e, 2) ? ROOM_TO_SHOOT : ROOM_TO_REST);
  }
  return isWounded && g.loop - g.hurtAt(e) < 2 * STEP_LOOPS && !reloadsWithin(g, e, STEP_LOOPS - 2);
}

/** Focus fire, but between shots a ranged unit runs from a slower pursuer that it outranges, or when it is wounded. */
const kite: Tactic = (g, actions, e, weapon) => {
  const runs = !weapon.melee && g.strikeAt(e) === 0 && speedOf(g, e) > 0 && shouldRun(g, e, weapon);
  return runs ? flee(g, actions, e) : focusFire(g, actions, e, weapon);
};

/** Each makes the tactic for one episode. Only `closest` remembers anything, in the list that it is given. */
export const TACTICS = { closest, focus: () => focusFire, kite: () => kite } satisfies Record<string, typeof closest>;

/** An unarmed unit heals the worst hurt ally in range, or else keeps up with the first armed one. */
function support(g: Game, actions: Choices, e: number): number {
  let patient = NONE;
  let leader = NONE;
  for (let i = 0; i < actions.allies; i++) {
    const ally = slotOf(ownerOf(e), i);
    if (leader === NONE && isAlive(g, ally) && typeOf(g, ally).weapon) leader = ally;
    if (!actions.canHeal(g, e, ally) || g.hp(ally) === maxHp(g, ally)) continue;
    if (patient === NONE || g.hp(ally) < g.hp(patient)) patient = ally;
  }
  if (patient !== NONE) return Act.Target + indexOf(patient);
  return leader !== NONE && gap(g, e, leader) > CELL ? moveTowards(g, actions, e, leader) : Act.Stop;
}

export function writeTactic(
  g: Game,
  actions: Choices,
  tactic: Tactic,
  out: Int32Array,
  offset: number,
  player = ALLIES,
): void {
  promised.fill(0);
  for (let ally = 0; ally < actions.allies; ally++) {
    const e = slotOf(player, ally);
    const { weapon } = typeOf(g, e);
    if (!isAlive(g, e)) out[offset + ally] = Act.NoOp;
    else out[offset + ally] = weapon ? tactic(g, actions, e, weapon) : support(g, actions, e);
  }
}
