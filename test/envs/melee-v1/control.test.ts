/** Intents, tags, names, `select`, the commander's duties, and what describes a game and its spaces. */
import { expect, test } from "vitest";
import { type Env, InputError, make, makeVec } from "../../../envs/index.js";
import { gameState } from "../../../src/game/index.js";
import { FOE, OWN, Stage } from "./stage.js";

function started(options: object = {}, id = "Melee-v1"): Env {
  const env = make(id, options);
  env.reset({ seed: 1 });
  return env;
}

const playExpert = (env: Env, steps: number) =>
  Array.from({ length: steps }, () => env.step(env.expertAction())).at(-1);

test("each intent of a step has its own result, and they follow the action", () => {
  const env = started();
  const { units, buildings } = env.gameState();
  const { x, y } = buildings[0];
  const { refusals, info } = env.step({
    action: "trainProbe",
    intents: [
      ...units.map(({ tag }) => ({ kind: "move", unit: tag, x, y: y + 6 })),
      { kind: "hold", unit: units[0].tag, queue: true },
      { kind: "train", building: buildings[0].tag, type: "Probe" },
      { kind: "Attack Move", unit: env.gameState({ whole: true }).enemyUnits[0].tag, x, y },
    ],
  });
  expect([info.refusal, refusals]).toEqual(["none", [...Array(13).fill(null), "NotEnoughMinerals", "NoSuchUnit"]]);
  expect(new Set(env.gameState().units.map(({ order }) => order))).toEqual(new Set(["Move"]));
  expect(env.step([]).refusals).toEqual([]);
  expect(env.step(0)).not.toHaveProperty("refusals");
});

test.each([
  [[{ kind: "mvoe" }], 'Intent 0: kind: unknown value "mvoe"; did you mean "move"'],
  [
    [
      { kind: "stop", unit: 1 },
      { kind: "move", unit: 1, x: 3 },
    ],
    "Intent 1: y: missing",
  ],
  [[{ kind: "train", building: 1, type: "Zelot" }], 'did you mean "Zealot"'],
  [[{ kind: "stop", unit: 1, player: 1 }], "player: expected at most 0"],
  [{ intents: [null] }, "Intent 0: expected object"],
  [{ kind: "stop", unit: 1 }, "a list of intents"],
  [{ intents: "stop" }, "intents is a list"],
  ["buildPilon", 'unknown action "buildPilon"; did you mean "buildPylon"'],
  [undefined, "Expected one integer"],
])("the input %j is an error that changes nothing", (input, message) => {
  const env = started();
  const before = env.hash();
  expect(() => env.step(input)).toThrow(InputError);
  expect(() => env.step(input)).toThrow(message);
  expect(env.hash()).toBe(before);
});

test.each([0, 2])(
  "with %i workers, each game and player of a batch gets its own intents and state",
  async (workers) => {
    const envs = makeVec("Melee-v1", 6, { players: 2, enemyRace: "zerg", workers, maxMinutes: 0.01 });
    envs.reset({ seed: 1 });
    const stop = (game: number, player: number) => ({
      kind: "stop",
      player,
      unit: envs.gameState(game, { player }).units[0].tag,
    });
    const inputs = [[stop(0, 1)], [0, "train_drone"], [], [0, 0], [0, 0], [stop(5, 0), { ...stop(5, 0), player: 1 }]];
    expect(envs.step(inputs).refusals).toEqual([[null], [], [], [], [], [null, "NoSuchUnit"]]);
    expect([0, 1].map((game) => envs.gameState(game, { player: 1 }).minerals)).toEqual([50, 0]);
    expect(envs.step(inputs).refusals[0]).toEqual(["GameOver"]);
    expect(() => envs.step(inputs.with(4, ["wait", "trainProbe"]))).toThrow('Game 4: unknown action "trainProbe"');
    await envs.close();
  },
);

test("intents cannot reach the units of a bot in the second player's seat", () => {
  const env = started({ players: 2, opponent: [{ value: { format: "player" }, weight: 0 }, {}] });
  const unit = env.gameState({ player: 1 }).units[0].tag;
  expect(env.step([{ kind: "stop", player: 1, unit }]).refusals).toEqual(["NoSuchUnit"]);
});

test("a fight takes names, and no intents", () => {
  const env = started({}, "Micro-v1");
  const before = env.gameState().units;
  env.step(["east", "East", 4]);
  expect(env.gameState().units.map(({ x }, i) => Math.round(x - before[i].x))).toEqual([1, 1, 1]);
  expect(() => env.step([])).toThrow("no intents");
});

