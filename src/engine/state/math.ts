/** Integer geometry. Square roots and divisions go through `f64`, whose results IEEE 754 fixes exactly. */

@unmanaged
export class Point {
  x: i32;
  y: i32;
}

/** 1.5 × 2⁵². A sum with it has no room for a fraction, so its low bits are the other term, rounded to even. */
const ROUNDER: f64 = 6755399441055744;

/** V8 checks the range of a conversion to 64 bits in fewer instructions than that of one to 32. */
export function length(dx: i32, dy: i32): i32 {
  return i32(i64(sqrt<f64>(f64(i64(dx) * i64(dx) + i64(dy) * i64(dy)))));
}

export function within(dx: i32, dy: i32, reach: i32): boolean {
  return i64(dx) * i64(dx) + i64(dy) * i64(dy) <= i64(reach) * i64(reach);
}

/** `value * numerator / denominator`, rounded towards zero, with no overflow on the way. */
export function scale(value: i32, numerator: i32, denominator: i32): i32 {
  return i32((f64(value) * f64(numerator)) / f64(denominator));
}

/** The same to the nearest integer, for results that would otherwise fall short in every loop. */
export function scaleRounded(value: i32, numerator: i32, denominator: i32): i32 {
  return i32(reinterpret<i64>((f64(value) * f64(numerator)) / f64(denominator) + ROUNDER));
}

export function ratio(numerator: i32, denominator: i32): f64 {
  return f64(numerator) / f64(denominator);
}

/** Rounded towards zero. */
export function times(value: i32, factor: f64): i32 {
  return i32(f64(value) * factor);
}

/** To the nearest integer, and a half upwards. */
export function round(value: f64): i32 {
  return i32(Math.round(value));
}

/** For a positive divisor. */
export function divideUp(value: i32, divisor: i32): i32 {
  return value > 0 ? (value + divisor - 1) / divisor : value / divisor;
}

export function sign(value: i32): i32 {
  return i32(value > 0) - i32(value < 0);
}

export function clamp(value: i32, low: i32, high: i32): i32 {
  return max(low, min(value, high));
}
