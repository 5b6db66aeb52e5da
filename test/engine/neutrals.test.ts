/** Rocks, plates, rich resources, sight blockers and explored ground. */
import { describe, expect, it } from "vitest";
import { NEUTRAL_UNITS } from "../../src/catalog/neutral/units.js";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { cells } from "../../src/core/fixed.js";
import {
  Cell,
  cellBits,
  exploredGrid,
  neutralSlots,
  resolve,
  seesGround,
  setScene,
  speedOf,
  visibilityGrid,
} from "../../src/game/index.js";
import type { GameMap, Neutral, NeutralName } from "../../src/maps/game-map.js";
import { Grid } from "../../src/maps/grid.js";
import { Arena, drawnMap, flatMap, ONE_BASE } from "./arena.js";

const arenaOn = (map: GameMap, fog = false) =>
  new Arena({ roster: WHOLE_ROSTER, map, fog, autoAttack: [false, false] });
const withNeutrals = (neutrals: Neutral[], fog = false) => arenaOn(flatMap(64, { neutrals }), fog);
const tagsOf = ({ g }: Arena) => neutralSlots(g).map((e) => g.tag(e));
const cellsWith = ({ g }: Arena, bit: number) =>
  [...g.setup.map.ground.keys()].filter((cell) => g.setup.map.ground[cell] && cellBits(g, cell) & bit);

const ROCKS = Object.entries(NEUTRAL_UNITS).flatMap(([name, { outline, traits }]) =>
  outline && !traits ? [{ type: name as NeutralName, outline, x: 32 + (outline[0] % 2) / 2 }] : [],
);

describe("a rock", () => {
  it.each(ROCKS)("$type blocks its outline, and falls to melee units on any side", ({ type, outline, x }) => {
    const a = withNeutrals([{ type, x, y: x }], true);
    const [rock] = tagsOf(a);
    expect(cellsWith(a, Cell.Wall)).toEqual(new Grid(64, 64).cellsInOutline({ x, y: x }, outline));
    for (const [dx, dy] of [
      [8, 0],
      [6, 6],
      [0, 8],
      [-6, 6],
    ]) {
      const zealot = a.put(0, "Zealot", x + dx, x + dy);
      expect(a.strike(zealot, rock)).toBeGreaterThan(0);
      setScene(a.g, { kind: "kill", unit: zealot });
    }
    setScene(a.g, { kind: "kill", unit: rock });
    expect(cellsWith(a, Cell.Wall)).toEqual([]);
  });

  it("leaves standing the cliff and the other rock that it overlaps", () => {
    const neutrals: Neutral[] = [14, 17].map((x) => ({ type: "DestructibleRock4x4", x, y: 4 }));
    const a = arenaOn(
      drawnMap(
        ["............#.............."].flatMap((row) => Array(8).fill(row)),
        1,
        { neutrals },
      ),
    );
    setScene(a.g, { kind: "kill", unit: tagsOf(a)[0] });
    const second = new Grid(27, 8).cellsInOutline(neutrals[1], [4, 4, 0, 0]);
    expect([cellsWith(a, Cell.Wall), cellsWith(a, Cell.KnownNeutral)]).toEqual([second, second]);
    expect(cellBits(a.g, 4 * 27 + 12) & Cell.Wall).toBe(Cell.Wall);
  });

  it("can be attacked from the foot of its ramp, and is believed in until its place is seen", () => {
    const neutrals: Neutral[] = [{ type: "DestructibleRock4x4", x: 18, y: 6 }];
    const a = arenaOn(drawnMap(["....#^^^^^", "..../^^^^^", "....#^^^^^"], 4, { neutrals }), true);
    const [rock] = tagsOf(a);
    const marine = a.put(1, "Marine", 12, 6);
    expect(a.strike(marine, rock)).toBe(3);
    expect([0, 1].map((player) => a.state(player).neutrals[0].health)).toEqual([undefined, 1997]);
    setScene(a.g, { kind: "kill", unit: rock });
    expect([0, 1].map((player) => a.state(player).neutrals)).toEqual([[{ tag: rock, ...neutrals[0] }], []]);
  });
});

it("a patch that a rock overlaps can be mined, and then the rock has the cell", () => {
  const resources = [{ kind: "minerals", x: 10, y: 16.5, amount: 5 }] as const;
  const a = arenaOn(flatMap(64, { resources, neutrals: [{ type: "Rocks2x2NonConjoined", x: 11, y: 17 }] }));
  a.put(0, "Nexus", 10.5, 9.5);
  a.order({ kind: "gather", unit: a.put(0, "Probe", 9.5, 13), resource: 0 });
  expect(cellsWith(a, Cell.Wall)).toHaveLength(3);
  a.runUntil(() => a.g.resourceLeft(0) === 0, 200);
  expect(cellsWith(a, Cell.Wall)).toHaveLength(4);
});

