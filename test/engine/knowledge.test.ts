/** What a player is told agrees with the game, and gives nothing away. */
import { expect, it } from "vitest";
import { CELL } from "../../src/core/fixed.js";
import { Refusal } from "../../src/engine/state/enums.js";
import {
  checkIntent,
  finishedCount,
  type Intent,
  REFUSALS,
  resolve,
  seesGround,
  visibilityGrid,
} from "../../src/game/index.js";
import { Arena, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";
import { crowdedArena } from "./chaos.js";
import { setResourceLeft } from "./poke.js";

it.each([
  [PROTOSS, "Probe", "Pylon"],
  [TERRAN, "SCV", "SupplyDepot"],
] as const)("shows player %i a progress of 1 only once its %s's %s counts as finished", (player, worker, type) => {
  const a = new Arena();
  a.order({ kind: "build", unit: a.put(player, worker, 28, 30), type, x: 30, y: 30 });
  a.runUntil(() => a.all(player, type).length > 0);
  const [{ tag }] = a.all(player, type);
  const progress: number[] = [];
  a.runUntil(() => {
    progress.push(a.get(tag).progress);
    return finishedCount(a.g, player, a.g.type(resolve(a.g, tag))) > 0;
  });
  expect(progress.indexOf(1)).toBe(progress.length - 1);
  expect(progress.at(-2)).toBeGreaterThan(0.99);
  expect(progress).toEqual(progress.toSorted((x, y) => x - y));
});

it("does not show a spent patch in the fog through any intent or the state, until the player looks", () => {
  const [spent, full] = [5, 1800].map((amount) => {
    const a = new Arena({ map: flatMap(64, { resources: ONE_BASE.resources.slice(0, 1) }), fog: true });
    setResourceLeft(a.g, 0, amount);
    const ownUnits = [a.put(PROTOSS, "Probe", 50, 50), a.put(PROTOSS, "Nexus", 55.5, 55.5)];
    const miner = a.put(TERRAN, "SCV", 12, 14);
    a.order({ kind: "gather", unit: miner, resource: 0 });
    for (let i = 0; i < 100; i++) a.g.engine.runTo(a.g.loop + 1);
    return { a, unit: ownUnits[0], building: ownUnits[1] };
  });
  const answers = ({ a, unit, building }: typeof spent) => {
    const intents: Intent[] = [
      { kind: "gather", unit, resource: 0 },
      { kind: "rally", building, resource: 0 },
    ];
    for (const type of ["Pylon", "Nexus"] as const) {
      for (let x = 4; x < 18; x++) for (let y = 8; y < 22; y++) intents.push({ kind: "build", unit, type, x, y });
    }
    return intents.map((intent) => checkIntent(a.g, PROTOSS, intent));
  };
  expect(spent.a.g.resourceLeft(0)).toBe(0);
  expect(answers(spent)).toEqual(answers(full));
  expect(answers(spent)).toEqual(expect.arrayContaining(["SiteBlocked", "TooCloseToResources"]));
  expect(spent.a.state(PROTOSS)).toEqual(full.a.state(PROTOSS));
  expect(spent.a.g.siteVersion(PROTOSS)).toBe(full.a.g.siteVersion(PROTOSS));

  spent.a.put(PROTOSS, "Observer", 10, 14);
  expect(answers(spent).filter(Boolean)).toEqual(["InvalidTarget"]);
});

it.each([true, false])("gives a visibility grid that agrees with seesGround, with fog: %s", (fog) => {
  const a = crowdedArena(1, "ladder", fog);
  a.cast(a.put(TERRAN, "OrbitalCommand", 58.5, 44.5), "Scan", { x: 10, y: 56 });
  a.run(16);
  for (const player of [PROTOSS, TERRAN]) {
    const grid = visibilityGrid(a.g, player);
    const sees = (cell: number) => seesGround(a.g, player, ((cell % 64) + 0.5) * CELL, ((cell >> 6) + 0.5) * CELL);
    expect([...grid]).toEqual([...grid.keys()].map((cell) => Number(sees(cell))));
    expect([grid.includes(1), grid.includes(0)]).toEqual([true, fog]);
  }
});

it("names each of the engine's refusals", () => {
  const names = Object.values(Refusal).filter((each) => typeof each === "string");
  expect(["None", ...REFUSALS]).toEqual([...names, "NoProducer", "NoSite", "NoUnits", "AlreadyDoing"]);
});
