import { expect, test } from "vitest";
import { ActionLog } from "../../src/viewer/action-log.js";
import { fightNumber } from "../../src/viewer/moment.js";
import { Playback } from "../../src/viewer/playback.js";
import { micro, play, version1 } from "./games.js";

const logOf = (recording) => new ActionLog(Playback.of(recording));
const textsOf = ({ entries }) => entries.flatMap(({ lines }) => lines.map(({ text }) => text));

test("a fight's action names the units that then fight, by the numbers on the map", () => {
  const playback = Playback.of(play("Micro-v0", { scenario: "2s3z" }));
  const shots = new ActionLog(playback).entries.flatMap(({ loop, lines }) =>
    playback
      .momentAt(loop)
      .shots.filter(({ from }) => from.seat === 0)
      .map(({ from, to }) => {
        const shot = `ally${fightNumber(from)} ${from.type.name} → target${fightNumber(to)} ${to.type.name}`;
        return lines.some(({ text }) => text === shot);
      }),
  );
  expect(shots.length).toBeGreaterThan(20);
  // A shot may come of the step before.
  expect(shots.filter(Boolean).length).toBeGreaterThan(0.8 * shots.length);
});

test("a healer's target is an ally", () => {
  const scenario = { allies: { units: { Marauder: 1, Medivac: 1 } }, enemies: { units: { Zealot: 1 } } };
  const recording = play("Micro-v0", { scenario });
  recording.frames[1].steps[0].actions = ["ally0.target0 ally1.target0"];
  expect(textsOf(logOf(recording)).slice(0, 2)).toEqual([
    "ally0 Marauder → target0 Zealot",
    "ally1 Medivac heals target0 Marauder",
  ]);
});

test("a raw action says which units took it", () => {
  const texts = textsOf(logOf(play("Melee-v0", { actions: "raw", maxMinutes: 1 })));
  expect(texts[texts.findIndex((text) => text.startsWith("trainProbe")) + 1]).toBe("1 Nexus");
  expect(texts[texts.findIndex((text) => text.startsWith("buildPylon")) + 1]).toBe("1 Probe");
});

test("a reward counts when its step ends, on top of what was earned before the recording", () => {
  for (const recording of [micro(), version1("fight")]) {
    recording.header.earlierReturns = [2];
    const log = logOf(recording);
    const { endLoop, reward } = log.entries.find((entry) => entry.reward);
    expect([log.returnAt(endLoop - 1, 0), log.returnAt(endLoop, 0)]).toEqual([2, 2 + reward]);
  }
  expect(logOf(version1("fight")).returnAt(620, 0)).toBeCloseTo(20);
});

test("a refused stance is no change of stance, and EnemyAI's come from its plan", () => {
  const recording = play("Melee-v0", { maxMinutes: 0.1 }, { 1: "defend" });
  const [agent] = recording.header.agents;
  recording.frames[5].steps = [{ loop: 32, endLoop: 48, actions: ["attackMain"], rewards: [0] }];
  recording.frames[6].plan = ["Build: bio", "Stance: Attack; it fears a stronger army"];
  recording.frames[7].plan = ["Build: mech", "Stance: Attack"];
  const log = logOf(recording);
  expect(log.entries.find(({ loop }) => loop === 16).lines).toEqual([{ text: "defend", refusal: expect.any(String) }]);
  expect(log.stances).toEqual([
    { loop: 32, seat: agent, name: "attackMain", kind: "attack" },
    { loop: 48, seat: 1 - agent, name: "Attack", kind: "attack" },
  ]);
});

test("a raid is a change of stance", () => {
  const { header } = play("Micro-v0");
  const frames = ["Drop", "Harass"].map((name, i) => ({ loop: 8 * i, changes: {}, plan: [`Stance: ${name}`] }));
  expect(new ActionLog(Playback.of({ header, frames })).stances.map(({ kind }) => kind)).toEqual(["drop", "harass"]);
});
