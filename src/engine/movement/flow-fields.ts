/**
 * Shortest ways to a goal cell, shared by every unit that heads there. This is only a cache: what a field says of
 * a cell depends on the grid alone, never on what was asked before.
 */
import { NONE } from "../../core/fixed.js";
import { Cell, UNREACHED } from "../state/enums.js";
import { cells, flowDirections, flowFields, flowFrontiers, frontierRoom, setup } from "../state/game.js";
import { bind, Column, HEADER, StaticColumn } from "../state/memory.js";
import { FlowField } from "../state/records.js";

/** A goal inside an obstacle stands for the nearest ring of open cells, at most this far out. */
const MAX_RING = 12;
const STRAIGHT_COST = 2;
const DIAGONAL_COST = 3;
const SEARCH_MARGIN = 4;
const MAX_CELLS = 256 * 256;

// A field holds one of these for each cell, or a diagonal made of two.
export const UNKNOWN = 0;
const EAST = 1;
const WEST = 2;
const NORTH = 4;
const SOUTH = 8;
export const ARRIVED = 15;
const ACROSS = EAST | WEST;
const ALONG = NORTH | SOUTH;

/** Those of the field that was last asked for. */
const directions = changetype<Column<u8>>(memory.data(HEADER));
const frontier = changetype<Column<i32>>(memory.data(HEADER));

// Scratch for one search. Costs differ by at most three, so four rotating queues keep the cells in order.
const costs = changetype<StaticColumn<u16>>(memory.data(HEADER + 2 * MAX_CELLS));
/** Each entry is a cell, with the direction by which it was reached above it. */
const queues = changetype<StaticColumn<i32>>(memory.data(HEADER + 4 * 4 * MAX_CELLS));
const queueEnds = changetype<StaticColumn<i32>>(memory.data(HEADER + 4 * 4));
costs.length = MAX_CELLS;
queues.length = 4 * MAX_CELLS;
queueEnds.length = 4;

/** How far a direction moves in the grid. */
export function offsetOf(direction: i32): i32 {
  const across = (direction & 1) - ((direction >> 1) & 1);
  return across + setup.width * (((direction >> 2) & 1) - ((direction >> 3) & 1));
}

function reach(cell: i32, cost: i32, direction: i32): void {
  if (cost >= costs[cell]) return;
  costs[cell] = cost;
  const end = queueEnds[cost & 3];
  queues[(cost & 3) * MAX_CELLS + end] = cell | (direction << 16);
  queueEnds[cost & 3] = end + 1;
}

function clearScratch(): void {
  memory.fill(costs.data, 0xff, 2 * usize(cells.length));
  for (let i = 0; i < 4; i++) queueEnds[i] = 0;
}

function queuedCount(): i32 {
  return queueEnds[0] + queueEnds[1] + queueEnds[2] + queueEnds[3];
}

/** Keeps each queued entry, with how far its cost is past the next. */
function suspend(field: FlowField, nextCost: i32): void {
  field.nextCost = nextCost;
  field.frontierSize = 0;
  for (let cost = nextCost; cost < nextCost + 4; cost++) {
    const first = (cost & 3) * MAX_CELLS;
    for (let i = first; i < first + queueEnds[cost & 3]; i++) {
      if (costs[queues[i] & 0xffff] !== cost) continue;
      frontier[field.frontierSize] = queues[i] | ((cost - nextCost) << 20);
      field.frontierSize++;
    }
  }
}

function resume(field: FlowField): void {
  clearScratch();
  for (let i = 0; i < field.frontierSize; i++) {
    const packed = frontier[i];
    reach(packed & 0xffff, field.nextCost + (packed >> 20), (packed >> 16) & 15);
  }
}

function seed(goal: i32, mask: i32): void {
  const width = setup.width;
  const goalX = goal % width;
  const goalY = goal / width;
  for (let ring = 0; ring <= MAX_RING && queueEnds[0] === 0; ring++) {
    for (let y = max(1, goalY - ring); y <= min(setup.height - 2, goalY + ring); y++) {
      for (let x = max(1, goalX - ring); x <= min(width - 2, goalX + ring); x++) {
        if (cells[y * width + x] & mask) continue;
        // A goal inside a building or a patch is never reached from across a cliff.
        let crossed = 0;
        for (let i = 1; i < ring; i++)
          crossed |= cells[goal + (((y - goalY) * i) / ring) * width + ((x - goalX) * i) / ring];
        if ((crossed & mask & Cell.Terrain) === 0 || cells[goal] & Cell.Terrain) reach(y * width + x, 0, ARRIVED);
      }
    }
  }
}

function begin(field: FlowField, goal: i32, mask: i32): void {
  field.goal = goal;
  field.mask = mask;
  field.nextCost = 0;
  memory.fill(directions.data, u8(UNKNOWN), usize(cells.length));
  clearScratch();
  seed(goal, mask);
}

/** Opens the three neighbours that lie away from the diagonal `back`. No way cuts a corner. */
function fanOut(cell: i32, cost: i32, back: i32, mask: i32): void {
  const beside = back & EAST ? cell - 1 : cell + 1;
  const beyond = back & NORTH ? cell - setup.width : cell + setup.width;
  const besideIsOpen = (cells[beside] & mask) === 0;
  if (besideIsOpen) reach(beside, cost + STRAIGHT_COST, back & ACROSS);
  if (cells[beyond] & mask) return;
  reach(beyond, cost + STRAIGHT_COST, back & ALONG);
  const diagonal = beside + beyond - cell;
  if (besideIsOpen && (cells[diagonal] & mask) === 0) reach(diagonal, cost + DIAGONAL_COST, back);
}

