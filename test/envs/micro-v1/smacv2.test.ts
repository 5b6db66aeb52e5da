import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { at, Fight, STOP, seeds, standoff, sum, TARGET } from "./fight.js";

const [ZERGLING, BANELING, HYDRALISK] = [105, 9, 107];
const zerg = (teamGen: object, more = {}) => ({
  capability_config: {
    n_units: 3,
    n_enemies: 4,
    team_gen: { unit_types: ["zergling", "baneling", "hydralisk"], ...teamGen },
    ...more,
  },
});
const WEIGHTED = { dist_type: "weighted_teams", weights: [0.2, 0.7, 0.1], exception_unit_types: ["baneling"] };
const typesOf = (units: Record<string, number>[]) => units.map(({ type }) => type);
const fixed = (...items: number[]) => ({ distType: "fixed", items: [items] });

test("teams follow their weights, are never all of an exception, and the enemies copy them", () => {
  const fight = new Fight("10gen_zerg", zerg(WEIGHTED));
  const drawn = seeds(200).flatMap((seed) => {
    const [allies, enemies] = [typesOf(fight.reset(seed).allies), typesOf(fight.enemies)];
    expect(allies).not.toEqual([BANELING, BANELING, BANELING]);
    for (const type of allies) expect(enemies.splice(enemies.indexOf(type), 1)).toEqual([type]);
    return allies;
  });
  // Without the exception, these would be 0.2 and 0.1. It rules out 0.7³ of all teams.
  const share = (type: number) => drawn.filter((each) => each === type).length / drawn.length;
  expect(share(ZERGLING)).toBeCloseTo(0.2 / 0.657, 1);
  expect(share(HYDRALISK)).toBeCloseTo(0.1 / 0.657, 1);
});

test("all_teams draws each of the ten mixes about as often", () => {
  const fight = new Fight("10gen_zerg", zerg({ dist_type: "all_teams" }));
  const teams = seeds(500).map((seed) => typesOf(fight.reset(seed).allies).join());
  const counts = [...new Set(teams)].map((team) => teams.filter((each) => each === team).length);
  expect(counts).toEqual(seeds(10).map(() => expect.toSatisfy((count) => count > 28 && count < 72)));
});

test("start positions are reflected, surrounded, or else fixed, and always on the field", () => {
  const centres = (dist_type?: string) => {
    const fight = new Fight("10gen_zerg", zerg(WEIGHTED, dist_type && { start_positions: { dist_type } }));
    return seeds(20).map((seed) => {
      const all = [...fight.reset(seed).allies, ...fight.enemies];
      expect(all.filter(({ x, y }) => Math.min(x, y) < 2 || Math.max(x, y) > 30)).toEqual([]);
      return [fight.allies, fight.enemies].map((army) => sum(army.map(({ x }) => x)) / army.length);
    });
  };
  expect(centres().filter(([own, theirs]) => Math.abs(own - 8) > 1 || Math.abs(theirs - 24) > 1)).toEqual([]);
  expect(centres("surrounded").filter(([own]) => Math.abs(own - 16) > 1)).toEqual([]);
  expect(centres("reflect_position").filter(([own, theirs]) => own > 15 || theirs < 16)).toEqual([]);
});

test("the enemies find allies that stand still, wherever those start", () => {
  const fight = new Fight("terran_5_vs_5");
  const outcomes = seeds(6).map((seed) => {
    fight.reset(seed).playOut(() => [STOP, STOP, STOP, STOP, STOP]);
    return fight.last.info.outcome;
  });
  expect(new Set(outcomes)).toEqual(new Set(["loss"]));
});

test("own position, and each type's own ranges", () => {
  const scenario = standoff([at("Colossus", 8), at("Zealot", 12)], [at("Marine", 14.25)]);
  const fight = new Fight(scenario, { useUnitRanges: true, obsOwnPos: true });
  expect(fight.seenBy(0)).toMatchObject({
    "own.x": 0.25,
    "own.y": 0.5,
    "enemy0.attackable": 1,
    "enemy0.dx": expect.closeTo(0.625, 5),
  });
  expect(fight.allowed(1)).not.toContain("target0");
  expect(new Fight(scenario, { useUnitRanges: true, minAttackRange: 3 }).allowed(1)).toContain("target0");
});

test("without the mask, a target out of range may be chosen, and nothing happens", () => {
  const fight = new Fight(standoff([at("Marine", 4)], [at("Zealot", 28)]), {
    actionMask: false,
    maskedAction: "error",
    fullyObservable: true,
  });
  fight.step(TARGET);
  expect(fight.allies[0].x).toBe(4);
  expect(fight.seenBy(0)).toMatchObject({ "enemy0.attackable": 0, "enemy0.dx": expect.closeTo(24 / 9, 5) });
});

