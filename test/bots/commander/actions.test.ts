import { describe, expect, test } from "vitest";
import { ACTION_FOR_PRODUCT, actionsOf, macroActions } from "../../../src/bots/commander/actions.js";
import { Stance } from "../../../src/bots/commander/commander.js";
import { VERSIONS } from "../../../src/bots/version.js";
import { type RaceName, Unit, type UnitName } from "../../../src/catalog/ids.js";
import { Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS, type Product, productOf } from "../../../src/catalog/products.js";
import { V0_RACES } from "../../../src/catalog/roster-v0.js";
import { V0_ROSTER } from "../../../src/catalog/rosters.js";
import { UNITS } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import { finishedCount, Outcome, pendingCount } from "../../../src/game/index.js";
import { apart, FOE, OWN, Post, wholePost } from "./post.js";

function actionFor(p: Post, product: Product): string {
  return actionsOf(p.c)[ACTION_FOR_PRODUCT[p.c.version][product.id]].name;
}

/** Gets all that a product needs, by macro actions alone. */
function prepare(p: Post, product: Product): void {
  const isLab = ({ id, how, maker }: Product) =>
    how === "addOn" && maker === product.maker && UNITS[id].traits & Trait.TechLab;
  const needs = [
    ...[product.maker, product.requires].filter((id) => id !== NONE).map((id) => PRODUCTS[id]),
    ...(product.requiresResearch === NONE ? [] : [productOf(product.requiresResearch)]),
    ...(product.requiresTechLab ? V0_ROSTER.products.filter(isLab) : []),
  ];
  for (const need of needs) if (need.how && finishedCount(p.g, OWN, need.id) === 0) obtain(p, need);
}

function obtain(p: Post, product: Product): void {
  prepare(p, product);
  const { g } = p;
  // One Pylon powers only a few plots.
  for (let i = 0; i < 3 && p.check(actionFor(p, product)) === "NoSite"; i++) obtain(p, PRODUCTS[Unit.Pylon]);
  if (p.check(actionFor(p, product)) === "NotEnoughSupply") obtain(p, PRODUCTS[p.c.race.supply]);
  // The Zerg wait for larvae, and for creep.
  p.playUntil(() => !p.check(actionFor(p, product)));
  const books = () => [g.minerals(OWN), g.gas(OWN), pendingCount(g, OWN, product.id)];
  const [minerals, gas, pending] = books();
  const before = finishedCount(g, OWN, product.id);
  p.perform(actionFor(p, product));
  expect(books()).toEqual([minerals - product.minerals, gas - product.gas, pending + 1]);
  p.playUntil(() => finishedCount(g, OWN, product.id) > before);
}

function withTech(race: RaceName, ...names: UnitName[]): Post {
  const p = new Post(race);
  for (const id of [p.c.race.supply, ...names.map((name) => Unit[name])]) obtain(p, PRODUCTS[id]);
  return p;
}

describe.each(VERSIONS.v1.races)("%s in v1", (race) => {
  const actions = macroActions("v1", race);
  const released = race === "zerg" ? [] : macroActions("v0", race);

  test.each(actions.filter((each) => each.products.length > 0 && !released.includes(each)))(
    "$name is paid for and delivers",
    ({ products }) => {
      const p = wholePost(race);
      for (const product of [PRODUCTS[p.c.race.supply], ...products]) obtain(p, product);
    },
  );

  test("it has v0's actions, and one for all that a player can order", () => {
    expect(actions).toEqual(expect.arrayContaining([...released]));
    const own = PRODUCTS.filter(({ how, maker }) => how && UNITS[maker].race?.name === race);
    const lacking = own.filter(({ id }) => ACTION_FOR_PRODUCT.v1[id] === NONE).map(({ name }) => name);
    expect(lacking).toEqual(race === "protoss" ? ["Interceptor", "WarpGate"] : []);
  });
});

describe.each(V0_RACES)("%s", (race) => {
  const purchases = macroActions("v0", race).filter(({ products }) => products.length > 0);

  test.each(purchases)("$name is paid for and delivers", ({ name, products }) => {
    const p = withTech(race);
    for (const product of products) obtain(p, product);
    if (products[0].how === "research") expect(p.check(name)).toBe("AlreadyResearched");
  });

  test("every other action is tested below", () => {
    const others = macroActions("v0", race)
      .filter((action) => !purchases.includes(action))
      .map(({ name }) => name);
    const common = "wait defend retreat attack attackMain attackExpansion scout startGas stopGas".split(" ");
    expect(others).toEqual(race === "protoss" ? [...common, "mergeArchon"] : common);
  });

  test("wait gives no order", () => {
    const p = new Post(race);
    p.perform("wait");
    expect(p.intents).toEqual([]);
  });

  test("gas is mined unasked, and stopGas and startGas switch it", () => {
    expect(new Post(race).check("stopGas")).toBe("NoProducer");
    const p = withTech(race, race === "terran" ? "Refinery" : "Assimilator");
    const income = () => {
      p.play(400);
      const before = p.g.gas(OWN);
      p.play(400);
      return p.g.gas(OWN) - before;
    };
    expect(income()).toBeGreaterThan(30);
    expect(p.check("startGas")).toBe("AlreadyDoing");
    p.perform("stopGas");
    expect(income()).toBe(0);
    p.perform("startGas");
    expect(income()).toBeGreaterThan(30);
  });

  test("scout finds the enemy's main, and the worker goes back to mining", () => {
    const p = new Post(race, { fog: true });
    expect(p.state(OWN).enemyBuildings).toEqual([]);
    p.perform("scout");
    expect(p.check("scout")).toBe("AlreadyDoing");
    p.playUntil(() => p.state(OWN).enemyBuildings.length > 0);
    p.playUntil(() => p.state(OWN).units.every(({ order }) => order === "Gather"));
    expect(p.state(OWN).units).toHaveLength(12);
    expect(p.check("scout")).toBeNull();
  });

  test("a new town hall goes on the natural, and takes the main's spare workers", () => {
    const p = withTech(race);
    const [hall, worker] = [UNITS[p.c.race.townHall].name, UNITS[p.c.race.worker].name];
    for (let i = 0; i < 10; i++) p.place(OWN, worker, p.inward(3));
    obtain(p, PRODUCTS[p.c.race.townHall]);
    expect(p.all(OWN, hall)[1]).toMatchObject(p.base(OWN, 1));
    p.play(800);
    expect(p.all(OWN, worker).filter((each) => apart(each, p.base(OWN, 1)) < 9).length).toBeGreaterThanOrEqual(4);
  });
});

