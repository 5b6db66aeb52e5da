import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Simulation } from "../../envs/index.js";
import { Ability, Unit } from "../../src/catalog/ids.js";
import { setScene } from "../../src/game/index.js";
import { GOLDEN_FILES, playGoldenGames } from "../compatibility/golden-games.js";
import { Arena } from "../engine/arena.js";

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
  const a = new Arena();
  const building = a.put(0, "Gateway", 20.5, 20.5);
  expect(a.attempt({ kind: "train", building, type: "Squire" })).toBe("UnknownName");
  expect(a.attempt({ kind: "cast", unit: building, ability: "Zap" })).toBe("UnknownName");
  expect(() => setScene(a.g, { kind: "create", player: 0, type: "Squire", x: 9, y: 9 })).toThrow("Squire");
  expect(() => new Simulation({ races: ["swarm", "terran"] })).toThrow("races");
});
