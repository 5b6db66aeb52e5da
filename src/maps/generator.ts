import { RandomStream } from "../core/random.js";
import { type Box, box } from "./canvas.js";
import type { GameMap } from "./game-map.js";
import { CLEARING, CLIFF, type Facing, Landscape, type Room } from "./landscape.js";

export const MAP_SIZES = ["small", "ladder"] as const;
export type MapSize = (typeof MAP_SIZES)[number];
type MainRamp = "straight" | "diagonal";

/*
 * One side is drawn as a row of rooms along the bottom edge: the main on the left, then the natural, then further
 * bases. Above them lies the low field that both sides share. The canvas turns and mirrors the result.
 */

const SMALL_SIDE = 88;
const LADDER_SIDE = 144;
const DOWN_LEFT: Facing = [-1, -1];
const DOWN_RIGHT: Facing = [1, -1];
const UP_LEFT: Facing = [-1, 1];
const UP_RIGHT: Facing = [1, 1];
const DOWN = [DOWN_LEFT, DOWN_RIGHT];
const LEFT = [DOWN_LEFT, UP_LEFT];
const RIGHT = [DOWN_RIGHT, UP_RIGHT];
const PLACEMENT_TRIES = 12;

/** A point-symmetric map. The first half of `bases` is seat 0's main, natural and further bases; the second, seat 1's. */
export function generateMap(size: MapSize, seed: string): GameMap {
  const random = new RandomStream(seed, "map");
  const land = size === "small" ? drawSmall(random) : drawLadder(random);
  return land.toMap(size);
}

/** A map of the ladder size whose mains have the retail game's diagonal ramp, which bots for that game know how to wall. */
export function generateRetailStyleMap(seed: string): GameMap {
  return drawLadder(new RandomStream(seed, "map"), "diagonal").toMap("ladder");
}

function drawSmall(random: RandomStream): Landscape {
  const land = new Landscape(SMALL_SIDE, random);
  const mainRight = random.between(33, 37);
  const mainTop = random.between(29, 32);
  const main = land.room(
    box(random.between(1, mainRight - 32), random.between(1, mainTop - 28), mainRight, mainTop),
    2,
  );
  const natural = roomAfter(land, main, random.between(23, 25), random.between(1, 4), random.between(29, 32), 1);
  const third = lastRoom(land, random, natural, random.between(1, 8));
  drawField(land, [main, natural, third]);

  land.base(main.right - random.between(13, 17), main.top - random.between(11, 15), main.level, LEFT);
  drawNatural(land, random, main, natural, 3, 5);
  drawOuterBase(land, random, third);

  drawCentre(land, random, 6, 6);
  const field = box(5, 36, SMALL_SIDE - 5, SMALL_SIDE - 36);
  scatter(random, field, random.between(0, 1), 12, 15, (area) => land.plateau(area));
  scatter(random, field, random.between(1, 3), 3, 8, (area) => land.obstacle(area));
  return land;
}

function drawLadder(random: RandomStream, mainRamp: MainRamp = "straight"): Landscape {
  const land = new Landscape(LADDER_SIDE, random);
  const main = land.room(
    box(random.between(1, 3), random.between(1, 3), random.between(40, 45), random.between(37, 42)),
    2,
  );
  const natural = roomAfter(land, main, random.between(27, 32), random.between(1, 7), random.between(33, 38), 1);
  const third = roomAfter(
    land,
    natural,
    random.between(25, 31),
    random.between(1, 8),
    random.between(31, 36),
    random.between(0, 1),
  );
  const corner = lastRoom(land, random, third, random.between(1, 6));
  drawField(land, [main, natural, third, corner]);

  land.base(main.left + random.between(11, 16), main.bottom + random.between(11, 16), main.level, [
    ...LEFT,
    DOWN_RIGHT,
  ]);
  drawNatural(land, random, main, natural, 10, 12, mainRamp);
  drawOuterBase(land, random, third);
  const half = LADDER_SIDE / 2;
  const flankY = (behind: Room) => random.between(behind.top + CLIFF + CLEARING + 1, half - CLEARING - 3);
  land.base(1 + CLEARING, flankY(main), 0, LEFT);
  land.base(random.between(92, 104), random.between(55, 59), 0, [...RIGHT, DOWN_LEFT]);
  drawOuterBase(land, random, corner);
  land.base(LADDER_SIDE - 2 - CLEARING, flankY(corner), 0, RIGHT);

  drawCentre(land, random, 7, 10);
  const field = box(4, 36, LADDER_SIDE - 4, half + 10);
  scatter(random, field, random.between(1, 2), 14, 24, (area) => land.plateau(area));
  scatter(random, field, random.between(4, 8), 4, 12, (area) => land.obstacle(area));
  return land;
}

