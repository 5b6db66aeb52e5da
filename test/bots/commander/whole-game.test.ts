/** What the commander of `v1` does with flyers, casters, rocks and more starts than two. */

import { describe, expect, test } from "vitest";
import { AGENT_SKILLS, Commander } from "../../../src/bots/commander/commander.js";
import { knowsEnemyStart } from "../../../src/bots/commander/enemy-start.js";
import { mineralLine } from "../../../src/bots/commander/territory.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import { knownNeutrals, neutralSlots, setScene } from "../../../src/game/index.js";
import type { GameMap, Resource } from "../../../src/maps/game-map.js";
import { Arena, drawnMap, flatMap } from "../../engine/arena.js";
import { apart, FOE, inCells, OWN, wholePost } from "./post.js";

/** A base of two patches at each place. */
function basesAt(places: [number, number][]): Pick<GameMap, "bases" | "resources"> {
  const patchesOf = ([x, y]: number[]) =>
    [0, 1].map((i): Resource => ({ kind: "minerals", x: x - 6.5, y: y + i, amount: 1800 }));
  return {
    bases: places.map(([x, y], i) => ({ x, y, resources: [2 * i, 2 * i + 1] })),
    resources: places.flatMap(patchesOf),
  };
}

test("an army of flyers attacks by itself", () => {
  const p = wholePost("protoss");
  for (let i = 0; i < 3; i++) p.place(OWN, "Carrier", p.rally);
  p.place(OWN, "Zealot", p.base(OWN));
  const [{ tag }] = p.all(FOE, "CommandCenter");
  p.perform("attack");
  p.playUntil(() => !p.alive(tag), 3000);
  expect(p.all(OWN, "Interceptor")).toHaveLength(24);
});

test("a caster without an attack keeps to the army's pace", () => {
  const p = wholePost("zerg", { skills: { regroup: false } });
  const infestor = p.place(OWN, "Infestor", p.rally);
  const guard = p.place(OWN, "SiegeTankSieged", p.inward(-2));
  p.perform("attack");
  p.play(400);
  expect(apart(p.get(infestor), p.get(guard))).toBeLessThan(12);
});

test("workers do not chase an intruder that flies", () => {
  const p = wholePost("protoss");
  p.place(FOE, "Banshee", p.base(OWN));
  p.play(48);
  expect(p.intents.filter(({ kind }) => kind === "attackMove")).toEqual([]);
});

test("a Missile Turret guards the mineral line", () => {
  const p = wholePost("terran");
  p.place(OWN, "EngineeringBay", p.base(OWN, 2));
  p.perform("buildMissileTurret");
  const [site] = p.intents.filter((intent) => intent.kind === "build");
  expect(apart(site, inCells(mineralLine(p.c, p.c.terrain.expansions[0])))).toBeLessThan(apart(site, p.rally));
});

test("Sensor Towers go on whole cells, and each order that is not masked is accepted", () => {
  const p = wholePost("terran");
  p.place(OWN, "EngineeringBay", p.base(OWN, 2));
  while (!p.check("buildSensorTower")) p.perform("buildSensorTower");
  const sites = p.intents.filter((intent) => intent.kind === "build");
  expect(sites.map(({ x, y }) => [x % 1, y % 1])).toEqual(Array(12).fill([0.5, 0.5]));
});

test("a worker that a spell holds is not picked to build", () => {
  const p = wholePost("terran", { autoAttack: [false, false] });
  const [held, ...others] = p.all(OWN, "SCV");
  for (const { tag } of others) setScene(p.g, { kind: "kill", unit: tag });
  p.cast(p.place(FOE, "Phoenix", held), "GravitonBeam", { target: held.tag });
  p.run(16);
  expect(p.check("buildSupplyDepot")).toBe("NoUnits");
});

test("a phased Warp Prism takes the warp-ins of an attack", () => {
  const p = wholePost("protoss");
  const home = p.base(OWN, 1);
  p.place(OWN, "Pylon", { x: home.x + 3, y: home.y });
  p.place(OWN, "WarpGate", home);
  p.place(OWN, "WarpPrismPhasing", p.base(FOE, 1));
  p.perform("attack");
  p.perform("trainZealot");
  expect(apart(p.all(OWN, "Zealot")[0], p.base(FOE, 1))).toBeLessThan(4);
});

describe("with four starts", () => {
  const corners = basesAt([
    [12.5, 12.5],
    [12.5, 70.5],
    [84.5, 12.5],
    [84.5, 84.5],
  ]);
  const postAgainst = (start: number) =>
    wholePost("protoss", { map: flatMap(96, { ...corners, startCount: 4, starts: [0, start] }), fog: true });

  test("it begins with the same guess and the same sites, wherever the enemy is", () => {
    const [first, ...others] = [1, 2, 3].map((start) => postAgainst(start).c.terrain);
    for (const terrain of others) expect(terrain).toEqual(first);
  });

  test.each([1, 2, 3])("a scout finds the enemy at start %i", (start) => {
    const p = postAgainst(start);
    p.perform("scout");
    p.playUntil(() => p.state(OWN).enemyBuildings.length > 0);
    p.play(32);
    expect([knowsEnemyStart(p.c), p.c.terrain.enemyStart]).toEqual([true, start]);
  });

  test("an attack goes from start to start until it finds the enemy", () => {
    const p = postAgainst(3);
    p.place(OWN, "Stalker", p.rally);
    const [{ tag }] = p.all(FOE, "CommandCenter");
    const life = p.life(tag);
    p.perform("attackMain");
    p.playUntil(() => p.life(tag) < life, 2000);
  });
});

describe("with a rock in the only way", () => {
  const wall = ".......#........";
  const walled = () =>
    drawnMap([wall, wall, wall, "................", wall, wall, wall, wall], 4, {
      ...basesAt([
        [12.5, 24.5],
        [54.5, 24.5],
      ]),
      starts: [0, 1],
      neutrals: [{ type: "DestructibleRock6x6", x: 30, y: 14 }],
    });

  test("an attack breaks it, and goes on", () => {
    const p = wholePost("protoss", { map: walled(), fog: true });
    for (let i = 0; i < 4; i++) p.place(OWN, "Immortal", p.rally);
    const [{ tag }] = p.all(FOE, "CommandCenter");
    p.perform("attack");
    p.playUntil(() => !p.alive(tag), 3000);
    expect(knownNeutrals(p.g, OWN)).toEqual([]);
  });

  test("a commander that is seated after it fell plans as one that was seated before", () => {
    const early = wholePost("protoss", { map: walled() });
    const late = new Arena({ map: walled(), roster: WHOLE_ROSTER });
    setScene(late.g, { kind: "kill", unit: late.g.tag(neutralSlots(late.g)[0]) });
    expect(new Commander(late.g, OWN, AGENT_SKILLS).terrain).toEqual(early.c.terrain);
  });
});
