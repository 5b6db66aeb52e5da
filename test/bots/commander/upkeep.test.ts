/** Each rule that docs/actions.md gives for what a commander does unasked. */

import { describe, expect, test } from "vitest";
import type { Skills } from "../../../src/bots/commander/commander.js";
import { upkeep } from "../../../src/bots/commander/upkeep.js";
import type { UnitName, UpgradeName } from "../../../src/catalog/ids.js";
import type { RaceName } from "../../../src/catalog/races.js";
import { resolve, Status } from "../../../src/game/index.js";
import { setField } from "../../engine/poke.js";
import { apart, FOE, OWN, Post } from "./post.js";

interface Fight {
  race: RaceName;
  own: UnitName;
  foes: UnitName[];
  upgrades?: UpgradeName[];
  figures?: { hp?: number; shields?: number; energy?: number };
  distance?: number;
  skills?: Partial<Skills>;
  foesFire?: boolean;
}

/** One unit at the rally point, with foes a few cells off. No worker joins in. */
function fight({ race, own, foes, upgrades = [], figures = {}, distance = 5, skills, foesFire = true }: Fight) {
  const p = new Post(race, { skills: { workerDefence: false, ...skills }, autoAttack: [true, foesFire] });
  p.upgrade(OWN, ...upgrades);
  const unit = p.place(OWN, own, p.inward(-1));
  p.set(unit, figures);
  return { p, unit, enemies: foes.map((foe) => p.place(FOE, foe, p.inward(distance - 1))) };
}

const STIM: Fight = { race: "terran", own: "Marauder", foes: ["Sentry"], upgrades: ["Stimpack"] };
const BLINK: Fight = { race: "protoss", own: "Stalker", foes: ["Marine"], upgrades: ["BlinkTech"] };
const SHADE: Fight = { race: "protoss", own: "Adept", foes: ["Marine"] };
const SENTRY: Fight = { race: "protoss", own: "Sentry", foes: ["Marine"], figures: { energy: 200 } };
const STORM: Fight = {
  race: "protoss",
  own: "HighTemplar",
  foes: ["Marine", "Marine", "Marine", "Marine"],
  upgrades: ["PsiStormTech"],
  figures: { energy: 200 },
  distance: 6,
};

describe.each<[string, Fight, string, Fight]>([
  ["Stim", STIM, "when badly hurt", { ...STIM, figures: { hp: 60 } }],
  ["Blink", { ...BLINK, figures: { shields: 0 } }, "while shields last", BLINK],
  ["Shade", { ...SHADE, figures: { shields: 0 } }, "while shields last", SHADE],
  ["GuardianShield", SENTRY, "against melee units", { ...SENTRY, foes: ["Zealot"] }],
  ["ForceField", SENTRY, "against a building", { ...SENTRY, foes: ["SupplyDepot"] }],
  ["Storm", STORM, "on one unit", { ...STORM, foes: ["Marine"] }],
])("%s", (ability, due, when, undue) => {
  const castsIn = (setup: Fight) => {
    const { p } = fight(setup);
    p.play(80);
    return p.casts(ability).length;
  };
  test("is cast in a fight", () => expect(castsIn(due)).toBeGreaterThan(0));
  test(`is not cast ${when}`, () => expect(castsIn(undue)).toBe(0));
  test("needs the skill", () => expect(castsIn({ ...due, skills: { abilities: false } })).toBe(0));
});

test("Blink goes away from the foe, and a Force Field behind it", () => {
  for (const [ability, setup] of [
    ["Blink", { ...BLINK, figures: { shields: 0 } }],
    ["ForceField", SENTRY],
  ] as const) {
    const { p, unit, enemies } = fight(setup);
    const [own, foe] = [p.get(unit), p.get(enemies[0])];
    p.playUntil(() => p.casts(ability).length > 0, 200);
    const { x = 0, y = 0 } = p.casts(ability)[0];
    expect(apart({ x, y }, ability === "Blink" ? foe : own)).toBeGreaterThan(apart(own, foe));
  }
});

