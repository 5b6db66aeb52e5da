/** What SMAC's maps do: they create the armies and order the enemy's. Slots are as in `Micro-v0`. */
import { Ability, Upgrade } from "../../../src/catalog/ids.js";
import { SMAC_ROSTER } from "../../../src/catalog/rosters.js";
import type { RuleSet } from "../../../src/catalog/rules.js";
import { hasAbility, typeNamed, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, cells, clamp, NONE, within } from "../../../src/core/fixed.js";
import type { RandomStream } from "../../../src/core/random.js";
import {
  decide,
  type Game,
  grantEntity,
  grantUnitAt,
  grantUpgrade,
  Order,
  Outcome,
  ownerOf,
  PLAYERS,
  refreshVision,
  runTo,
  type Setup,
  startEmptyGame,
  submit,
  typeOf,
} from "../../../src/game/index.js";
import { ALLIES, attackMove, canFight, ENEMIES, isAlive, nearestOpponent } from "../battle.js";
import { FIELD_SIDE } from "../scenarios/scenario.js";
import type { TACTICS } from "../tactics.js";
import { type Body, place } from "./placement.js";
import type { Scenario, Side } from "./scenario.js";
import { BORDER } from "./terrain.js";

/** The first observation comes one loop after the armies are created. */
export const FIRST_LOOP = 1;
/** How often enemies without an order are sent at the nearest ally. */
export const TRIGGER_LOOPS = 8;
/** A group keeps its formation if all of it is this near its centre. */
const FORMATION_RADIUS = 3 * CELL;

export const IS_HEALER = UNITS.map((type) => hasAbility(type, Ability.Heal));

export function isHealer(type: UnitType): boolean {
  return IS_HEALER[type.id];
}

export function hasHealers({ types }: Side): boolean {
  return types.some((name) => isHealer(typeNamed(name)));
}

export function keptInPlay(coordinate: number): number {
  return clamp(Math.round(coordinate), BORDER * CELL, (FIELD_SIDE - BORDER) * CELL - 1);
}

/** Who gives the enemies their orders: the scenario, one of the tactics, or a second player. */
export type Enemy = "scenario" | keyof typeof TACTICS | "player";

export function mirrorOf(player: number): number {
  return player === ALLIES ? 1 : -1;
}

export function setupFor({ sides, map }: Scenario, rules: RuleSet, enemy: Enemy = "scenario"): Setup {
  return {
    ...{ map, rules, roster: SMAC_ROSTER },
    races: sides.flatMap(({ types }) => typeNamed(types[0]).race ?? []),
    // The observation limits each agent's sight, and `judge` decides who has won.
    fog: false,
    defeat: "never",
    autoAttack: [false, enemy === "scenario"],
    // There are as many places for missiles as slots, and a unit may have two in flight, or a Colossus many.
    slots: 2 * PLAYERS * Math.max(sides[ALLIES].size, sides[ENEMIES].size, 12),
    isPlainFight: sides.every(({ upgrades }) => upgrades.length === 0),
  };
}

function asAgents(army: readonly Body[], player: number): Body[] {
  const byName = (a: UnitType, b: UnitType) => Number(a.name > b.name) - Number(a.name < b.name);
  return army.toSorted((a, b) => byName(a.type, b.type) || mirrorOf(player) * (a.x - b.x) || a.y - b.y);
}

/** The game lists units in an order that varies. This rule gives the orders of recorded fights, as often. */
function asListed(army: readonly Body[], random: RandomStream): Body[] {
  const list: Body[] = [];
  for (const body of army.toReversed()) list.splice(random.next() < 0.5 ? 0 : list.length, 0, body);
  return list;
}

function centreOf(army: readonly Body[]): number[] {
  return (["x", "y"] as const).map((axis) => army.reduce((sum, body) => sum + body[axis], 0) / army.length);
}

function goalOf({ enemyOrder }: Scenario, allies: readonly Body[], random: RandomStream): number[] | undefined {
  if (typeof enemyOrder === "string") return enemyOrder === "advance" ? centreOf(allies) : undefined;
  if (Array.isArray(enemyOrder)) return enemyOrder.map(cells);
  const [from, to] = enemyOrder.between;
  const share = random.next();
  return from.map((start, axis) => cells(start + share * (to[axis] - start)));
}

