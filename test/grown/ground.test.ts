/** Creep, rocks and towers, and the room that a late game needs. */
import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { cells } from "../../src/core/fixed.js";
import {
  Cell,
  cellAt,
  cellBits,
  resolve,
  restore,
  seesGround,
  setScene,
  snapshot,
  stateHash,
  visibilityGrid,
} from "../../src/game/index.js";
import { type Arena, drawnMap, flatMap } from "../engine/arena.js";
import { grownArena } from "./arena.js";

const hasCreep = (a: Arena, x: number, y: number) =>
  (cellBits(a.g, cellAt(a.g, cells(x), cells(y))) & Cell.Creep) !== 0;
const kill = (a: Arena, unit: number) => setScene(a.g, { kind: "kill", unit });

describe("creep", () => {
  it("covers a circle round each finished source, and recedes once that is gone", () => {
    const a = grownArena();
    const covered = () => [21.5, 30.5, 40.5, 44.5, 45.5].map((x) => hasCreep(a, x, 40.5));
    a.order({ kind: "build", unit: a.put(0, "Grub", 30, 40), type: "Nest", x: 30.5, y: 40.5 });
    a.run(50);
    expect(covered()).toEqual([false, false, false, false, false]);
    a.run(60);
    expect(covered()).toEqual([true, true, true, false, false]);
    a.put(1, "Tumour", 38.5, 40.5);
    kill(a, a.all(0, "Nest")[0].tag);
    a.run(1000);
    expect(covered()).toEqual([false, false, true, true, false]);
  });

  it("is needed by some buildings and shuts out others, as far as the player sees it", () => {
    const a = grownArena({ fog: true });
    a.put(0, "Nest", 30.5, 40.5);
    const [grub, probe] = [a.put(0, "Grub", 40, 40), a.put(1, "Probe", 60, 60)];
    const build = (unit, type, x) => a.attempt({ kind: "build", unit, type, x, y: 40.5 });
    expect([build(grub, "Den", 40.5), build(grub, "Den", 35.5)]).toEqual(["SiteBlocked", null]);
    a.order({ kind: "stop", unit: grub });
    expect(build(probe, "Pylon", 38)).toBe(null);
    a.runUntil(() => a.get(probe).order === "Idle");
    expect([a.all(1, "Pylon"), a.state(1).minerals, build(probe, "Pylon", 38)]).toEqual([[], 10_000, "SiteBlocked"]);
  });

  it("speeds up the units whose rows say so", () => {
    const a = grownArena();
    a.put(1, "Tumour", 30.5, 40.5);
    const units = [a.put(0, "Runner", 26, 39), a.put(0, "Mage", 26, 42), a.put(0, "Runner", 26, 55)];
    for (const unit of units) a.order({ kind: "move", unit, x: 60, y: a.get(unit).y });
    a.run(32);
    expect(units.map((unit) => a.get(unit).x - 26)).toEqual([6, 4, 4]);
  });
});

describe.each(RULE_SET_NAMES)("a rock under %s rules", (rules) => {
  function gate(fog = false) {
    const a = grownArena({
      rules,
      fog,
      map: drawnMap(["....#.....", "..........", "....#....."], 4),
      autoAttack: [true, true],
    });
    return { a, rock: setScene(a.g, { kind: "create", type: "DestructibleRock4x4", x: 18, y: 6 }) };
  }

  it("blocks the way, is attacked only by order, and opens the way when it falls", () => {
    const { a, rock } = gate();
    const unit = a.put(0, "Twin", 10, 6);
    a.order({ kind: "attackMove", unit, x: 30, y: 6 });
    a.run(300);
    expect([a.get(unit).x < 16, a.life(rock)]).toEqual([true, 2000]);
    expect(a.strike(unit, rock)).toBe(7);
    setScene(a.g, { kind: "set", unit: rock, health: 20 });
    a.run(100);
    expect(a.life(rock)).toBe(20);
    a.order({ kind: "attack", unit, target: rock });
    a.order({ kind: "move", unit, x: 30, y: 6, queue: true });
    a.runUntil(() => a.distance(unit, { x: 30, y: 6 }) < 0.1, 300);
  });

  it("does not show its fall in the fog", () => {
    const { a, rock } = gate(true);
    const unit = a.put(0, "Probe", 37, 6);
    const answers = () =>
      (["attack", "follow", "build"] as const).map((kind) =>
        a.attempt({ kind, unit, target: rock, type: "Pylon", x: 18, y: 6 }),
      );
    const before = answers();
    kill(a, rock);
    a.run(16);
    expect(answers()).toEqual(before);
    a.put(0, "Observer", 18, 6);
    expect([before[2], answers()[2]]).toEqual(["SiteBlocked", null]);
  });
});

it("a tower lends its sight to the one player with a ground unit beside it, and cannot be attacked", () => {
  const a = grownArena({ fog: true });
  const tower = setScene(a.g, { kind: "create", type: "XelNagaTower", x: 32, y: 32 });
  const sight = () => {
    a.run(8);
    const sees = [0, 1].map((player) => seesGround(a.g, player, cells(32.5), cells(52.5)));
    expect([0, 1].map((player) => visibilityGrid(a.g, player)[52 * 64 + 32] === 1)).toEqual(sees);
    return sees;
  };
  a.put(0, "Balloon", 30, 32);
  const far = a.put(1, "Mage", 52, 32);
  expect(sight()).toEqual([false, false]);
  const unit = a.put(0, "Twin", 30, 32);
  expect([sight(), a.g.seen(resolve(a.g, far))]).toEqual([[true, false], true]);
  expect(a.attempt({ kind: "attack", unit, target: tower })).toBe("InvalidTarget");
  a.put(1, "Mage", 34, 32);
  expect(sight()).toEqual([false, false]);
  kill(a, unit);
  expect(sight()).toEqual([false, true]);
  expect(() => setScene(a.g, { kind: "create", player: 0, type: "XelNagaTower", x: 9, y: 50 })).toThrow(
    "takes no player",
  );
});

it.each(RULE_SET_NAMES)(
  "400 half-supply units and 150 tumours a side fight, and replay from a snapshot, under %s rules",
  (rules) => {
    const [a, twin] = [0, 1].map(() => grownArena({ rules, map: flatMap(128), fog: true, autoAttack: [true, true] }));
    for (const player of [0, 1]) {
      for (let i = 0; i < 150; i++)
        a.put(player, "Tumour", 4.5 + 64 * player + 6 * (i % 10), 4.5 + 8 * Math.floor(i / 10));
      for (let i = 0; i < 400; i++) {
        const unit = a.put(player, "Runner", 30 + 48 * player + (i % 20), 54 + Math.floor(i / 20));
        a.order({ kind: "attackMove", unit, x: 98 - 68 * player, y: 64 });
      }
      expect([a.g.entityCount(player), a.state(player).supplyUsed]).toEqual([550, 200]);
    }
    a.run(200);
    restore(twin.g, snapshot(a.g));
    for (const each of [a, twin]) each.run(600);
    expect(stateHash(twin.g)).toBe(stateHash(a.g));
    for (const player of [0, 1]) expect(a.all(player, "Runner").length).toBeLessThan(300);
  },
);