test("each row's tag is that of the entity at its place, as rows shift", () => {
  const env = started({ observation: ["entities", "tags"], level: 5, stepLoops: 64 });
  const { fields } = env.spaces.observation[0];
  const { width } = env.mapInfo();
  const rowsByTag = new Map<number, Set<number>>();
  for (let round = 0; round < 12; round++) {
    const { observation } = playExpert(env, 10);
    const state = env.gameState();
    const all = [...state.units, ...state.buildings, ...state.enemyUnits, ...state.enemyBuildings, ...state.neutrals];
    const tags = [...observation.entity_tags].filter(Boolean);
    expect(tags.toSorted()).toEqual(all.map(({ tag }) => tag).toSorted());
    tags.forEach((tag, row) => {
      const share = observation.entities[row * fields.length + fields.indexOf("x")];
      expect(Math.abs(share - 0.5)).toBeCloseTo(Math.abs(all.find((each) => each.tag === tag).x / width - 0.5));
      rowsByTag.set(tag, new Set(rowsByTag.get(tag)).add(row));
    });
    expect(state.resources.map(({ tag }) => tag)).toEqual(
      expect.arrayContaining([...observation.resource_tags].filter(Boolean)),
    );
  }
  expect([...rowsByTag.values()].some((rows) => rows.size > 1)).toBe(true);
});

test("select gives an order to any set of rows", () => {
  const s = new Stage({ actions: "select", maxEntities: 32 });
  s.place(FOE, "Zealot", s.near(OWN, 9));
  s.wait();
  const act = (order: string, rows: number[], queue = "no") =>
    s.env.step([order, 0, 32, 32, queue, ...Array.from({ length: 32 }, (_, row) => Number(rows.includes(row)))]).info;
  const rowsWith = (field: string) => s.rows().flatMap((row, i) => (row[field] ? i : []));
  expect(act("move", [2, 5, 11]).refusal).toBe("none");
  expect(rowsWith("moving")).toEqual([2, 5, 11]);
  act("hold", [5, 11], "yes");
  expect(rowsWith("queuedOrders")).toEqual([5, 11]);
  expect(act("rally", rowsWith("building")).refusal).toBe("none");
  expect(act("stop", [])).toMatchObject({ refusal: "NoUnits", maskedActions: 0 });
  expect(act("stop", [2, ...rowsWith("enemy")])).toMatchObject({ refusal: "NoSuchUnit", maskedActions: 1 });
});

test("the expert plays the same game through select as through raw", () => {
  const [raw, select] = ["raw", "select"].map((actions) => started({ actions, observation: "tags", stepLoops: 32 }));
  for (const env of [raw, select]) playExpert(env, 250);
  expect(select.gameState().units.length).toBeGreaterThan(30);
  expect(select.hash()).toBe(raw.hash());
});

test.each(["raw", "select"])("%s needs rows to point at", (actions) => {
  expect(() => make("Melee-v1", { actions })).toThrow('add "entities" or "tags"');
  expect(() => make("Economy-v1", { actions, observation: "spatial" })).toThrow('add "entities" or "tags"');
});

test.each([
  [{ actions: "raw" }, [false, false]],
  [{ actions: "raw", commander: "mining" }, [true, false]],
  [{ actions: "macro", commander: ["army", "buildings"] }, [false, true]],
  [{ actions: "macro" }, [true, true]],
])("with %j, the commander sends workers to mine and the army to its post: %j", (options, expected) => {
  const s = new Stage(options);
  const [probe, stalker] = ["Probe", "Stalker"].map((type) => s.place(OWN, type, s.near(OWN, -4)));
  s.wait(3);
  const orderOf = (unit: number) => s.env.gameState().units.find(({ tag }) => tag === unit).order;
  expect([orderOf(probe) === "Gather", orderOf(stalker) !== "Idle"]).toEqual(expected);
});

