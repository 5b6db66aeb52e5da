import { expect, test } from "vitest";
import { Unit, Upgrade } from "../../src/catalog/ids.js";
import { RACES } from "../../src/catalog/races.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SETS } from "../../src/catalog/rules.js";
import { cells } from "../../src/core/fixed.js";
import {
  gameState,
  grantEntity,
  grantUpgrade,
  refreshVision,
  runTo,
  startEmptyGame,
  stateBytes,
  submit,
} from "../../src/game/index.js";
import { flatMap } from "./arena.js";

function duel(isPlainFight) {
  const sides = { races: [RACES.protoss, RACES.terran], autoAttack: [true, true], defeat: "never", fog: false };
  const setup = { ...sides, map: flatMap(32), rules: RULE_SETS.ladder, roster: V0_ROSTER, slots: 48, isPlainFight };
  const g = startEmptyGame(setup, "1");
  const unit = g.tag(grantEntity(g, 0, Unit.Stalker, cells(12), cells(16)));
  grantEntity(g, 1, Unit.Marauder, cells(17), cells(16));
  refreshVision(g);
  return { g, unit };
}

test("a plain fight plays as any other, in under half the state", () => {
  const [plain, usual] = [duel(true).g, duel(false).g];
  for (const g of [plain, usual]) runTo(g, 100);
  expect(plain.shields(0)).toBeLessThan(duel(true).g.shields(0));
  expect(gameState(plain, 0, true)).toEqual(gameState(usual, 0, true));
  expect(stateBytes(plain).length).toBeLessThan(stateBytes(usual).length / 2);
});

test.each([
  [true, "NotCapable", "QueueFull"],
  [false, null, null],
])("with isPlainFight %s, an upgrade gets %s and a queued order %s", (isPlainFight, forUpgrade, forOrder) => {
  const { g, unit } = duel(isPlainFight);
  expect(grantUpgrade(g, 0, Upgrade.Charge)).toBe(forUpgrade);
  expect(submit(g, 0, { kind: "move", unit, x: 5, y: 5 })).toBeNull();
  expect(submit(g, 0, { kind: "move", unit, x: 9, y: 5, queue: true })).toBe(forOrder);
});
