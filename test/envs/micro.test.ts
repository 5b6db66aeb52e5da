import { expect, test } from "vitest";
import { BASELINES, optionsOfAgent } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { type Env, make } from "../../envs/index.js";
import { Act } from "../../envs/micro/actions.js";

const army = (units: Record<string, number>, x: number, y = 16) => ({ units, at: [x, y] });

function start(scenario: unknown, options = {}) {
  const env = make("Micro-v0", { scenario, state: true, ...options });
  return { env, observation: env.reset({ seed: 1 }).observation };
}

/** One agent's fields by name, or with no agent, the state's. */
function fieldsOf(env: Env, observation: unknown, agent?: number): Record<string, number> {
  const { name, fields } = env.spaces.observation[agent === undefined ? 1 : 0];
  const values = (observation as Record<string, Float32Array>)[name];
  return Object.fromEntries(fields.map((field, i) => [field, values[(agent ?? 0) * fields.length + i]]));
}

function allowed(env: Env, ally: number): string[] {
  const mask = env.actionMask();
  const names = env.spaces.action.names.filter((name, i) => mask[i] && name.startsWith(`ally${ally}.`));
  return names.map((name) => name.split(".")[1]);
}

test("an agent sees 9 cells and may attack within 6, and the state shows everything", () => {
  const sights = [15, 17.5, 20].map((x) => {
    const { env, observation } = start({ allies: army({ Stalker: 1 }, 10), enemies: army({ Marine: 1 }, x, 17) });
    const { units, enemyUnits } = env.gameState();
    const [dx, dy] = [enemyUnits[0].x - units[0].x, enemyUnits[0].y - units[0].y];
    const seen = fieldsOf(env, observation, 0);
    const scale = x < 19 ? 1 / 9 : 0;
    expect(seen["enemy0.dx"]).toBeCloseTo(dx * scale, 5);
    expect(seen["enemy0.dy"]).toBeCloseTo(dy * scale, 5);
    expect(seen["enemy0.distance"]).toBeCloseTo(Math.hypot(dx, dy) * scale, 5);
    expect(seen).toMatchObject({ "own.health": 1, "own.shields": 1 });
    expect(fieldsOf(env, observation)["enemy0.x"]).toBeCloseTo((enemyUnits[0].x - 16) / 28, 5);
    return [seen["enemy0.attackable"], seen["enemy0.health"], allowed(env, 0).includes("target0")];
  });
  expect(sights).toEqual([
    [1, 1, true],
    [0, 1, false],
    [0, 0, false],
  ]);
});

test("each agent finds the others in order, without itself", () => {
  const { env, observation } = start("2s3z");
  const kinds = (agent: number) => [0, 1, 2, 3].map((i) => fieldsOf(env, observation, agent)[`other${i}.isStalker`]);
  expect([kinds(0), kinds(1), kinds(4)]).toEqual([
    [1, 0, 0, 0],
    [1, 0, 0, 0],
    [1, 1, 0, 0],
  ]);
  expect(fieldsOf(env, observation, 4)).toMatchObject({ "own.isZealot": 1, "own.isStalker": 0, "other0.visible": 1 });
});

test("the moves go their ways, and are masked at the field's edge", () => {
  const scenario = { allies: army({ Marine: 1 }, 9), enemies: army({ Zealot: 1 }, 29) };
  const ways = [Act.North, Act.South, Act.East, Act.West].map((move) => {
    const { env } = start(scenario);
    const [before] = env.gameState().units;
    const { observation } = env.step([move]);
    expect(fieldsOf(env, observation)[`last.${env.spaces.action.names[move]}`]).toBe(1);
    const [after] = env.gameState().units;
    return [after.x - before.x, after.y - before.y];
  });
  expect(ways.flat()).toEqual([0, 1.125, 0, -1.125, 1.125, 0, -1.125, 0]);
  const { env } = start({ ...scenario, allies: army({ Marine: 1 }, 2.6, 8.6) });
  expect(allowed(env, 0)).toEqual(["stop", "north", "east"]);
});

test("allies never attack unbidden; the enemy finds them, and the dead have only no-op and see nothing", () => {
  const { env } = start("3m");
  let last = env.step([Act.Stop, Act.Stop, Act.West]);
  while (!last.terminated && !last.truncated) last = env.step([Act.Stop, Act.Stop, Act.West]);
  expect(last.info).toMatchObject({ outcome: "loss", deadAllies: 3, deadEnemies: 0, battleWon: false });
  expect(env.gameState().enemyUnits.map(({ health }) => health)).toEqual([45, 45, 45]);
  expect(allowed(env, 0)).toEqual(["noOp"]);
  expect(new Set(Object.values(fieldsOf(env, last.observation, 0)))).toEqual(new Set([0]));
});

