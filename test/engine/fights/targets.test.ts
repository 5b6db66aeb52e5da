import { describe, expect, it } from "vitest";
import { FightArena } from "./fight-arena.js";

describe("a unit that chooses its target", () => {
  it("takes the nearest within its scan range, however healthy", () => {
    const a = new FightArena();
    const marine = a.place(1, "Marine", 30, 30);
    const near = a.place(0, "Zealot", 34, 30);
    a.set(a.place(0, "Zealot", 30, 34.5), { hp: 1, shields: 0 });
    a.run(1);
    expect(a.targetOf(marine)).toBe(near);
  });

  it.each([
    [5.4, true],
    [5.6, false],
  ])("at a gap of %s notices an enemy: %s", (gap, notices) => {
    const a = new FightArena();
    const marine = a.place(1, "Marine", 30, 30);
    a.place(0, "Marine", 30.75 + gap, 30);
    a.run(16);
    expect(a.targetOf(marine) !== 0).toBe(notices);
  });

  it("leaves a target in range for an enemy that is after it, and stays on that while it is", () => {
    const a = new FightArena();
    const stalker = a.place(1, "Stalker", 30, 30);
    const bystander = a.place(0, "Immortal", 32, 30);
    const [first, second] = [a.place(0, "Zealot", 30, 37), a.place(0, "Zealot", 30, 25)];
    a.run(4);
    expect(a.targetOf(stalker)).toBe(bystander);
    a.order({ kind: "attack", unit: first, target: stalker });
    a.run(12);
    expect([a.targetOf(stalker), a.life(stalker)]).toEqual([first, 160]);
    a.order({ kind: "attack", unit: second, target: stalker });
    a.run(16);
    expect(a.targetOf(stalker)).toBe(first);
    a.order({ kind: "stop", unit: first });
    a.run(12);
    expect(a.targetOf(stalker)).toBe(second);
  });

  it("turns to a nearer enemy while it chases, but not while it fires", () => {
    const targetAfterNewcomer = (type: "Zealot" | "Stalker") => {
      const a = new FightArena();
      const unit = a.place(1, type, 30, 30);
      const first = a.place(0, "Immortal", 36, 30);
      a.run(4);
      a.place(0, "Immortal", 30, 32);
      a.run(12);
      return a.targetOf(unit) === first ? "first" : "newcomer";
    };
    expect([targetAfterNewcomer("Zealot"), targetAfterNewcomer("Stalker")]).toEqual(["newcomer", "first"]);
  });

  it("turns to a nearer enemy until its first shot", () => {
    const a = new FightArena();
    const unit = a.place(1, "Stalker", 30, 30);
    a.place(0, "Immortal", 30, 36);
    a.run(1);
    const newcomer = a.place(0, "Immortal", 30, 33);
    a.run(2);
    expect(a.targetOf(unit)).toBe(newcomer);
  });

  it("ranks a High Templar as a threat, and a building last", () => {
    const a = new FightArena();
    const stalker = a.place(1, "Stalker", 30, 30);
    a.put(0, "Pylon", 27, 30);
    const zealot = a.place(0, "Zealot", 34, 30);
    a.run(1);
    expect(a.targetOf(stalker)).toBe(zealot);
    const templar = a.place(0, "HighTemplar", 30, 36);
    a.run(12);
    expect(a.targetOf(stalker)).toBe(templar);
  });

  it("takes a Colossus for a threat after its beam, though that was aimed at another", () => {
    const a = new FightArena();
    const [aimedAt, beside] = [a.place(1, "Immortal", 30, 30), a.place(1, "Stalker", 30, 31.5)];
    const zealot = a.place(0, "Zealot", 28, 33);
    const colossus = a.place(0, "Colossus", 37, 30);
    a.order({ kind: "attack", unit: colossus, target: aimedAt });
    a.run(2);
    expect(a.targetOf(beside)).toBe(zealot);
    a.run(16);
    expect(a.targetOf(beside)).toBe(colossus);
  });

  it("goes on with its attack-move when the target is dead", () => {
    const a = new FightArena();
    const unit = a.place(1, "Stalker", 20, 30);
    const prey = a.place(0, "Marine", 30, 33);
    a.order({ kind: "attackMove", unit, x: 45, y: 30 });
    a.run(400);
    expect(a.alive(prey)).toBe(false);
    expect(a.at(unit).x).toBeCloseTo(45, 1);
  });
});

describe("a unit that is hit from beyond its scan range", () => {
  function ambush() {
    const a = new FightArena();
    const [victim, near, far] = [30, 26, 24].map((x) => a.place(1, "Zealot", x, 30));
    const attacker = a.place(0, "Stalker", 37, 30);
    a.order({ kind: "attack", unit: attacker, target: victim });
    return { a, victim, near, far, attacker };
  }

  it("turns on the attacker, and so do its friends nearby", () => {
    const { a, victim, near, far, attacker } = ambush();
    a.runUntil(() => a.life(victim) < 150);
    expect([victim, near, far].map((tag) => a.targetOf(tag))).toEqual([attacker, attacker, 0]);
  });

  it("keeps to a move order", () => {
    const { a, victim } = ambush();
    a.order({ kind: "move", unit: victim, x: 33, y: 50 });
    a.runUntil(() => a.life(victim) < 150);
    expect(a.targetOf(victim)).toBe(0);
  });
});

it("an attack-moving Medivac halts short of the enemy", () => {
  const a = new FightArena();
  const unit = a.place(1, "Medivac", 20, 30);
  a.place(0, "Zealot", 35, 30);
  a.order({ kind: "attackMove", unit, x: 50, y: 30 });
  a.run(300);
  expect(a.at(unit).x).toBeGreaterThan(28);
  expect(a.at(unit).x).toBeLessThan(31);
});
