import { expect, it } from "vitest";
import { checkEnemyConfig } from "../../src/bots/enemy/config.js";
import type { EnemyAI } from "../../src/bots/enemy/enemy-ai.js";
import { Match } from "../../src/bots/match.js";
import { VERSIONS } from "../../src/bots/version.js";
import { MAX_SUPPLY } from "../../src/catalog/figures.js";
import { brokenInvariants, gameState, hasFreeSlot } from "../../src/game/index.js";
import { generateMap } from "../../src/maps/generator.js";
import { playCheckedGame } from "./checked-game.js";

const { races } = VERSIONS.v1;
const MATCHUPS = races.flatMap((first, i) => races.slice(i).map((second) => [first, second]));
/** By seed. Sieged Tanks close a gap, and so do Queens between two Crawlers, as docs/differences.md says. */
const STUCK = { "terran,terran 7": /^Marauder 81$/, "terran,zerg 7": /^Ravager 68$/ };

it.each(MATCHUPS)("8 scripted games of %s against %s finish with no fault", (...matchup) => {
  const faults = Array.from({ length: 8 }, (_, i) => {
    const seed = `${matchup} ${i}`;
    const levels = [3 + i, 2 + i];
    const seated = i % 4 < 2 ? matchup : matchup.toReversed();
    return playCheckedGame(
      generateMap(i % 3 ? "small" : "ladder", seed),
      seed,
      seated,
      levels,
      i % 2 ? "ladder" : "classic",
      "v1",
      { mayStick: STUCK[seed] },
    ).faults;
  });
  expect(faults.flat()).toEqual([]);
});

it.each(["classic", "ladder"] as const)(
  "two Zerg reach 200 supply of Zerglings under %s rules, and meet no limit",
  (rules) => {
    const match = new Match({ map: "ladder", rules, fog: true, version: "v1" }, ["zerg", "zerg"], "swarm");
    const steps = ["SpawningPool", "Hatchery", "Queen", "Queen", "Hatchery", "Queen", "Queen", "Queen"].map(
      (type, i) => [16 + 3 * i, type],
    );
    const config = {
      level: 10,
      maxWorkers: 40,
      maxArmySupply: MAX_SUPPLY,
      attack: { kind: "Timer", everyNTicks: 16_000 },
      build: { race: "zerg", steps, army: { Zergling: 1 } },
    };
    const refusals = new Set<string | null>();
    for (const player of [0, 1]) {
      const { commander } = match.seatBot(player, checkEnemyConfig(config, "v1"), `${player}`) as EnemyAI;
      const submit = commander.submit.bind(commander);
      commander.submit = (intent) => {
        const refusal = submit(intent);
        refusals.add(refusal);
        return refusal;
      };
    }
    const g = match.game;
    // Any loss frees some supply for a moment.
    const peaks = [0, 0];
    for (let loop = 15_500; loop <= 15_900; loop += 50) {
      match.playTo(loop);
      for (const player of [0, 1]) peaks[player] = Math.max(peaks[player], g.supplyUsed(player));
    }
    for (const player of [0, 1]) {
      expect(peaks[player]).toBeGreaterThan(MAX_SUPPLY - 1);
      expect(gameState(g, player).units.filter(({ type }) => type === "Zergling").length).toBeGreaterThan(290);
      expect(hasFreeSlot(g, player)).toBe(true);
    }
    match.playTo(18_000);
    expect(refusals).not.toContain("TooManyEntities");
    expect(brokenInvariants(g)).toEqual([]);
  },
);