/** A shortest way can always take its diagonals first and turn only at corners, so a cell opens few neighbours. */
function expand(cell: i32, cost: i32, back: i32, mask: i32): void {
  if (back === ARRIVED) {
    fanOut(cell, cost, EAST | NORTH, mask);
    fanOut(cell, cost, WEST | SOUTH, mask);
    fanOut(cell, cost, WEST | NORTH, mask);
    fanOut(cell, cost, EAST | SOUTH, mask);
  } else if (back & ACROSS && back & ALONG) {
    fanOut(cell, cost, back, mask);
  } else {
    const behind = offsetOf(back);
    const side = back & ACROSS ? setup.width : 1;
    if ((cells[cell - behind] & mask) === 0) reach(cell - behind, cost + STRAIGHT_COST, back);
    if (cells[cell + behind - side] & mask) fanOut(cell, cost, back | (back & ACROSS ? NORTH : EAST), mask);
    if (cells[cell + behind + side] & mask) fanOut(cell, cost, back | (back & ACROSS ? SOUTH : WEST), mask);
  }
}

/**
 * Dijkstra's search from the goal. It stops just past `start`, and goes on when a unit asks from farther out.
 * In a maze it runs on until what is queued fits the frontier.
 */
function search(field: FlowField, start: i32): void {
  const mask = field.mask;
  let lastCost = UNREACHED;
  let emptyQueues = 0;
  let cost = field.nextCost;
  for (; emptyQueues < 4 && (cost <= lastCost || queuedCount() > frontierRoom()); cost++) {
    const first = (cost & 3) * MAX_CELLS;
    const end = first + queueEnds[cost & 3];
    queueEnds[cost & 3] = 0;
    emptyQueues = end === first ? emptyQueues + 1 : 0;
    for (let i = first; i < end; i++) {
      const cell = queues[i] & 0xffff;
      const back = queues[i] >> 16;
      if (directions[cell] !== UNKNOWN) continue;
      directions[cell] = back;
      if (cell === start) lastCost = cost + SEARCH_MARGIN;
      expand(cell, cost, back, mask);
    }
  }
  suspend(field, cost);
}

/** The field for this goal if there is one, and otherwise the one that was used longest ago. */
function selectField(goal: i32, mask: i32): FlowField {
  let chosen = 0;
  let latest = 0;
  let found = false;
  for (let i = 0; i < flowFields.length; i++) {
    const field = flowFields.at(i);
    const matches = field.goal === goal && field.mask === mask;
    if (matches || (!found && field.usedAt < flowFields.at(chosen).usedAt)) chosen = i;
    found = found || matches;
    latest = max(latest, field.usedAt);
  }
  bind(changetype<usize>(directions), flowDirections.data + usize(chosen * cells.length), cells.length);
  bind(changetype<usize>(frontier), flowFrontiers.data + usize(4 * chosen * frontierRoom()), frontierRoom());
  flowFields.at(chosen).usedAt = latest + 1;
  return flowFields.at(chosen);
}

/** Directions towards `goal`, known all the way from `start` unless no way exists. Valid until the next call. */
export function directionsTo(start: i32, goal: i32, mask: i32): Column<u8> {
  const field = selectField(goal, mask);
  if (field.goal !== goal || field.mask !== mask) begin(field, goal, mask);
  else if (directions[start] !== UNKNOWN || field.frontierSize === 0) return directions;
  else resume(field);
  search(field, start);
  return directions;
}

/** The cell after `cell` on the shortest way, or `NONE` at its end or if there is no way. */
export function nextCellTowards(cell: i32, goal: i32, mask: i32): i32 {
  const direction = directionsTo(cell, goal, mask)[cell];
  return direction === UNKNOWN || direction === ARRIVED ? NONE : cell + offsetOf(direction);
}

/** The address of each cell's walking cost to `goal`, two to a cell. Valid until the next search. */
export function walkingCosts(goal: i32, mask: i32): usize {
  const field = selectField(goal, mask);
  begin(field, goal, mask);
  search(field, NONE);
  return costs.data;
}

function drop(field: FlowField): void {
  field.goal = NONE;
  field.usedAt = 0;
}

export function clearFlowFields(): void {
  for (let i = 0; i < flowFields.length; i++) drop(flowFields.at(i));
}

function hasReached(index: i32, left: i32, bottom: i32, right: i32, top: i32): boolean {
  for (let row = max(0, bottom); row <= min(top, setup.height - 1); row++) {
    for (let column = max(0, left); column <= min(right, setup.width - 1); column++) {
      if (flowDirections[index * cells.length + row * setup.width + column] !== UNKNOWN) return true;
    }
  }
  return false;
}

/** Drops the fields that a change to these cells could alter. */
export function invalidateFlowFields(left: i32, bottom: i32, width: i32, height: i32): void {
  for (let i = 0; i < flowFields.length; i++) {
    const field = flowFields.at(i);
    if (field.goal === NONE) continue;
    const isNearGoal =
      abs((field.goal % setup.width) - left) <= MAX_RING + width &&
      abs(field.goal / setup.width - bottom) <= MAX_RING + height;
    if (isNearGoal || hasReached(i, left - 1, bottom - 1, left + width, bottom + height)) drop(field);
  }
}
