import { beforeAll, expect, it } from "vitest";
import { isFightFile, validateFights } from "../../scripts/fights/validate.js";
import { findReplays } from "../../scripts/replays/files.js";
import { type FightValidation, percentError, SIDES, winRateGap } from "../../src/validation/fights/results.js";
import { policyName } from "../../src/validation/report/fight-tables.js";

// Most of these ceilings are not the targets. They lie above the figures in docs/validation.md by about what another
// seed could add, since any change to the engine draws the episodes anew.
const SUMMARY = { meanGap: 10, worstFirmGap: 20, worstLengthError: 15 };
/** In points of win rate. */
const USUAL_GAP = 12;
const WIDER_GAPS = {
  "2s3z--miruyoun-200k": 16,
  "3s5z--littledevilbig": 29,
  "1c3s5z--miruyoun": 40,
  "5m_vs_6m--zju-05": 20,
  "10m_vs_11m--miruyoun": 15,
  "MMM2--miruyoun-relaxed": 15,
};
/** In percent, for the allies and the enemies. */
const REPLAYED = {
  "2c_vs_64zg": [35, 10],
  "2s3z": [10, 5],
  "3m": [28, 6],
  "8m": [38, 10],
  MMM2: [28, 17],
  corridor: [14, 44],
};
const WITH_POLICY = { "2s3z": [16, 5], "3m": [18, 6], "8m": [18, 14], MMM2: [24, 14] };

let fights: FightValidation;

beforeAll(() => {
  const { files } = findReplays(["../shared/policies", "../shared/fights"], isFightFile);
  const result = validateFights(files, { episodes: 200, seed: "0" });
  expect(result.skipped).toEqual([]);
  fights = result.fights;
}, 600_000);

const errorOf = (real: number | null, emulated: number | null) => Math.abs(percentError(real, emulated) ?? Infinity);

it("keeps real-game policies near their real win rates and lengths", () => {
  expect(fights.policies).toHaveLength(15);
  for (const [name, ceiling] of Object.entries(SUMMARY)) expect.soft(fights.summary[name], name).toBeLessThan(ceiling);
  for (const policy of fights.policies) {
    const name = policyName(policy.file);
    expect.soft(Math.abs(winRateGap(policy)), name).toBeLessThan(WIDER_GAPS[name] ?? USUAL_GAP);
  }
});

it("predicts the next real state of 3m", () => {
  const [{ steps, position, damage }] = fights.steps;
  expect(steps).toBe(50_450);
  expect.soft(position.all.p90).toBeLessThan(0.02);
  expect.soft(position.moving.ally.p90).toBeLessThan(0.08);
  expect.soft(position.moving.enemy.p90).toBeLessThan(0.2);
  for (const side of SIDES) expect.soft(errorOf(damage[side].real, damage[side].emulated), side).toBeLessThan(3);
});

it.each([
  ["replayed", REPLAYED],
  ["policy", WITH_POLICY],
])("keeps the first deaths near the real ones: %s", (column, ceilings) => {
  for (const [map, bySide] of Object.entries(ceilings)) {
    const [{ firstDeath }] = fights.orders.filter((each) => each.map === map);
    SIDES.forEach((side, i) => {
      const error = errorOf(firstDeath[side].real, firstDeath[side][column]);
      expect.soft(error, `${map}, ${side}`).toBeLessThan(bySide[i]);
    });
  }
});
