/**
 * Takes the steps that units asked for, one unit at a time, so that none walks into a wall or into another unit.
 * A step covers two loops' distance, and half of the units step in each tick.
 */
import { Attribute, Trait } from "../../catalog/kinds.js";
import { CELL, NONE } from "../../core/fixed.js";
import { Entity, Route } from "../state/entity.js";
import { Cell, MAX_SLOTS, Status } from "../state/enums.js";
import { game, setup, typeOf } from "../state/game.js";
import { obstaclesFor, onMap } from "../state/grid.js";
import { length, scale, sign, within } from "../state/math.js";
import { scratchRecord, scratchTable } from "../state/memory.js";
import { wakeAt } from "../state/schedule.js";
import { moveTo } from "../state/spatial.js";
import { speedOf } from "../state/stats.js";
import { Neighbour, SLACK, Step, surveyNeighbours, tryStep } from "./collision.js";
import { addCrowding, askToMakeRoom, giveWay, isNearGoal, trackJam } from "./jams.js";

const STEP_LOOPS = 2;
/** How far inside its reach a unit aims, so that rounding never leaves it just short. */
const OVERSHOOT = 24;
/** Cosine and sine, out of 1024, of the turns that a blocked unit tries: 30°, 60°, 90° and 120°. */
const TURNS = memory.data<i32>([887, 512, 512, 887, 0, 1024, -512, 887]);
const TURN_COUNT = 4;
/** A unit keeps to the side that it chose for this many steps after it was last blocked. */
const DETOUR_STEPS = 5;
const BUMP_REPLAN_LOOPS = 6;

@unmanaged
export class StepRequest {
  entity: Entity;
  /** Where it heads: to `other` wherever that is by then, or else to the point. */
  other: Entity | null;
  x: i32;
  y: i32;
  reach: i32;
  /** Without it, a unit that is blocked stands where it is. */
  mayDetour: boolean;
}

export const requests = scratchTable<StepRequest>(MAX_SLOTS);
export let requestCount = 0;
const step = scratchRecord<Step>();

export function clearStepRequests(): void {
  requestCount = 0;
}

/** Whether it is this unit's tick to step. If not, it wakes for the next. */
export function mayStep(e: Entity): boolean {
  if ((((i32(e.slot) >> 1) + game.loop) & 1) === 0 || setup.exactFights) return true;
  wakeAt(e, game.loop + 1);
  return false;
}

function request(e: Entity, other: Entity | null, x: i32, y: i32, reach: i32, mayDetour: boolean): void {
  const next = requests.at(requestCount++);
  next.entity = e;
  next.other = other;
  next.x = x;
  next.y = y;
  next.reach = reach;
  next.mayDetour = mayDetour;
}

export function requestStep(e: Entity, x: i32, y: i32, mayDetour: boolean): void {
  request(e, null, x, y, 0, mayDetour);
}

/** Asks for a step towards `other`, until the centres are `reach` apart. */
export function requestStepTowards(e: Entity, other: Entity, reach: i32, mayDetour: boolean): void {
  request(e, other, 0, 0, reach - OVERSHOOT, mayDetour);
}

/** Turns further and further to one side until a step is free. Keeping to a side takes a unit round a crowd. */
function tryDetour(e: Entity, dx: i32, dy: i32, blocker: Neighbour): boolean {
  const blockerIsLeft = dx * blocker.dy - dy * blocker.dx >= 0;
  const side = e.detourSide === 0 ? (blockerIsLeft ? -1 : 1) : sign(e.detourSide);
  e.detourSide = i16(side * DETOUR_STEPS);
  for (let turn: usize = 0; turn < usize(TURN_COUNT); turn++) {
    const cosine = load<i32>(TURNS + 8 * turn);
    const sine = side * load<i32>(TURNS + 8 * turn + 4);
    if (tryStep(step, e, (dx * cosine - dy * sine) / 1024, (dy * cosine + dx * sine) / 1024, false) !== null) continue;
    if (step.hitWall && within(step.x, step.y, step.speed >> 1)) break;
    return true;
  }
  e.detourSide = i16(-side * DETOUR_STEPS);
  return false;
}

