import { describe, expect, it } from "vitest";
import { InputError, Simulation } from "../../envs/index.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { RandomStream } from "../../src/core/random.js";
import { brokenInvariants, type SceneCommand } from "../../src/game/index.js";
import { checkRecording } from "../../src/recording/check.js";
import { parseRecording } from "../../src/recording/lines.js";
import { Recorder } from "../../src/recording/recorder.js";
import { randomSceneCommand, tryScene } from "./chaos.js";

function setUp(options = {}) {
  const sim = new Simulation({ seed: 1, ...options });
  const { x, y, tag: hall } = sim.state(0).buildings[0];
  const find = (tag: number) => sim.state(0).units.find((each) => each.tag === tag);
  return { sim, g: sim.match.game, x, y, hall, find };
}

it("creates, sets and kills, at no cost", () => {
  const { sim, g, x, y, find } = setUp();
  const unit = sim.setScene({ kind: "create", player: 0, type: "Sentry", x, y });
  expect(find(unit)).toMatchObject({ type: "Sentry", health: 40, shields: 40, energy: 50 });
  expect(sim.state(0)).toMatchObject({ minerals: 50, supplyUsed: 14 });
  sim.setScene({ kind: "set", unit, health: 7.5, shields: 0 });
  expect(find(unit)).toMatchObject({ health: 7.5, shields: 0, energy: 50 });
  sim.setScene({ kind: "set", unit, health: 999, shields: 999, energy: 999 });
  expect(find(unit)).toMatchObject({ health: 40, shields: 40, energy: 200 });
  sim.setScene({ kind: "kill", unit });
  expect([find(unit), sim.state(0).supplyUsed, brokenInvariants(g)]).toEqual([undefined, 12, []]);
});

it("shows a created enemy at once, and grants upgrades and resources", () => {
  const { sim, g, x, y } = setUp();
  sim.setScene({ kind: "create", player: 1, type: "Marine", x, y });
  sim.setScene({ kind: "grantUpgrade", player: 1, type: "ShieldWall" });
  sim.setScene({ kind: "grantResources", player: 1, gas: 70 });
  expect(sim.state(0).enemyUnits).toMatchObject([{ type: "Marine", health: 55 }]);
  expect(sim.state(1)).toMatchObject({ minerals: 50, gas: 70, upgrades: ["ShieldWall"] });
  expect(brokenInvariants(g)).toEqual([]);
});

it("ends the game when the last building is killed, and then takes no more", () => {
  const { sim, hall } = setUp();
  sim.setScene({ kind: "kill", unit: hall });
  sim.run(1);
  expect(sim.state(0).outcome).toBe("loss");
  expect(() => sim.setScene({ kind: "grantResources", player: 0, gas: 1 })).toThrow("the game is over");
});

it("creates no more than a player has room for, and none of them in a wall", () => {
  const { sim, g, x, y } = setUp();
  const create = (type, place) => tryScene(g, { kind: "create", player: 0, type, ...place });
  while (create("Archon", { x, y }));
  expect(brokenInvariants(g)).toEqual([]);
  while (create("Observer", { x, y }));
  expect(() => sim.setScene({ kind: "create", player: 0, type: "Observer", x, y })).toThrow("TooManyEntities");
  expect(g.entityCount(0)).toBe(1020);
});

