import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { BUILDS } from "../../../src/bots/enemy/builds.js";
import { VERSIONS } from "../../../src/bots/version.js";
import { newFolder, randomPolicy } from "../policy/random-policy.js";
import { FOE, OWN, Stage } from "./stage.js";

const { races } = VERSIONS.v1;
const SEEDS = [...Array(24).keys()];
const drawn = (options: Record<string, unknown>, key: string) => {
  const env = make("Melee-v1", options);
  return SEEDS.map((seed) => env.reset({ seed }).info[key]);
};

test("the seed draws a random race, among those that have a given build", () => {
  const first = drawn({ enemyRace: "random" }, "enemyRace");
  expect(new Set(first)).toEqual(new Set(races));
  expect(drawn({ enemyRace: "random" }, "enemyRace")).toEqual(first);
  const isOfOneRace = (name: string) => BUILDS.v1.filter((each) => each.name === name).length === 1;
  const builds = races.slice(-2).map((race) => BUILDS.v1.find((each) => each.race === race && isOfOneRace(each.name)));
  const options = { enemyRace: "random", build: builds.map(({ name }) => name) };
  expect(drawn(options, "build")).toEqual(
    drawn(options, "enemyRace").map((race) => builds.find((each) => each.race === race).name),
  );
  expect(new Set(drawn(options, "enemyRace")).size).toBe(2);
});

test("a random race is unknown until something of it is seen", () => {
  const s = new Stage({ enemyRace: "random" });
  const shown = () => races.filter((race) => s.vector()[`enemyRace.${race}`]);
  expect(shown()).toEqual([]);
  const unit = s.place(OWN, "Observer", s.near(FOE));
  s.set({ kind: "kill", unit });
  expect(shown()).toEqual([s.task.game.setup.races[s.seat(FOE)].name]);
  s.env.configure({ enemyRace: "terran" });
  s.env.reset({ seed: 1 });
  expect(shown()).toEqual(["terran"]);
});

test.each([
  ["Melee-v1", { race: "random" }, 'race: unknown value "random"'],
  ["Melee-v0", { enemyRace: "random" }, 'enemyRace: unknown value "random"'],
  ["Melee-v0", { race: "zerg" }, "Melee-v1"],
  ["Melee-v0", { enemyRace: "zerg" }, "Melee-v1"],
  ["Economy-v0", { race: "zerg" }, "Economy-v1"],
  ["Economy-v0", { army: { Carrier: 1 } }, "Carrier"],
  ["Melee-v1", { opponent: randomPolicy("Melee-v0") }, "is for 'Melee-v0', not Melee-v1"],
])("%s refuses bad options, case %#", (id, options, message) => {
  expect(() => make(id, options)).toThrow(message);
});

test.each(races)("a file, configure and configureEnemyAI each make the opponent %s", (race) => {
  const file = join(newFolder(), "foe.yaml");
  writeFileSync(file, `race: ${race}\nlevel: 4\n`);
  const [a, b, c, d] = [{ opponent: file }, {}, {}, {}].map((options) => make("Melee-v1", options));
  b.configure({ opponent: file });
  c.configure({ enemyRace: race, level: 4 });
  d.configureEnemyAI({ race, level: 4 });
  for (const env of [a, b, c, d]) expect(env.reset({ seed: 1 }).info).toMatchObject({ enemyRace: race, level: 4 });
});

test.each(races)("a checkpoint of %s plays, and a snapshot resumes it", (race) => {
  const opponent = randomPolicy("Melee-v1", { race });
  const [env, other] = [0, 1].map(() => make("Melee-v1", { opponent, fog: false }));
  const play = (game: typeof env) => Array.from({ length: 100 }, () => game.step(game.expertAction())).at(-1);
  expect(env.reset({ seed: 1 }).info).toMatchObject({ enemyRace: race, build: "checkpoint" });
  play(env);
  other.restore(env.snapshot());
  expect([play(other), other.hash()]).toEqual([play(env), env.hash()]);
  const { enemyUnits, enemyBuildings } = env.gameState();
  const made = [...enemyUnits, ...enemyBuildings].filter(({ type }) => type !== "Larva");
  expect(made.length).toBeGreaterThan(race === "zerg" ? 14 : 13);
});
