import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Unit, type UnitName } from "../../src/catalog/ids.js";
import { UNITS } from "../../src/catalog/units.js";
import { RandomStream } from "../../src/core/random.js";
import { Cell, walkingCosts } from "../../src/game/index.js";
import { Ground } from "../../src/maps/game-map.js";
import { Arena, drawnMap, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

/** The share of two friends' radii that they never give up. */
const CORE = 0.75;

/** Two plains, and a ramp three cells wide between them. */
const RAMP = drawnMap(
  [...Array(6).fill(".........#^^^^^^^^^"), "........./^^^^^^^^^", ...Array(6).fill(".........#^^^^^^^^^")],
  3,
);
const MIXED: UnitName[] = ["Zealot", "Stalker", "Immortal", "Sentry", "Archon", "Zealot", "Stalker", "Adept"];

function crowd(a: Arena, player: number, types: UnitName[], count: number, x: number, y: number): number[] {
  return Array.from({ length: count }, (_, i) => a.put(player, types[i % types.length], x, y));
}

function send(a: Arena, units: number[], x: number, y: number): void {
  for (const unit of units) a.order({ kind: "move", unit, x, y });
}

/** Runs until all are idle. Returns the loops, and the least distance between two small units as a share of their radii. */
function march(a: Arena, player: number, limit: number): { loops: number; closest: number } {
  let closest = Infinity;
  const loops = a.runUntil(() => {
    if (a.g.loop % 4 !== 0) return false;
    const { units, enemyUnits } = a.state(player);
    // A large unit that is wedged squeezes through its friends.
    const all = [...units, ...enemyUnits].filter(({ type }) => UNITS[Unit[type]].radius <= 2048);
    for (const [i, one] of all.entries()) {
      for (const other of all.slice(0, i)) {
        const touch = (UNITS[Unit[one.type]].radius + UNITS[Unit[other.type]].radius) / 4096;
        closest = Math.min(closest, Math.hypot(one.x - other.x, one.y - other.y) / touch);
      }
    }
    return units.every((unit) => unit.order === "Idle");
  }, limit);
  return { loops, closest };
}

describe("a lone unit", () => {
  it.each([
    ["Marine", 2.25],
    ["Hellion", 4.25],
  ] as const)("%s covers %f cells in 16 loops", (type, speed) => {
    const a = new Arena();
    const unit = a.put(TERRAN, type, 10, 10);
    send(a, [unit], 46, 58);
    a.run(160);
    expect(Math.hypot(a.get(unit).x - 10, a.get(unit).y - 10)).toBeCloseTo(10 * speed, 1);
  });

  it("takes the ramp, within 8% of the shortest way, while a flyer and a Colossus go straight", () => {
    const walk = (type: UnitName) => {
      const a = new Arena({ map: RAMP });
      send(a, [a.put(PROTOSS, type, 20, 4)], 37, 4);
      return (march(a, PROTOSS, 1000).loops * UNITS[Unit[type]].speed) / 4096;
    };
    const shortest = 2 * Math.hypot(7, 14) + 3;
    expect(walk("Zealot") / shortest).toBeGreaterThan(0.99);
    expect(walk("Zealot") / shortest).toBeLessThan(1.08);
    // It loses some time in speeding up and braking.
    expect(walk("Observer")).toBeLessThan(21);
    expect(walk("Colossus")).toBeLessThan(18);
  });

  it("goes round a building that is put in its way", () => {
    const a = new Arena();
    const unit = a.put(TERRAN, "Marine", 10, 30.5);
    send(a, [unit], 40, 30.5);
    a.run(20);
    a.put(TERRAN, "CommandCenter", 20.5, 30.5);
    expect(march(a, TERRAN, 400).loops).toBeLessThan(230);
    expect(a.get(unit).x).toBeCloseTo(40, 1);
  });

  it("that mined its way into a pocket behind a patch gets out again", () => {
    const rows = Array.from({ length: 32 }, (_, y) => (y === 16 ? "########" : "#########").padEnd(32, "."));
    const a = new Arena({ map: drawnMap(rows, 1, ONE_BASE) });
    const worker = a.put(TERRAN, "SCV", 8.5, 16.5);
    expect(a.get(worker).x).toBe(8.5);
    send(a, [worker], 25, 25);
    march(a, TERRAN, 400);
    expect(a.get(worker).x).toBeCloseTo(25, 1);
  });

  it("stops at a wall of buildings, and breaks through it when attack-moving", () => {
    const a = new Arena({ map: RAMP });
    const wall = a.put(TERRAN, "EngineeringBay", 31.5, 19.5);
    const unit = a.put(PROTOSS, "Zealot", 10, 5);
    send(a, [unit], 50, 5);
    march(a, PROTOSS, 2000);
    expect(a.get(unit).x).toBeGreaterThan(28);
    expect(a.get(unit).x).toBeLessThan(30);
    a.order({ kind: "attackMove", unit, x: 50, y: 5 });
    a.runUntil(() => a.get(unit).x > 49);
    expect(a.alive(wall)).toBe(false);
  });
});

describe("an army", () => {
  it.each([
    { player: PROTOSS, types: MIXED, count: 50 },
    { player: TERRAN, types: ["Marine", "Marine", "Marauder", "Marine", "SiegeTank"] as UnitName[], count: 100 },
  ])("of $count passes a ramp with no jam, and no small unit enters another", ({ player, types, count }) => {
    const a = new Arena({ map: RAMP });
    send(a, crowd(a, player, types, count, 12, 12), 45, 28);
    const { loops, closest } = march(a, player, 3000);
    expect(loops).toBeLessThan(900);
    expect(closest).toBeGreaterThanOrEqual(CORE - 0.001);
    for (const { x, y } of a.state(player).units) expect(Math.hypot(x - 45, y - 28)).toBeLessThan(11);
  });

  it("passes another of its own side that comes the other way", () => {
    const a = new Arena({ map: RAMP });
    const up = crowd(a, PROTOSS, MIXED, 32, 12, 19);
    const down = crowd(a, PROTOSS, MIXED, 32, 45, 19);
    send(a, up, 48, 19);
    send(a, down, 9, 19);
    const { loops, closest } = march(a, PROTOSS, 3000);
    expect(loops).toBeLessThan(1200);
    expect(closest).toBeGreaterThanOrEqual(CORE - 0.001);
    // Those that arrive first are jostled back by the last of the others, but not into the ramp.
    expect(Math.min(...up.map((unit) => a.get(unit).x))).toBeGreaterThan(31);
    expect(Math.max(...down.map((unit) => a.get(unit).x))).toBeLessThan(26);
  });

  it("of Tanks passes a diagonal neck, in which two can wedge each other", () => {
    const rows = Array.from({ length: 48 }, (_, y) =>
      Array.from({ length: 48 }, (_, x) => (Math.abs(x + y - 47) < 3 && Math.abs(x - y) > 1 ? "#" : ".")).join(""),
    );
    for (const seed of ["a", "b", "c", "d"]) {
      const a = new Arena({ map: drawnMap(rows), seed });
      send(a, crowd(a, TERRAN, ["SiegeTank", "Marine", "Marine"], 45, 15, 15), 38, 38);
      march(a, TERRAN, 2000);
      for (const { x, y } of a.state(TERRAN).units) expect(x + y).toBeGreaterThan(60);
    }
  });

  it("makes room for a friend that leaves from its middle", () => {
    const a = new Arena();
    const [middle, ...rest] = crowd(a, TERRAN, ["Marine"], 80, 30, 30);
    send(a, [middle, ...rest], 30, 30);
    march(a, TERRAN, 1000);
    send(a, [middle], 50, 30);
    expect(march(a, TERRAN, 1000).loops).toBeLessThan(400);
    expect(a.get(middle).x).toBeCloseTo(50, 1);
  });

  it("pushes through idle friends in a ramp, but not through enemies", () => {
    const cross = (blockers: number) => {
      const a = new Arena({ map: RAMP, autoAttack: [false, false] });
      for (const y of [18.5, 19.5, 20.5]) a.put(blockers, "Zealot", 28.5, y);
      const unit = a.put(PROTOSS, "Stalker", 20, 19.5);
      send(a, [unit], 40, 19.5);
      a.run(600);
      return a.get(unit).x;
    };
    expect(cross(PROTOSS)).toBeCloseTo(40, 0);
    expect(cross(TERRAN)).toBeLessThan(28);
  });

  it.each(["classic", "ladder"] as const)("of melee units surrounds its target under %s rules", (rules) => {
    const a = new Arena({ rules });
    const hall = a.put(TERRAN, "CommandCenter", 30.5, 30.5);
    for (const unit of crowd(a, PROTOSS, ["Zealot"], 12, 20, 30)) a.order({ kind: "attack", unit, target: hall });
    a.run(170);
    const touching = a.all(PROTOSS, "Zealot").filter(({ x, y }) => Math.hypot(x - 30.5, y - 30.5) < 3.5);
    // One side holds four.
    expect(touching.length).toBeGreaterThan(8);
  });
});

describe("flow fields", () => {
  const SIDE = 24;

  function maze(seed: number): Uint8Array {
    const random = new RandomStream(`${seed}`, "maze");
    const onEdge = (cell: number) => [cell % SIDE, Math.floor(cell / SIDE)].some((at) => at === 0 || at === SIDE - 1);
    const density = random.next() * 0.4;
    return Uint8Array.from({ length: SIDE * SIDE }, (_, cell) =>
      onEdge(cell) || random.next() < density ? Cell.Wall : 0,
    );
  }

  /** Relaxes every move until nothing changes. */
  function shortest(cells: Uint8Array, goal: number): number[] {
    const costs = Array.from(cells, (_, cell) => (cell === goal ? 0 : 0xffff));
    for (let changed = true; changed; ) {
      changed = false;
      for (let cell = 0; cell < cells.length; cell++) {
        for (const dx of cells[cell] ? [] : [-1, 0, 1]) {
          for (const dy of [-SIDE, 0, SIDE]) {
            const cost = costs[cell + dx + dy] + (dx && dy ? 3 : 2);
            if (cells[cell + dx] || cells[cell + dy] || cells[cell + dx + dy] || cost >= costs[cell]) continue;
            costs[cell] = cost;
            changed = true;
          }
        }
      }
    }
    return costs;
  }

  it("find the shortest way from every cell", () => {
    const holds = fc.property(fc.nat(), (seed) => {
      const cells = maze(seed);
      const goal = cells.indexOf(0, (SIDE * SIDE) / 2);
      const ground = cells.map((cell) => (cell ? Ground.Blocked : Ground.Buildable));
      const costs = walkingCosts(new Arena({ map: flatMap(SIDE, { ground }) }).g, goal, Cell.Obstacle);
      expect([...costs]).toEqual(shortest(cells, goal));
    });
    fc.assert(holds, { seed: 1, numRuns: 150 });
  });
});
