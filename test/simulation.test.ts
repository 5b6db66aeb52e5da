import { expect, test } from "vitest";
import { AttackStrategy, EnemyRace, InputError, Simulation } from "../envs/index.js";

function withBots(seed: number): Simulation {
  const sim = new Simulation({ seed });
  sim.configureEnemyAI({ level: 3 }, 0);
  sim.configureEnemyAI({ race: EnemyRace.Protoss, level: 4, attack: AttackStrategy.Hybrid(4, 500) });
  return sim;
}

test("a seat without a bot does only what it is told", () => {
  const sim = new Simulation({ seed: 1 });
  const building = sim.state(0).buildings[0].tag;
  expect(sim.submit(1, { kind: "train", building, type: "Probe" })).toBe("NoSuchUnit");
  expect(sim.submit(0, { kind: "train", building, type: "Stalker" })).toBe("NotCapable");
  expect(sim.submit(0, { kind: "train", building, type: "Probe" })).toBeNull();
  sim.run(1000);
  expect([sim.state(0).loop, sim.state(0).units.length, sim.state(1).units.length]).toEqual([1000, 13, 12]);
});

test("the enemy, workers included, shows in the whole state or without fog", () => {
  expect(new Simulation().state(0)).toMatchObject({ enemyUnits: [], enemyBuildings: [] });
  const enemy = { enemyUnits: Array(12).fill({ type: "SCV" }), enemyBuildings: [{ type: "CommandCenter" }] };
  expect(new Simulation().state(0, { whole: true })).toMatchObject(enemy);
  expect(new Simulation({ fog: false }).state(0)).toMatchObject(enemy);
});

test("two bots play a game to its end, where it stops", () => {
  const sim = new Simulation({ seed: 1, races: ["terran", "terran"] });
  sim.configureEnemyAI({ level: 7 }, 0);
  sim.configureEnemyAI({ level: 1 });
  sim.run(40_000);
  expect([sim.state(0).outcome, sim.state(1).outcome]).toEqual(["win", "loss"]);
  expect(sim.state(0).loop).toBeLessThan(40_000);
});

test("the seed decides the game, however the loops are divided", () => {
  const [whole, parts, other] = [withBots(1), withBots(1), withBots(2)];
  for (const sim of [whole, other]) sim.run(3000);
  for (const loops of [1, 0, 1234, 1765]) parts.run(loops);
  expect(parts.hash()).toBe(whole.hash());
  expect(other.hash()).not.toBe(whole.hash());
});

test("a snapshot brings its seed, races and bots along", () => {
  const [first, second] = [withBots(1), new Simulation()];
  first.run(3000);
  const snapshot = first.snapshot();
  first.run(3000);
  const hash = first.hash();
  for (const sim of [first, second]) {
    sim.restore(snapshot);
    sim.run(3000);
    expect(sim.hash()).toBe(hash);
  }
  expect(() => new Simulation({ rules: "ladder" }).restore(snapshot)).toThrow("under other options");
});

test.each<[(sim: Simulation) => unknown, string]>([
  [() => new Simulation({ sede: 1 } as never), 'did you mean "seed"'],
  [(sim) => sim.configureEnemyAI({ race: "protoss" }), "once the game has begun"],
  [(sim) => sim.configureEnemyAI({ build: "robo" }), '"robo" is not for a terran opponent'],
  [(sim) => sim.configureEnemyAI({ attack: AttackStrategy.Timer(0) }), "attack.everyNTicks: expected at least 1"],
  [(sim) => sim.state(2), "A player is 0 or 1, not 2"],
  [(sim) => sim.run(1.5), "expected a whole number"],
  [(sim) => sim.restore("state" as never), "not a snapshot"],
  [(sim) => sim.restore(sim.snapshot().slice(0, -8)), "damaged"],
])("%s is refused and changes nothing", (call, message) => {
  const sim = new Simulation();
  sim.run(10);
  const before = Buffer.from(sim.snapshot());
  expect(() => call(sim)).toThrow(InputError);
  expect(() => call(sim)).toThrow(message);
  expect(before.equals(sim.snapshot())).toBe(true);
});

test("EnemyAI plays Zerg, and a scene can hold any type of the catalog", () => {
  const sim = new Simulation({ seed: 1 });
  sim.configureEnemyAI({ race: EnemyRace.Zerg, level: 5 });
  const { x, y } = sim.state(0).buildings[0];
  sim.setScene({ kind: "create", player: 0, type: "Carrier", x, y });
  sim.run(3000);
  const { race, units, buildings } = sim.state(1);
  expect([race, sim.state(0).units.some(({ type }) => type === "Carrier")]).toEqual(["zerg", true]);
  expect(units.filter(({ type }) => type === "Drone").length).toBeGreaterThan(12);
  expect(buildings.map(({ type }) => type)).toContain("SpawningPool");
});