test("the map's data agree with the game", () => {
  const env = started({ map: "ladder" });
  const { width, height, bases, start, enemyStarts, buildable, walkable, cliffLevels } = env.mapInfo();
  const { buildings, enemyBuildings, resources } = env.gameState({ whole: true });
  expect(buildings[0]).toMatchObject({ x: bases[start].x, y: bases[start].y });
  expect(enemyStarts.map((i) => bases[i])).toMatchObject([{ x: enemyBuildings[0].x, y: enemyBuildings[0].y }]);
  expect(bases.flatMap((base) => base.resources).sort()).toEqual(resources.map(({ tag }) => tag).sort());
  const cell = Math.floor(bases[start].y) * width + Math.floor(bases[start].x);
  expect([walkable.length, walkable[0], buildable[cell], cliffLevels[cell] > 0]).toEqual([width * height, 0, 1, true]);
  walkable.fill(0);
  expect(env.mapInfo().walkable[cell]).toBe(1);
});

test("the catalog has the game's figures, for the environment's own roster", () => {
  const { units, upgrades, abilities } = make("Melee-v1").catalog();
  expect(units.Stalker).toMatchObject({
    ...{ how: "train", madeBy: "Gateway", requires: ["CyberneticsCore"], minerals: 125, gas: 50, supply: 2 },
    ...{ health: 80, shields: 80, speed: expect.closeTo(4.13 / 22.4, 3), attributes: ["Armored", "Mechanical"] },
    weapons: [{ targets: "any", damage: 13, bonus: { Armored: 5 }, range: 6 }],
  });
  expect([units.Zergling.count, upgrades.Stimpack.madeBy, abilities.Storm.energy]).toEqual([2, "BarracksTechLab", 75]);
  expect(make("Micro-v0").catalog().units).not.toHaveProperty("Zergling");
});

test("a field's scale gives back its amount", () => {
  const env = started({ observation: ["vector", "state", "entities"], stepLoops: 64 });
  const { observation } = playExpert(env, 70);
  const amountOf = (array: string, field: string) => {
    const { fields, scales } = env.spaces.observation.find(({ name }) => name === array);
    const [scale, value] = [scales[fields.indexOf(field)], observation[array][fields.indexOf(field)]];
    return Math.round(scale.kind === "linear" ? value * scale.factor : (scale.half * value) / (1 - value));
  };
  const { loop, minerals, gas, supplyUsed, units, buildings } = env.gameState();
  const countOf = (name: string) =>
    [...units, ...buildings].filter(({ type, progress }) => type === name && progress === 1).length;
  const expected = { minerals, gas, supplyUsed, Probe: countOf("Probe"), Pylon: countOf("Pylon") };
  for (const [name, amount] of Object.entries(expected)) {
    expect([amountOf("vector", /^[A-Z]/.test(name) ? `own.${name}` : name), amountOf("state", `own.${name}`)]).toEqual([
      amount,
      amount,
    ]);
  }
  const first = [...units, ...buildings].find(({ tag }) => tag % 4096 < 2);
  expect([amountOf("vector", "time"), amountOf("entities", "life")]).toEqual([loop, first.health + first.shields]);
});

test("the spaces give the mask's split, and an order ignores the components that it does not use", () => {
  const env = started({ actions: "raw", observation: "tags", stepLoops: 32 });
  const { components, uses, names } = env.spaces.action;
  expect(components.map(({ name, start }) => `${name} ${names[start]}`)).toEqual([
    "order wait",
    "unit unit.0",
    "group group.nearestAble",
    "target target.0",
    "x x.0",
    "y y.0",
    "queue queue.no",
  ]);
  expect(uses).toMatchObject({ wait: [], trainProbe: ["unit", "group"], attack: ["unit", "group", "target", "queue"] });
  const other = started({ actions: "raw", observation: "tags", stepLoops: 32 });
  for (let step = 0; step < 200; step++) {
    const action = Array.from(env.expertAction() as Int32Array);
    const noise = other.sampleAction(() => (step * 0.618) % 1);
    env.step(action);
    other.step(
      components.map(({ name }, i) => (i === 0 || uses[names[action[0]]].includes(name) ? action[i] : noise[i])),
    );
  }
  expect(other.hash()).toBe(env.hash());
});

test.each([
  ["outcome", -1, 1],
  ["win", 0, 1],
])("under the reward %s a loss earns %i and a win %i", (reward, ...expected) => {
  const rewards = [OWN, FOE].map((loser) => {
    const stage = new Stage({ actions: "macro", reward });
    const { buildings } = gameState(stage.task.game, stage.seat(loser));
    for (const { tag } of buildings) stage.set({ kind: "kill", unit: tag });
    return stage.env.step("wait").reward;
  });
  expect(rewards).toEqual(expected);
});
