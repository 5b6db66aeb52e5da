import { describe, expect, it } from "vitest";
import type { UnitName } from "../../../src/catalog/ids.js";
import { FightArena } from "./fight-arena.js";

/** New units face south, which is where the target stands unless `dy` is positive. */
function duel(type: UnitName, targetType: UnitName, dy: number, seed = "duel") {
  const a = new FightArena({ autoAttack: [false, false], seed });
  const unit = a.place(0, type, 30, 30);
  const target = a.place(1, targetType, 30, 30 + dy);
  const attack = () => a.order({ kind: "attack", unit, target });
  attack();
  return { a, unit, target, attack };
}

describe("an attack", () => {
  it("lands after the wind-up, and two loops later if the unit must turn about", () => {
    const firstHit = (dy: number) => {
      const { a, target } = duel("Marine", "Archon", dy);
      return a.hitLoops(target, 8);
    };
    expect([firstHit(-4), firstHit(4)]).toEqual([[1], [3]]);
  });

  it("repeats with a random delay: a Marine's every 14.27 loops on average", () => {
    const { a, target } = duel("Marine", "CommandCenter", -6);
    const hits = a.hitLoops(target, 2400);
    const gaps = hits.slice(1).map((loop, i) => loop - hits[i]);
    expect([...new Set(gaps)].sort()).toEqual(expect.arrayContaining([13, 14, 15, 16]));
    expect(Math.abs(gaps.reduce((sum, gap) => sum + gap) / gaps.length - 14.27)).toBeLessThan(0.15);
  });

  it("flies as a missile from centre to centre", () => {
    const { a, target } = duel("Stalker", "Archon", -7);
    // Three loops of wind-up, and 7 cells at 18.75 a second.
    expect(a.hitLoops(target, 16)).toEqual([3 + 6]);
  });

  it("costs no cooldown if a new order cuts its wind-up short", () => {
    const { a, unit, target, attack } = duel("Sentry", "Archon", -4);
    expect(a.hitLoops(target, 2)).toEqual([]);
    a.order({ kind: "stop", unit });
    expect(a.hitLoops(target, 2)).toEqual([]);
    attack();
    expect(a.hitLoops(target, 8)).toEqual([3]);
  });

  it("holds the unit for its backswing even if the target dies, until it is given an order", () => {
    const loopsToMove = (isOrderedAgain: boolean) => {
      const a = new FightArena();
      const unit = a.place(1, "Marine", 30, 30);
      const prey = a.place(0, "Marine", 30, 26);
      a.set(prey, { hp: 1 });
      a.order({ kind: "attackMove", unit, x: 30, y: 10 });
      a.runUntil(() => !a.alive(prey));
      if (isOrderedAgain) a.order({ kind: "move", unit, x: 30, y: 10 });
      return a.runUntil(() => a.at(unit).y < 30);
    };
    expect([loopsToMove(false), loopsToMove(true)]).toEqual([12, 1]);
  });

  it("is not wasted on a unit that died in the same loop, and the dead do not fire", () => {
    const survivors = Array.from({ length: 20 }, (_, seed) => {
      const a = new FightArena({ autoAttack: [true, true], seed: `${seed}` });
      const pair = [a.place(0, "Marine", 28, 30), a.place(1, "Marine", 32, 30)];
      for (const tag of pair) a.set(tag, { hp: 1 });
      a.run(8);
      return pair.map((tag) => Number(a.alive(tag))).join("");
    });
    expect(new Set(survivors)).toEqual(new Set(["01", "10"]));
  });
});

describe("a Zealot's second hit", () => {
  it("comes four loops after the first, even if the same order is repeated", () => {
    const { a, target, attack } = duel("Zealot", "Archon", -1.5);
    expect(a.hitLoops(target, 2)).toEqual([0]);
    attack();
    expect(a.hitLoops(target, 8)).toEqual([2]);
    expect(a.life(target)).toBe(360 - 16);
  });

  it("outlasts an attack-move, which leaves the Zealot on its target", () => {
    const { a, unit, target } = duel("Zealot", "Archon", -1.5);
    a.run(2);
    a.order({ kind: "attackMove", unit, x: 40, y: 24 });
    a.run(8);
    expect(a.life(target)).toBe(360 - 16);
  });

  it("is lost to another order", () => {
    const { a, unit, target } = duel("Zealot", "Archon", -1.5);
    a.run(2);
    a.order({ kind: "stop", unit });
    a.run(8);
    expect(a.life(target)).toBe(360 - 8);
  });
});

describe("a Colossus", () => {
  it("sweeps two beams across its target, from opposite ends", () => {
    const { a, target } = duel("Colossus", "Marine", -6);
    const [atEnd, pastEnd, behind] = [
      [31.5, 24],
      [32, 24],
      [30, 23],
    ].map(([x, y]) => a.place(1, "Marine", x, y));
    expect(a.hitLoops(atEnd, 16)).toEqual([1 + 4, 1 + 3 + 4]);
    expect([target, atEnd, pastEnd, behind].map((tag) => a.life(tag))).toEqual([15, 15, 45, 45]);
  });

  it("fires without an order, and on the move at full speed, where a Stalker does neither", () => {
    const pass = (type: UnitName, walks: boolean) => {
      const a = new FightArena({ autoAttack: [false, false] });
      const unit = a.place(0, type, 30, 30);
      const enemy = a.place(1, "Archon", 32, 35);
      if (walks) a.order({ kind: "move", unit, x: 50, y: 30 });
      a.run(16);
      return { damage: 360 - a.life(enemy), walked: a.at(unit).x - 30 };
    };
    expect(pass("Colossus", false)).toEqual({ damage: 20, walked: 0 });
    expect(pass("Colossus", true)).toEqual({ damage: 20, walked: 2.25 });
    expect([pass("Stalker", false).damage, pass("Stalker", true).damage]).toEqual([0, 0]);
  });
});

it("under classic rules any unit fires in passing", () => {
  const a = new FightArena({ rules: "classic" });
  const unit = a.place(1, "Marine", 30, 30);
  const enemy = a.place(0, "Archon", 32, 33);
  a.order({ kind: "move", unit, x: 50, y: 30 });
  a.run(8);
  expect([a.life(enemy), a.at(unit).x]).toEqual([354, 31.125]);
});
