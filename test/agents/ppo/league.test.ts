import { expect, test } from "vitest";
import { Collector } from "../../../agents/ppo/collector.js";
import { League, MAX_CHECKPOINTS, newLeague } from "../../../agents/ppo/league.js";
import { Matchmaker } from "../../../agents/ppo/matchmaker.js";
import { checkOptions } from "../../../envs/core/options.js";
import { makeBatch } from "../../../envs/make.js";
import { meleeV1 } from "../../../envs/melee/task.js";
import { Layout } from "../../../envs/policy/layout.js";
import { Policy } from "../../../envs/policy/policy.js";
import { trainedPolicyOf } from "../../../envs/policy/trained-policy.js";
import { RandomStream } from "../../../src/core/random.js";

/** Wins `wins` of every ten games. */
function play(league, member, wins, games = 200) {
  for (let game = 0; game < games; game++) league.record(member, { outcome: (7 * game) % 10 < wins ? "win" : "loss" });
}

function byName(league, key) {
  return Object.fromEntries(league.standings().map((each) => [each.name, each[key]]));
}

test("it meets most often those that it loses to, and never drops one that it always beats", () => {
  const league = new League(newLeague([1, 5, 10]));
  league.addCheckpoint(0, []);
  league.addCheckpoint(1, []);
  const { levels, checkpoints } = league.state;
  for (const [i, member] of [...levels, ...checkpoints].entries()) play(league, member, [10, 7, 2, 8, 4][i]);
  const met = {};
  for (let draw = 0; draw < 4000; draw++) {
    const { name } = league.draw(String(draw));
    met[name] = (met[name] ?? 0) + 1 / 4000;
  }
  expect(met["level 10"]).toBeGreaterThan(4 * met["level 5"]);
  expect(met["level 5"]).toBeGreaterThan(4 * met["level 1"]);
  expect(met["level 1"]).toBeGreaterThan(0);
  expect(met["step 1"]).toBeGreaterThan(4 * met["step 0"]);
  expect(met["step 0"] + met["step 1"]).toBeCloseTo(0.5, 1);
  for (const [name, share] of Object.entries(met)) expect(byName(league, "share")[name]).toBeCloseTo(share, 1);
});

test("a checkpoint keeps the rating that the learner had earned, on a scale where the levels' mean is 0", () => {
  const league = new League(newLeague([4, 6]));
  const [weak, strong] = league.state.levels;
  play(league, weak, 8, 1000);
  play(league, strong, 2, 1000);
  league.addCheckpoint(7, []);
  play(league, strong, 5, 1000);
  const lead = 400 * Math.log10(4);
  const expected = { "level 4": -lead, "level 6": lead, "step 7": 0, learner: lead };
  for (const [name, rating] of Object.entries(expected)) expect(byName(league, "rating")[name]).toBeCloseTo(rating, -1);
});

test("a full pool drops the checkpoint that is beaten most, even while a game against it goes on", () => {
  const league = new League(newLeague([1]));
  for (let steps = 0; steps < MAX_CHECKPOINTS; steps++) league.addCheckpoint(steps, []);
  const beaten = league.state.checkpoints[3];
  play(league, beaten, 9);
  league.addCheckpoint(99, []);
  play(league, beaten, 9);
  const ratings = byName(league, "rating");
  expect(league.state.checkpoints).toHaveLength(MAX_CHECKPOINTS);
  expect(["step 0", "step 3", "step 99"].map((name) => Number.isFinite(ratings[name]))).toEqual([true, false, true]);
});

test("each result counts for the opponent that played the game, though first episodes are cut off", () => {
  const options = checkOptions(meleeV1, { maxMinutes: 0.1, stepLoops: 32 });
  const batch = makeBatch("Melee-v1", 6, { ...options, autoreset: "sameStep" });
  const layout = new Layout(batch.spaces);
  const layers = [
    { weights: new Float32Array(layout.inputs * layout.choices), biases: new Float32Array(layout.choices) },
  ];
  const league = new League(newLeague([2, 9]));
  league.addCheckpoint(0, layers);
  const counted = [];
  league.record = ({ name }, { level, build }) => counted.push([name, level ? `level ${level}` : build]);
  const matchmaker = new Matchmaker(league, batch, "1", (own) =>
    trainedPolicyOf("Melee-v1", options, batch.spaces, own),
  );
  batch.reset([..."abcdef"]);
  const collector = new Collector(batch, layout, new RandomStream("1", "actions"), {
    gamma: 1,
    staggerSteps: 4,
    listener: matchmaker,
  });
  const { episodes } = collector.collect(new Policy(layout, layers), 40, () => {});
  expect(counted).toHaveLength(episodes.length);
  expect(new Set(counted.map(String))).toEqual(new Set(["level 2,level 2", "level 9,level 9", "step 0,checkpoint"]));
});
