/** A SMAC map, and how recorded units and orders enter its game. */
import { z } from "zod";
import { describeOptions } from "../../envs/core/options.js";
import { findEnvironment } from "../../envs/core/registry.js";
import type { Task } from "../../envs/core/task.js";
import { taskFactory } from "../../envs/make.js";
import { Act, MOVE_X, MOVE_Y } from "../../envs/micro/actions.js";
import { ALLIES, ENEMIES, isAlive, slotOf } from "../../envs/micro/battle.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { CELL, cells, clamp } from "../../src/core/fixed.js";
import { type Game, ownerOf, submit, typeOf } from "../../src/game/index.js";
import type { SIDES } from "../../src/validation/fights/results.js";
import type { RecordedOrder } from "./traces.js";

export const FIGHT_ENV = "Micro-v0";

export const MOVE_CELLS = 2;

export type FightTask = Task & { readonly game: Game };

export function fightOn(map: string): FightTask {
  // The option itself would take an unknown name for a file's path.
  const maps = describeOptions(findEnvironment(FIGHT_ENV)).find(({ name }) => name === "scenario")?.choices ?? [];
  return taskFactory(FIGHT_ENV, { scenario: checkValue(map, z.enum(maps), "map") })() as FightTask;
}

export function livingSlots(g: Game): number[] {
  return Array.from({ length: g.slotEnd }, (_, e) => e).filter((e) => isAlive(g, e));
}

/** `x` and `y` are in cells. */
export interface PlacedUnit {
  readonly side: (typeof SIDES)[number];
  readonly type: string;
  readonly x: number;
  readonly y: number;
}

export function placedUnit(g: Game, e: number): PlacedUnit {
  const side = ownerOf(e) === ALLIES ? "ally" : "enemy";
  return { side, type: typeOf(g, e).name, x: g.x(e) / CELL, y: g.y(e) / CELL };
}

/** SMAC's maps give allies a copy of each type, such as `Marine_RL`. */
function kindOf({ side, type }: PlacedUnit): string {
  return `${side} ${type.replace(/_RL$/, "")}`;
}

function census(kinds: readonly string[]): string {
  return [...new Set(kinds)]
    .sort()
    .map((kind) => `${kinds.filter((each) => each === kind).length} ${kind}`)
    .join(", ");
}

/** The slot of each recorded unit in a game that has just started. The nearest pairs of a kind are matched first. */
export function matchUnits(g: Game, units: readonly PlacedUnit[]): number[] {
  const slots = livingSlots(g);
  const kindAt = (e: number) => kindOf(placedUnit(g, e));
  const kinds = units.map(kindOf);
  const [recorded, fielded] = [census(kinds), census(slots.map(kindAt))];
  if (recorded !== fielded)
    throw new InputError(`an episode starts with ${recorded || "no unit"}, but the map has ${fielded}`);
  const pairs = units.flatMap(({ x, y }, i) =>
    slots
      .filter((e) => kindAt(e) === kinds[i])
      .map((e) => ({ i, e, distance: Math.hypot(g.x(e) - cells(x), g.y(e) - cells(y)) })),
  );
  const matched: number[] = [];
  for (const { i, e } of pairs.sort((a, b) => a.distance - b.distance))
    if (matched[i] === undefined && !matched.includes(e)) matched[i] = e;
  return matched;
}

/** The order that SMAC gives for an action of the living ally in the slot `unit`. */
export function orderFor(g: Game, unit: number, action: number, loop: number): RecordedOrder {
  if (action >= Act.Target) {
    const [order, side] = typeOf(g, unit).weapon ? (["attack", ENEMIES] as const) : (["heal", ALLIES] as const);
    return { loop, unit, order, target: slotOf(side, action - Act.Target) };
  }
  if (action === Act.Stop) return { loop, unit, order: "stop" };
  const [x, y] = [g.x(unit) / CELL + MOVE_CELLS * MOVE_X[action], g.y(unit) / CELL + MOVE_CELLS * MOVE_Y[action]];
  return { loop, unit, order: "move", to: [x, y] };
}

export function renumber(order: RecordedOrder, numberOf: (unit: number) => number): RecordedOrder {
  const unit = numberOf(order.unit);
  return "target" in order ? { ...order, unit, target: numberOf(order.target) } : { ...order, unit };
}

/** Its `unit` and `target` are slots. An order that the game refuses, or one to or at a dead unit, changes nothing. */
export function giveOrder(g: Game, order: RecordedOrder): void {
  if (!isAlive(g, order.unit)) return;
  const unit = g.tag(order.unit);
  if (order.order === "stop") {
    submit(g, ALLIES, { kind: "stop", unit });
  } else if (order.order === "move") {
    const [x, y] = order.to.map((value) => clamp(value, 1, g.setup.map.width - 1 - 1 / CELL));
    submit(g, ALLIES, { kind: "move", unit, x, y });
  } else if (isAlive(g, order.target) && g.target(order.unit) !== g.tag(order.target)) {
    const target = g.tag(order.target);
    const isHeal = order.order === "heal";
    submit(g, ALLIES, isHeal ? { kind: "cast", unit, ability: "Heal", target } : { kind: "attack", unit, target });
  }
}