function walk(e: Entity, dx: i32, dy: i32, mayDetour: boolean): void {
  e.headingX = i16(dx);
  e.headingY = i16(dy);
  const blocker = tryStep(step, e, dx, dy, mayDetour);
  let obstructed = step.hitWall;
  let free = blocker === null;
  if (blocker !== null && mayDetour) {
    obstructed = true;
    giveWay(e, blocker.entity);
    askToMakeRoom(e, blocker.entity);
    free = tryDetour(e, dx, dy, blocker);
  } else {
    e.detourSide -= i16(sign(e.detourSide));
  }
  if (free) moveTo(e, e.x + step.x, e.y + step.y);
  if (!mayDetour) {
    if (free && !step.hitWall) wakeAt(e, game.loop + STEP_LOOPS);
    else e.standsFirm = true;
    return;
  }

  if (obstructed) {
    if (e.route < Route.Escape) e.replanAt = min(e.replanAt, game.loop + BUMP_REPLAN_LOOPS);
    trackJam(e, blocker !== null);
  }
  const stuckAtEnd = obstructed && (e.route === Route.Blind || isNearGoal(e, 3 * CELL));
  if (step.joinedCrowd || stuckAtEnd) addCrowding(e, STEP_LOOPS);
  else if (!obstructed && e.crowding > 0) e.crowding--;
}

/** A unit with nowhere to go moves only as it is pushed. */
function drift(e: Entity): void {
  if (tryStep(step, e, 0, 0, false) !== null || within(step.x, step.y, SLACK >> 2)) return;
  moveTo(e, e.x + step.x, e.y + step.y);
  e.wasPushed = true;
  wakeAt(e, game.loop + STEP_LOOPS);
}

function takeStep(asked: StepRequest): void {
  const e = asked.entity;
  const other = asked.other;
  const type = typeOf(e);
  const towardX = (other === null ? asked.x : other.x) - e.x;
  const towardY = (other === null ? asked.y : other.y) - e.y;
  const distance = length(towardX, towardY);
  const speed = STEP_LOOPS * speedOf(e);
  const stride = min(speed, distance - asked.reach);
  const dx = stride > 0 ? scale(towardX, stride, distance) : 0;
  const dy = stride > 0 ? scale(towardY, stride, distance) : 0;

  // On arriving it acts in the very next tick, before its target can step away again.
  if (asked.mayDetour || type.traits & Trait.Flying) wakeAt(e, game.loop + (stride < speed ? 1 : STEP_LOOPS));
  e.wasPushed = false;
  if (type.traits & Trait.Flying) {
    if (onMap(e.x + dx, e.y + dy)) moveTo(e, e.x + dx, e.y + dy);
    return;
  }
  const crossesFields = type.attributes & Attribute.Massive || type.traits & Trait.Intangible;
  step.mask = obstaclesFor(type.traits) | (crossesFields ? 0 : Cell.ForceField);
  step.speed = speed;
  step.neighbourCount = step.pushX = step.pushY = 0;
  step.joinedCrowd = false;
  if (e.bucket !== NONE) surveyNeighbours(step, e);
  const isPausing = e.jam < 0;
  if (isPausing) e.jam++;
  if (isPausing || stride <= 0) drift(e);
  else walk(e, dx, dy, asked.mayDetour);
}

/** The order of stepping alternates, so that low slots have no lasting advantage. */
export function moveUnits(): void {
  const backwards = (game.loop & STEP_LOOPS) !== 0;
  for (let i = 0; i < requestCount; i++) {
    const asked = requests.at(backwards ? requestCount - 1 - i : i);
    // An ability may have removed or loaded it since it asked.
    if (asked.entity.status === Status.Ready) takeStep(asked);
  }
}
