/** The `saving` actions: a purchase may be ordered before it is affordable. */
import { expect, test } from "vitest";
import { type Env, make } from "../../../envs/index.js";
import { MAX_SAVING_LOOPS } from "../../../src/bots/commander/saving.js";
import { RandomStream } from "../../../src/core/random.js";
import { OWN, Stage } from "./stage.js";

function started(options: object = {}): Env {
  const env = make("Melee-v1", { actions: "saving", ...options });
  env.reset({ seed: 1 });
  return env;
}

const legal = (env: Env) => env.spaces.action.names.filter((_, i) => env.actionMask()[i]);
const isSaving = (env: Env) => legal(env).length === 1;
const priceOf = (env: Env, type: string) => env.catalog().units[type].minerals;

function waitForChoice(env: Env): void {
  while (isSaving(env)) env.step("wait");
}

test("it buys what was ordered as soon as the money is there, and until then allows only waiting", () => {
  const env = started();
  expect(legal(started({ actions: "macro" }))).not.toContain("buildPylon");
  expect(env.step("buildPylon").info.refusal).toBe("none");
  expect(legal(env)).toEqual(["wait"]);
  expect(env.step("trainProbe").info).toMatchObject({ refusal: "Busy", maskedActions: 1 });
  while (isSaving(env)) {
    expect(env.gameState().minerals).toBeLessThan(priceOf(env, "Pylon"));
    env.step("wait");
  }
  for (let step = 0; step < 20; step++) env.step("wait");
  expect(env.gameState().buildings.map(({ type }) => type)).toEqual(["Nexus", "Pylon"]);
});

test("what is affordable is bought at once, as under macro", () => {
  const [saving, macro] = [started(), started({ actions: "macro" })];
  for (const env of [saving, macro]) env.step("trainProbe");
  expect(saving.gameState()).toEqual(macro.gameState());
  expect(isSaving(saving)).toBe(false);
});

test("it refuses what half a minute of mining would not pay for, and a third order in a queue", () => {
  const env = started();
  expect(env.step("buildNexus").info.refusal).toBe("NotEnoughMinerals");
  for (let probe = 0; probe < 2; probe++) {
    expect(env.step("trainProbe").info.refusal).toBe("none");
    waitForChoice(env);
  }
  expect(env.step("trainProbe").info.refusal).toBe("QueueFull");
});

test("nothing that takes gas can be ordered while nobody mines it", () => {
  const stage = new Stage({ actions: "saving", race: "zerg" });
  stage.place(OWN, "SpawningPool", stage.near(OWN));
  stage.wait();
  expect(stage.env.step("researchZerglingmovementspeed").info.refusal).toBe("NotEnoughGas");
});

test("it masks a second tech building, a third Forge, spare supply, and stopping gas while that is scarce", () => {
  const stage = new Stage({ actions: "saving" });
  const has = (action: string) => legal(stage.env).includes(action);
  const { bases, starts } = stage.task.game.setup.map;
  const free = bases.filter((_, i) => !starts.includes(i));
  const place = (type: string) => {
    const { x, y } = free.pop();
    stage.place(OWN, type, { x, y });
    stage.wait();
  };
  stage.set({ kind: "grantResources", player: stage.seat(OWN), minerals: 5000, gas: 499 });
  stage.env.step("buildPylon");
  while (stage.env.gameState().supplyCap < 23) stage.wait();
  for (const type of ["CyberneticsCore", "Forge"]) place(type);
  expect(["buildTwilightCouncil", "buildForge", "buildPylon"].filter(has)).toHaveLength(3);
  for (const type of ["TwilightCouncil", "Forge"]) place(type);
  stage.env.step("buildPylon");
  expect(["buildTwilightCouncil", "buildForge", "buildPylon", "buildGateway"].filter(has)).toEqual(["buildGateway"]);
  expect(stage.env.step("stopGas").info.refusal).toBe("NotEnoughGas");
  stage.set({ kind: "grantResources", player: stage.seat(OWN), minerals: 0, gas: 1 });
  expect(stage.env.step("stopGas").info.refusal).toBe("NoProducer");
});

test("it gives up when the money does not come", () => {
  const env = started({ commander: false });
  const stops = env.gameState().units.map(({ tag }) => ({ kind: "stop", unit: tag }));
  env.step({ action: "buildPylon", intents: stops });
  waitForChoice(env);
  expect(env.gameState()).toMatchObject({ loop: MAX_SAVING_LOOPS, minerals: 50 });
});

test("a snapshot holds what it saves up for", () => {
  const [env, other] = [started(), started()];
  env.step("buildPylon");
  other.restore(env.snapshot());
  expect(isSaving(other)).toBe(true);
  for (const each of [env, other]) waitForChoice(each);
  expect(other.gameState()).toEqual(env.gameState());
});

test.each(["protoss", "terran", "zerg"])("as the %s, every legal action is accepted, and the expert's too", (race) => {
  const env = started({ race, maskedAction: "error", stepLoops: 32, maxMinutes: 8 });
  const random = new RandomStream(race, "test");
  let savingSteps = 0;
  for (let isOver = false; !isOver; ) {
    const names = legal(env);
    savingSteps += Number(names.length === 1);
    const action = random.next() < 0.7 ? env.expertAction() : names[random.between(0, names.length - 1)];
    const { info, terminated, truncated } = env.step(action);
    expect(info.refusal).toBe("none");
    isOver = terminated || truncated;
  }
  expect(savingSteps).toBeGreaterThan(20);
});

test("Melee-v0 does not have them", () => {
  expect(() => make("Melee-v0", { actions: "saving" })).toThrow('unknown value "saving"');
});
