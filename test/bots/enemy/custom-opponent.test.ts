import { expect, test } from "vitest";
import { type GameState, make, type Opponent, type Seat, Simulation } from "../../../envs/index.js";

const copycat: Opponent = { act: (_, seat) => void seat.perform(seat.expertAction()) };

const gambler: Opponent = {
  act(_, seat) {
    const legal = seat.legalActions();
    if (++seat.memory[0] % 3 === 0) expect(seat.perform(legal[Math.floor(seat.random() * legal.length)])).toBeNull();
  },
};

test("it is called at its own pace with its own seat's fogged view", () => {
  const views: GameState[] = [];
  const sim = new Simulation();
  sim.setOpponent({ race: "protoss", reactionLoops: 50, act: (state) => void views.push(state) });
  sim.run(101);
  expect(views).toMatchObject(
    [0, 50, 100].map((loop) => ({ loop, player: 1, race: "protoss", enemyUnits: [], enemyBuildings: [] })),
  );
});

test("it commands its own seat, and no other", () => {
  const sim = new Simulation({ fog: false });
  const answers: unknown[] = [];
  sim.setOpponent({
    act({ units, enemyUnits }, seat) {
      answers.push(...[enemyUnits[0], units[0]].map(({ tag }) => seat.submit({ kind: "stop", unit: tag })));
      answers.push(seat.perform("trainMarine"), seat.perform("trainSCV"), seat.memory.buffer.byteLength);
    },
  });
  sim.run(1);
  expect(answers).toEqual(["NoSuchUnit", null, expect.any(String), null, 64 * 4]);
  expect([sim.state(0).minerals, sim.state(1).minerals]).toEqual([50, 0]);
});

test.each([true, false])("with commander %s, an idle worker is sent back to mine or is left", (commander) => {
  const sim = new Simulation();
  sim.setOpponent({ commander, act() {} });
  sim.submit(1, { kind: "stop", unit: sim.state(1).units[0].tag });
  sim.run(40);
  expect(sim.state(1).units[0].order).toBe(commander ? "Gather" : "Idle");
});

test("mistakes are explained", () => {
  const sim = new Simulation();
  expect(() => sim.setOpponent({} as never)).toThrow("an act method");
  expect(() => sim.setOpponent({ ...copycat, reactionLoops: 0 })).toThrow("reactionLoops: expected at least 1");
  const kept: Seat[] = [];
  sim.setOpponent({
    act(_, seat) {
      kept.push(seat);
      seat.perform("trainMarin");
    },
  });
  expect(() => sim.run(1)).toThrow('did you mean "trainMarine"');
  expect(() => kept[0].perform("trainSCV")).toThrow("only during the call");
  expect(() => make("Melee-v0", { curriculum: true }).setOpponent(copycat)).toThrow("A curriculum needs EnemyAI");
});

test("in an environment it plays from the next reset, and can win", () => {
  const env = make("Melee-v0", { stepLoops: 2240, level: 2 });
  env.reset({ seed: 1 });
  env.setOpponent(copycat);
  expect(env.step(0).info.level).toBe(2);
  expect(env.reset({ seed: 1 }).info).toMatchObject({ level: 0, build: "custom" });
  let step = env.step(0);
  while (!step.terminated && !step.truncated) step = env.step(0);
  expect(step.info.outcome).toBe("loss");
  env.setOpponent(null);
  expect(env.reset().info.level).toBe(2);
});

test("snapshots keep its memory and its random stream", () => {
  const [first, second] = [make("Melee-v0", { stepLoops: 1000 }), make("Melee-v0", { stepLoops: 1000 })];
  first.setOpponent(gambler);
  first.reset({ seed: 1 });
  first.step(0);
  expect(() => second.restore(first.snapshot())).toThrow("call setOpponent first");
  second.setOpponent(gambler);
  second.restore(first.snapshot());
  for (const env of [first, second, first, second]) env.step(0);
  expect(second.hash()).toBe(first.hash());
  expect(first.gameState({ whole: true }).enemyBuildings.length).toBeGreaterThan(1);
});
