import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { destroy, MAX_QUEUED_ORDERS, resolve, restore, snapshot, stateHash } from "../../src/game/index.js";
import { Arena, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

describe.each(RULE_SET_NAMES)("a queued order under %s rules", (rules) => {
  const arena = (options = {}) => new Arena({ rules, map: flatMap(64, ONE_BASE), ...options });
  const move = (unit: number, x: number, y: number) => ({ kind: "move", unit, x, y, queue: true }) as const;

  it("starts at once on an idle unit, and otherwise in its turn", () => {
    const a = arena();
    const unit = a.put(TERRAN, "Marine", 30, 30);
    const corners = [
      { x: 40, y: 30 },
      { x: 40, y: 40 },
      { x: 30, y: 40 },
    ];
    for (const { x, y } of corners) a.order(move(unit, x, y));
    expect([a.get(unit).order, a.waiting(unit)]).toEqual(["Move", 2]);
    const legs = corners.map((corner) => a.runUntil(() => a.distance(unit, corner) < 0.1));
    // Ten cells at 2.25 in 16 loops.
    for (const loops of legs) expect(Math.abs(loops - 71)).toBeLessThan(5);
    a.run(8);
    expect([a.get(unit).order, a.waiting(unit)]).toEqual(["Idle", 0]);
  });

  it("attacks targets in turn, and skips one that has died meanwhile", () => {
    const a = arena({ autoAttack: [false, false] });
    const unit = a.put(PROTOSS, "Immortal", 30, 30);
    const [far, dead, near] = [35, 34, 32].map((x) => a.put(TERRAN, "Marine", x, 30));
    for (const target of [far, dead, near]) a.order({ kind: "attack", unit, target, queue: true });
    destroy(a.g, resolve(a.g, dead));
    a.runUntil(() => !a.alive(far));
    expect(a.life(near)).toBe(45);
    expect(a.runUntil(() => !a.alive(near))).toBeLessThan(100);
  });

  it("waits behind mining for one delivery", () => {
    const a = arena({ bank: 0 });
    a.put(PROTOSS, "Nexus", 16.5, 16.5);
    const unit = a.put(PROTOSS, "Probe", 13, 16);
    a.order({ kind: "gather", unit, resource: 1 });
    a.order(move(unit, 30, 30));
    a.runUntil(() => a.get(unit).order === "Move");
    expect(a.state(PROTOSS).minerals).toBe(5);
    a.runUntil(() => a.distance(unit, { x: 30, y: 30 }) < 0.1);
  });

  it.each([
    [PROTOSS, "Probe", "Pylon", false],
    [TERRAN, "SCV", "SupplyDepot", true],
  ] as const)(
    "lets player %i's %s build twice and then mine, paying as each order starts",
    (player, worker, type, stays) => {
      const a = arena({ bank: 200 });
      const unit = a.put(player, worker, 25, 25);
      for (const x of [28, 32]) a.order({ kind: "build", unit, type, x, y: 25, queue: true });
      a.order({ kind: "gather", unit, resource: 0, queue: true });
      expect(a.state(player).minerals).toBe(100);
      a.runUntil(() => a.get(unit).order === "Gather");
      expect(a.all(player, type).map(({ progress }) => progress === 1)).toEqual([stays, stays]);
      expect(a.state(player).minerals).toBe(0);
    },
  );

  it("is dropped if it is refused when it is due", () => {
    const a = arena({ bank: 0 });
    const unit = a.put(PROTOSS, "Probe", 25, 25);
    a.order(move(unit, 28, 25));
    a.order({ kind: "build", unit, type: "Pylon", x: 30, y: 30, queue: true });
    a.order(move(unit, 28, 20));
    a.runUntil(() => a.distance(unit, { x: 28, y: 20 }) < 0.1, 60);
    expect(a.all(PROTOSS, "Pylon")).toEqual([]);
  });

  it("waits behind a change of mode, and may be one that only the new mode can take", () => {
    const a = arena();
    const unit = a.put(TERRAN, "SiegeTankSieged", 30, 30);
    expect(a.attempt(move(unit, 35, 30))).toBe("NotCapable");
    a.cast(unit, "Unsiege");
    a.order(move(unit, 35, 30));
    a.order({ kind: "cast", unit, ability: "SiegeMode", queue: true });
    a.run(200);
    expect(a.get(unit)).toMatchObject({ type: "SiegeTankSieged", x: expect.closeTo(35, 1) });
  });

  it("may be one that only a queued change of mode allows", () => {
    const a = arena();
    const unit = a.put(TERRAN, "SiegeTankSieged", 30, 30);
    a.order({ kind: "attack", unit, target: a.put(PROTOSS, "Probe", 40, 30) });
    expect(a.attempt(move(unit, 35, 30))).toBe("NotCapable");
    a.order({ kind: "cast", unit, ability: "Transform", queue: true });
    a.order(move(unit, 35, 30));
    a.run(200);
    expect(a.get(unit)).toMatchObject({ type: "SiegeTank", x: expect.closeTo(35, 1) });
  });

  it("casts an instant ability in its turn, while one that is not queued leaves the queue alone", () => {
    const a = arena();
    a.upgrade(TERRAN, "Stimpack");
    const unit = a.put(TERRAN, "Marine", 30, 30);
    a.order(move(unit, 40, 30));
    a.order({ kind: "cast", unit, ability: "Stim", queue: true });
    a.cast(unit, "Stim");
    a.run(30);
    expect([a.life(unit), a.waiting(unit)]).toEqual([35, 1]);
    a.run(30);
    expect([a.life(unit), a.waiting(unit)]).toEqual([25, 0]);
  });

  it("starts at once behind a hold, and a queued hold lasts", () => {
    const a = arena();
    const unit = a.put(TERRAN, "Marine", 30, 30);
    a.order({ kind: "hold", unit });
    a.order(move(unit, 35, 30));
    expect(a.get(unit).order).toBe("Move");
    a.order({ kind: "hold", unit, queue: true });
    a.run(200);
    expect(a.get(unit)).toMatchObject({ order: "Hold", x: expect.closeTo(35, 1) });
  });

  it.each(["patrol", "follow"] as const)("ends a %s at its goal", (kind) => {
    const a = arena();
    const unit = a.put(TERRAN, "Marine", 30, 30);
    a.order({ kind, unit, x: 40, y: 30, target: a.put(TERRAN, "Medivac", 41, 30) });
    a.order(move(unit, 40, 40));
    a.runUntil(() => a.get(unit).order === "Move");
    expect(a.get(unit).x).toBeGreaterThan(39);
  });

  it("waits for a unit that is warping in, or that is in a Bunker", () => {
    const a = arena();
    a.put(PROTOSS, "Pylon", 50, 50);
    a.order({ kind: "warpIn", building: a.put(PROTOSS, "WarpGate", 53.5, 50.5), type: "Zealot", x: 47, y: 50 });
    const zealot = a.all(PROTOSS, "Zealot")[0].tag;
    a.order(move(zealot, 47, 56));
    const [marine, bunker] = [a.put(TERRAN, "Marine", 30, 20), a.put(TERRAN, "Bunker", 33.5, 20.5)];
    a.cast(marine, "EnterBunker", { target: bunker });
    a.order(move(marine, 33, 10));
    a.run(200);
    expect([a.get(zealot).y, a.waiting(marine)]).toEqual([expect.closeTo(56, 1), 1]);
    a.cast(bunker, "Unload");
    a.runUntil(() => a.distance(marine, { x: 33, y: 10 }) < 0.1, 200);
  });

  it("is cleared by a new order or a stop, but not by a refused one", () => {
    const a = arena();
    const unit = a.put(TERRAN, "Marine", 30, 30);
    for (const clearing of [
      { kind: "stop", unit },
      { kind: "hold", unit },
      { kind: "move", unit, x: 9, y: 9 },
    ] as const) {
      for (const x of [40, 50, 60]) a.order(move(unit, x, 30));
      expect(a.attempt({ kind: "move", unit, x: -1, y: 5 })).toBe("OffMap");
      expect(a.attempt(move(unit, 99, 5))).toBe("OffMap");
      expect(a.waiting(unit)).toBe(2);
      a.order(clearing);
      expect(a.waiting(unit)).toBe(0);
    }
  });

  it("is refused past a unit's limit and past a player's, which a death makes room in", () => {
    const a = arena();
    const fill = (unit: number) => {
      while (!a.attempt(move(unit, 60, 60)));
      expect(a.attempt(move(unit, 60, 60))).toBe("QueueFull");
      return a.waiting(unit);
    };
    const units = Array.from({ length: 17 }, () => a.put(TERRAN, "Marine", 30, 30));
    expect(units.map(fill)).toEqual([...Array(16).fill(MAX_QUEUED_ORDERS), 0]);
    expect(fill(a.put(PROTOSS, "Probe", 50, 10))).toBe(MAX_QUEUED_ORDERS);
    destroy(a.g, resolve(a.g, units[0]));
    expect(fill(units[16])).toBe(MAX_QUEUED_ORDERS);
  });

  it("is kept by a snapshot", () => {
    const [a, twin] = [arena(), arena()];
    const unit = a.put(TERRAN, "Marine", 30, 30);
    for (const y of [35, 25, 40]) a.order(move(unit, 35, y));
    a.run(20);
    restore(twin.g, snapshot(a.g));
    for (const each of [a, twin]) each.run(300);
    expect([twin.get(unit).y, stateHash(twin.g)]).toEqual([expect.closeTo(40, 1), stateHash(a.g)]);
  });
});
