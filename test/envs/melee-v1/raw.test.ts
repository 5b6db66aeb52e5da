/** The orders and components that `raw` gains in `-v1`. */
import { expect, test } from "vitest";
import { FOE, OWN, Stage } from "./stage.js";

const GROUPS = ["nearestAble", "unit", "typeNearby", "type", "army"];

interface Choices {
  /** These two are the type of a row, and the first such row is taken. */
  unit: string;
  target?: string | number;
  group?: string;
  x?: number;
  y?: number;
  queue?: number;
}

/** Returns the refusal. A number for `target` is a row of `resources`. */
function act(s: Stage, order: string, { unit, target = unit, group = "unit", x = 32, y = 32, queue = 0 }: Choices) {
  const { names, sizes } = s.env.spaces.action;
  const rowOf = (type: string) => s.rows().findIndex((row) => row.type === type);
  const aim = typeof target === "number" ? sizes[1] + target : rowOf(target);
  return s.env.step([names.indexOf(order), rowOf(unit), GROUPS.indexOf(group), aim, x, y, queue]).info.refusal;
}

const rowOf = (s: Stage, type: string) => s.rows().find((row) => row.type === type);

test("a queued order waits for the one before it", () => {
  const s = new Stage();
  s.place(OWN, "Stalker", s.near(OWN));
  expect(act(s, "move", { unit: "Stalker" })).toBe("none");
  const { goalX } = rowOf(s, "Stalker");
  expect(act(s, "patrol", { unit: "Stalker", x: 20, queue: 1 })).toBe("none");
  expect(rowOf(s, "Stalker")).toMatchObject({ moving: 1, goalX, queuedOrders: Math.fround(1 / 3) });
  expect(act(s, "hold", { unit: "Stalker" })).toBe("none");
  expect(rowOf(s, "Stalker")).toMatchObject({ idle: 1, queuedOrders: 0 });
});

test("a worker gathers at a row of the resources, and padding is masked", () => {
  const s = new Stage();
  const resources = s.records("resources");
  const far = resources.findLastIndex(({ minerals }) => minerals);
  expect(act(s, "gather", { unit: "Probe", target: far })).toBe("none");
  expect(rowOf(s, "Probe")).toMatchObject({
    gathering: 1,
    goalX: expect.closeTo(resources[far].x, 1),
    goalY: expect.closeTo(resources[far].y, 1),
  });
  const { names } = s.env.spaces.action;
  const mask = s.env.actionMask();
  expect(resources.map((_, i) => mask[names.indexOf(`resource.${i}`)])).toEqual(
    resources.map((r) => r.minerals + r.gas),
  );
  expect(act(s, "gather", { unit: "Probe", target: 255 })).toBe("InvalidTarget");
});

test("a new unit goes to the rally point", () => {
  const s = new Stage({ stepLoops: 100 });
  expect(act(s, "rally", { unit: "Nexus" })).toBe("none");
  expect(act(s, "trainProbe", { unit: "Nexus" })).toBe("none");
  s.wait(2);
  expect(s.rows().filter(({ moving }) => moving)).toMatchObject([{ type: "Probe", goalX: expect.closeTo(0.5, 1) }]);
});

test("a unit can attack a friend or a rock, and a building an enemy", () => {
  const s = new Stage({ race: "terran", stepLoops: 64 });
  s.place(OWN, "Marine", s.near(OWN, 4));
  s.set({ kind: "create", type: "DestructibleRock4x4", ...s.near(OWN, 8) });
  for (const target of ["CommandCenter", "rocks"]) {
    expect(act(s, "attack", { unit: "Marine", target })).toBe("none");
    expect(rowOf(s, target).health).toBeLessThan(1);
  }
  const { x, y } = s.near(OWN, 4);
  s.place(OWN, "MissileTurret", { x, y: y + 3 });
  s.place(FOE, "Medivac", s.near(OWN, 4));
  expect(act(s, "attack", { unit: "MissileTurret", target: "Medivac" })).toBe("none");
});