function orderAsGroup(g: Game, enemies: readonly Body[], slots: number[], [goalX, goalY]: readonly number[]): void {
  const [centreX, centreY] = centreOf(enemies);
  const keepsFormation = enemies.every(({ x, y }) => within(x - centreX, y - centreY, FORMATION_RADIUS));
  enemies.forEach(({ x, y }, i) => {
    const [offsetX, offsetY] = keepsFormation ? [x - centreX, y - centreY] : [0, 0];
    attackMove(g, slots[i], keptInPlay(goalX + offsetX), keptInPlay(goalY + offsetY));
  });
}

/** Each enemy that has nothing to do attacks the nearest ally. One without a weapon goes along. */
export function sendIdleEnemies(g: Game): void {
  for (let e = ENEMIES; e < g.slotEnd; e += PLAYERS) {
    if (!isAlive(g, e) || g.order(e) !== Order.Idle || g.attackTarget(e) !== 0 || g.patient(e) !== 0) continue;
    const ally = nearestOpponent(g, e, (other) => g.seen(other));
    if (ally === NONE) continue;
    if (typeOf(g, e).weapon) submit(g, ENEMIES, { kind: "attack", unit: g.tag(e), target: g.tag(ally) });
    else attackMove(g, e, g.x(ally), g.y(ally));
  }
}

/** The agents' healers heal only when they are told to. */
export function stopAutocast(g: Game, e: number): void {
  if (isHealer(typeOf(g, e))) submit(g, ownerOf(e), { kind: "autocast", unit: g.tag(e), ability: "Heal", on: false });
}

function grantBody(g: Game, player: number, { type, x, y }: Body): number {
  return (type.footprint ? grantEntity : grantUnitAt)(g, player, type.id, x, y);
}

/** Puts both armies on an empty field, and gives the enemy's the scenario's order. `create` returns a unit's slot. */
export function createArmies(
  g: Game,
  scenario: Scenario,
  random: RandomStream,
  create = grantBody,
  enemy: Enemy = "scenario",
): void {
  const placed: Body[] = [];
  const created = scenario.draw(random).map((army, player) =>
    army.map(({ type: name, x, y }) => {
      const type = typeNamed(scenario.sides[player].rows[name] ?? name);
      const body = place({ type, x: cells(x), y: cells(y) }, placed, scenario.map, random);
      placed.push(body);
      return body;
    }),
  );
  const armies = [
    asAgents(created[ALLIES], ALLIES),
    enemy === "player" ? asAgents(created[ENEMIES], ENEMIES) : asListed(created[ENEMIES], random),
  ];
  const slots = armies.map((army, player) => {
    for (const name of new Set(scenario.sides[player].upgrades)) grantUpgrade(g, player, Upgrade[name]);
    return army.map((body) => create(g, player, body));
  });
  for (const e of enemy === "scenario" ? slots[ALLIES] : slots.flat()) stopAutocast(g, e);
  refreshVision(g);
  if (enemy !== "scenario") return;
  const goal = goalOf(scenario, armies[ALLIES], random);
  if (goal) orderAsGroup(g, armies[ENEMIES], slots[ENEMIES], goal);
  if (scenario.enemyOrder === "nearest") sendIdleEnemies(g);
}

export function startBattle(
  scenario: Scenario,
  setup: Setup,
  enemy: Enemy,
  seed: string,
  random: RandomStream,
  reuse?: Game,
): Game {
  const g = startEmptyGame(setup, seed, reuse);
  createArmies(g, scenario, random, grantBody, enemy);
  runTo(g, FIRST_LOOP);
  return g;
}

/** A side with only unarmed units left has lost. If both have, SMAC calls it a loss on maps with healers. */
export function judge(g: Game, tieLoses: boolean): void {
  const enemiesStand = canFight(g, ENEMIES);
  if (!canFight(g, ALLIES)) decide(g, enemiesStand || tieLoses ? Outcome.SecondPlayerWon : Outcome.Draw);
  else if (!enemiesStand) decide(g, Outcome.FirstPlayerWon);
}