test("with probObsEnemy 0, only the first to see an enemy sees it, until that agent dies", () => {
  const scenario = standoff([at("Marine", 10, 15), at("Marine", 10, 17)], [at("SiegeTankSieged", 17)], {
    smacVersion: 2,
  });
  const watchers = (fight: Fight) => [0, 1].filter((agent) => fight.seenBy(agent)["enemy0.health"] > 0);
  expect(watchers(new Fight(scenario))).toEqual([0, 1]);
  const fight = new Fight(scenario, { probObsEnemy: 0 });
  const firsts = seeds(12).map((seed) => {
    const first = watchers(fight.reset(seed));
    while (fight.last.info.deadAllies === 0) {
      expect(watchers(fight)).toEqual(first);
      fight.step(STOP, STOP);
    }
    expect(watchers(fight)).toEqual([fight.allies.findIndex(({ health }) => health > 0)]);
    return first.join();
  });
  expect(new Set(firsts)).toEqual(new Set(["0", "1"]));
});

test("as in SMACv2, an enemy that nobody has seen blanks those before it in the list", () => {
  const fight = new Fight(standoff([at("Marine", 8)], [at("Zealot", 16), at("Zealot", 29)], { smacVersion: 2 }));
  const shown = seeds(12).map((seed) => {
    const near = fight.reset(seed).enemies.findIndex(({ x }) => x < 20);
    return `${near}: ${fight.seenBy(0)[`enemy${near}.health`]}`;
  });
  expect(new Set(shown)).toEqual(new Set(["0: 0", "1: 1"]));
});

test("the cone limits sight and targets, and the expert turns it", () => {
  const fight = new Fight(standoff([at("Stalker", 10, 10)], [at("Marine", 14, 14)]), {
    conicFov: true,
    numFovActions: 8,
    maskedAction: "error",
  });
  expect([fight.seenBy(0)["enemy0.health"], fight.allowed(0).at(-1)]).toEqual([0, "look7"]);
  expect([...fight.env.expertAction()]).toEqual([TARGET + 1]);
  fight.step(TARGET + 1);
  expect(fight.seenBy(0)).toMatchObject({ "enemy0.health": 1, "own.facingY": expect.closeTo(Math.SQRT1_2, 5) });
  expect(fight.allowed(0).at(-1)).toBe("target0");
});

test("an attack is ordered only with the agent's probability", () => {
  const fight = new Fight(standoff([at("Marine", 10)], [at("Zealot", 15.9)]), {
    capabilityConfig: { attack: fixed(0.25) },
  });
  const fired = seeds(2000).filter((seed) => fight.reset(seed).step(TARGET).reward > 0);
  expect(fired.length / 2000).toBeCloseTo(0.25, 1.3);
  expect(fight.seenBy(0)["own.attackChance"]).toBe(0.25);
});

test("an agent dies below its health level, and sees its health from there up", () => {
  const fight = new Fight(standoff([at("Marine", 10)], [at("Marine", 14)]), {
    capabilityConfig: { health: fixed(0.5) },
  });
  const seen = new Set<number>();
  fight.playOut(() => {
    seen.add(Math.round(22.5 * fight.seenBy(0)["own.health"] + 22.5));
    return [STOP];
  });
  expect([...seen].filter((health) => health > 22.5)).toEqual([45, 39, 33, 27]);
  expect(Math.min(...seen)).toBeGreaterThan(20);
});

test("the enemy mask hides health, but not the place", () => {
  const capabilityConfig = { enemyMask: { distType: "mask", maskProbability: 0 } };
  const fight = new Fight(standoff([at("Marine", 10)], [at("Zealot", 19 - 0.9)]), { capabilityConfig });
  expect(fight.seenBy(0)).toMatchObject({ "enemy0.health": 0, "enemy0.dx": expect.closeTo(0.9, 3) });
});

test.each([
  [zerg({ ...WEIGHTED, weights: [1] }), "weights: expected 3, one for each type"],
  [zerg({ ...WEIGHTED, weights: [0, 1, 0] }), "expected a type with a weapon that can be a whole team"],
  [
    zerg({ dist_type: "all_teams", unit_types: ["marine"] }),
    "the scenario has no Marine, only Zergling, Hydralisk, Baneling",
  ],
  [zerg(WEIGHTED, { n_units: undefined }), "nUnits: missing"],
  [zerg(WEIGHTED, { attack: fixed(1, 1) }), "items: expected 3 figures in each"],
  [{ capabilityConfig: { nUnits: 4 } }, "nUnits: the scenario has 10"],
  [{ obsStarcraft: false }, "nothing is left to see"],
])("%j is refused", (options, message) => {
  expect(() => make("Micro-v1", { scenario: "10gen_zerg", ...options })).toThrow(message);
});
