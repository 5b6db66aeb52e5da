import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { at, Fight, STOP, seeds, standoff, sum, TARGET } from "./fight.js";

// The sizes that SMAC's own class reports: agents, observation, state, actions and step limit.
// biome-ignore format: a table reads better with several rows to a line
const SIZES = {
  "3m": [3, 30, 48, 9, 60], "8m": [8, 80, 168, 14, 120], "25m": [25, 250, 950, 31, 150],
  "5m_vs_6m": [5, 55, 98, 12, 70], "8m_vs_9m": [8, 85, 179, 15, 120], "10m_vs_11m": [10, 105, 243, 17, 150],
  "27m_vs_30m": [27, 285, 1170, 36, 180], MMM: [10, 160, 290, 16, 150], MMM2: [10, 176, 322, 18, 180],
  "2s3z": [5, 80, 120, 11, 120], "3s5z": [8, 128, 216, 14, 150], "3s5z_vs_3s6z": [8, 136, 230, 15, 170],
  "3s_vs_3z": [3, 36, 54, 9, 150], "3s_vs_4z": [3, 42, 61, 10, 200], "3s_vs_5z": [3, 48, 68, 11, 250],
  "1c3s5z": [9, 162, 270, 15, 180], "2m_vs_1z": [2, 16, 26, 7, 150], corridor: [6, 156, 282, 30, 400],
  "6h_vs_8z": [6, 78, 140, 14, 150], "2s_vs_1sc": [2, 17, 27, 7, 300], so_many_baneling: [7, 202, 397, 38, 100],
  bane_vs_bane: [24, 336, 984, 30, 200], "2c_vs_64zg": [2, 332, 342, 70, 400],
};

test.each(Object.entries(SIZES))("%s has SMAC's sizes, and the expert's allowed actions decide it", (name, sizes) => {
  const fight = new Fight(name, { maskedAction: "error" });
  const { observation, action } = fight.env.spaces;
  expect([...observation[0].shape, ...observation[1].shape, action.sizes[0], fight.last.info.stepLimit]).toEqual(sizes);
  expect(sum(fight.playOut())).toBeGreaterThan(0);
  expect(fight.last.terminated).toBe(true);
});

test("Marines start where the game puts them, sorted by x and then y, and the enemy has taken a step", () => {
  const fight = new Fight("3m");
  const near = (x: number, y: number) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
  expect(fight.allies).toMatchObject([near(9, 15.3115), near(9, 16), near(9.6885, 16)]);
  expect(Math.min(...fight.enemies.map(({ x }) => x))).toBeCloseTo(22.859, 2);
});

test("the enemies of 3m come in four orders, with the first-created one first or last", () => {
  const fight = new Fight("3m");
  const letter = ({ x, y }) => (y < 15.7 ? "S" : x > 23.2 ? "E" : "C");
  const orders = new Set(seeds(60).map((seed) => fight.reset(seed).enemies.map(letter).join("")));
  expect([...orders].sort()).toEqual(["CES", "CSE", "ESC", "SEC"]);
});

test("a group order keeps the formation, and is given once", () => {
  const fight = new Fight(
    standoff([at("Marine", 3, 3)], [at("Marine", 26, 26), at("Marine", 26, 24)], { enemyOrder: [16, 25] }),
  );
  for (let step = 0; step < 30; step++) fight.step(STOP);
  const places = fight.enemies.map(({ x, y }) => [Math.round(x), Math.round(y)]);
  expect(places.sort()).toEqual([
    [16, 24],
    [16, 26],
  ]);
});

test("in 2s3z the enemies' type fields are in the opposite order to the allies'", () => {
  const { fields } = make("Micro-v1", { scenario: "2s3z" }).spaces.observation[0];
  expect(fields.filter((field) => /^(enemy0|own)\.is/.test(field))).toEqual([
    "enemy0.isZealot",
    "enemy0.isStalker",
    "own.isStalker",
    "own.isZealot",
  ]);
});

test("a move is masked by the ground half-way along it", () => {
  const moves = (y: number, options = {}) =>
    new Fight(standoff([at("Marine", 9, y)], [at("Zealot", 28)], { terrain: "lane" }), options).allowed(0);
  expect(moves(7.9)).toEqual(["stop", "north", "east", "west"]);
  expect(moves(8.1)).toContain("south");
  expect(moves(8.1, { moveAmount: 3 })).not.toContain("south");
});

test("the mask goes by distance alone, and an order that the game refuses leaves the old one", () => {
  const fight = new Fight(standoff([at("Marauder", 10)], [at("Medivac", 14), at("Zealot", 29, 29)]));
  const flyer = fight.enemies.findIndex(({ energy }) => energy > 0);
  fight.step(2);
  expect(fight.allowed(0)).toContain(`target${flyer}`);
  fight.step(TARGET + flyer);
  expect(fight.allies[0].y).toBeCloseTo(18, 1);
});

