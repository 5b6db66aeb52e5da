import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { InputError } from "../../src/core/errors.js";
import { PHASES, restore, snapshot, stateHash, submit, tick } from "../../src/game/index.js";
import { Arena } from "./arena.js";
import { crowdedArena } from "./chaos.js";

describe.each(RULE_SET_NAMES)("a battle under %s rules", (rules) => {
  function battle(seed = 1): Arena {
    const a = crowdedArena(seed, rules, true);
    for (const player of [0, 1]) {
      for (const { tag } of a.state(player).units) submit(a.g, player, { kind: "attackMove", unit: tag, x: 32, y: 36 });
    }
    return a;
  }

  it("replays to the same state after a restore", () => {
    const a = battle();
    a.run(101);
    const [saved, savedHash] = [snapshot(a.g), stateHash(a.g)];
    a.run(400);
    const [end, endHash] = [a.state(0), stateHash(a.g)];
    expect(endHash).not.toBe(savedHash);
    restore(a.g, saved);
    expect(stateHash(a.g)).toBe(savedHash);
    a.run(400);
    expect([a.state(0), stateHash(a.g)]).toEqual([end, endHash]);
  });

  it("is the same by phases as by ticks", () => {
    const [byTicks, byPhases] = [battle(), battle()];
    byTicks.run(500);
    for (let i = 0; i < 500; i++) for (const phase of PHASES) phase.run(byPhases.g);
    expect(stateHash(byPhases.g)).toBe(stateHash(byTicks.g));
  });

  it("is not touched by another game that runs between its ticks", () => {
    const [alone, interleaved, other] = [battle(), battle(), battle(2)];
    alone.run(500);
    for (let i = 0; i < 500; i++) for (const { g } of [interleaved, other]) tick(g);
    expect(stateHash(interleaved.g)).toBe(stateHash(alone.g));
  });
});

it("hashes the random streams too", () => {
  expect(stateHash(new Arena({ seed: "a" }).g)).not.toBe(stateHash(new Arena({ seed: "b" }).g));
});

it("refuses a snapshot of the wrong size, and leaves the game as it was", () => {
  const { g } = new Arena();
  const before = stateHash(g);
  expect(() => restore(g, snapshot(g).subarray(4))).toThrow(InputError);
  expect(stateHash(g)).toBe(before);
});