test("Storm spares the caster's own army", () => {
  const { p, enemies } = fight(STORM);
  for (const tag of enemies) p.place(OWN, "Observer", p.get(tag));
  p.play(16);
  expect(p.casts("Storm")).toEqual([]);
});

describe("modes", () => {
  test.each<[UnitName, UnitName, number]>([
    ["SiegeTank", "SiegeTankSieged", 12],
    ["WidowMine", "WidowMineBurrowed", 6],
    ["Liberator", "LiberatorAG", 5],
    ["VikingFighter", "VikingAssault", 6],
  ])("an attacking %s becomes a %s near a foe, and changes back once that is dead", (own, mode, distance) => {
    const { p, unit, enemies } = fight({ race: "terran", own, foes: ["Probe"], distance });
    p.perform("attack");
    p.playUntil(() => p.get(unit).type === mode, 300);
    p.perform("retreat");
    p.set(enemies[0], { hp: 1, shields: 0 });
    p.playUntil(() => p.get(unit).type === own || !p.alive(enemies[0]), 600);
    p.perform("attack");
    p.playUntil(() => p.get(unit).type === own, 2000);
    expect(p.casts("Transform").length).toBeGreaterThanOrEqual(2);
  });

  test.each<[UnitName, UnitName]>([
    ["SiegeTank", "SiegeTankSieged"],
    ["WidowMine", "WidowMineBurrowed"],
  ])("a %s on guard digs in, and packs up for an attack", (own, mode) => {
    const { p, unit } = fight({ race: "terran", own, foes: [] });
    p.play(400);
    expect(p.get(unit).type).toBe(mode);
    p.perform("attack");
    p.play(300);
    expect(p.get(unit).type).toBe(own);
  });

  test("a Tank that has just sieged takes its shot, even if its commander looks in that very loop", () => {
    const { p, unit, enemies } = fight({ race: "terran", own: "SiegeTank", foes: ["Pylon"], distance: 11 });
    p.perform("attack");
    const life = p.life(enemies[0]);
    p.runUntil(() => {
      upkeep(p.c);
      return p.life(enemies[0]) < life;
    }, 200);
    expect(p.get(unit).type).toBe("SiegeTankSieged");
    expect(p.casts("Transform")).toHaveLength(1);
  });

  test("a Viking stays aloft while it knows of a Colossus", () => {
    const { p, unit } = fight({ race: "terran", own: "VikingFighter", foes: ["Pylon"] });
    p.place(FOE, "Colossus", p.base(FOE, 1));
    p.play(200);
    expect(p.get(unit).type).toBe("VikingFighter");
  });
});

describe("micro", () => {
  test.each([true, false])("with focusFire %s, the weakest foe dies first or the nearest does", (focusFire) => {
    const { p, enemies } = fight({
      race: "protoss",
      own: "Immortal",
      foes: ["Marauder"],
      distance: 3,
      skills: { focusFire },
      foesFire: false,
    });
    const weak = p.place(FOE, "Marauder", p.inward(4.5));
    p.set(weak, { hp: 45 });
    p.playUntil(() => !p.alive(weak) || !p.alive(enemies[0]), 500);
    expect(p.alive(enemies[0])).toBe(focusFire);
  });

  test.each([
    [{ kite: true, kiteAtHome: false }, true, true],
    [{ kite: true, kiteAtHome: false }, false, false],
    [{ kite: false, kiteAtHome: true }, true, false],
    [{ kite: false, kiteAtHome: true }, false, true],
  ])("with %j and attacking %s, backing off from a Zealot is %s", (skills, attacks, backsOff) => {
    const { p, unit } = fight({ race: "terran", own: "Marauder", foes: ["Zealot"], distance: 3, skills });
    if (attacks) p.perform("attack");
    p.play(96);
    expect(p.intents.some((intent) => intent.kind === "move" && intent.unit === unit)).toBe(backsOff);
  });

  test("with regroup, a fast unit keeps nearer to the slow ones", () => {
    const lead = (regroup: boolean) => {
      const p = new Post("protoss", { skills: { regroup }, fog: true });
      const fast = p.place(OWN, "Stalker", p.rally);
      const [slow] = [0, 1, 2].map(() => p.place(OWN, "HighTemplar", p.rally));
      p.perform("attack");
      p.play(480);
      return apart(p.get(fast), p.get(slow));
    };
    expect(lead(true)).toBeLessThan(lead(false) - 3);
  });

  test.each([true, false])("with workerDefence %s, workers fight an intruder or mine on", (workerDefence) => {
    const p = new Post("protoss", { skills: { workerDefence } });
    const intruder = p.place(FOE, "Marine", p.inward(apart(p.rally, p.base(OWN)) - 3));
    p.play(640);
    expect(p.alive(intruder)).toBe(!workerDefence);
    expect(p.all(OWN, "Probe").filter(({ order }) => order !== "Gather")).toEqual([]);
  });
});

