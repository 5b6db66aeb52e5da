/** What `Melee-v1` shows beyond `Melee-v0`: each thing in sight, and nothing of it behind the fog. */
import { expect, test } from "vitest";
import { MELEE_V1 } from "../../../envs/melee/v1.js";
import { CELL } from "../../../src/core/fixed.js";
import { isPowered } from "../../../src/game/index.js";
import { field, rows } from "../../maps/documents.js";
import { FOE, OWN, Stage } from "./stage.js";

const count = (plane: number[]) => plane.filter(Boolean).length;

test("an enemy upgrade is known as it was when a unit that shows it was last in sight", () => {
  const s = new Stage();
  const levels = () => {
    const vector = s.vector();
    return ["Weapons", "Armors"].map((line) => Math.round(3 * vector[`enemyUpgrade.TerranInfantry${line}`]));
  };
  s.upgrade(FOE, "TerranInfantryWeaponsLevel1", "TerranInfantryWeaponsLevel2", "TerranInfantryArmorsLevel1");
  s.place(FOE, "Medivac", s.near(OWN));
  expect(levels()).toEqual([0, 0]);
  const before = s.env.snapshot();
  const unit = s.place(FOE, "Marine", s.near(OWN));
  expect(levels()).toEqual([2, 1]);
  expect(s.rows().find(({ type }) => type === "Marine")).toMatchObject({
    weaponLevel: Math.fround(2 / 3),
    armorLevel: Math.fround(1 / 3),
    shieldLevel: 0,
  });
  s.set({ kind: "kill", unit });
  s.upgrade(FOE, "TerranInfantryWeaponsLevel3");
  expect(levels()).toEqual([2, 1]);
  const after = s.env.snapshot();
  s.env.restore(before);
  expect(levels()).toEqual([0, 0]);
  s.env.restore(after);
  expect(levels()).toEqual([2, 1]);
  s.env.reset({ seed: 1 });
  expect(levels()).toEqual([0, 0]);
});

test("a building that another has morphed into is counted once it is seen", () => {
  const s = new Stage();
  s.place(FOE, "OrbitalCommand", s.near(FOE, 7));
  expect(s.vector()["enemy.OrbitalCommand"]).toBe(0);
  s.place(OWN, "Observer", s.near(FOE, 4));
  expect(s.vector()).toMatchObject({
    "enemy.OrbitalCommand": Math.fround(1 / 3),
    "enemy.OrbitalCommand.freshness": 1,
    "enemy.CommandCenter": 0.5,
    "enemy.PlanetaryFortress": 0,
  });
});

test("resources have their own array, and keep their amounts behind the fog", () => {
  const s = new Stage();
  expect(s.rows().map(({ type }) => type)).toEqual(["Nexus", ...Array(12).fill("Probe")]);
  const listed = s.records("resources").filter(({ minerals, gas }) => minerals + gas);
  const { resources } = s.env.gameState();
  expect(listed).toHaveLength(resources.length);
  const amounts = resources.flatMap(({ amount }) => (amount ? [Math.fround(amount / (amount + 1000))] : []));
  expect(amounts).toHaveLength(10);
  expect(listed.flatMap(({ amount }) => amount || []).sort()).toEqual(amounts.sort());
  expect(listed.slice(0, 10).map(({ visible }) => visible)).not.toContain(0);
});

test("a far patch is listed until it has been seen to be spent, and never after", () => {
  const minerals = [...field.minerals, { x: 45, y: 3.5, amount: 5 }, { x: 15, y: 3.5, amount: 5 }];
  const s = new Stage({ map: { ...field, minerals }, enemyRace: "protoss", stepLoops: 200 });
  const patches = () => s.records("resources").filter((row) => row.minerals).length;
  const { x } = s.near(FOE, 5.5);
  const resource = s.env.gameState().resources.findIndex((each) => each.x === x);
  s.order(FOE, { kind: "gather", unit: s.place(FOE, "Probe", { x, y: 5 }), resource });
  s.wait();
  expect([s.task.game.resourceLeft(resource), patches()]).toEqual([0, 4]);
  const unit = s.place(OWN, "Observer", { x, y: 5 });
  expect(patches()).toBe(3);
  s.set({ kind: "kill", unit });
  expect(patches()).toBe(3);
});

