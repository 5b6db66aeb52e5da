import { describe, expect, it } from "vitest";
import type { UnitName } from "../../../src/catalog/ids.js";
import { RULE_SET_NAMES } from "../../../src/catalog/rules.js";
import { CELL } from "../../../src/core/fixed.js";
import { Order, resolve } from "../../../src/game/index.js";
import { drawnMap } from "../arena.js";
import { FightArena } from "./fight-arena.js";

const MARINE_STEP = 2.25 / 16;
/** Two plains, and a ramp three cells wide between them. */
const RAMP = drawnMap(
  [...Array(6).fill(".........#^^^^^^^^^"), "........./^^^^^^^^^", ...Array(6).fill(".........#^^^^^^^^^")],
  3,
);
const MIXED: UnitName[] = ["Zealot", "Stalker", "Immortal", "Marine", "Archon", "SiegeTank", "Marauder"];

const peaceful = () => new FightArena({ autoAttack: [false, false] });

function walker(a: FightArena, type: UnitName, from: [number, number], [x, y]: [number, number]): number {
  const unit = a.place(0, type, ...from);
  a.order({ kind: "move", unit, x, y });
  return unit;
}

function arrive(a: FightArena, units: number[], limit: number): number {
  return a.runUntil(() => units.every((tag) => a.g.order(resolve(a.g, tag)) === Order.Idle), limit);
}

describe("a ground unit", () => {
  it("steps in every loop, and reverses at once", () => {
    const a = peaceful();
    const unit = walker(a, "Marine", [30, 30], [40, 30]);
    a.run(3);
    expect(a.at(unit).x).toBe(30 + 3 * MARINE_STEP);
    a.order({ kind: "move", unit, x: 20, y: 30 });
    a.run(1);
    expect(a.at(unit).x).toBe(30 + 2 * MARINE_STEP);
  });

  it("takes whole steps until it is in range", () => {
    const a = peaceful();
    const unit = a.place(0, "Marine", 30, 30);
    a.order({ kind: "attack", unit, target: a.place(1, "Zealot", 35.9, 30) });
    a.run(8);
    expect(a.at(unit).x).toBe(30 + MARINE_STEP);
  });

  it.each([
    ["Marine", 0.3125],
    ["Stalker", 0.4375],
  ] as const)("keeps its inner radius, less 1/16, from a wall: %s", (type, margin) => {
    const a = peaceful();
    const unit = walker(a, type, [4, 30.5], [1, 30.5]);
    arrive(a, [unit], 200);
    expect(a.at(unit).x).toBe(1 + margin);
  });

  it.each([
    ["an enemy", 1],
    ["a friend that holds its ground", 0],
  ])("turns aside before it meets %s, and moves it not at all", (_, owner) => {
    const a = peaceful();
    const other = a.place(owner, "WidowMine", 33, 30);
    a.order({ kind: "hold", unit: other });
    const unit = walker(a, "Archon", [29, 30], [38, 30]);
    a.runUntil(() => a.at(unit).y !== 30);
    expect(a.apart(unit, other)).toBeGreaterThan(2.5);
    arrive(a, [unit], 60);
    expect(a.at(other)).toEqual({ x: 33, y: 30 });
  });

  it("pushes an idle friend along, touching it 1/16 inside their radii", () => {
    const a = peaceful();
    const idle = a.place(0, "Marine", 31, 30);
    const unit = walker(a, "Marine", [30, 30], [40, 30]);
    a.run(8);
    expect(a.at(unit).x).toBeGreaterThan(31);
    expect(a.apart(unit, idle)).toBeCloseTo(0.6875, 1);
  });

  it("parts from friends that stand on the same spot", () => {
    const a = peaceful();
    const units = [0, 1].map(() => walker(a, "Marine", [30, 30], [30, 32]));
    a.run(60);
    expect(a.apart(units[0], units[1])).toBeGreaterThan(0.6);
  });

  it("is slowed by a slower friend ahead", () => {
    const a = peaceful();
    const zealot = walker(a, "Zealot", [31.1, 30], [60, 30]);
    const stalker = walker(a, "Stalker", [30, 30], [60, 30]);
    a.run(32);
    // In these two seconds it would cover 5.9 cells alone, and the Zealot 4.5.
    expect(a.at(stalker).x - 30).toBeLessThan(5);
    expect(a.at(zealot).x).toBeGreaterThan(a.at(stalker).x + 0.9);
  });

  it("passes an oncoming friend on the right", () => {
    const a = peaceful();
    const [east, west] = [walker(a, "Marine", [28, 30], [34, 30]), walker(a, "Marine", [32, 30], [26, 30])];
    a.runUntil(() => a.at(east).x > a.at(west).x, 30);
    expect(a.at(east).y).toBeLessThan(30);
    expect(a.at(west).y).toBeGreaterThan(30);
  });
});

