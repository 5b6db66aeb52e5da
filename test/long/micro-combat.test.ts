/** Combat against the real game, by the win rates of SMAC's heuristic. docs/micro.md has the figures that it prints. */

import { expect, onTestFinished, test } from "vitest";
import { BASELINES, optionsOfAgent } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { Env } from "../../envs/core/env.js";
import { make } from "../../envs/index.js";
import { BUILT_IN_SCENARIOS } from "../../envs/micro/scenarios/built-in.js";
import { scenarioOf } from "../../envs/micro/scenarios/sampling.js";
import { scenarioFileSchema } from "../../envs/micro/scenarios/scenario-file.js";
import { designOf, MicroTask, micro } from "../../envs/micro/task.js";
import { Unit } from "../../src/catalog/ids.js";
import { UNITS } from "../../src/catalog/units.js";
import type { Weapon } from "../../src/catalog/weapons.js";
import { cells, normalSeconds, points, SUBLOOPS } from "../../src/core/fixed.js";

const GAMES = 1000;
const TOLERANCE = 15;
const PUBLISHED = { "2s3z": 90, "3s5z": 42, "1c3s5z": 81, "3s_vs_5z": 0, "5m_vs_6m": 0, "10m_vs_11m": 12 };
const UNLIMITED = optionsOfAgent("closest", "Micro-v0");

function winPercent(agent: keyof typeof BASELINES, env: Env, games = GAMES): number {
  return (100 * evaluate(env, BASELINES[agent], games, 1n).wins) / games;
}

const closestIn = (scenario: string) => winPercent("closest", make("Micro-v0", { scenario, ...UNLIMITED }));

/** Changes a weapon's figures until the test ends. */
function overrideWeapon(unit: number, figures: Partial<Weapon>): void {
  const weapon = UNITS[unit].weapon as Weapon;
  const before = { ...weapon };
  onTestFinished(() => void Object.assign(weapon, before));
  Object.assign(weapon, figures);
}

test.each(Object.entries(PUBLISHED).filter(([scenario]) => scenario !== "3s5z"))(
  "closest wins %s about as often as in the real game, %i in 100",
  (scenario, published) => {
    expect(Math.abs(closestIn(scenario) - published)).toBeLessThanOrEqual(TOLERANCE);
  },
);

test("the older Stalker brings 3s5z within the tolerance, and keeps 2s3z there", () => {
  const rates = () => ["2s3z", "3s5z", "1c3s5z"].map(closestIn);
  const ours = rates();
  overrideWeapon(Unit.Stalker, { damage: points(10), bonus: points(4), cooldown: normalSeconds(1.44 * SUBLOOPS) });
  const older = rates();
  overrideWeapon(Unit.Colossus, {
    damage: points(15),
    bonus: 0,
    range: cells(6),
    cooldown: normalSeconds(1.65 * SUBLOOPS),
  });
  console.log("2s3z, 3s5z, 1c3s5z:", { ours, olderStalker: older, olderColossusToo: rates() });
  expect(Math.abs(older[0] - PUBLISHED["2s3z"])).toBeLessThanOrEqual(TOLERANCE);
  expect(Math.abs(older[1] - PUBLISHED["3s5z"])).toBeLessThanOrEqual(TOLERANCE);
});

test("the starting formation matters more than the tolerance", () => {
  const rates = ["2s3z", "3s5z", "1c3s5z"].map((name) => {
    const scenario = scenarioOf(scenarioFileSchema.parse(BUILT_IN_SCENARIOS[name]));
    const { allies, enemies } = scenario.draw(() => 0);
    const reversed = { ...scenario, draw: () => ({ allies: allies.toReversed(), enemies: enemies.toReversed() }) };
    const options = micro.options.parse(UNLIMITED);
    return winPercent("closest", new Env(new MicroTask(options, designOf(options, reversed))));
  });
  console.log("2s3z, 3s5z, 1c3s5z with the Zealots in the middle:", rates);
  expect(closestIn("2s3z") - rates[0]).toBeGreaterThan(TOLERANCE);
});

test("kiting wins 3s_vs_3z, which standing and fighting loses", () => {
  const env = make("Micro-v0", { scenario: "3s_vs_3z" });
  expect(winPercent("kite", env, 200)).toBeGreaterThanOrEqual(95);
  expect(winPercent("focus", env, 200)).toBeLessThanOrEqual(5);
});

test.each([[{}], [UNLIMITED]])(
  "over SMAC's scenarios focus fire beats closest, and the expert both, with %j",
  (range) => {
    const envs = [...Object.keys(PUBLISHED), "3m", "8m", "3s_vs_3z"].map((scenario) =>
      make("Micro-v0", { scenario, ...range }),
    );
    const [closest, focus, expert] = (["closest", "focus", "expert"] as const).map(
      (agent) => envs.reduce((sum, env) => sum + winPercent(agent, env, 200), 0) / envs.length,
    );
    expect(focus).toBeGreaterThan(closest + 3);
    expect(expert).toBeGreaterThan(focus + 3);
  },
);
