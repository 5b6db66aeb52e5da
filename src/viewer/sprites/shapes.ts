/** The parts that drawings are made of. */
import { type Outline, placed, polygon } from "../painter.js";

/** The body, and the marks on it. */
export type Sprite = readonly [Outline[], Outline[]];

export const { PI } = Math;
export const dot = (x: number, y: number, radius: number) => polygon(14, radius, 0, x, y);
export const bar = (x0: number, y0: number, x1: number, y1: number) => [x0, y0, x1, y0, x1, y1, x0, y1];
export const pairsOf = (outline: Outline) =>
  Array.from({ length: outline.length / 2 }, (_, i) => outline.slice(2 * i, 2 * i + 2));
export const flipped = (outline: Outline) =>
  pairsOf(outline)
    .reverse()
    .flatMap(([x, y]) => [x, -y]);
/** A shape from its upper half. */
export const symmetric = (...half: number[]) => [...half, ...flipped(half)];
export const withMirror = (outline: Outline) => [outline, flipped(outline)];
export const around = (count: number, outline: Outline, turn = 0) =>
  Array.from({ length: count }, (_, i) => placed(flipped(outline), 0, 0, 1, turn + (2 * PI * i) / count));
export const star = (points: number, outer: number, inner: number, turn = PI / 2) =>
  pairsOf(polygon(2 * points, 1, turn)).flatMap((corner, i) => corner.map((at) => at * (i % 2 ? inner : outer)));
export const hoop = (outer: number, inner: number) => around(16, symmetric(inner, inner * 0.2, outer, outer * 0.2));
export const cross = (arm: number, half: number) => [bar(-arm, -half, arm, half), bar(-half, -arm, half, arm)];
export const chevron = (y: number) => [
  -0.55,
  y - 0.3,
  0,
  y,
  0.55,
  y - 0.3,
  0.55,
  y - 0.04,
  0,
  y + 0.26,
  -0.55,
  y - 0.04,
];

export const PLATE = [symmetric(0.92, 0.7, 0.7, 0.92, -0.7, 0.92, -0.92, 0.7)];
export const HEXAGON = [polygon(6, 1.02)];
export const OCTAGON = [polygon(8, 1, PI / 8)];
export const DISC = [polygon(24, 0.95)];
export const GEAR = [...hoop(0.46, 0.22), ...around(8, bar(0.4, -0.1, 0.64, 0.1))];
export const BOLT = [0.2, 0.7, -0.42, -0.1, -0.04, -0.1, -0.2, -0.7, 0.42, 0.14, 0.05, 0.14];
export const DROP = [0, 0.65, -0.36, 0, -0.38, -0.25, -0.2, -0.5, 0.2, -0.5, 0.38, -0.25, 0.36, 0];

/** Scales, turns and then moves each outline. */
export const moved = (outlines: readonly Outline[], scale: number, turn = 0, x = 0, y = 0) =>
  outlines.map((outline) => flipped(placed(outline, x, -y, scale, turn)));
export const oval = (x: number, y: number, length: number, width: number) =>
  pairsOf(polygon(18, 1)).flatMap(([u, v]) => [x + u * length, y + v * width]);
/** A unit's body, facing up, as the mark of the building that goes with it. */
export const emblem = ([body]: Sprite, scale = 0.55) => moved(body, scale, PI / 2);
export const withParts = ([body, marks]: Sprite, moreBody: Outline[], moreMarks: Outline[] = []): Sprite => [
  [...body, ...moreBody],
  [...marks, ...moreMarks],
];
/** A gas mine on a rich geyser. */
export const rich = (mine: Sprite) =>
  withParts(
    mine,
    [],
    withMirror(dot(0, 0.62, 0.14)).flatMap((spot) => moved([spot], 1, PI / 2)),
  );
/** A unit under the `liberty` balance. */
export const forLiberty = (unit: Sprite) => withParts(unit, withMirror(dot(-1.15, 0.3, 0.16)));
/** SMAC's own version of a unit. */
export const forSmac = (unit: Sprite) => withParts(unit, [dot(-1.15, 0, 0.2)]);