test("a rock has a row, and its health shows only in sight", () => {
  const s = new Stage();
  s.set({ kind: "create", type: "DestructibleRock4x4", ...s.near(FOE, 8) });
  const rock = () => s.rows().find(({ neutral }) => neutral);
  expect(rock()).toMatchObject({ type: "rocks", visible: 0, health: 0, own: 0, enemy: 0 });
  s.place(OWN, "Observer", s.near(FOE, 8));
  expect(rock()).toMatchObject({ visible: 1, health: 1 });
  expect(s.typesIn("neutral.types")).toEqual(["gas", "minerals", "rocks"]);
});

test("a buff shows on either side's units", () => {
  const s = new Stage({ race: "terran", enemyRace: "terran" });
  for (const side of [OWN, FOE]) {
    s.upgrade(side, "Stimpack");
    s.order(side, { kind: "cast", unit: s.place(side, "Marine", s.near(OWN, 5 + side)), ability: "Stim" });
  }
  const buffed = s.rows().filter(({ buffs }) => buffs.length > 0);
  expect(buffed).toMatchObject([
    { type: "Marine", own: 1, buffs: ["Stimpack"] },
    { type: "Marine", enemy: 1, buffs: ["Stimpack"] },
  ]);
});

test("a cloaked enemy is in no array until it is detected", () => {
  const s = new Stage({ enemyRace: "protoss" });
  const view = () => s.env.spaces.observation.map(({ name }) => [...s.array(name).values]);
  const before = view();
  s.place(FOE, "DarkTemplar", s.near(OWN));
  expect(view()).toEqual(before);
  s.place(OWN, "Observer", s.near(OWN));
  expect(s.rows().find(({ enemy }) => enemy)).toMatchObject({ type: "DarkTemplar", cloaked: 1, burrowed: 0 });
  expect(s.typesIn("enemy.types")).toEqual(["DarkTemplar"]);
  expect(s.typesIn("own.types")).toEqual(["Nexus", "Observer", "Probe"]);
});

test("ground stays explored after the scout has gone", () => {
  const s = new Stage();
  const unit = s.place(OWN, "Observer", s.near(FOE));
  s.wait(2);
  const scouted = s.plane("visible");
  s.set({ kind: "kill", unit });
  expect(count(scouted)).toBeGreaterThan(count(s.plane("visible")) + 50);
  const explored = s.plane("explored");
  expect(scouted.filter((value, pixel) => value && !explored[pixel])).toEqual([]);
  expect(count(explored)).toBeLessThan(1.3 * count(scouted));
  expect(s.typesIn("enemy.types")).toEqual(["CommandCenter"]);
});

test("the plane of power is the agent's own fields, as the game has them", () => {
  const s = new Stage({ resolution: 256, enemyRace: "protoss" });
  s.place(OWN, "Pylon", s.near(OWN));
  const { game } = s.task;
  let cells = 0;
  for (let y = 0.5; y < game.height; y++) {
    for (let x = 0.5; x < game.width; x++) cells += Number(isPowered(game, s.seat(OWN), x * CELL, y * CELL));
  }
  expect(cells).toBeGreaterThan(100);
  const share = cells / (game.width * game.height);
  expect(Math.abs(count(s.plane("power")) / 256 ** 2 / share - 1)).toBeLessThan(0.1);
  s.place(OWN, "Observer", s.near(FOE));
  const own = s.plane("power");
  s.place(FOE, "Pylon", s.near(FOE));
  expect(s.plane("power")).toEqual(own);
});

test("a spell on the ground shows for its side, and an enemy's only in sight", () => {
  const s = new Stage({ enemyRace: "protoss", resolution: 16 });
  const spells = (plane: string) => [...new Set(s.plane(plane))].flatMap((value) => MELEE_V1.spells[value - 1] ?? []);
  const cast = (side: number, where: number) => {
    const unit = s.place(side, "Sentry", s.near(where));
    s.order(side, { kind: "cast", unit, ability: "ForceField", ...s.near(where, 8) });
    s.wait();
  };
  cast(FOE, FOE);
  expect(["own.spells", "enemy.spells"].map(spells)).toEqual([[], []]);
  cast(OWN, OWN);
  expect(["own.spells", "enemy.spells"].map(spells)).toEqual([["ForceField"], []]);
  s.place(OWN, "Observer", s.near(FOE));
  expect(spells("enemy.spells")).toEqual(["ForceField"]);
});

