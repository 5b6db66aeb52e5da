/** Made-up policies and traces. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { afterAll } from "vitest";

export const root = mkdtempSync(join(tmpdir(), "fights-"));
afterAll(() => rmSync(root, { recursive: true }));

export function put(name: string, bytes: Uint8Array | string): string {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

export function npy(shape: number[], valueAt = (_row: number, _column: number) => 0, dtype = "<f4"): Uint8Array {
  const columns = shape[1] ?? 1;
  const values = Float32Array.from({ length: shape[0] * columns }, (_, i) =>
    valueAt(Math.floor(i / columns), i % columns),
  );
  const header = `{'descr': '${dtype}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`.padEnd(117);
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"), Buffer.from(values.buffer)]);
}

/** All weights are 0 unless `arrays` replaces them. The default sizes are those of `3m`. */
export function npz(arrays: Record<string, Uint8Array | undefined> = {}, [inputs, hidden, actions] = [42, 2, 9]) {
  const all = {
    fc1_w: npy([hidden, inputs]),
    fc1_b: npy([hidden]),
    gru_w_ih: npy([3 * hidden, hidden]),
    gru_w_hh: npy([3 * hidden, hidden]),
    gru_b_ih: npy([3 * hidden]),
    gru_b_hh: npy([3 * hidden]),
    fc2_w: npy([actions, hidden]),
    fc2_b: npy([actions]),
    ...arrays,
  };
  return zipSync(
    Object.fromEntries(Object.entries(all).flatMap(([name, file]) => (file ? [[`${name}.npy`, file]] : []))),
  );
}

/** For `3m`: it shoots the first enemy that it can, and otherwise walks east. */
export const FIGHTER = npz({ fc2_b: npy([9], (action) => [0, 0, 0, 0, 1, 0, 4, 3, 2][action]) });
/** For `3m`: it only ever stops. */
export const IDLER = npz();

export function jsonl(lines: unknown[]): Uint8Array {
  return gzipSync(lines.map((line) => JSON.stringify(line)).join("\n"));
}

/** `3m`'s Marines in the order of their creation. */
export const MARINES = ["ally", "enemy"].flatMap((side, player) =>
  [
    [0, 0],
    [0, -0.6885],
    [0.6885, 0],
  ].map(([dx, dy], id) => ({ id, side, type: "Marine", x: 9 + 14 * player + dx, y: 16 + dy, health: 45 })),
);

/** An episode of `3m` whose allies are 0 to 2, and whose enemies are 3 to 5. */
export function ordersEpisode(orders: unknown[], deaths: unknown[], source = "a") {
  const units = MARINES.map(({ side, x, y }, id) => ({
    id,
    side,
    type: side === "ally" ? "Marine_RL" : "Marine",
    cell: [Math.floor(x), Math.floor(y)],
  }));
  return { source, units, orders, deaths };
}
