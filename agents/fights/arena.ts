/** One of SMAC's maps, and how recorded units and orders enter its game. */
import { z } from "zod";
import { checkOptions } from "../../envs/core/options.js";
import { Act, MOVE_X, MOVE_Y } from "../../envs/micro/actions.js";
import { ALLIES, ENEMIES, isAlive, slotOf } from "../../envs/micro/battle.js";
import { keptInPlay } from "../../envs/micro/v1/battle.js";
import { BUILT_IN_SCENARIOS } from "../../envs/micro/v1/built-in.js";
import { fileOf } from "../../envs/micro/v1/options.js";
import { type Body, place } from "../../envs/micro/v1/placement.js";
import { type Scenario, scenarioOf } from "../../envs/micro/v1/scenario.js";
import { microV1, SmacTask } from "../../envs/micro/v1/task.js";
import { typeNamed } from "../../src/catalog/units.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { CELL, cells } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { type Game, ownerOf, submit, typeOf } from "../../src/game/index.js";
import { SIDES } from "../../src/validation/fights/results.js";
import type { RecordedOrder } from "./traces.js";

export const FIGHT_ENV = microV1.id;
/** SMAC's defaults, which the environment shares. */
export const STEP_LOOPS = 8;
const MOVE_CELLS = 2;

/** `x` and `y` are in cells. */
export interface PlacedUnit {
  readonly side: (typeof SIDES)[number];
  readonly type: string;
  readonly x: number;
  readonly y: number;
}

export class Arena {
  readonly task: SmacTask;
  private readonly scenario: Scenario;
  private readonly noActions: Int32Array;

  constructor(map: string) {
    const scenario = checkValue(map, z.enum(Object.keys(BUILT_IN_SCENARIOS)), "map");
    this.task = new SmacTask(checkOptions(microV1, { scenario }));
    this.scenario = scenarioOf(fileOf(scenario));
    this.noActions = new Int32Array(this.scenario.sides[ALLIES].size).fill(Act.NoOp);
  }

  get isOver(): boolean {
    return this.task.terminated || this.task.truncated;
  }

  /** The units that an episode with this seed starts with, in the order of their creation, which its slots hide. */
  createdUnits(seed: string): PlacedUnit[] {
    const random = new RandomStream(seed, "scenario");
    const placed: Body[] = [];
    return this.scenario.draw(random).flatMap((army, player) =>
      army.map(({ type, x, y }) => {
        const body = place({ type: typeNamed(type), x: cells(x), y: cells(y) }, placed, this.scenario.map, random);
        placed.push(body);
        return { side: SIDES[player], type, x: body.x / CELL, y: body.y / CELL };
      }),
    );
  }

  /** Plays a step in which the allies keep the orders that they have. The map's triggers run. */
  playOn(): void {
    this.task.step(this.noActions, 0);
  }
}

export function livingSlots(g: Game): number[] {
  return Array.from({ length: g.slotEnd }, (_, e) => e).filter((e) => isAlive(g, e));
}

/** SMAC's maps give the allies a copy of each type, such as `Marine_RL`. */
export function kindOf({ side, type }: Pick<PlacedUnit, "side" | "type">): string {
  return `${side} ${type.replace(/_?RL$/, "")}`;
}

function census(kinds: readonly string[]): string {
  return [...new Set(kinds)]
    .sort()
    .map((kind) => `${kinds.filter((each) => each === kind).length} ${kind}`)
    .join(", ");
}

export function checkKinds(recordedKinds: readonly string[], fieldedKinds: readonly string[]): void {
  const [recorded, fielded] = [census(recordedKinds), census(fieldedKinds)];
  if (recorded !== fielded)
    throw new InputError(`an episode starts with ${recorded || "no unit"}, but the map has ${fielded}`);
}

/** The slot of each unit in a game that has just started. The nearest pairs of a kind are matched first. */
export function matchUnits(g: Game, units: readonly PlacedUnit[]): number[] {
  const slots = livingSlots(g);
  const slotKinds = slots.map((e) => kindOf({ side: SIDES[ownerOf(e)], type: typeOf(g, e).name }));
  const kinds = units.map(kindOf);
  checkKinds(kinds, slotKinds);
  const pairs = units.flatMap(({ x, y }, i) =>
    slots
      .filter((_, k) => slotKinds[k] === kinds[i])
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
    const [x, y] = order.to.map((value) => keptInPlay(cells(value)) / CELL);
    submit(g, ALLIES, { kind: "move", unit, x, y });
  } else if (isAlive(g, order.target) && g.target(order.unit) !== g.tag(order.target)) {
    const target = g.tag(order.target);
    const isHeal = order.order === "heal";
    submit(g, ALLIES, isHeal ? { kind: "cast", unit, ability: "Heal", target } : { kind: "attack", unit, target });
  }
}
