/** What one seat knows: the ground and the enemies in its sight, and what it remembers. */
import { Flag, NeutralFlag, SUBCELLS } from "../recording/columns.js";
import type { Header } from "../recording/format.js";
import { agentSeat, type Entity, isShown, type Moment, type Point } from "./moment.js";

const UNFINISHED_SIGHT = 4;
const TOUCHING_SIGHT = 2;

type Surroundings = Pick<Moment, "header" | "entities" | "neutrals" | "effects">;

/** A circle in which a seat sees all ground up to a cliff level. */
interface SightCircle extends Point {
  readonly radius: number;
  readonly level: number;
}

/** Micro's engine has no fog. Its observations show what is within this range of each ally, whatever the cliffs. */
function sightRangeOf(header: Header, seat: number): ((ally: Entity) => number) | undefined {
  const { sightRange, useUnitRanges, fullyObservable } = header.options;
  if (typeof sightRange !== "number" || seat !== agentSeat(header) || fullyObservable) return undefined;
  return ({ type }) => (useUnitRanges ? type.sight : sightRange);
}

export const hasFog = (header: Header, seat: number) => header.fog || sightRangeOf(header, seat) !== undefined;

const isWithin = (a: Point, b: Point, range: number) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < range ** 2;
const levelAt = (header: Header, levels: Uint8Array, { x, y }: Point) =>
  levels[Math.floor(y) * header.map.width + Math.floor(x)];

/** Marks as unseen the enemies that are beyond every ally's `sightRange`. */
export function applySightRange(header: Header, entities: Entity[]): Entity[] {
  const seat = agentSeat(header);
  const range = sightRangeOf(header, seat);
  if (range === undefined) return entities;
  const allies = entities.filter((entity) => entity.seat === seat);
  return entities.map((entity) =>
    allies.some((ally) => isWithin(ally, entity, range(ally)))
      ? entity
      : { ...entity, flags: entity.flags & ~Flag.SeenByEnemy },
  );
}

function sightCircles(
  { header, entities, neutrals, effects }: Surroundings,
  levels: Uint8Array,
  viewer: number,
): SightCircle[] {
  const range = sightRangeOf(header, viewer);
  const circles: SightCircle[] = [];
  for (const entity of entities) {
    const { seat, type, flags, x, y } = entity;
    if (seat !== viewer || flags & Flag.Inside) continue;
    const radius = range?.(entity) ?? (flags & Flag.Unfinished ? UNFINISHED_SIGHT : type.sight);
    circles.push({ x, y, radius, level: range || type.seesUpCliffs ? Infinity : levelAt(header, levels, entity) });
  }
  for (const { name, seat, x, y, radius } of effects) {
    if (name === "Scan" && seat === viewer) circles.push({ x, y, radius, level: Infinity });
  }
  for (const { flags, type, x, y } of neutrals) {
    if (flags & (NeutralFlag.Held << viewer)) circles.push({ x, y, radius: type.sight, level: Infinity });
  }
  return circles;
}

const blockersByMap = new WeakMap<Header["map"], Set<number>>();

/** Whether a sight blocker hides a place from a unit on its level. It samples the line, where the engine is exact. */
function isScreened(map: Header["map"], from: Point, x: number, y: number): boolean {
  const blockers = blockersByMap.get(map) ?? new Set(map.sightBlockers);
  blockersByMap.set(map, blockers);
  const distance = Math.hypot(x - from.x, y - from.y);
  if (distance <= TOUCHING_SIGHT) return false;
  for (let along = distance; along > 0.5; along -= 0.5) {
    const share = along / distance;
    if (blockers.has(Math.floor(from.y + (y - from.y) * share) * map.width + Math.floor(from.x + (x - from.x) * share)))
      return true;
  }
  return false;
}

/** For each cell, how far inside the seat's sight it lies, from -1 to 1. */
export function sightOf(surroundings: Surroundings, levels: Uint8Array, viewer: number): Float32Array {
  const { map } = surroundings.header;
  const { width, height, sightBlockers = [] } = map;
  const sight = new Float32Array(width * height).fill(hasFog(surroundings.header, viewer) ? -1 : 1);
  for (const circle of sightCircles(surroundings, levels, viewer)) {
    const { x, y, radius, level } = circle;
    const isNear = (cell: number) =>
      Math.abs((cell % width) - x) <= radius + 1 && Math.abs(cell / width - y) <= radius + 1;
    const mayBeScreened = level !== Infinity && sightBlockers.some(isNear);
    for (let row = Math.max(0, Math.floor(y - radius - 1)); row < Math.min(height, y + radius + 1); row++) {
      for (let column = Math.max(0, Math.floor(x - radius - 1)); column < Math.min(width, x + radius + 1); column++) {
        const cell = row * width + column;
        if (sight[cell] === 1 || levels[cell] > level) continue;
        const depth = radius - Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
        if (depth <= sight[cell]) continue;
        if (mayBeScreened && levels[cell] === level && isScreened(map, circle, column + 0.5, row + 0.5)) continue;
        sight[cell] = Math.min(1, depth);
      }
    }
  }
  return sight;
}

/** What the seat believes each resource to hold: what is `left` where it sees, and elsewhere what it knew `before`. */
export function resourcesSeenBy(
  surroundings: Surroundings,
  levels: Uint8Array,
  viewer: number,
  before: Int32Array,
  left: Int32Array,
): Int32Array {
  const { header } = surroundings;
  const circles = sightCircles(surroundings, levels, viewer);
  const sees = (place: Point) => {
    const level = levelAt(header, levels, place);
    return !header.fog || circles.some((circle) => level <= circle.level && isWithin(circle, place, circle.radius));
  };
  return before.map((amount, i) => (amount !== left[i] && sees(header.map.resources[i]) ? left[i] : amount));
}

/** The enemy buildings that the seat has seen, and does not see now. */
export function rememberedBy({ header, columns, entities }: Moment, viewer: number): Entity[] {
  const seen = entities.filter((entity) => entity.seat !== viewer && isShown(entity, viewer));
  const remembered: Entity[] = [];
  for (let at = viewer; at < columns.memoryType.length; at += 2) {
    if (!columns.memoryType[at]) continue;
    const [x, y] = [columns.memoryX[at] / SUBCELLS, columns.memoryY[at] / SUBCELLS];
    if (seen.some((entity) => entity.x === x && entity.y === y)) continue;
    const type = header.types[columns.memoryType[at] - 1];
    remembered.push({ slot: -1, seat: 1 - viewer, type, flags: 0, x, y, heading: 0 });
  }
  return remembered;
}
