/** EnemyAI and the expert in `v1`. */

import { describe, expect, test } from "vitest";
import { actionsOf, checkAction, performAction } from "../../../src/bots/commander/actions.js";
import { Stance } from "../../../src/bots/commander/commander.js";
import { AttackStrategy } from "../../../src/bots/enemy/attack-strategy.js";
import { BUILDS } from "../../../src/bots/enemy/builds.js";
import { buildsFor, checkEnemyConfig, type EnemyConfig, parseOpponentFile } from "../../../src/bots/enemy/config.js";
import type { EnemyAI } from "../../../src/bots/enemy/enemy-ai.js";
import { expertAction } from "../../../src/bots/enemy/expert.js";
import { skillsUpTo } from "../../../src/bots/enemy/profile.js";
import { Match } from "../../../src/bots/match.js";
import { VERSIONS } from "../../../src/bots/version.js";
import { type RaceName, Unit, type UnitName } from "../../../src/catalog/ids.js";
import { priceOf, typeNamed } from "../../../src/catalog/units.js";
import {
  brokenInvariants,
  finishedCount,
  gameState,
  Ledger,
  ledgerTotal,
  Outcome,
  restore,
  setScene,
  snapshot,
  stateHash,
  submit,
} from "../../../src/game/index.js";
import { inCells } from "../commander/post.js";

const BOT = 1;
const MINUTE = 1344;
const PEACEFUL = AttackStrategy.Timer(30 * MINUTE);
const NEW_BUILDS = BUILDS.v1.filter(
  ({ race, name }) => !BUILDS.v0.some((old) => old.race === race && old.name === name),
);
/** The later skills make a bot leave its build for what it scouts. */
const KEEPS_TO_BUILD = { skills: skillsUpTo("pullWorkers"), maxWorkers: 64, maxArmySupply: 200 };

function start(race: RaceName, config: EnemyConfig, options = {}) {
  const match = new Match(
    { map: "small", rules: "ladder", fog: true, version: "v1", ...options },
    ["protoss", race],
    "whole",
  );
  const { commander } = match.seatBot(BOT, checkEnemyConfig(config, "v1"), "whole") as EnemyAI;
  const playUntil = (done: () => boolean, minutes: number) => {
    while (!done() && match.game.loop < minutes * MINUTE && match.game.outcome === Outcome.Playing)
      match.playTo(match.game.loop + 64);
    return done();
  };
  return {
    match,
    g: match.game,
    commander,
    playUntil,
    has: (type: UnitName) => finishedCount(match.game, BOT, Unit[type]) > 0,
  };
}

describe.each(NEW_BUILDS)("$race $name", (build) => {
  test("fields every type of its army, and gets nothing for free", () => {
    const config = { level: 10, build: build.name, attack: PEACEFUL, ...KEEPS_TO_BUILD };
    const { g, playUntil, has } = start(build.race, config, { alone: BOT });
    const granted = ledgerTotal(g, BOT, Ledger.Granted);
    let lacking = Object.keys(build.army) as UnitName[];
    playUntil(() => {
      // Losses leave supply for what comes last.
      const loss = g.supplyUsed(BOT) > 190 && gameState(g, BOT).units.find(({ type }) => type === "Roach");
      if (loss) setScene(g, { kind: "kill", unit: loss.tag });
      lacking = lacking.filter((type) => !has(type));
      return lacking.length === 0;
    }, 16);
    expect(lacking).toEqual([]);
    // A Carrier comes with four Interceptors.
    const interceptors = 4 * priceOf(typeNamed("Interceptor")) * finishedCount(g, BOT, Unit.Carrier);
    expect(ledgerTotal(g, BOT, Ledger.Granted)).toBe(granted + interceptors);
    expect(brokenInvariants(g)).toEqual([]);
  });

  test("can be written as an opponent file, which v0 refuses", () => {
    const text = JSON.stringify({ build });
    expect(parseOpponentFile(text, "foe.json", "v1").build).toEqual(build);
    expect(() => parseOpponentFile(text, "foe.json", "v0")).toThrow("foe.json");
    expect(buildsFor(build.race, undefined, "v0")).not.toContain(build);
  });
});

test.each(NEW_BUILDS.filter(({ raid }) => raid))("$race $name raids before it attacks", ({ race, name, raid }) => {
  const { commander, playUntil } = start(race, { level: 8, build: name, attack: PEACEFUL });
  playUntil(() => commander.isRaiding, 10);
  expect(Stance[commander.stance].toLowerCase()).toBe(raid);
});

test.each([
  [5, false],
  [6, true],
])("at level %i, that the Zerg's rush sets out within 2.5 minutes is %s", (level, setsOut) => {
  const { commander, playUntil } = start("zerg", { level, build: "rush" });
  expect(playUntil(() => commander.isAttacking, 2.5)).toBe(setsOut);
});

