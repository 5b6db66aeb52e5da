import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { WholeArena } from "./whole-arena.js";

const SIDES = Array.from({ length: 16 }, (_, i) => [9 * Math.cos((i * Math.PI) / 8), 9 * Math.sin((i * Math.PI) / 8)]);

it("a Queen reaches her Hatchery from every side, corners included", () => {
  const a = new WholeArena();
  const target = a.put(0, "Hatchery", 30.5, 30.5);
  for (const [dx, dy] of SIDES) {
    const queen = a.put(0, "Queen", 30.5 + dx, 30.5 + dy);
    a.cast(queen, "SpawnLarva", { target });
    expect(a.runUntil(() => a.get(queen).energy < 25, 120)).toBeGreaterThan(0);
    setScene(a.g, { kind: "kill", unit: queen });
  }
});

it.each([
  ["NydusCanal", "Zergling"],
  ["NydusNetwork", "Ultralisk"],
  ["CommandCenter", "SCV"],
] as const)("a %s takes a %s aboard from every side", (type, passenger) => {
  for (const [dx, dy] of SIDES) {
    const a = new WholeArena();
    const carrier = a.put(0, type, 30.5, 30.5);
    a.cast(carrier, "Load", { target: a.put(0, passenger, 30.5 + dx, 30.5 + dy) });
    expect(a.runUntil(() => a.get(carrier).passengers, 120)).toBeGreaterThan(0);
  }
});
