/** Finding bodies by their rough places, in `bodyPlaces`. Testing every slot, 16 at a time, is faster than any grid. */
import { CELL_SHIFT } from "../../core/fixed.js";
import { bodyPlaces, game } from "./game.js";

/** A place has 16 bits for each axis, in 64ths of a cell. */
const PLACE_SHIFT = CELL_SHIFT - 6;
/** Far off the map, yet near enough for its squared distance to fit an integer. */
export const NOWHERE = -16000 & 0xffff;
/** Squared distances lose these bits, so that those of up to 11 cells fit 16. */
const SQUARE_SHIFT = 4;

export function packPair(low: i32, high: i32): i32 {
  return (low & 0xffff) | (high << 16);
}

export function placeOf(x: i32, y: i32): i32 {
  return packPair(x >> PLACE_SHIFT, y >> PLACE_SHIFT);
}

/** For `bitsWithin`: it lets through every body whose edge is within `reach`. */
export function placeLimit(reach: i32): v128 {
  const span = ((reach + game.largestBody) >> PLACE_SHIFT) + 3;
  return i16x8.splat(i16(((span * span) >> SQUARE_SHIFT) + 1));
}

function fourSquaredOffsets(first: i32, centre: v128): v128 {
  const offsets = i16x8.sub(v128.load(bodyPlaces.data + 4 * usize(first)), centre);
  return i32x4.shr_u(i32x4.dot_i16x8_s(offsets, offsets), SQUARE_SHIFT);
}

/** Those of the eight slots from `first` on, from the place that fills `centre`. */
export function squaredOffsets(first: i32, centre: v128): v128 {
  return i16x8.narrow_i32x4_s(fourSquaredOffsets(first, centre), fourSquaredOffsets(first + 4, centre));
}

/** A bit for each of 16 `squaredOffsets`. */
export function bitsWithin(low: v128, high: v128, limit: v128): i32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.lt_s(low, limit), i16x8.lt_s(high, limit)));
}