test("allies neither fire nor heal without an order, and have the figures of SMAC's own types", () => {
  const fight = new Fight(standoff([at("Hydralisk", 10), at("Medivac", 7)], [at("Marine", 14)]));
  for (let step = 0; step < 6; step++) fight.step(STOP, STOP);
  const [hydralisk, medivac] = fight.allies;
  expect([hydralisk.maxHealth, fight.enemies[0].health]).toEqual([80, 45]);
  expect(hydralisk.health).toBeLessThan(70);
  expect(medivac.energy).toBeGreaterThan(51);
  expect(fight.allowed(1).filter((name) => name.startsWith("target"))).toEqual(["target0"]);
  fight.step(STOP, TARGET);
  expect(fight.allies[1].energy).toBeLessThan(medivac.energy);
});

test("a win over Marines returns 20, and each reward setting counts", () => {
  const scenario = standoff([at("Stalker", 10)], [at("Marine", 15)]);
  const played = (options: object) => {
    const fight = new Fight(scenario, options);
    return { total: sum(fight.playOut(() => [TARGET])), lost: 160 - fight.allies[0].health - fight.allies[0].shields };
  };
  expect(played({}).total).toBeCloseTo(20);
  expect(played({ sparseReward: true }).total).toBe(1);
  expect(played({ rewardScale: false, rewardWin: 7, rewardDeathValue: 3 }).total).toBeCloseTo(45 + 3 + 7);
  const { total, lost } = played({ rewardScale: false, rewardOnlyPositive: false, rewardNegativeScale: 2 });
  expect(lost).toBeGreaterThan(0);
  expect(total).toBeCloseTo(255 - 2 * lost);
  const beaten = new Fight(standoff([at("Marine", 10)], [at("Stalker", 15)]), { rewardScale: false, rewardDefeat: -9 });
  expect(sum(beaten.playOut(() => [STOP]))).toBe(-9);
});

test.each([
  [1, 0.2734 / 2],
  [2, 0],
])("under SMAC %i, a step in which an enemy only heals earns %d", (smacVersion, earned) => {
  const fight = new Fight(standoff([at("Stalker", 10)], [at("Zergling", 15.5)], { smacVersion }), {
    rewardScale: false,
  });
  fight.step(TARGET);
  fight.step(STOP);
  expect(fight.step(STOP).reward).toBeCloseTo(earned, 2);
  expect(fight.enemies[0].health).toBeLessThan(35);
});

test("the optional fields", () => {
  const options = {
    obsLastAction: true,
    obsPathingGrid: true,
    obsTerrainHeight: true,
    obsTimestepNumber: true,
    stateTimestepNumber: true,
  };
  const fight = new Fight(
    standoff([at("Marine", 3, 9), at("Marine", 6, 9)], [at("Zealot", 28)], { terrain: "lane" }),
    options,
  );
  fight.step(STOP, 4);
  const time = expect.closeTo(1 / 200, 6);
  // North is open, south is not, and west is off the map.
  expect(fight.seenBy(0)).toMatchObject({
    walkable0: 1,
    walkable1: 0,
    walkable3: 1,
    "other0.last.east": 1,
    "other0.last.stop": 0,
    time,
  });
  expect(fight.seenBy(0).height8).toBeCloseTo(191 / 255);
  expect(fight.rows("state")[0]).toMatchObject({ "last.ally1.east": 1, time });
  const bare = make("Micro-v1", { obsAllHealth: false, obsOwnHealth: false }).spaces.observation[0].fields;
  expect(bare.filter((field) => field.includes("health"))).toEqual([]);
});

test("a masked attack is ignored, refused or attempted", () => {
  const walked = (maskedAction: string) => {
    const fight = new Fight(standoff([at("Marine", 10)], [at("Zealot", 28)]), { maskedAction });
    expect(fight.step(TARGET).info.maskedActions).toBe(1);
    return fight.allies[0].x - 10;
  };
  expect(walked("ignore")).toBe(0);
  expect(walked("attempt")).toBeGreaterThan(1);
  expect(() => walked("error")).toThrow("Action 6 (ally0.target0) is masked");
});

test("an episode is truncated after exactly the step limit", () => {
  const fight = new Fight(standoff([at("Marine", 3)], [at("Marine", 28)], { stepLimit: 7 }), { stepLoops: 5 });
  expect([fight.playOut(() => [STOP]).length, fight.last.truncated]).toEqual([7, true]);
});
