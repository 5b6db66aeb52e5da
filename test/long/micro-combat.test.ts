/** The scripted agents' order of strength. */

import { describe, expect, test } from "vitest";
import { BASELINES } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { type Env, make } from "../../envs/index.js";

const GAMES = 200;
const SCENARIOS = ["3m", "8m", "2s3z", "3s5z", "1c3s5z", "3s_vs_3z", "3s_vs_5z", "5m_vs_6m", "10m_vs_11m"];

function winPercent(agent: keyof typeof BASELINES, env: Env): number {
  return (100 * evaluate(env, BASELINES[agent], GAMES, 1n).wins) / GAMES;
}

describe.each(["Micro-v0", "Micro-v1"])("in %s", (id) => {
  test("kiting wins 3s_vs_3z, which standing and fighting loses", () => {
    const env = make(id, { scenario: "3s_vs_3z" });
    expect(winPercent("kite", env)).toBeGreaterThanOrEqual(95);
    expect(winPercent("focus", env)).toBeLessThanOrEqual(5);
  });

  test.each([6, 64])("focus fire beats closest, and the expert both, with a shoot range of %i", (shootRange) => {
    const envs = SCENARIOS.map((scenario) => make(id, { scenario, shootRange }));
    const [closest, focus, expert] = (["closest", "focus", "expert"] as const).map(
      (agent) => envs.reduce((sum, env) => sum + winPercent(agent, env), 0) / envs.length,
    );
    expect(focus).toBeGreaterThan(closest + 3);
    expect(expert).toBeGreaterThan(focus + 3);
  });
});