test("mergeArchon turns the two Templar with the least energy into an Archon", () => {
  const p = new Post("protoss");
  const charged = p.place(OWN, "HighTemplar", p.rally);
  p.set(charged, { energy: 200 });
  expect(p.check("mergeArchon")).toBe("NoUnits");
  for (let i = 0; i < 2; i++) p.place(OWN, "HighTemplar", p.rally);
  p.perform("mergeArchon");
  p.playUntil(() => finishedCount(p.g, OWN, Unit.Archon) === 1);
  expect(p.all(OWN, "HighTemplar").map(({ tag }) => tag)).toEqual([charged]);
});

test("units are spread over the producers", () => {
  const p = withTech("protoss", "Gateway", "Gateway");
  p.perform("trainZealot");
  p.perform("trainZealot");
  expect(p.all(OWN, "Gateway").map(({ queue }) => queue?.length)).toEqual([1, 1]);
});

test("Gateways become Warp Gates by themselves, and then warp units in", () => {
  const p = withTech("protoss", "CyberneticsCore");
  p.upgrade(OWN, "WarpGateResearch");
  p.playUntil(() => p.all(OWN, "WarpGate").length === 1 && !p.check("trainStalker"));
  p.perform("trainStalker");
  expect(p.all(OWN, "Stalker")[0].progress).toBeLessThan(1);
  expect(p.check("trainStalker")).toBe("NoProducer");
});

describe("stances", () => {
  function withArmy(options = {}) {
    const p = new Post("protoss", options);
    const army = Array.from({ length: 6 }, () => p.place(OWN, "Zealot", p.rally));
    return { p, allNear: (point: { x: number; y: number }) => army.every((tag) => apart(p.get(tag), point) < 9) };
  }

  test("those that need an army or a known target are masked without one", () => {
    const stances = ["defend", "retreat", "attack", "attackMain", "attackExpansion"];
    const bare = new Post("protoss");
    const { p } = withArmy();
    expect(stances.filter((name) => !bare.check(name))).toEqual([]);
    expect(stances.filter((name) => !p.check(name))).toEqual(["attack", "attackMain"]);
  });

  test.each([
    ["attack", "outpost"],
    ["attackMain", "main"],
    ["attackExpansion", "expansion"],
  ] as const)("%s heads for the %s", (action, wanted) => {
    const { p } = withArmy();
    const targets = {
      outpost: p.place(FOE, "SupplyDepot", p.base(OWN, 1)),
      main: p.all(FOE, "CommandCenter")[0].tag,
      expansion: p.place(FOE, "CommandCenter", p.base(FOE, 1)),
    };
    p.play(16);
    p.perform(action);
    p.play(16);
    const { x, y } = p.get(targets[wanted]);
    expect(p.intents.findLast(({ kind }) => kind === "attackMove")).toMatchObject({ x, y });
    const life = p.life(targets[wanted]);
    p.playUntil(() => p.life(targets[wanted]) < life);
  });

  test.each([
    ["defend", "attackMove"],
    ["retreat", "move"],
  ])("%s brings the army home by %s", (action, kind) => {
    const { p, allNear } = withArmy();
    p.perform("attack");
    p.play(240);
    expect(allNear(p.rally)).toBe(false);
    p.perform(action);
    p.play(16);
    expect(p.intents.at(-1)).toMatchObject({ kind, ...p.rally });
    p.playUntil(() => allNear(p.rally) && p.c.stance === Stance.Defend);
  });

  test("a defending army goes out to an intruder", () => {
    const { p } = withArmy({ skills: { workerDefence: false } });
    const intruder = p.place(FOE, "Marauder", p.inward(14));
    p.playUntil(() => !p.alive(intruder), 1000);
    expect(p.c.stance).toBe(Stance.Defend);
  });

  test("an attacking army hunts down a hidden last building", () => {
    const { p } = withArmy({ fog: true, defeat: "buildings" });
    p.place(FOE, "SupplyDepot", p.base(FOE, 2));
    p.perform("attack");
    p.playUntil(() => p.g.outcome !== Outcome.Playing, 15_000);
    expect(p.state(OWN).outcome).toBe("win");
  });
});
