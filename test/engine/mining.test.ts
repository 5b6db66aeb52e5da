import { describe, expect, it } from "vitest";
import { RACES } from "../../src/catalog/races.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SETS } from "../../src/catalog/rules.js";
import { cells } from "../../src/core/fixed.js";
import {
  emptiestPatch,
  Ledger,
  ledgerGas,
  ledgerMinerals,
  settleBase,
  startMelee,
  tick,
} from "../../src/game/index.js";
import { generateMap } from "../../src/maps/generator.js";
import { Arena, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

const MINUTE = 1344;
const SEEDS = Array.from({ length: 12 }, (_, seed) => `${seed}`);

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** A minute's income once the workers have settled. */
function income(a: Arena, read: typeof ledgerGas): number {
  a.run(MINUTE / 2);
  const before = read(a.g, PROTOSS, Ledger.Gathered);
  a.run(2 * MINUTE);
  return (read(a.g, PROTOSS, Ledger.Gathered) - before) / 2;
}

function mainBase(seed: string, workers: number): Arena {
  const map = generateMap("small", seed);
  const a = new Arena({ map });
  settleBase(a.g, PROTOSS, map.starts[0], workers);
  return a;
}

function mineralIncome(workers: number): number {
  return mean(SEEDS.map((seed) => income(mainBase(seed, workers), ledgerMinerals)));
}

function gasIncome(workers: number): number {
  const incomes = SEEDS.map((seed) => {
    const a = mainBase(seed, workers);
    const { map } = a.g.setup;
    const resource = map.bases[map.starts[0]].resources.find((i) => map.resources[i].kind === "gas") as number;
    a.put(PROTOSS, "Assimilator", map.resources[resource].x, map.resources[resource].y);
    for (const { tag } of a.all(PROTOSS, "Probe")) a.order({ kind: "gather", unit: tag, resource });
    return income(a, ledgerGas);
  });
  return mean(incomes);
}

describe("income, against what real replays show", () => {
  it.each([
    [12, 671],
    [14, 783],
    [16, 923],
    [25, 1147],
  ])("%i workers gather within 3 percent of %i minerals a minute", (workers, real) => {
    expect(Math.abs(mineralIncome(workers) / real - 1)).toBeLessThan(0.03);
  });

  it("three workers gather within 3% of 162 gas a minute, and a fourth adds nothing", () => {
    expect(Math.abs(gasIncome(3) / 162 - 1)).toBeLessThan(0.03);
    expect(gasIncome(4) / gasIncome(3)).toBeLessThan(1.01);
  });

  it("flattens past three workers a patch", () => {
    expect(mineralIncome(32) / mineralIncome(24)).toBeLessThan(1.01);
  });

  it("starts with 50 minerals, 12 workers and 12 of 15 supply, and has about 120 more by loop 320", () => {
    const races = [RACES.protoss, RACES.terran];
    const setup = {
      races,
      rules: RULE_SETS.ladder,
      fog: true,
      defeat: "buildings",
      autoAttack: [true, true],
    } as const;
    const g = startMelee({ ...setup, roster: V0_ROSTER, map: generateMap("ladder", "1") }, "1");
    expect([0, 1].flatMap((p) => [g.minerals(p), g.supplyUsed(p), g.supplyProvided(p)])).toEqual([
      50, 12, 15, 50, 12, 15,
    ]);
    while (g.loop < 320) tick(g);
    expect(g.minerals(0)).toBe(g.minerals(1));
    expect(Math.abs(g.minerals(0) - 50 - 120)).toBeLessThanOrEqual(15);
  });
});

describe("a trip", () => {
  function smallBase(amounts: number[]) {
    const resources = ONE_BASE.resources?.map((resource, i) => ({
      ...resource,
      amount: amounts[i] ?? resource.amount,
    }));
    const a = new Arena({ map: flatMap(64, { ...ONE_BASE, resources }), bank: 0 });
    return { a, hall: a.put(TERRAN, "CommandCenter", 16.5, 16.5), worker: a.put(TERRAN, "SCV", 13, 16) };
  }

  it("moves on as patches run out, takes the last few minerals, and then stops", () => {
    const { a, worker } = smallBase([7, 5, 12, 5]);
    a.order({ kind: "gather", unit: worker, resource: 0 });
    a.runUntil(() => a.get(worker).order === "Idle");
    expect(a.state(TERRAN).minerals).toBe(29);
    expect(a.state(TERRAN).resources.map(({ amount }) => amount)).toEqual([0, 0, 0, 0, 2250]);
  });

  it("takes a third worker to the farthest patch, whose pair leaves the longest gaps", () => {
    const a = mainBase("1", 16);
    const { bases, starts, resources } = a.g.setup.map;
    const base = bases[starts[0]];
    const trip = (i: number) => Math.hypot(resources[i].x - base.x, resources[i].y - base.y);
    const trips = base.resources.filter((i) => resources[i].kind === "minerals").map(trip);
    expect(trip(emptiestPatch(a.g, starts[0], cells(base.x), cells(base.y)))).toBe(Math.max(...trips));
  });

  it("takes a MULE to the patch that it is dropped at, though others are emptier", () => {
    const a = new Arena({ map: flatMap(64, ONE_BASE) });
    const orbital = a.put(TERRAN, "OrbitalCommand", 16.5, 16.5);
    const { x, y } = a.g.setup.map.resources[1];
    a.order({ kind: "gather", unit: a.put(TERRAN, "SCV", 13, 16), resource: 1 });
    a.order({ kind: "cast", unit: orbital, ability: "CallMule", x: x + 1.5, y });
    a.run(400);
    const taken = a.state(TERRAN).resources.map(({ amount }, i) => a.g.setup.map.resources[i].amount - amount);
    expect(taken[1]).toBeGreaterThan(25);
    expect(taken.filter((each) => each > 0)).toHaveLength(1);
  });

  it("opens the ground that a spent patch covered", () => {
    const { a, worker } = smallBase([5]);
    a.order({ kind: "gather", unit: worker, resource: 0 });
    a.run(200);
    const marine = a.put(TERRAN, "Marine", 10, 10);
    a.order({ kind: "move", unit: marine, x: 10, y: 14.5 });
    a.run(100);
    expect(a.get(marine).y).toBeCloseTo(14.5, 1);
  });

  it("holds its load while there is no town hall, and delivers it to a new one", () => {
    const a = new Arena({ map: flatMap(64, ONE_BASE), bank: 0 });
    a.order({ kind: "gather", unit: a.put(TERRAN, "SCV", 13, 16), resource: 1 });
    a.run(500);
    expect(a.state(TERRAN).resources[1].amount).toBe(1795);
    a.put(TERRAN, "CommandCenter", 40.5, 40.5);
    a.runUntil(() => a.state(TERRAN).minerals === 5);
  });

  it("ends when the gas mine is destroyed", () => {
    const { a, worker } = smallBase([]);
    const refinery = a.put(TERRAN, "Refinery", 16.5, 9.5);
    a.order({ kind: "gather", unit: worker, resource: 4 });
    a.runUntil(() => a.state(TERRAN).gas === 8);
    a.set(refinery, { hp: 1 });
    a.runUntil(() => !a.alive(refinery) && a.get(worker).order === "Idle");
    expect(a.state(TERRAN).gas).toBe(8);
  });
});
