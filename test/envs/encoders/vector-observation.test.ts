import { expect, test } from "vitest";
import { vectorObservation } from "../../../envs/melee/encoders/vector-observation.js";
import { MELEE_V0 } from "../../../envs/melee/v0.js";
import { FOE, OWN, Post } from "../../bots/commander/post.js";

function observe({ c }: Post): Record<string, number> {
  const { spec, write } = vectorObservation(MELEE_V0, c.race);
  const values = new Float32Array(spec.fields.length + 2).fill(Number.NaN);
  write(c, values, 1, { knowsRace: true, upgradeLevels: [] });
  expect([...values].map(Number.isNaN)).toEqual([true, ...spec.fields.map(() => false), true]);
  return Object.fromEntries(spec.fields.map((field, i) => [field, values[i + 1]]));
}

function near(values: Record<string, number>) {
  return Object.fromEntries(Object.entries(values).map(([field, value]) => [field, expect.closeTo(value, 4)]));
}

test("the start of a game", () => {
  const p = new Post("protoss", { bank: 0, fog: true });
  const left = p.state(OWN).resources.reduce((sum, { kind, amount = 0 }) => sum + (kind === "gas" ? 0 : amount), 0);
  expect(observe(p)).toMatchObject(
    near({
      ...{ "enemyRace.terran": 1, "enemyRace.protoss": 0, time: 0, minerals: 50 / 450, gas: 0, supplyUsed: 12 / 200 },
      ...{ supplyCap: 15 / 200, patches: 8 / 24, saturation: 0.5, mineralsLeft: left / (left + 10_000), gasLeft: 0 },
      ...{ "stance.defend": 1, "own.Probe": 12 / 42, "idle.Nexus": 0.5, "enemy.SCV": 0, "enemyMain.age": 1 },
    }),
  );
});

test("orders, upgrades and the army's state", () => {
  const p = new Post("terran");
  p.upgrade(OWN, "TerranInfantryWeaponsLevel1");
  p.place(OWN, "Marine", p.rally);
  p.set(p.place(OWN, "Medivac", p.rally), { hp: 20, energy: 100 });
  p.play(16);
  for (const action of ["trainSCV", "attackMain", "scout"]) p.perform(action);
  expect(observe(p)).toMatchObject({
    ...near({ "pending.SCV": 1 / 3, "idle.CommandCenter": 0, "upgrade.TerranInfantryWeapons": 1 / 3, scouting: 1 }),
    ...near({ "stance.attackMain": 1, "stance.defend": 0, "army.value": 250 / 2250, "army.health": 65 / 195 }),
    "army.energy": expect.closeTo(0.5, 2),
  });
});

test("an enemy that was seen is remembered, and the news grows old", () => {
  const p = new Post("protoss", { fog: true, skills: { workerDefence: false } });
  const unit = p.place(FOE, "Medivac", p.base(OWN));
  expect(observe(p)).toMatchObject(near({ "enemy.Medivac": 1 / 7, "enemy.Medivac.freshness": 1, "enemy.Marine": 0 }));
  p.order({ kind: "move", unit, ...p.base(FOE) });
  p.playUntil(() => p.state(OWN).enemyUnits.length === 0);
  p.play(1344);
  expect(observe(p)).toMatchObject({
    ...near({ "enemy.Medivac": 1 / 7 }),
    "enemy.Medivac.freshness": expect.closeTo(0.5, 1),
  });
});
