import { expect, test } from "vitest";
import { make } from "../../envs/index.js";
import { Unit } from "../../src/catalog/ids.js";
import { priceOf, UNITS } from "../../src/catalog/units.js";

const price = (name) => priceOf(UNITS[Unit[name]]);

/** Each action is taken as soon as it is legal. Returns what each one added to the score. */
function gains(part, actions, race = "protoss") {
  const env = make("Melee-v1", { race, opponent: { maxArmySupply: 0 }, shaping: { [part]: 1000 }, stepLoops: 32 });
  env.reset({ seed: 1 });
  return actions.map((name) => {
    const action = env.spaces.action.names.findIndex((each) => each.replace(/^(build|train)/, "") === name);
    expect(action, name).toBeGreaterThan(0);
    let reward = 0;
    while (!env.actionMask()[action]) reward += env.step(0).reward;
    reward += env.step(action).reward;
    // A builder has to walk to its site.
    for (let step = 0; step < 14; step++) reward += env.step(0).reward;
    return Math.round(10 * reward);
  });
}

test("tech counts each kind of building once, if it leads to a fighter", () => {
  const actions = ["Pylon", "Gateway", "Gateway", "Assimilator", "CyberneticsCore", "Pylon", "Forge"];
  expect(gains("tech", actions)).toEqual([0, price("Gateway"), 0, 0, price("CyberneticsCore"), 0, 0]);
});

test("gas counts as it is mined, up to 2,000", () => {
  const env = make("Melee-v1", { opponent: { maxArmySupply: 0 }, shaping: { gas: 1000 }, stepLoops: 500 });
  env.reset({ seed: 1 });
  env.step(0);
  let score = 10 * env.step("buildAssimilator").reward;
  for (let step = 0; step < 45; step++) {
    score += 10 * env.step(0).reward;
    expect(score).toBeCloseTo(Math.min(2000, env.gameState().gas), 2);
  }
});

test("fighters count from when they are ordered, and dear ones for more than their price", () => {
  const buildings = ["Pylon", "Assimilator", "Gateway", "CyberneticsCore", "RoboticsFacility"];
  const units = ["Zealot", "Immortal", "Observer"];
  const actions = [...buildings, ...units];
  const [zealot, immortal, observer] = gains("fighters", actions).slice(-3);
  expect(zealot).toBe(Math.round(price("Zealot") * Math.sqrt(price("Zealot") / 200)));
  expect(immortal).toBeGreaterThan(price("Immortal"));
  expect(observer).toBe(0);
});

test("each worker earns less as the base fills, and a second base earns again", () => {
  const scores = gains("workers", ["Pylon", ...new Array(8).fill("Probe"), "Nexus", "Probe"]);
  const [probes, [nexus, later]] = [scores.slice(1, 9), scores.slice(9)];
  expect(probes).toEqual(probes.toSorted((a, b) => b - a));
  expect(probes[7]).toBeLessThan(probes[0] / 2);
  expect(nexus + later).toBeGreaterThan(4 * probes[7]);
});

test("Melee-v0 has none of these parts", () => {
  expect(() => make("Melee-v0", { shaping: { tech: 1 } })).toThrow(/shaping/);
});
