import { describe, expect, it } from "vitest";
import { setStance } from "../../../src/bots/commander/army.js";
import { Stance } from "../../../src/bots/commander/commander.js";
import { wallOf } from "../../../src/bots/commander/wall.js";
import { resolve } from "../../../src/game/index.js";
import { generateMap, generateRetailStyleMap } from "../../../src/maps/generator.js";
import { apart, FOE, inCells, OWN, wholePost } from "./post.js";
import { WalledPost } from "./walled-post.js";

const MAPS = [
  ...["1", "2", "3", "4"].map((seed) => ({ name: `small ${seed}`, map: generateMap("small", seed) })),
  ...["1", "2", "3"].map((seed) => ({ name: `ladder ${seed}`, map: generateMap("ladder", seed) })),
  { name: "retail style", map: generateRetailStyleMap("1") },
];
const [{ map: SMALL_MAP }] = MAPS;

describe.each(MAPS)("on the map $name", ({ map }) => {
  it("a Terran wall keeps Zerglings out, and lets its own army out", () => {
    const post = new WalledPost(map);
    post.buildWall();
    expect(post.raisedDepots()).toBe(0);
    const zerglings = post.rush("Zergling", 8);
    expect(post.intruders(zerglings, 400)).toBe(0);
    expect(Math.min(...zerglings.map((tag) => post.distance(tag, post.mouth)))).toBeLessThan(3);
    post.kill(zerglings);
    post.marchOut(["Marine", "Marine", "Marauder", "SiegeTank", "Thor"]);
  });
});

describe("a Terran wall", () => {
  const walled = () => {
    const post = new WalledPost(SMALL_MAP);
    post.buildWall();
    return post;
  };

  it("has a Barracks that takes an add-on, and whose Marines come out inside", () => {
    const post = walled();
    const [barracks] = post.all(OWN, "Barracks");
    expect(post.wall.pieces.map(inCells)).toContainEqual({ x: barracks.x, y: barracks.y });
    post.perform("buildBarracksReactor");
    post.play(900);
    for (let i = 0; i < 2; i++) post.perform("trainMarine");
    post.playUntil(() => post.all(OWN, "Marine").length === 2);
    expect(post.all(OWN, "Marine").map(({ tag }) => post.isInside(tag))).toEqual([true, true]);
  });

  it("stays open for an army that retreats, and closes behind it", () => {
    const post = walled();
    const marines = Array.from({ length: 6 }, () => post.place(OWN, "Marine", post.outside(9)));
    post.rush("Zealot", 6, 16);
    setStance(post.c, Stance.Retreat);
    post.playUntil(() => post.raisedDepots() > 0, 400);
    expect(marines.filter((tag) => post.alive(tag) && post.isInside(tag)).length).toBe(6);
  });

  it("opens for an attack, with enemies before it", () => {
    const post = walled();
    post.rush("Zealot", 4);
    post.playUntil(() => post.raisedDepots() > 0);
    for (let i = 0; i < 2; i++) post.place(OWN, "Marine", post.base(OWN));
    post.play(48);
    expect(post.raisedDepots()).toBeGreaterThan(0);
    setStance(post.c, Stance.Attack);
    post.playUntil(() => post.raisedDepots() === 0, 64);
  });

  it("stays open for one scouting worker", () => {
    const post = walled();
    const [probe] = post.rush("Probe", 1);
    post.playUntil(() => post.isInside(probe), 400);
  });

  it("is repaired, and so outlasts Zealots", () => {
    const post = walled();
    const depots = post.all(OWN, "SupplyDepotLowered").map(({ tag }) => tag);
    const zealots = post.rush("Zealot", 2, 20, "attackMove");
    post.playUntil(() => zealots.every((tag) => post.distance(tag, post.mouth) < 2));
    const target = depots.reduce((a, b) => (post.distance(b, post.mouth) < post.distance(a, post.mouth) ? b : a));
    for (const unit of zealots) post.order({ kind: "attack", unit, target });
    // Unrepaired, it would fall in a third of this time.
    post.play(900);
    expect(post.alive(target)).toBe(true);
    expect(post.g.loop - post.g.hurtAt(resolve(post.g, target))).toBeLessThan(32);
  });

  it("replaces a Depot that it lost", () => {
    const post = walled();
    const [depot] = post.all(OWN, "SupplyDepotLowered");
    post.place(OWN, "Marine", post.base(OWN));
    const zerglings = post.rush("Zergling", 2);
    post.playUntil(() => post.raisedDepots() > 0);
    post.kill([depot.tag, ...zerglings]);
    post.playUntil(() => post.all(OWN, "SupplyDepotLowered").some((other) => apart(other, depot) === 0), 1000);
  });
});

describe("the skill", () => {
  it("sends more workers to a Bunker as it takes more damage", () => {
    const post = wholePost("terran", { skills: { wall: true } });
    const bunker = post.place(OWN, "Bunker", post.rally);
    const { x, y } = post.get(bunker);
    post.order({ kind: "attack", unit: post.put(FOE, "Marine", x + 4, y), target: bunker });
    const repairers = () => new Set(post.casts("Repair").map(({ unit }) => unit)).size;
    post.playUntil(repairers, 64);
    expect(repairers()).toBe(3);
    post.set(bunker, { hp: 150 });
    post.play(32);
    expect(repairers()).toBe(6);
  });

  it("gives no wall to the Zerg, and an agent has none", () => {
    expect(wallOf(wholePost("zerg", { skills: { wall: true } }).c)).toBeUndefined();
    expect(wallOf(wholePost("terran").c)).toBeUndefined();
  });
});