test.each([1, 3, 6])("the Zerg's level %i beats an idle player", (level) => {
  const { match, g } = start("zerg", { level });
  match.playTo(20 * MINUTE);
  expect(g.outcome).toBe(Outcome.SecondPlayerWon);
});

describe.each<[RaceName, UnitName[], UnitName, UnitName]>([
  ["protoss", ["Gateway", "Assimilator", "Zealot"], "Observer", "Stalker"],
  ["terran", ["Barracks", "Refinery", "Marine"], "Raven", "VikingFighter"],
  ["zerg", ["SpawningPool", "Extractor", "Zergling"], "Overseer", "Hydralisk"],
])("a %s build of one basic unit", (race, [producer, gasMine, fighter], detector, antiAir) => {
  /** The intruder leaves for home after a while. */
  function answerTo(intruder: UnitName): UnitName[] {
    const build = { race, steps: [producer, gasMine].map((type) => [15, type]), army: { [fighter]: 1 } };
    const { g, match, commander, has } = start(race, { level: 8, attack: PEACEFUL, ...KEEPS_TO_BUILD, build });
    const { halls, expansions, enemyStart } = commander.terrain;
    const [base, home] = [halls[expansions[0]], halls[enemyStart]].map(inCells);
    match.playTo(2 * MINUTE);
    const unit = setScene(g, { kind: "create", player: 0, type: intruder, x: base.x, y: base.y + 3.5 });
    match.playTo(g.loop + (intruder === "DarkTemplar" ? 300 : 32));
    submit(g, 0, { kind: "move", unit, ...home });
    match.playTo(9 * MINUTE);
    return [detector, antiAir].filter(has);
  }

  test("stays as it is after a plain intruder", () => expect(answerTo("Immortal")).toEqual([]));
  test(`gains the ${detector} after hits from nowhere`, () => expect(answerTo("DarkTemplar")).toEqual([detector]));
  test(`gains the ${antiAir} after seeing a warship`, () => expect(answerTo("VoidRay")).toEqual([antiAir]));
});

test.each(VERSIONS.v1.races)("%s at level 3 shoots down a Terran whose last building flies", (race) => {
  const match = new Match({ map: "small", rules: "ladder", fog: true, version: "v1" }, ["terran", race], "lift");
  const g = match.game;
  match.seatBot(BOT, { level: 3 }, "lift");
  expect(submit(g, 0, { kind: "cast", unit: gameState(g, 0).buildings[0].tag, ability: "Lift" })).toBeNull();
  match.playTo(20 * MINUTE);
  expect(g.outcome).toBe(Outcome.SecondPlayerWon);
});

test.each(VERSIONS.v1.races)("the %s expert's every action is legal, and it beats level 3", (race) => {
  const match = new Match({ map: "small", rules: "classic", fog: true, version: "v1" }, [race, "zerg"], "expert");
  const c = match.seatAgent(0);
  match.seatBot(BOT, { level: 3 }, "expert");
  while (match.game.outcome === Outcome.Playing && match.game.loop < 20 * MINUTE) {
    expect(performAction(c, actionsOf(c)[expertAction(c)])).toBeNull();
    match.playTo(match.game.loop + 16);
  }
  expect(match.game.outcome).toBe(Outcome.FirstPlayerWon);
});

test.each([
  ["terran", "drop"],
  ["protoss", "cloak"],
] as const)("a Zerg game against %s %s is the same after a restore, and when masks are asked for", (race, build) => {
  const begin = () => {
    const match = new Match({ map: "small", rules: "ladder", fog: true, version: "v1" }, ["zerg", race], "again");
    const bots = ["air", build].map((name, player) => match.seatBot(player, { level: 8, build: name }, "again"));
    return { match, commanders: bots.map((bot) => (bot as EnemyAI).commander) };
  };
  const [plain, asked, restored] = [begin(), begin(), begin()];
  plain.match.playTo(5 * MINUTE);
  restore(restored.match.game, snapshot(plain.match.game));
  for (const { match } of [plain, restored]) match.playTo(9 * MINUTE);
  for (let loop = 0; loop <= 9 * MINUTE; loop += 21) {
    asked.match.playTo(loop);
    for (const c of asked.commanders) for (const action of actionsOf(c)) checkAction(c, action);
  }
  expect([asked, restored].map(({ match }) => stateHash(match.game))).toEqual(
    Array(2).fill(stateHash(plain.match.game)),
  );
});

test.each([
  ["build: {race: zerg, steps: [], army: {Overlord: 1}}", 'unknown key "Overlord"'],
  ["build: {race: zerg, steps: [], army: {Roach: 1}, raid: nydus}", 'raid: unknown value "nydus"'],
  ["build: {race: zerg, steps: [[14, Barracks]], army: {Roach: 1}}", "Barracks is not of the zerg race"],
])("the opponent file %j is explained", (text, message) => {
  expect(() => parseOpponentFile(text, "foe.yaml", "v1")).toThrow(message);
});
