/** Scripted enemies, and a second player. */
import { expect, test } from "vitest";
import { make, type StepResult } from "../../../envs/index.js";
import { at, Fight, STOP, seeds, standoff, sum } from "./fight.js";

const MIRRORED = standoff([at("Stalker", 12, 15), at("Zealot", 13, 18)], [at("Stalker", 20, 15), at("Zealot", 19, 18)]);

test.each([{}, { conicFov: true }])("in a mirrored fight both players see the same, with %j", (more) => {
  const shown = { state: true, obsOwnPos: true, obsLastAction: true, obsPathingGrid: true };
  const env = make("Micro-v1", { scenario: MIRRORED, players: 2, ...shown, ...more });
  env.reset({ seed: 1 });
  for (const actions of [
    [STOP, STOP],
    [4, 4],
    [4, 2],
    [5, 3],
  ]) {
    const { observation } = env.step([...actions, ...actions]);
    for (const name of ["agents", "state"]) {
      const expected = Array.from(observation[`player_0.${name}`], (value: number) => expect.closeTo(value, 2));
      expect([...observation[`player_1.${name}`]]).toEqual(expected);
    }
    const mask = env.actionMask();
    expect(mask.slice(mask.length / 2)).toEqual(mask.slice(0, mask.length / 2));
  }
  expect(env.gameState().units[0].x).toBeGreaterThan(12.5);
});

test.each([0, 1])("player %i wins against one that stands still, and is paid for it", (winner) => {
  const env = make("Micro-v1", { scenario: "5m_vs_6m", players: 2, maskedAction: "error" });
  env.reset({ seed: 1 });
  const { sizes } = env.spaces.action;
  const rewards = [];
  let step: StepResult;
  do {
    const mask = env.actionMask();
    const stands = (i: number) => 1 - mask[sum(sizes.slice(0, i))];
    step = env.step(Array.from(env.expertAction(), (action, i) => (Number(i >= 5) === winner ? action : stands(i))));
    rewards.push(step.rewards);
  } while (!step.terminated && !step.truncated);
  const [won, lost] = [`player_${winner}`, `player_${1 - winner}`];
  expect(step.info).toMatchObject({ [`${won}.outcome`]: "win", [`${won}.deadAllies`]: 0, [`${lost}.outcome`]: "loss" });
  expect(sum(rewards.map((both) => both[winner]))).toBeCloseTo(20);
  expect(sum(rewards.map((both) => both[1 - winner]))).toBe(0);
});

test("a kiting enemy beats Zealots that the scenario's loses to", () => {
  const scenario = { allies: { units: { Zealot: 3 } }, enemies: { units: { Stalker: 3 } }, terrain: "open" };
  const wins = (enemy: string) =>
    seeds(4).filter((seed) => {
      const fight = new Fight(scenario, { enemy }, seed);
      fight.playOut();
      return fight.last.info.battleWon;
    }).length;
  expect([wins("scenario"), wins("kite")]).toEqual([4, 0]);
});

test("each episode draws its enemy by weight, and a snapshot keeps it and its targets", () => {
  const options = { enemy: [{ value: "closest", weight: 3 }, "scenario", { value: "kite", weight: 0 }] };
  const fight = new Fight("8m", options);
  const drawn = seeds(200).map((seed) => fight.reset(seed).last.info.enemy);
  expect(new Set(drawn)).toEqual(new Set(["closest", "scenario"]));
  expect(drawn.filter((name) => name === "closest").length / 200).toBeCloseTo(0.75, 1);

  fight.reset(drawn.indexOf("closest"));
  for (let step = 0; step < 8; step++) fight.step(...Array.from(fight.env.expertAction()));
  const other = new Fight("8m", options, drawn.indexOf("scenario"));
  other.last = other.env.restore(fight.env.snapshot());
  expect(other.playOut()).toEqual(fight.playOut());
  expect(other.env.hash()).toBe(fight.env.hash());
});

test("two players leave no side for a script", () => {
  expect(() => make("Micro-v1", { players: 2, enemy: "kite" })).toThrow("enemy: with two players");
});
