/** The top levels of `v1`, against the scripts that `npm run strength` searches among. */

import { describe, expect, test } from "vitest";
import { type Player, startGame } from "../../../scripts/strength/game.js";
import { listSeeds, median, playDuel } from "../../../scripts/strength/rows.js";
import type { Script } from "../../../scripts/strength/script-plan.js";
import { searchScripts } from "../../../scripts/strength/script-search.js";
import { Note } from "../../../src/bots/commander/commander.js";
import { mineralLine } from "../../../src/bots/commander/territory.js";
import { AttackStrategy } from "../../../src/bots/enemy/attack-strategy.js";
import type { EnemyAI } from "../../../src/bots/enemy/enemy-ai.js";
import { LEVEL_COUNT, profileOf } from "../../../src/bots/enemy/levels.js";
import { Match } from "../../../src/bots/match.js";
import { VERSIONS } from "../../../src/bots/version.js";
import { type RaceName, Unit } from "../../../src/catalog/ids.js";
import { gameState, Outcome, setScene, stateHash, totalCount } from "../../../src/game/index.js";
import { inCells } from "../commander/post.js";

const MINUTE = 1344;
const SETTING = { map: "small", rules: "classic", version: "v1" } as const;
const { races: RACES } = VERSIONS.v1;
const SEEDS = listSeeds({ first: 1, games: 9 });
const PLAIN = { proxy: false, waves: false, withWorkers: false, upgrades: false };
const STALKERS: Script = { ...PLAIN, race: "protoss", mix: ["Stalker"], workers: 22, producers: 4, attackAt: 5 };
const MARINES: Script = { ...PLAIN, race: "terran", mix: ["Marine"], workers: 18, producers: 5, attackAt: 8 };
const TEMPLAR: Script = { ...STALKERS, mix: ["DarkTemplar"], producers: 2, attackAt: 2 };

function meet(challenger: Player, race: RaceName, seed = 2) {
  const { match, seat, bots } = startGame(challenger, { race, level: LEVEL_COUNT }, SETTING, seed);
  const bot = bots[1 - seat] as EnemyAI;
  return { match, bot, count: (type: number) => totalCount(match.game, 1 - seat, type) };
}

function againstIdle(race: RaceName, config: object, seed = "idle") {
  const match = new Match({ ...SETTING, fog: true }, ["protoss", race], seed);
  return { match, g: match.game, bot: match.seatBot(1, config, seed) as EnemyAI };
}

function firstAttack({ match, g, bot }: ReturnType<typeof againstIdle>) {
  while (!bot.commander.isAttacking && g.loop < 10 * MINUTE) match.playTo(g.loop + 1);
  return { loop: g.loop, size: bot.commander.notes[Note.ArmySize] };
}

describe.each(RACES)("the %s at level 10", (race) => {
  test("may expand early against an enemy that does, and never into four Gateways", () => {
    const expansions = (challenger: Player) =>
      SEEDS.filter((seed) => {
        const { match, bot, count } = meet(challenger, race, seed);
        match.playTo(3.5 * MINUTE);
        return count(bot.commander.race.townHall) > 1;
      }).length;
    expect(expansions({ race: "terran", level: 7, build: "greedy" })).toBeGreaterThanOrEqual(3);
    expect(expansions(STALKERS)).toBe(0);
  });

  test("suspects a proxy from an empty main, and says so", () => {
    const fears = (proxy: boolean) => {
      const { match, bot } = meet({ ...MARINES, proxy }, race);
      match.playTo(2 * MINUTE);
      return bot.describePlan().some((line) => line.includes("fears a proxy"));
    };
    expect([fears(true), fears(false)]).toEqual([true, false]);
  });

  test.each([STALKERS, TEMPLAR])("beats one base of $mix in at least 5 games of 6", (script) => {
    const score = playDuel(script, { race, level: LEVEL_COUNT }, SETTING, { first: 1, games: 6 });
    expect(score.losses).toBeGreaterThanOrEqual(5);
  });

  test("finishes an idle player sooner than level 5 does", () => {
    const lifeOf = (level: number, seed: number) => {
      const { match, g } = againstIdle(race, { level }, `${seed}`);
      match.playTo(20 * MINUTE);
      expect(g.outcome).toBe(Outcome.SecondPlayerWon);
      return g.loop;
    };
    const [top, middle] = [LEVEL_COUNT, 5].map((level) => median(SEEDS.map((seed) => lifeOf(level, seed))));
    expect(top).toBeLessThan(middle);
  });

  test("attacks one base that has put off its army, although it might have had one", () => {
    const greedy: Script = { ...MARINES, mix: ["Marauder"], workers: 24, producers: 1, attackAt: 100 };
    const starts = SEEDS.map((seed) => {
      const { match, bot } = meet(greedy, race, seed);
      return firstAttack({ match, g: match.game, bot }).loop;
    });
    expect(median(starts)).toBeLessThan(5 * MINUTE);
  });

  test("keeps to a strategy that the user gives, however far ahead it is", () => {
    const attackWith = (attack: AttackStrategy) => firstAttack(againstIdle(race, { level: LEVEL_COUNT, attack }));
    const { size } = attackWith(AttackStrategy.Threshold(12));
    expect([size >= 12, size < 20]).toEqual([true, true]);
    expect(attackWith(AttackStrategy.Timer(9000)).loop - 9000).toSatisfy((late: number) => late >= 0 && late <= 17);
    const hybrid = attackWith(AttackStrategy.Hybrid(12, 2000));
    expect([hybrid.size >= 12, hybrid.loop % 2000 <= 17]).toEqual([true, true]);
  });

  test("plays the same whatever waits where it has not looked", () => {
    const [plain, hidden] = [[], ["DarkTemplar", "Carrier"] as const].map((types) => {
      const { match, g, bot } = againstIdle(race, { level: LEVEL_COUNT });
      const { halls, enemyExpansions } = bot.commander.terrain;
      const { x, y } = inCells(halls[enemyExpansions[0]]);
      for (const type of types) setScene(g, { kind: "create", player: 0, type, x, y: y + 3.5 });
      match.playTo(1000);
      const { units, buildings, minerals } = gameState(g, 1);
      return { own: { units, buildings, minerals }, plan: bot.describePlan(), hash: stateHash(g) };
    });
    expect(hidden.hash).not.toBe(plain.hash);
    expect([hidden.own, hidden.plan]).toEqual([plain.own, plain.plan]);
  });
});