test("creep shows only in sight, and a burrowed unit only when it is detected", () => {
  const s = new Stage({ enemyRace: "zerg" });
  s.place(FOE, "RoachBurrowed", s.near(FOE));
  s.wait(2);
  expect(count(s.plane("creep"))).toBe(0);
  s.place(OWN, "Phoenix", s.near(FOE));
  const visible = s.plane("visible");
  expect(count(s.plane("creep"))).toBeGreaterThan(20);
  expect(s.plane("creep").filter((value, pixel) => value && !visible[pixel])).toEqual([]);
  expect(s.rows().filter(({ burrowed }) => burrowed)).toEqual([]);
  s.place(OWN, "Observer", s.near(FOE));
  expect(s.rows().filter(({ burrowed }) => burrowed)).toMatchObject([{ type: "RoachBurrowed", cloaked: 1 }]);
});

test("an enemy's hallucination looks like the real unit until it is detected", () => {
  const s = new Stage({ enemyRace: "protoss" });
  const unit = s.place(FOE, "Sentry", s.near(FOE, 8));
  s.set({ kind: "set", unit, energy: 200 });
  s.upgrade(FOE, "ProtossGroundWeaponsLevel1");
  s.order(FOE, { kind: "cast", unit, ability: "HallucinationImmortal" });
  s.wait();
  s.place(FOE, "Immortal", s.near(FOE, 5));
  s.place(OWN, "WarpPrism", s.near(FOE, 8));
  const immortals = () => s.rows().flatMap(({ x: _, y: __, ...row }) => (row.type === "Immortal" ? [row] : []));
  const [fake, real] = immortals();
  expect(fake).toEqual({ ...real, hallucination: 0 });
  expect(s.vector()["enemy.Immortal"]).toBe(2 / 8);
  s.place(OWN, "Observer", s.near(FOE, 8));
  expect(immortals().map(({ hallucination }) => hallucination)).toEqual([1, 0]);
});

test("holding fire shows only on the agent's own unit", () => {
  const s = new Stage({ race: "terran" });
  for (const side of [OWN, FOE]) {
    s.order(side, { kind: "cast", unit: s.place(side, "Ghost", s.near(OWN, 5 + side)), ability: "HoldFire" });
  }
  const ghosts = s.rows().filter(({ type }) => type === "Ghost");
  expect(ghosts.map(({ buffs }) => buffs)).toEqual([["GhostHoldFire"], []]);
});

test("a Sensor Tower shows where an unseen enemy is, and no more", () => {
  const s = new Stage({ race: "terran" });
  s.place(FOE, "Medivac", s.near(OWN, 30));
  expect(count(s.plane("radar"))).toBe(0);
  s.place(OWN, "SensorTower", s.near(OWN));
  expect(s.plane("radar").filter(Boolean)).toEqual([64]);
  expect([s.typesIn("enemy.types"), s.vector()["enemy.Medivac"]]).toEqual([[], 0]);
});

test("Interceptors in their Carrier take no rows", () => {
  const s = new Stage();
  s.place(OWN, "Carrier", s.near(OWN));
  s.wait();
  expect(s.rows().slice(13)).toMatchObject([{ type: "Carrier", ammunition: 0.5 }]);
});

test("on a map of four starts, nothing shows which of the others is the enemy's", () => {
  const map = {
    ...field,
    height: 60,
    pathing: rows(60, 60, () => true),
    startLocations: [...field.startLocations, [9.5, 45.5], [50.5, 45.5]],
    minerals: [...field.minerals, ...field.minerals.map(({ x }) => ({ x, y: 45.5 }))],
  };
  const s = new Stage({ map, resolution: 16, maxEntities: 16 });
  const byOwnStart = Array.from({ length: 4 }, () => ({ views: new Set<string>(), enemies: new Set<number>() }));
  for (let seed = 0; seed < 60; seed++) {
    const { observation } = s.env.reset({ seed });
    const { starts } = s.task.game.setup.map;
    const { views, enemies } = byOwnStart[starts[s.seat(OWN)]];
    views.add(JSON.stringify([observation, s.env.actionMask()]));
    enemies.add(starts[s.seat(FOE)]);
  }
  expect(byOwnStart.map(({ views, enemies }) => [views.size, enemies.size])).toEqual(Array(4).fill([1, 3]));
});