test("damage, kills and the win earn as in SMAC, and add up to 20", () => {
  const { env } = start({ allies: army({ Marine: 1 }, 12), enemies: army({ SCV: 1 }, 17) });
  const rewards = [];
  for (let ended = false; !ended; ) {
    const { reward, terminated } = env.step([Act.Target]);
    if (reward !== 0) rewards.push(Math.round((reward / 20) * (45 + 10 + 200)));
    ended = terminated;
  }
  expect(rewards).toEqual([6, 6, 6, 6, 6, 6, 6, 3 + 10 + 200]);
});

test("shields earn nothing as they come back, nor when they are shot off again", () => {
  const { env } = start({ allies: army({ VikingFighter: 1 }, 12), enemies: army({ Colossus: 1 }, 15) });
  const shields = () => env.gameState().enemyUnits[0].shields;
  const play = (action: Act, until: () => boolean) => {
    let total = 0;
    while (!until()) total += env.step([action]).reward;
    return total;
  };
  expect(play(Act.Target, () => shields() < 150)).toBeGreaterThan(0);
  expect(play(Act.Stop, () => shields() === 150)).toBe(0);
  expect(play(Act.Target, () => shields() < 150)).toBe(0);
});

test("a sparse reward is only the result", () => {
  const returns = [BASELINES.kite, BASELINES.idle].map((agent) => {
    const { env } = start("3s_vs_3z", { sparseReward: true });
    const act = agent(env);
    const steps = [env.step(act())];
    while (!steps.at(-1)?.terminated) steps.push(env.step(act()));
    return steps.map(({ reward }) => reward).filter(Boolean);
  });
  expect(returns).toEqual([[1], [-1]]);
});

test("the step limit truncates", () => {
  const { env } = start({ allies: army({ Marine: 1 }, 9), enemies: army({ Marine: 1 }, 23), stepLimit: 2 });
  expect(env.step([Act.Stop]).truncated).toBe(false);
  expect(env.step([Act.Stop])).toMatchObject({ truncated: true, terminated: false, info: { outcome: "draw" } });
});

test("a Medivac's targets are the allies that it can heal, and it cannot hold the field alone", () => {
  const { env } = start({ allies: army({ Marine: 2, Medivac: 1 }, 12), enemies: army({ Zealot: 1 }, 16) });
  expect(allowed(env, 2).filter((name) => name.startsWith("target"))).toEqual(["target0", "target1"]);
  let last = env.step([Act.Stop, Act.Stop, Act.Target]);
  while (!last.terminated) last = env.step([Act.Stop, Act.Stop, Act.Target]);
  expect(last.info).toMatchObject({ outcome: "loss", deadAllies: 2 });
  expect(env.gameState().units[0].energy).toBeLessThan(50);
});

test("an undetected cloaked enemy is neither seen nor a target", () => {
  const { env, observation } = start({ allies: army({ Marine: 1 }, 12), enemies: army({ Observer: 1, Probe: 1 }, 16) });
  expect(fieldsOf(env, observation, 0)).toMatchObject({ "enemy0.health": 0, "enemy1.health": 1 });
  expect(allowed(env, 0).slice(-2)).toEqual(["west", "target1"]);
});

test.each(["closest", "focus", "kite"] as const)("%s chooses only actions that the mask allows", (name) => {
  for (const scenario of ["1c3s5z", "terran_10_vs_11"]) {
    expect(evaluate(make("Micro-v0", { scenario, maskedAction: "error" }), BASELINES[name], 5, 1n).games).toBe(5);
  }
});

test("closest plays without the shooting range, and only in Micro", () => {
  const env = make("Micro-v0", optionsOfAgent("closest", "Micro-v0"));
  env.reset({ seed: 1 });
  expect(Math.min(...Array.from(env.script("closest")() as Int32Array))).toBeGreaterThanOrEqual(Act.Target);
  expect(() => env.script("closer")).toThrow('did you mean "closest"?');
  expect(() => make("Melee-v0", optionsOfAgent("closest", "Melee-v0")).script("closest")).toThrow("has no script");
});
