import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { FOE, OWN, Stage } from "./stage.js";

const lineOf = (text: string, label: string) => text.split("\n").find((line) => line.startsWith(label)) ?? "";

test.each(["protoss", "terran", "zerg"])(
  "a game of %s reads in under 1,500 characters, with just the legal actions",
  (race) => {
    const env = make("Melee-v1", {
      observation: "text",
      race,
      enemyRace: "random",
      level: 6,
      stepLoops: 48,
      maxMinutes: 10,
    });
    env.reset({ seed: 2 });
    expect(env.text()).toContain(`0:00, ${race} against an unknown race`);
    const { names } = env.spaces.action;
    const lengths = [];
    for (let ended = false; !ended; ) {
      const mask = env.actionMask();
      expect(lineOf(env.text(), "Actions")).toBe(`Actions: ${names.filter((_, i) => mask[i]).join(" ")}`);
      const { minerals, gas } = env.gameState();
      expect(env.text()).toContain(`${minerals} minerals, ${gas} gas`);
      lengths.push(env.text().length);
      const { terminated, truncated } = env.step(names[env.expertAction() as number]);
      ended = terminated || truncated;
    }
    expect(env.text()).not.toContain("unknown race");
    expect(lineOf(env.text(), "Idle").match(/Nexus|CommandCenter|Hatchery/g)?.length ?? 0).toBeLessThan(2);
    expect(lengths.length).toBeGreaterThan(160);
    expect(lengths.slice(140).sort((a, b) => a - b)[(lengths.length - 140) >> 1]).toBeLessThan(1500);
  },
);

test("it tells what happened and what was scouted, and when", () => {
  const s = new Stage({ observation: "text", actions: "macro", commander: false, stepLoops: 224 });
  const scout = s.place(OWN, "Observer", s.near(FOE));
  s.place(OWN, "Forge", s.near(OWN));
  const tank = s.place(FOE, "SiegeTank", s.near(FOE));
  s.wait();
  expect(lineOf(s.env.text(), "Enemy units")).toMatch(/SiegeTank \(now\)/);
  s.set({ kind: "kill", unit: tank });
  s.wait();
  s.set({ kind: "kill", unit: scout });
  s.wait(2);
  for (let again = 0; again < 7; again++) s.env.step("trainCarrier");
  const text = s.env.text();
  expect(lineOf(text, "Enemy buildings")).toMatch(/CommandCenter \(0:(19|20)\)/);
  expect(lineOf(text, "Enemy units")).not.toContain("SiegeTank");
  expect(lineOf(text, "Events")).toMatch(
    /^Events: 0:10 finished Forge; 0:10 first saw .*SiegeTank.*; 0:20 enemy lost SiegeTank; 0:30 you lost Observer; 1:40 trainCarrier refused: \w+$/,
  );
  s.env.restore(s.env.snapshot());
  expect(s.env.text()).toBe(text);
});

test.each([
  ["trainProbe", "trainProbe"],
  ["I think we should build a Pylon now, and then attack.", "buildPylon"],
  ["**Action:** `attack_main`", "attackMain"],
  ["attack", "attack"],
  ["train zelots", "trainZealot"],
  ["Cybernetics core", "buildCyberneticsCore"],
  ["", "wait"],
  ["等待", "wait"],
])("the action nearest to %j is %s", (reply, name) => {
  expect(make("Melee-v1").nearestAction(reply)).toBe(name);
});