describe("a flyer", () => {
  it("speeds up, and brakes to a stop at its goal", () => {
    const a = peaceful();
    const unit = walker(a, "Medivac", [30, 30], [40, 30]);
    a.run(16);
    // One second at an acceleration of 2.25.
    expect(a.at(unit).x - 30).toBeCloseTo(2.25 / 2, 0);
    a.run(150);
    expect(a.at(unit).x).toBeCloseTo(40, 1);
  });

  it("drifts apart from friends that stop at the same point, and then rests", () => {
    const a = peaceful();
    const flock = [20, 22, 24, 26].map((y) => walker(a, "VikingFighter", [20, y], [30, 23]));
    a.run(300);
    const gaps = flock.flatMap((e, i) => flock.slice(0, i).map((other) => a.apart(e, other)));
    expect(Math.min(...gaps)).toBeGreaterThan(1.4);
    const places = flock.map((tag) => a.at(tag));
    for (const { x, y } of places) expect(Math.hypot(x - 30, y - 23)).toBeLessThan(2);
    a.run(50);
    expect(flock.map((tag) => a.at(tag))).toEqual(places);
  });

  it("glides on after a stop", () => {
    const a = peaceful();
    const unit = walker(a, "Medivac", [20, 30], [60, 30]);
    a.run(40);
    const from = a.at(unit).x;
    a.order({ kind: "stop", unit });
    a.run(40);
    expect(a.at(unit).x - from).toBeCloseTo(2.5 ** 2 / 2 / 2.25, 0);
  });
});

describe.each(RULE_SET_NAMES)("an army under %s rules", (rules) => {
  function army(a: FightArena, count: number, from: [number, number], [x, y]: [number, number]): number[] {
    const units = Array.from({ length: count }, (_, i) => a.put(0, MIXED[i % MIXED.length], ...from));
    for (const unit of units) a.order({ kind: "move", unit, x, y });
    return units;
  }

  it("passes a ramp, and comes to rest round its goal", () => {
    const a = new FightArena({ rules, map: RAMP });
    const units = army(a, 60, [12, 12], [45, 28]);
    arrive(a, units, 1000);
    for (const { x, y } of units.map((tag) => a.at(tag))) expect(Math.hypot(x - 45, y - 28)).toBeLessThan(10);
    a.run(100);
    const radius = (tag: number) => a.g.radius(resolve(a.g, tag)) / CELL;
    const shares = units.flatMap((e, i) => units.slice(0, i).map((o) => a.apart(e, o) / (radius(e) + radius(o))));
    expect(Math.min(...shares)).toBeGreaterThan(0.75);
  });

  it("does not get through enemies in a ramp", () => {
    const a = new FightArena({ rules, map: RAMP, autoAttack: [false, false] });
    for (const y of [18.5, 19.5, 20.5]) a.place(1, "Zealot", 28.5, y);
    const units = army(a, 20, [20, 19.5], [40, 19.5]);
    a.run(600);
    expect(Math.max(...units.map((tag) => a.at(tag).x))).toBeLessThan(28.5);
  });
});