it("plates stop buildings until they are destroyed, and never stop units", () => {
  const a = withNeutrals([{ type: "UnbuildableRocksDestructible", x: 32, y: 32 }]);
  const probe = a.put(0, "Probe", 28, 32);
  const build = () => a.attempt({ kind: "build", unit: probe, type: "Pylon", x: 32, y: 32 });
  a.order({ kind: "move", unit: probe, x: 32, y: 32 });
  a.runUntil(() => a.distance(probe, { x: 32, y: 32 }) < 0.1, 60);
  expect(build()).toBe("SiteBlocked");
  setScene(a.g, { kind: "set", unit: tagsOf(a)[0], health: 4 });
  a.strike(probe, tagsOf(a)[0]);
  a.run(8);
  expect(build()).toBe(null);
});

it.each([
  ["SCV", 0, "minerals", 5, 7],
  ["SCV", 4, "gas", 4, 8],
  ["MULE", 0, "minerals", 25, 25],
] as const)("a %s at resource %i brings %s: %i, or %i from a rich one", (type, resource, kind, ...loads) => {
  const firstLoad = (isRich: boolean) => {
    const a = arenaOn(flatMap(64, { ...ONE_BASE, resources: ONE_BASE.resources?.map((it) => ({ ...it, isRich })) }));
    a.put(1, "CommandCenter", 16.5, 16.5);
    a.put(1, "Refinery", 16.5, 9.5);
    a.order({ kind: "gather", unit: a.put(1, type, 13, 13), resource });
    a.runUntil(() => a.g[kind](1) > 10_000);
    return a.g[kind](1) - 10_000;
  };
  expect([false, true].map(firstLoad)).toEqual(loads);
});

it.each(["Zealot", "Observer"] as const)("a slow zone takes 35%% off the speed of a %s", (type) => {
  const a = arenaOn(flatMap(64, { slowZones: [{ x: 20.5, y: 20.5, radius: 4 }] }));
  const [inside, outside] = [24, 25].map((x) => speedOf(a.g, resolve(a.g, a.put(0, type, x, 20.5))));
  expect(inside / outside).toBeCloseTo(0.65, 2);
});

describe("a sight blocker", () => {
  // A strip along x = 32, with high ground where x < 26 and y < 8.
  const sightBlockers = Array.from({ length: 62 }, (_, y) => (y + 1) * 64 + 32);
  const map = flatMap(64, {
    sightBlockers,
    level: flatMap().level.map((_, cell) => Number(cell % 64 < 30 && cell < 8 * 64)),
  });

  it.each([
    ["Stalker", 28, 30, "Marine", 36, false],
    ["Stalker", 28, 30, "Marine", 32.5, false],
    ["Zealot", 31.5, 30, "Marine", 32.5, true],
    ["Stalker", 28, 30, "Marine", 31.5, true],
    ["Stalker", 28, 30, "Medivac", 36, true],
    ["Observer", 28, 30, "Marine", 36, true],
    ["Colossus", 28, 30, "Marine", 36, true],
    ["Stalker", 28, 4, "Marine", 36, true],
  ] as const)("a %s at (%d, %d) sees a %s at x = %d: %s", (watcher, x, y, target, targetX, isSeen) => {
    const a = arenaOn(map, true);
    a.put(0, watcher, x, y);
    expect(a.g.seen(resolve(a.g, a.put(1, target, targetX, y)))).toBe(isSeen);
  });

  it("hides the same cells in the visibility grid", () => {
    const a = arenaOn(map, true);
    a.put(0, "Stalker", 29.3, 12.2);
    const seen = map.ground.map((_, cell) =>
      Number(seesGround(a.g, 0, cells((cell % 64) + 0.5), cells((cell >> 6) + 0.5))),
    );
    expect(visibilityGrid(a.g, 0)).toEqual(seen);
    expect([seen[12 * 64 + 31], seen[12 * 64 + 34]]).toEqual([1, 0]);
  });
});

it("explored ground holds all that was in sight, little more, and no higher ground", () => {
  const a = arenaOn(drawnMap(["........", "........", "........", "^^^^^^^^"], 8), true);
  const probe = a.put(0, "Probe", 6, 20);
  const everSeen = visibilityGrid(a.g, 0);
  a.order({ kind: "move", unit: probe, x: 40, y: 18 });
  for (let update = 0; update < 30; update++) {
    a.run(8);
    everSeen.set(visibilityGrid(a.g, 0).map((seen, cell) => seen | everSeen[cell]));
  }
  const explored = exploredGrid(a.g, 0);
  const count = (grid: Uint8Array) => grid.reduce((sum, value) => sum + value, 0);
  expect(count(everSeen.map((seen, cell) => seen & ~explored[cell]))).toBe(0);
  expect(count(explored) / count(everSeen)).toBeLessThan(1.15);
  expect([
    count(explored.map((value, cell) => value & a.g.setup.map.level[cell])),
    count(exploredGrid(a.g, 1)),
  ]).toEqual([0, 0]);
  a.put(0, "Observer", 40, 18);
  expect(exploredGrid(a.g, 0)[26 * 64 + 40]).toBe(1);
});
