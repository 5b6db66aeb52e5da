import { describe, expect, test } from "vitest";
import { Note } from "../../../src/bots/commander/commander.js";
import { AttackStrategy } from "../../../src/bots/enemy/attack-strategy.js";
import { buildsFor, checkEnemyConfig, type EnemyConfig, parseOpponentFile } from "../../../src/bots/enemy/config.js";
import type { EnemyAI } from "../../../src/bots/enemy/enemy-ai.js";
import { Match } from "../../../src/bots/match.js";
import type { RaceName } from "../../../src/catalog/races.js";
import { V0_RACES } from "../../../src/catalog/roster-v0.js";
import { V0_ROSTER } from "../../../src/catalog/rosters.js";
import { UNITS } from "../../../src/catalog/units.js";
import { brokenInvariants, gameState, Ledger, ledgerTotal } from "../../../src/game/index.js";
import { setResourceLeft } from "../../engine/poke.js";

const BOT = 1;
/** Every limit that these tests rely on, so that they hold however the levels are tuned. */
const PLAIN: EnemyConfig = {
  reactionLoops: 16,
  ordersPerLook: 2,
  maxWorkers: 22,
  maxBases: 1,
  maxProducers: 2,
  maxArmySupply: 30,
  tech: 2,
  skills: [],
  attack: AttackStrategy.Threshold(200),
  build: {
    race: "terran",
    steps: [
      [14, "Barracks"],
      [15, "Refinery"],
      [16, "Barracks"],
      [18, "BarracksTechLab"],
    ],
    army: { Marine: 2, Marauder: 1 },
  },
};

function start(config: EnemyConfig, race: RaceName = "terran") {
  const match = new Match({ map: "small", rules: "classic", fog: true }, ["protoss", race], "enemy");
  const bot = match.seatBot(BOT, checkEnemyConfig(config), "enemy") as EnemyAI;
  return { match, g: match.game, commander: bot.commander };
}

function playUntilAttack(config: EnemyConfig) {
  const { match, g, commander } = start({ ...PLAIN, ...config });
  while (!commander.isAttacking && g.loop < 12_000) match.playTo(g.loop + 1);
  return { loop: commander.notes[Note.StanceSince], armySize: commander.notes[Note.ArmySize] };
}

test("it trains every unit from a finished building of the right type, and gets nothing for free", () => {
  const { match, g, commander } = start(PLAIN);
  const granted = ledgerTotal(g, BOT, Ledger.Granted);
  const ordered: string[] = [];
  const submit = commander.submit.bind(commander);
  commander.submit = (intent) => {
    const bank = g.minerals(BOT) + g.gas(BOT);
    const verdict = submit(intent);
    if (verdict || intent.kind !== "train") return verdict;
    const { maker, minerals, gas } = V0_ROSTER.productByName.get(intent.type) ?? expect.unreachable();
    const building = gameState(g, BOT).buildings.find(({ tag }) => tag === intent.building);
    expect(building).toMatchObject({ type: UNITS[maker].name, progress: 1 });
    expect(g.minerals(BOT) + g.gas(BOT)).toBe(bank - minerals - gas);
    ordered.push(intent.type);
    return verdict;
  };
  match.playTo(8000);
  const { units, buildings } = gameState(g, BOT);
  const owned = [...units, ...buildings.flatMap(({ queue = [] }) => queue)].map(({ type }) => type);
  expect(owned.sort()).toEqual([...Array(12).fill("SCV"), ...ordered].sort());
  expect(new Set(owned)).toEqual(new Set(["SCV", "Marine", "Marauder"]));
  expect(ledgerTotal(g, BOT, Ledger.Granted)).toBe(granted);
  expect(brokenInvariants(g)).toEqual([]);
});

test("with nothing to mine, it gets no army", () => {
  const { match, g } = start(PLAIN);
  for (const i of g.setup.map.resources.keys()) setResourceLeft(g, i, 0);
  match.playTo(5000);
  expect(gameState(g, BOT).units.filter(({ type }) => type !== "SCV")).toEqual([]);
});

describe("attacks", () => {
  test("Threshold waits for its army", () => {
    expect([4, 9].map((size) => playUntilAttack({ attack: AttackStrategy.Threshold(size) }).armySize)).toEqual([4, 9]);
  });

  test("a Timer fires at the next look, although no look falls on its frame", () => {
    const { loop } = playUntilAttack({ attack: AttackStrategy.Timer(5003), reactionLoops: 100 });
    expect(loop).toBe(5100);
  });

  test("Hybrid lets frames pass until the army is there too", () => {
    const { loop, armySize } = playUntilAttack({ attack: AttackStrategy.Hybrid(6, 800) });
    expect(armySize).toBeGreaterThanOrEqual(6);
    expect(loop).toBeGreaterThan(800);
    expect(loop % 800).toBe(0);
  });
});

test.each(V0_RACES.flatMap((race) => buildsFor(race, undefined)))("$race $name beats an idle player", (build) => {
  const { match, g } = start({ level: 7, build: build.name }, build.race);
  match.playTo(25_000);
  expect(gameState(g, BOT).outcome).toBe("win");
});

test.each(["Marine: 1, Hellion: 1, Marauder: 2", "Hellion: 1, Marauder: 2, Marine: 1"])(
  "the army {%s} has its most numerous type first, whatever the order of the keys",
  (army) => {
    const { build } = parseOpponentFile(`build: {race: terran, steps: [], army: {${army}}}`, "foe.yaml");
    expect(Object.keys(build.army)).toEqual(["Marauder", "Hellion", "Marine"]);
  },
);

test.each([
  ["levle: 3", 'foe.yaml:1: levle: unknown key "levle"; did you mean "level"?'],
  ["level: 11", "foe.yaml:1: level: expected at most 10, found 11"],
  ["attack:\n  kind: Timer", "foe.yaml:1: attack.everyNTicks: missing"],
  ["build: {race: protoss, steps: [[14, Archon]], army: {Zealot: 1}}", "steps[0]: Archon is merged, so it belongs in"],
  ["race: zerg", 'unknown value "zerg"'],
  ["build: {race: terran, steps: [[14, Gateway]], army: {Marine: 1}}", "Gateway is not of the terran race"],
])("the opponent file %j is explained", (text, message) => {
  expect(() => parseOpponentFile(text, "foe.yaml")).toThrow(message);
});
