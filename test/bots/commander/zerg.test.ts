/** What a Zerg commander does unasked. */

import { expect, test } from "vitest";
import { Note } from "../../../src/bots/commander/commander.js";
import { RACES } from "../../../src/catalog/races.js";
import { cells } from "../../../src/core/fixed.js";
import { Cell, cellBits, hasCreep, setScene } from "../../../src/game/index.js";
import { apart, FOE, OWN, type Post, wholePost } from "./post.js";

const creepCells = ({ g }: Post) =>
  [...g.setup.map.ground.keys()].filter((cell) => cellBits(g, cell) & Cell.Creep).length;

test("a Drone becomes a building on creep, even where the fog would let the order pass", () => {
  const p = wholePost("zerg", { fog: true });
  p.perform("buildSpawningPool");
  p.playUntil(() => p.all(OWN, "SpawningPool").length === 1);
  expect(p.all(OWN, "Drone")).toHaveLength(11);
  while (!p.check("buildEvolutionChamber")) p.perform("buildEvolutionChamber");
  const sites = p.intents.filter((intent) => intent.kind === "build");
  expect(sites.length).toBeGreaterThan(2);
  expect(sites.filter(({ x, y }) => !hasCreep(p.g, cells(x), cells(y)))).toEqual([]);
});

test("with no larva left, a unit is masked until the next one", () => {
  const p = wholePost("zerg");
  p.play(16);
  for (let i = 0; i < 3; i++) p.perform("trainOverlord");
  expect(p.check("trainOverlord")).toBe("NoProducer");
  p.playUntil(() => !p.check("trainOverlord"), 256);
});

test.each([true, false])("with boosts %s, each Hatchery is injected by a Queen of its own, or none is", (boosts) => {
  const p = wholePost("zerg", { skills: { boosts } });
  p.place(OWN, "Hatchery", p.base(OWN, 1));
  for (let i = 0; i < 2; i++) p.place(OWN, "Queen", p.inward(4));
  p.play(1600);
  expect(new Set(p.casts("SpawnLarva").map(({ unit, target }) => `${unit} ${target}`)).size).toBe(boosts ? 2 : 0);
  expect(p.all(OWN, "Larva").length > 6).toBe(boosts);
});

test("a spare Queen plants tumours, which spread and leave the natural's site free", () => {
  const p = wholePost("zerg", { fog: true });
  for (let i = 0; i < 2; i++) p.place(OWN, "Queen", p.inward(4));
  const before = creepCells(p);
  p.play(4000);
  const planters = new Set(p.casts("BuildCreepTumor").map(({ unit }) => unit));
  expect(p.all(OWN, "CreepTumorBurrowed").filter(({ tag }) => planters.has(tag)).length).toBeGreaterThan(3);
  expect(creepCells(p)).toBeGreaterThan(2 * before);
  p.perform("buildHatchery");
  expect(p.intents.at(-1)).toMatchObject(p.base(OWN, 1));
});

test("Queens and Overlords are no army and stay home, but a Queen fights an intruder", () => {
  const p = wholePost("zerg", { skills: { workerDefence: false } });
  const queen = p.place(OWN, "Queen", p.inward(4));
  expect(p.check("attack")).toBe("NoUnits");
  p.place(OWN, "Roach", p.rally);
  p.perform("attack");
  p.play(800);
  expect(p.c.notes[Note.ArmySize]).toBe(1);
  for (const each of [p.get(queen), ...p.all(OWN, "Overlord")]) expect(apart(each, p.base(OWN))).toBeLessThan(25);
  const intruder = p.place(FOE, "Hellion", p.inward(-5));
  p.playUntil(() => !p.alive(intruder), 1000);
});

test("an enemy Overlord is no intruder, and no part of the enemy's army", () => {
  const p = wholePost("terran");
  p.place(FOE, "Overlord", p.inward(4));
  p.play(32);
  expect([Note.ThreatAt, Note.EnemyArmySeenAt].map((note) => p.c.notes[note])).toEqual([0, 0]);
});

test("a morph takes the unit that is out of the fight", () => {
  const p = wholePost("zerg", { autoAttack: [false, false] });
  p.place(OWN, "BanelingNest", p.inward(3));
  const safe = p.place(OWN, "Zergling", p.rally);
  p.place(OWN, "Zergling", p.base(FOE, 1));
  p.place(FOE, "Marine", p.base(FOE, 1));
  p.run(16);
  p.perform("morphBaneling");
  expect(p.get(safe).type).toBe("BanelingCocoon");
});

test("a Lurker burrows to fight, and comes up to march", () => {
  const p = wholePost("zerg");
  const lurker = p.place(OWN, "LurkerMP", p.inward(-1));
  const foe = p.place(FOE, "Marauder", p.inward(-7));
  p.perform("attack");
  p.playUntil(() => !p.alive(foe), 600);
  expect(p.get(lurker).type).toBe("LurkerMPBurrowed");
  p.playUntil(() => p.distance(lurker, p.rally) > 10, 600);
});

test("a Spine Crawler moves to the natural once that is the front", () => {
  const p = wholePost("zerg");
  const crawler = p.place(OWN, "SpineCrawler", p.inward(3));
  p.play(300);
  expect(p.casts("Uproot")).toEqual([]);
  p.place(OWN, "Hatchery", p.base(OWN, 1));
  p.playUntil(() => p.get(crawler).type === "SpineCrawler" && p.distance(crawler, p.base(OWN, 1)) < 13);
});

test("a Nydus Worm needs a spotter on the enemy's side, and an attack then goes through it", () => {
  const p = wholePost("zerg", { fog: true, autoAttack: [true, false] });
  expect(p.check("buildNydusCanal")).toBe("NoProducer");
  p.place(OWN, "NydusNetwork", p.inward(3));
  const roaches = [0, 1, 2].map(() => p.place(OWN, "Roach", p.rally));
  expect(p.check("buildNydusCanal")).toBe("NoSite");
  p.place(OWN, "Overseer", p.base(FOE, 1));
  p.perform("buildNydusCanal");
  p.playUntil(() => p.all(OWN, "NydusCanal")[0].progress === 1);
  p.perform("attackMain");
  p.play(160);
  expect(roaches.filter((tag) => p.distance(tag, p.base(FOE)) < 30)).toEqual(roaches);
});

test("an army that has won shoots the Hatchery, and not its larvae", () => {
  const p = wholePost("terran", { races: [RACES.terran, RACES.zerg] });
  for (const { tag } of p.all(FOE, "Drone")) setScene(p.g, { kind: "kill", unit: tag });
  for (let i = 0; i < 8; i++) p.place(OWN, "Marine", p.base(FOE, 1));
  const [{ tag }] = p.all(FOE, "Hatchery");
  p.perform("attack");
  p.playUntil(() => !p.alive(tag), 1200);
});