describe("buildings", () => {
  test("Chrono Boost waits for an order, and prefers research", () => {
    const p = new Post("protoss");
    p.place(OWN, "Pylon", p.inward(0));
    const forge = p.place(OWN, "Forge", p.inward(3));
    p.play(64);
    expect(p.casts("ChronoBoost")).toEqual([]);
    p.perform("trainProbe");
    p.perform("researchProtossGroundWeapons");
    p.play(64);
    expect(p.casts("ChronoBoost")).toMatchObject([{ target: forge }]);
  });

  test.each([true, false])("with boosts %s, an Orbital Command calls a MULE or saves its energy", (boosts) => {
    const p = new Post("terran", { skills: { boosts } });
    p.place(OWN, "OrbitalCommand", p.base(OWN, 1));
    p.play(200);
    expect(p.all(OWN, "MULE").map(({ order }) => order)).toEqual(boosts ? ["Gather"] : []);
  });

  test("a Scan shows what hurts the army unseen", () => {
    const p = new Post("terran", { fog: true });
    const orbital = p.place(OWN, "OrbitalCommand", p.base(OWN, 1));
    const victim = p.place(OWN, "Marauder", p.rally);
    p.place(FOE, "WidowMineBurrowed", p.rally);
    setField(p.g, resolve(p.g, victim), "hurtAt", p.g.loop);
    p.set(orbital, { energy: 50 });
    expect(p.state(OWN).enemyUnits).toEqual([]);
    p.play(16);
    expect(p.casts("Scan")).toHaveLength(1);
    expect(p.state(OWN).enemyUnits).toMatchObject([{ type: "WidowMineBurrowed" }]);
  });

  test("Depots are lowered", () => {
    const p = new Post("terran");
    const depot = p.place(OWN, "SupplyDepot", p.rally);
    p.play(100);
    expect(p.get(depot).type).toBe("SupplyDepotLowered");
  });

  test("a Bunker is manned in defence, and emptied for an attack", () => {
    const p = new Post("terran");
    p.place(OWN, "Bunker", p.inward(3));
    const marines = Array.from({ length: 5 }, () => p.place(OWN, "Marine", p.rally));
    const inside = () => marines.filter((tag) => p.g.status(resolve(p.g, tag)) === Status.Inside).length;
    p.play(200);
    expect(inside()).toBe(4);
    p.perform("attack");
    p.play(32);
    expect(inside()).toBe(0);
  });

  test("a badly damaged building is repaired", () => {
    const p = new Post("terran");
    const bay = p.place(OWN, "EngineeringBay", p.rally);
    p.set(bay, { hp: 300 });
    p.play(1000);
    expect(p.get(bay).health).toBe(p.get(bay).maxHealth);
  });

  test("an abandoned site gets a new builder", () => {
    const p = new Post("terran");
    p.perform("buildSupplyDepot");
    p.playUntil(() => p.all(OWN, "SupplyDepot").length > 0);
    const [builder] = p.all(OWN, "SCV").filter(({ order }) => order === "Construct");
    p.order({ kind: "move", unit: builder.tag, ...p.base(OWN, 1) });
    p.play(900);
    expect(p.all(OWN, "SupplyDepotLowered")).toHaveLength(1);
  });
});
