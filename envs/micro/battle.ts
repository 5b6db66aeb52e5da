/** A scenario's two armies in a game. Ally `i` has the slot `2i` and enemy `i` the slot `2i + 1`, alive or dead. */

import { Upgrade } from "../../src/catalog/ids.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import type { RuleSet } from "../../src/catalog/rules.js";
import { typeNamed } from "../../src/catalog/units.js";
import { CELL, cells, length, NEVER, NONE } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import {
  decide,
  enemyOf,
  type Game,
  grantUpgrade,
  Order,
  Outcome,
  ownerOf,
  PLAYERS,
  refreshVision,
  type Setup,
  Status,
  startEmptyGame,
  submit,
  typeOf,
} from "../../src/game/index.js";
import { type GameMap, Ground } from "../../src/maps/game-map.js";
import { deploy } from "./formation.js";
import { FIELD_SIDE, type Scenario, TERRAINS } from "./scenarios/scenario.js";

export const ALLIES = 0;
export const ENEMIES = 1;

export function slotOf(player: number, index: number): number {
  return PLAYERS * index + player;
}

export function indexOf(e: number): number {
  return e >> 1;
}

export function isAlive(g: Game, e: number): boolean {
  return g.status(e) !== Status.Free;
}

export function lifeOf(g: Game, e: number): number {
  return isAlive(g, e) ? g.hp(e) + g.shields(e) : 0;
}

function distanceBetween(g: Game, a: number, b: number): number {
  return length(g.x(b) - g.x(a), g.y(b) - g.y(a));
}

/** The nearest living opponent of `e` that `accepts` takes, or `NONE`. */
export function nearestOpponent(g: Game, e: number, accepts: (other: number) => boolean): number {
  let nearest = NONE;
  let least = NEVER;
  for (let other = enemyOf(ownerOf(e)); other < g.slotEnd; other += PLAYERS) {
    const distance = isAlive(g, other) && accepts(other) ? distanceBetween(g, e, other) : NEVER;
    if (distance >= least) continue;
    nearest = other;
    least = distance;
  }
  return nearest;
}

function fieldOf(terrain: Scenario["terrain"]): GameMap {
  const { x, y } = TERRAINS[terrain];
  const ground = new Uint8Array(FIELD_SIDE * FIELD_SIDE).fill(Ground.Blocked);
  for (let row = y[0]; row < y[1]; row++)
    ground.fill(Ground.Walkable, row * FIELD_SIDE + x[0], row * FIELD_SIDE + x[1]);
  const level = new Uint8Array(ground.length);
  return { name: terrain, width: FIELD_SIDE, height: FIELD_SIDE, ground, level, resources: [], bases: [], starts: [] };
}

const FIELDS = { lane: fieldOf("lane"), open: fieldOf("open") };

export function setupFor({ allies, enemies, terrain }: Scenario, rules: RuleSet): Setup {
  return {
    map: FIELDS[terrain],
    rules,
    roster: V0_ROSTER,
    races: [allies, enemies].flatMap(({ types }) => typeNamed(types[0]).race ?? []),
    // Each agent's sight is the observation's business, and `judge` decides who has won.
    fog: false,
    defeat: "never",
    autoAttack: [false, true],
    // There are as many places for missiles as slots, and a unit may have two in flight.
    slots: 2 * PLAYERS * Math.max(allies.size, enemies.size, 3),
  };
}

export function startBattle(scenario: Scenario, setup: Setup, seed: string, reuse?: Game): Game {
  const sides = [scenario.allies, scenario.enemies];
  const g = startEmptyGame(setup, seed, reuse);
  sides.forEach(({ upgrades }, player) => {
    for (const name of new Set(upgrades)) grantUpgrade(g, player, Upgrade[name]);
  });
  let stream: RandomStream | undefined;
  const { allies, enemies } = scenario.draw(() => {
    stream ??= new RandomStream(seed, "scenario");
    return stream.next();
  });
  deploy(g, ALLIES, allies, scenario.terrain);
  deploy(g, ENEMIES, enemies, scenario.terrain);
  refreshVision(g);
  const x = cells(allies.reduce((sum, ally) => sum + ally.x, 0) / allies.length);
  const y = cells(allies.reduce((sum, ally) => sum + ally.y, 0) / allies.length);
  for (let i = 0; i < enemies.length; i++) attackMove(g, slotOf(ENEMIES, i), x, y);
  return g;
}

export function attackMove(g: Game, e: number, x: number, y: number): void {
  submit(g, ENEMIES, { kind: "attackMove", unit: g.tag(e), x: x / CELL, y: y / CELL });
}

/** An enemy that has arrived and finds nobody to fight or heal goes on to the nearest ally. */
export function redirectEnemies(g: Game): void {
  for (let e = ENEMIES; e < g.slotEnd; e += PLAYERS) {
    if (g.order(e) !== Order.Idle || g.attackTarget(e) !== 0 || g.patient(e) !== 0 || !isAlive(g, e)) continue;
    const ally = nearestOpponent(g, e, (other) => g.seen(other));
    if (ally !== NONE) attackMove(g, e, g.x(ally), g.y(ally));
  }
}

export function canFight(g: Game, player: number): boolean {
  for (let e = player; e < g.slotEnd; e += PLAYERS) if (isAlive(g, e) && typeOf(g, e).weapon) return true;
  return false;
}

/** As in SMAC, the result is taken at the end of a step, and a side with only unarmed units left has lost. */
export function judge(g: Game): void {
  const alliesStand = canFight(g, ALLIES);
  if (!canFight(g, ENEMIES)) decide(g, alliesStand ? Outcome.FirstPlayerWon : Outcome.Draw);
  else if (!alliesStand) decide(g, Outcome.SecondPlayerWon);
}
