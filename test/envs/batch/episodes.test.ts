import { expect, test } from "vitest";
import { make, makeVec } from "../../../envs/index.js";

const FIELD = "test/envs/field.yaml";
const CHANGES = { level: 6, build: "mech", map: FIELD };
const BEFORE = { level: 2, build: "bio", map: "small" };
const AFTER = { level: 6, build: "mech", map: "Field" };

test("chosen games change from their next episode on, and info names what was played", () => {
  const envs = makeVec("Melee-v0", 3, { ...BEFORE, maxMinutes: 0.02, autoreset: "sameStep" });
  const step = () => envs.step([0, 0, 0]);
  envs.reset({ seed: 1 });
  envs.configure(CHANGES, [1]);
  envs.configure({ map: "ladder" }, [2]);
  expect(step().infos).toMatchObject([BEFORE, BEFORE, BEFORE]);
  const { infos, finals } = step();
  expect(finals.map(({ info }) => info)).toMatchObject([BEFORE, BEFORE, BEFORE]);
  expect(infos).toMatchObject([BEFORE, AFTER, { ...BEFORE, map: "ladder" }]);
  envs.configure({ map: null, level: undefined });
  expect(envs.reset().infos).toMatchObject([BEFORE, { ...AFTER, map: "small" }, BEFORE]);
});

test("a changed game is the game that those options make", () => {
  const [changed, made] = [make("Melee-v0", { stepLoops: 999 }), make("Melee-v0", { stepLoops: 999, ...CHANGES })];
  changed.reset();
  changed.configure(CHANGES);
  for (const env of [changed, made]) env.reset({ seed: 1 });
  expect(changed.step(0)).toEqual(made.step(0));
  expect(changed.hash()).toBe(made.hash());
});

test("a snapshot carries its episode's settings, and leaves the next episode's alone", () => {
  const options = { ...BEFORE, stepLoops: 999 };
  const [first, second] = [make("Melee-v0", options), make("Melee-v0", { ...options, curriculum: { mix: 0 } })];
  first.configure(CHANGES);
  for (const env of [first, second]) env.reset({ seed: 1 });
  expect(second.restore(first.snapshot()).info).toMatchObject(AFTER);
  expect(second.step(0)).toEqual(first.step(0));
  expect(second.hash()).toBe(first.hash());
  expect(second.reset().info).toMatchObject(BEFORE);
});

test.each([
  [{ level: 11 }, undefined, "level: expected at most 10"],
  [{ stepLoops: 8 }, undefined, "per-episode options: stepLoops: unknown key"],
  [{ level: 5, build: "bio" }, undefined, '"bio" is not for a protoss opponent'],
  [{ map: "missing.yaml" }, undefined, '"missing.yaml" cannot be read'],
  [{ level: 5 }, [0, 2], "games from 0 to 1"],
  [{ level: 5 }, [true, false], "games from 0 to 1"],
  [5, undefined, "expected object, found 5"],
])("%j for the games %j is refused, and changes none", (changes, games, message) => {
  const envs = makeVec("Melee-v0", 2);
  envs.configure({ enemyRace: "protoss" }, [1]);
  expect(() => envs.configure(changes as never, games as never)).toThrow(message);
  expect(envs.reset().infos).toMatchObject([{ level: 1 }, { level: 1 }]);
});

test("reset does not ignore a setting that is given to it", () => {
  expect(() => make("Melee-v0").reset({ level: 3 } as never)).toThrow("reset takes { seed }");
});
