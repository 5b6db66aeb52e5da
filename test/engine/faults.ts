/** Tests that hold for both builds of the engine. A test file's path decides which build it gets. */
import { expect, it } from "vitest";
import { Unit } from "../../src/catalog/ids.js";
import { CELL } from "../../src/core/fixed.js";
import { grantUnitAt, runTo, stateHash, submit } from "../../src/game/index.js";
import { Arena } from "./arena.js";
import { crowdedArena } from "./chaos.js";
import { setField } from "./poke.js";

export function errorOf(action: () => unknown): Error {
  try {
    action();
  } catch (error) {
    return error as Error;
  }
  return expect.unreachable("Nothing was thrown");
}

function battle(): Arena {
  const a = crowdedArena(1, "ladder", true);
  for (const player of [0, 1]) {
    for (const { tag } of a.state(player).units) submit(a.g, player, { kind: "attackMove", unit: tag, x: 32, y: 36 });
  }
  return a;
}

export function testFaults(): void {
  it("reports a fault as an Error that names its cause, its file and the engine's functions", () => {
    const { g } = new Arena({ slots: 16 });
    const error = errorOf(() => {
      for (let i = 0; i < 9; i++) grantUnitAt(g, 0, Unit.Probe, 9 * CELL, 9 * CELL);
    });
    expect(error).toBeInstanceOf(Error);
    expect(error.message).toMatch(/^A player has no room for another entity \(src\/engine\/state\/entities\.ts:\d+\)$/);
    expect(error.stack).toMatch(/at .*src\/engine\/scene\S*\/create /);
  });

  it("leaves the other games of a heap unharmed by a fault in the middle of a tick", () => {
    const [alone, neighbour, broken] = [battle(), battle(), battle()];
    expect(neighbour.g.heap).toBe(broken.g.heap);
    alone.run(400);
    for (const each of [neighbour, broken]) each.run(150);
    // A type whose record would lie far past the end of the memory, for the last entity that a tick comes to.
    const last = broken.state(1).units.at(-1).tag & 0xfff;
    setField(broken.g, last, "type", 5_000_000);
    const error = errorOf(() => runTo(broken.g, 400));
    expect(error).toBeInstanceOf(Error);
    expect(error.stack).toMatch(/at .*src\/engine\/tick\S*\/runTo /);
    neighbour.run(250);
    expect(stateHash(neighbour.g)).toBe(stateHash(alone.g));
  });
}