test("a Terran mans the Bunkers that it builds against a rush", () => {
  const { match, bot, count } = meet(STALKERS, "terran");
  match.playTo(3 * MINUTE);
  const { units } = gameState(match.game, bot.commander.player);
  expect(count(Unit.Bunker)).toBeGreaterThan(0);
  expect(units.filter(({ type }) => type === "Marine").length).toBeGreaterThan(4 * (count(Unit.Bunker) - 1));
});

test("a Protoss sends Dark Templar at one base that has no detector", () => {
  const waiting: Script = { ...STALKERS, mix: ["VoidRay", "Zealot"], producers: 2, attackAt: 40 };
  const raided = SEEDS.filter((seed) => {
    const { match, bot, count } = meet(waiting, "protoss", seed);
    match.playTo(9 * MINUTE);
    return count(Unit.DarkTemplar) > 0 && totalCount(match.game, 1 - bot.commander.player, Unit.Probe) < 10;
  });
  expect(raided.length).toBeGreaterThanOrEqual(5);
});

test("a Zerg keeps its Drones at home while a proxy's first Zealots wait in its main", () => {
  const proxy: Script = {
    ...PLAIN,
    race: "protoss",
    mix: ["Zealot"],
    workers: 19,
    producers: 4,
    attackAt: 7,
    proxy: true,
  };
  const drones = SEEDS.map((seed) => {
    const { match, count } = meet(proxy, "zerg", seed);
    match.playTo(2.75 * MINUTE);
    return count(Unit.Drone);
  });
  expect(Math.min(...drones)).toBeGreaterThanOrEqual(15);
});

test.each(["protoss", "zerg"] as const)(
  "a %s whose workers die unseen gets a detector before it replaces them",
  (race) => {
    const { match, g, bot } = againstIdle(race, { level: 8, attack: AttackStrategy.Timer(30 * MINUTE) });
    match.playTo(5 * MINUTE);
    const detectors = () => (race === "zerg" ? [Unit.SporeCrawler, Unit.Overseer] : [Unit.PhotonCannon, Unit.Observer]);
    const count = () => detectors().reduce((sum, type) => sum + totalCount(g, 1, type), 0);
    const before = count();
    const { x, y } = inCells(mineralLine(bot.commander, bot.commander.terrain.expansions[0]));
    for (let i = 0; i < 2; i++) setScene(g, { kind: "create", player: 0, type: "DarkTemplar", x, y });
    match.playTo(6.5 * MINUTE);
    expect(count()).toBeGreaterThan(before);
  },
);

test("level 7 has level 8's skills on some seeds, and level 6 on none", () => {
  const seeds = listSeeds({ first: 1, games: 100 });
  const readers = (level: number) =>
    seeds.filter((seed) => profileOf("v1", "terran", level, `${seed}`).skills.includes("read")).length;
  expect(readers(6)).toBe(0);
  expect(readers(7)).toSatisfy((count: number) => count > 25 && count < 55);
});

test.each(RACES)("no limit of the %s falls from one level to the next", (race) => {
  const rows = Array.from({ length: LEVEL_COUNT }, (_, i) => profileOf("v1", race, i + 1));
  for (const key of ["maxWorkers", "maxBases", "maxProducers", "maxArmySupply", "tech"] as const) {
    const limits = rows.map((row) => row[key]);
    expect(limits, key).toEqual(limits.toSorted((a, b) => a - b));
  }
});

test("the search finds a script that beats a middle level on other seeds", () => {
  const rival = { race: "terran", level: 5 } as const;
  const [best] = searchScripts(rival, SETTING, 1000, 0.1);
  expect(playDuel(best, rival, SETTING, { first: 1, games: 6 }).wins).toBeGreaterThanOrEqual(4);
});