function roomAfter(land: Landscape, before: Room, width: number, bottom: number, top: number, level: number): Room {
  const left = before.right + CLIFF;
  return land.room(box(left, bottom, left + width, top), level);
}

function lastRoom(land: Landscape, random: RandomStream, before: Room, bottom: number): Room {
  const width = land.side - 1 - before.right - CLIFF;
  return roomAfter(land, before, width, bottom, bottom + random.between(23, 25), random.between(0, 1));
}

/** The low ground: a band across the middle, and a strip from there to the cliff of each room. */
function drawField(land: Landscape, rooms: readonly Room[]): void {
  const front = Math.max(...rooms.map((room) => room.top)) + CLIFF;
  land.room(box(1, front, land.side - 1, land.side - front), 0);
  for (const room of rooms) land.room(box(room.left, room.top + CLIFF, room.right, land.side - front), 0);
}

/** `rampSlack` and `exitSlack` bound how far the two ramps stray from the shortest way to the centre. */
function drawNatural(
  land: Landscape,
  random: RandomStream,
  main: Room,
  natural: Room,
  rampSlack: number,
  exitSlack: number,
  mainRamp: MainRamp = "straight",
): void {
  const x = random.between(natural.left + CLEARING + 1, natural.right - CLEARING - 1);
  land.base(x, natural.bottom + CLEARING + random.between(0, 2), natural.level, DOWN);
  const width = random.between(3, 4);
  const highest = Math.min(main.top, natural.top) - width - 3;
  if (mainRamp === "diagonal") land.exitDiagonally(main, natural);
  else land.exitRight(main, highest - random.between(0, rampSlack), width, natural.level);
  land.exitUp(natural, natural.left + 4 + random.between(0, exitSlack), random.between(6, 9));
}

function drawOuterBase(land: Landscape, random: RandomStream, room: Room): void {
  const x = random.between(room.left + CLEARING, room.right - CLEARING - 1);
  land.base(x, room.bottom + CLEARING + random.between(0, 1), room.level, DOWN);
  const width = random.between(8, 13);
  land.exitUp(room, random.between(room.left + 3, room.right - 3 - width), width);
}

/** A plateau, an obstacle or open ground. */
function drawCentre(land: Landscape, random: RandomStream, least: number, most: number): void {
  const half = land.side / 2;
  const centred = (dx: number, dy: number) => box(half - dx, half - dy, half + dx, half + dy);
  const feature = random.pick(["plateau", "obstacle", "open"]);
  if (feature === "plateau") land.plateau(centred(random.between(least, most + 3), random.between(least, most)));
  if (feature === "obstacle") land.obstacle(centred(random.between(2, most - 3), random.between(2, most - 2)));
}

/** Calls `place` with random boxes inside `field`, until `count` have been placed or the tries run out. */
function scatter(
  random: RandomStream,
  field: Box,
  count: number,
  least: number,
  most: number,
  place: (area: Box) => boolean,
): void {
  let placed = 0;
  for (let tries = count * PLACEMENT_TRIES; tries > 0 && placed < count; tries--) {
    const width = random.between(least, most);
    const height = random.between(least, most);
    const left = random.between(field.left, field.right - width);
    const bottom = random.between(field.bottom, field.top - height);
    if (place(box(left, bottom, left + width, bottom + height))) placed++;
  }
}
