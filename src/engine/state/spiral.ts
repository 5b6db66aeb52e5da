import { Column, scratchColumn } from "./memory.js";

/** The x and the y of each point of a square grid, nearest the middle first. It is `radius` steps to each side. */
export function makeSpiral(radius: i32, step: i32): Column<i32> {
  const offsets = scratchColumn<i32>(2 * (2 * radius + 1) * (2 * radius + 1));
  let next = 0;
  for (let squared = 0; squared <= 2 * radius * radius; squared++) {
    for (let y = -radius; y <= radius; y++) {
      const x = i32(sqrt<f64>(f64(max(0, squared - y * y))));
      if (x > radius || x * x + y * y !== squared) continue;
      for (let side = x > 0 ? -1 : 1; side <= 1; side += 2, next += 2) {
        offsets[next] = side * x * step;
        offsets[next + 1] = y * step;
      }
    }
  }
  return offsets;
}
