import { expect, test } from "vitest";
import { Note, PARTY_SIZE, Stance } from "../../../src/bots/commander/commander.js";
import type { RaceName, UnitName } from "../../../src/catalog/ids.js";
import { COMMANDER_NOTES, resolve, Status } from "../../../src/game/index.js";
import { FOE, OWN, type Post, wholePost } from "./post.js";

const workersLeft = (p: Post) => p.all(FOE, "SCV").length + p.all(FOE, "Probe").length;
const isAboard = (p: Post, tag: number) => p.g.status(resolve(p.g, tag)) === Status.Inside;
const isHome = (p: Post, tag: number) => p.distance(tag, p.rally) < 12;

test("the largest party fits in the notes", () => {
  expect(Note.Party + PARTY_SIZE).toBeLessThanOrEqual(COMMANDER_NOTES);
});

test("each is masked without the units for it", () => {
  const p = wholePost("terran");
  p.place(OWN, "Medivac", p.rally);
  expect([p.check("drop"), p.check("harass")]).toEqual(["NoUnits", "NoUnits"]);
  p.place(OWN, "Marine", p.rally);
  expect([p.check("drop"), p.check("harass")]).toEqual([null, "NoUnits"]);
});

test.each<[RaceName, UnitName, UnitName, number]>([
  ["terran", "Medivac", "Marine", 8],
  ["protoss", "WarpPrism", "Zealot", 4],
  ["zerg", "OverlordTransport", "Zergling", 8],
])("a %s drop takes one %s's load to the workers, and brings it back", (race, transport, fighter, load) => {
  const p = wholePost(race, { fog: true });
  p.upgrade(OWN, "overlordspeed");
  p.place(OWN, transport, p.rally);
  const fighters = Array.from({ length: load + 2 }, () => p.place(OWN, fighter, p.rally));
  p.perform("drop");
  expect(p.check("drop")).toBe("AlreadyDoing");
  p.playUntil(() => workersLeft(p) < 9);
  expect(fighters.filter((tag) => isHome(p, tag))).toHaveLength(2);
  p.playUntil(() => p.c.stance === Stance.Defend);
  p.play(300);
  expect(fighters.filter((tag) => !isHome(p, tag) || isAboard(p, tag))).toEqual([]);
});

test("a drop that is called off comes home and unloads", () => {
  const p = wholePost("terran");
  p.place(OWN, "Medivac", p.rally);
  const marine = p.place(OWN, "Marine", p.rally);
  p.perform("drop");
  p.playUntil(() => !isHome(p, marine));
  p.perform("defend");
  p.playUntil(() => isHome(p, marine) && !isAboard(p, marine), 600);
});

test.each<[RaceName, UnitName, UnitName]>([
  ["terran", "Banshee", "Marine"],
  ["terran", "Liberator", "Marine"],
  ["protoss", "Oracle", "Zealot"],
  ["protoss", "DarkTemplar", "Zealot"],
  ["zerg", "Mutalisk", "Roach"],
])("%s harass sends the %s at the workers, and keeps the %s home", (race, raider, other) => {
  const p = wholePost(race, { fog: true });
  p.place(OWN, raider, p.rally);
  const guard = p.place(OWN, other, p.rally);
  p.perform("harass");
  p.playUntil(() => workersLeft(p) < 11, 2000);
  expect(isHome(p, guard)).toBe(true);
});

test("raiders leave when stronger fighters hit them", () => {
  const p = wholePost("zerg", { fog: true });
  const raiders = [0, 1, 2].map(() => p.place(OWN, "Mutalisk", p.rally));
  p.perform("harass");
  p.playUntil(() => workersLeft(p) < 12);
  const { x, y } = p.get(raiders[0]);
  for (let i = 0; i < 5; i++) p.place(FOE, "Stalker", { x, y });
  p.playUntil(() => p.c.stance === Stance.Defend, 600);
  expect(raiders.filter((tag) => p.alive(tag) && isHome(p, tag)).length).toBeGreaterThan(0);
});
