import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Simulation } from "../../envs/index.js";
import { Ability, Unit } from "../../src/catalog/ids.js";
import { GOLDEN_FILES, playGoldenGames } from "../compatibility/golden-games.js";

test("the catalog has grown so that no real row's index fits the old limits", () => {
  expect(Unit.Probe).toBeGreaterThan(256);
  expect(Ability.Charge).toBeGreaterThan(64);
});

test.each(GOLDEN_FILES)("%s under %s rules shows what it does with the real catalog", (id, rules) => {
  // The state holds indices, so its hash differs.
  const shown = (text: string) => text.replace(/state \w+, /g, "");
  expect(shown(playGoldenGames(id, rules))).toBe(
    shown(readFileSync(`test/compatibility/golden/${id}.${rules}.txt`, "utf8")),
  );
});

test("a game with the released roster does not know the new rows", () => {
  const sim = new Simulation();
  const { x, y, tag } = sim.state(0).buildings[0];
  expect(sim.submit(0, { kind: "train", building: tag, type: "Squire" })).toBe("UnknownName");
  expect(() => sim.setScene({ kind: "create", player: 0, type: "Squire", x, y })).toThrow("Squire");
  expect(() => new Simulation({ races: ["swarm", "terran"] })).toThrow("races");
});