test("autocast can be switched", () => {
  const s = new Stage({ race: "terran", stepLoops: 48 });
  s.place(OWN, "Medivac", s.near(OWN));
  expect(act(s, "autocastOffHeal", { unit: "Medivac" })).toBe("none");
  s.set({ kind: "set", unit: s.place(OWN, "Marine", s.near(OWN)), health: 9 });
  s.wait();
  expect(rowOf(s, "Marine").health).toBeCloseTo(0.2);
  act(s, "autocastOnHeal", { unit: "Medivac" });
  expect(rowOf(s, "Marine").health).toBeGreaterThan(0.3);
});

/** The pixel of a row, at the default resolution. */
const pixelOf = ({ x, y }: Record<string, number>) => ({ x: Math.floor(64 * x), y: Math.floor(64 * y) });

test("Zerg train at a hall or a larva, inject, morph, burrow and spread creep", () => {
  const s = new Stage({ race: "zerg" });
  s.set({ kind: "grantResources", player: s.seat(OWN), minerals: 1000, gas: 1000 });
  s.upgrade(OWN, "Burrow");
  const { x, y } = s.near(OWN);
  s.place(OWN, "BanelingNest", { x, y: y + 3 });
  for (const type of ["Overlord", "Zergling", "Queen"]) s.place(OWN, type, { x, y });
  s.set({ kind: "set", unit: s.env.gameState().units.at(-1).tag, energy: 100 });
  expect([
    act(s, "trainDrone", { unit: "Hatchery" }),
    act(s, "trainOverlord", { unit: "Larva" }),
    act(s, "morphBaneling", { unit: "Zergling" }),
    act(s, "castBurrowDown", { unit: "Drone" }),
    // The Hatchery covers this pixel, so the tumour moves to the nearest free cell.
    act(s, "castBuildCreepTumor", { unit: "Queen", ...pixelOf(rowOf(s, "Hatchery")) }),
    act(s, "castSpawnLarva", { unit: "Queen", target: "Hatchery", queue: 1 }),
  ]).toEqual(Array(6).fill("none"));
  s.wait(8);
  const types = s.rows().map(({ type }) => type);
  expect(types.filter((type) => /Egg|Cocoon|Burrowed|Tumor/.test(type)).sort()).toEqual([
    ...["BanelingCocoon", "CreepTumorQueen", "DroneBurrowed", "Egg", "Egg"],
  ]);
  expect(rowOf(s, "Hatchery").buffs).toEqual(["QueenSpawnLarvaTimer"]);
  expect(act(s, "cancel", { unit: "BanelingCocoon" })).toBe("none");
  expect(rowOf(s, "Zergling")).toBeDefined();
});

test("the army leaves Overlords and Queens at home", () => {
  const s = new Stage({ race: "zerg" });
  for (const type of ["Queen", "Roach", "Overseer"]) s.place(OWN, type, s.near(OWN));
  act(s, "move", { unit: "Queen", group: "army" });
  expect(s.rows().flatMap(({ type, moving }) => (moving ? [type] : []))).toEqual(["Roach", "Overseer"]);
});

test("a Medivac loads and unloads, and a building lifts and lands on the nearest free site", () => {
  const s = new Stage({ race: "terran", stepLoops: 64 });
  for (const type of ["Medivac", "Marine"]) s.place(OWN, type, s.near(OWN));
  expect(act(s, "castLoad", { unit: "Medivac", target: "Marine" })).toBe("none");
  expect([rowOf(s, "Medivac").cargo, rowOf(s, "Marine").inside]).toEqual([1 / 8, 1]);
  expect(act(s, "castUnloadAll", { unit: "Medivac" })).toBe("none");
  expect([rowOf(s, "Medivac").cargo, rowOf(s, "Marine").inside]).toEqual([0, 0]);
  const home = rowOf(s, "CommandCenter");
  expect(act(s, "castLift", { unit: "CommandCenter" })).toBe("none");
  const { x, y } = pixelOf(home);
  expect(act(s, "castLand", { unit: "CommandCenterFlying", x: x - 1, y })).toBe("none");
  s.wait(2);
  expect(rowOf(s, "CommandCenter")).toMatchObject({ x: home.x, y: home.y });
});
