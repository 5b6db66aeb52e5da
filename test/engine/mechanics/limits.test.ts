import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { flatMap } from "../arena.js";
import { WholeArena } from "./whole-arena.js";

it("has room on both sides for 400 Zerglings from larvae, beside 250 tumours, larvae and 100 crawlers", () => {
  const a = new WholeArena({ map: flatMap(192), bank: 30_000 });
  for (const player of [0, 1]) {
    const y = (offset: number) => 10.5 + 96 * player + offset;
    const halls = Array.from({ length: 10 }, (_, i) => a.put(player, "Hatchery", 12.5 + 18 * i, y(10)));
    const queens = halls.map((_, i) => a.caster(player, "Queen", 16 + 18 * i, y(10)));
    for (let i = 0; i < 250; i++)
      a.put(player, "CreepTumorBurrowed", 5.5 + 3 * (i % 60), y(30 + 6 * Math.floor(i / 60)));
    for (let i = 0; i < 100; i++) a.put(player, "SporeCrawler", 6 + 3 * (i % 50), y(32.5 + 6 * Math.floor(i / 50)));
    for (let i = 0; i < 20; i++) a.put(player, "Overlord", 5 + i, y(0));
    a.put(player, "SpawningPool", 12.5, y(16));
    for (const [i, unit] of queens.entries()) {
      for (let k = 0; k < 8; k++) a.order({ kind: "cast", unit, ability: "SpawnLarva", target: halls[i], queue: true });
    }
  }
  a.run(6 * 640 + 20);
  for (const player of [0, 1]) {
    expect(a.count(player, "Larva")).toBe(190);
    for (const { tag } of a.all(player, "Queen")) setScene(a.g, { kind: "kill", unit: tag });
    for (const { tag } of a.all(player, "Larva")) a.order({ kind: "train", building: tag, type: "Zergling" });
  }
  a.run(300);
  for (const player of [0, 1]) {
    for (const { tag } of a.all(player, "Hatchery")) a.order({ kind: "train", building: tag, type: "Zergling" });
  }
  a.run(1000);
  for (const player of [0, 1]) {
    expect([a.count(player, "Zergling"), a.state(player).supplyUsed]).toEqual([400, 200]);
    expect(a.count(player, "Larva")).toBeGreaterThanOrEqual(60);
  }
});