const { x, y, hall } = setUp();
it.each<[unknown, string]>([
  [undefined, "setScene"],
  [{ kind: "spawn" }, "kind"],
  [{ kind: "create", player: 0, type: "Zelot", x, y }, 'did you mean "Zealot"'],
  [{ kind: "create", player: 0, type: "Dragoon", x, y }, "Dragoon"],
  [{ kind: "create", player: 0, type: "Charge", x, y }, "Charge"],
  [{ kind: "create", type: "Zealot", x, y }, "needs a player"],
  [{ kind: "create", player: 2, type: "Zealot", x, y }, "player"],
  [{ kind: "create", player: 0, type: "Zealot", x: Number.NaN, y }, "x"],
  [{ kind: "create", player: 0, type: "Zealot", x: 250, y }, "OffMap"],
  [{ kind: "create", player: 1, type: "Barracks", x, y }, "SiteBlocked"],
  [{ kind: "create", player: 0, type: "Assimilator", x, y }, "InvalidTarget"],
  [{ kind: "kill", unit: 0 }, "no living entity"],
  [{ kind: "kill", unit: -1 }, "no living entity"],
  [{ kind: "kill", unit: 2 ** 30 }, "no living entity"],
  [{ kind: "set", unit: hall, health: 0 }, "health"],
  [{ kind: "set", unit: hall, health: 5, shields: -1 }, "shields"],
  [{ kind: "set", unit: hall, helth: 5 }, 'did you mean "health"'],
  [{ kind: "grantUpgrade", player: 0, type: "Zealot" }, "Zealot"],
  [{ kind: "grantUpgrade", player: 0, type: "Charge" }, "already researched"],
  [{ kind: "grantResources", player: 0, minerals: -5 }, "minerals"],
  [{ kind: "grantResources", player: 0, gas: 0.5 }, "gas"],
  [{ kind: "grantResources", player: 0, minerals: 6e8, gas: 6e8 }, "at most"],
])("refuses %j, and changes nothing", (command, message) => {
  const { sim } = setUp();
  sim.setScene({ kind: "grantUpgrade", player: 0, type: "Charge" });
  const before = sim.hash();
  expect(() => sim.setScene(command as SceneCommand)).toThrow(InputError);
  expect(() => sim.setScene(command as SceneCommand)).toThrow(message);
  expect(sim.hash()).toBe(before);
});

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  it.each([1, 2, 3])("bots play on with every type of both races, and random scene commands: seed %i", (seed) => {
    const { sim, g } = setUp({ rules, seed });
    const random = new RandomStream(`${seed}`, "scene");
    for (const player of [0, 1]) {
      sim.configureEnemyAI({ level: 4 + seed + player }, player);
      sim.setScene({ kind: "grantResources", player, minerals: 5000, gas: 5000 });
      const home = sim.state(player).buildings[0];
      const near = (at: number) => at + random.between(-20, 20);
      for (const { name: type } of V0_ROSTER.types) {
        for (
          let i = 0;
          i < 99 && !tryScene(g, { kind: "create", player, type, x: near(home.x), y: near(home.y) });
          i++
        );
      }
      const { units, buildings } = sim.state(player);
      expect(new Set([...units, ...buildings].map(({ type }) => type)).size).toBeGreaterThan(50);
    }
    for (let turn = 0; turn < 150 && sim.state(0).outcome === "playing"; turn++) {
      tryScene(g, randomSceneCommand(g, random));
      sim.run(40);
    }
    expect(g.loop).toBeGreaterThan(1000);
    expect(brokenInvariants(g)).toEqual([]);
  });

  it("scene commands and the newer intents are recorded, and replay", () => {
    const { sim, g, x, y, hall } = setUp({ rules });
    const recorder = new Recorder(g, { env: "Melee-v0", options: {}, seed: "1", agents: [0], names: ["a", "b"] }, null);
    sim.run(13);
    const unit = sim.setScene({ kind: "create", player: 0, type: "Zealot", x: x + 0.123, y });
    const victim = sim.setScene({ kind: "create", player: 1, type: "Marine", x, y });
    sim.setScene({ kind: "grantUpgrade", player: 0, type: "Charge" });
    sim.setScene({ kind: "grantResources", player: 0, minerals: 100 });
    const intents = [
      { kind: "autocast", unit, ability: "Charge", on: false },
      { kind: "move", unit, x: x + 4.321, y },
      { kind: "follow", unit, target: hall, queue: true },
      { kind: "patrol", unit, x, y: y + 4, queue: true },
      { kind: "rally", building: hall, x: x + 5, y },
      { kind: "train", building: hall, type: "Probe" },
    ] as const;
    expect(intents.map((intent) => sim.submit(0, intent))).toEqual(intents.map(() => null));
    sim.run(11);
    sim.setScene({ kind: "set", unit, health: 33.3 });
    sim.setScene({ kind: "kill", unit: victim });
    sim.run(600);
    recorder.prepareEnd(true)();
    const text = `${recorder.takeLines().join("\n")}\n`;
    const check = (lines: string) => checkRecording(parseRecording(lines, "it"), "it");
    expect(check(text).intents).toBe(intents.length + 6);
    expect(() => check(text.replace('"health":33.3', '"health":34'))).toThrow("does not replay");
    expect(() => check(text.replaceAll('"queue":true', '"queue":false'))).toThrow("does not replay");
  });
});
