/** A snapshot of what the agent knows gives nothing else away, and the game drawn from it is a sound one. */

import { describe, expect, test } from "vitest";
import type { Options } from "../../envs/core/options.js";
import { taskFactory } from "../../envs/make.js";
import type { MeleeTask } from "../../envs/melee/task.js";
import { Trait } from "../../src/catalog/kinds.js";
import { priceOf, typeNamed } from "../../src/catalog/units.js";
import { hashWords } from "../../src/core/hash.js";
import { brokenInvariants, enemyOf, resolve, setScene, setWeaponCooldown, submit } from "../../src/game/index.js";
import { field, rows } from "../maps/documents.js";
import { meddle } from "./meddle.js";
import { openMelee } from "./melee-game.js";

const SEEDS = ["1", "2", "3", "4", "5", "6", "7", "8"];

function shownBy(task: MeleeTask) {
  const { observation, action } = task.spaces;
  const arrays = observation.map(({ shape }) => new Float32Array(shape.reduce((a, b) => a * b)));
  const mask = new Uint8Array(action.sizes[0]);
  task.writeObservation(arrays, 0);
  task.writeMask(mask, 0);
  const { areas, ...state } = task.gameState(false);
  const named = observation.map(({ name }, i) => [name, hashWords(new Int32Array(arrays[i].buffer))]);
  return { state, areas: new Set(areas), mask, ...Object.fromEntries(named) };
}

function playOn(task: MeleeTask, steps: number): MeleeTask {
  const action = new Int32Array(1);
  for (let step = 0; step < steps && !task.terminated; step++) {
    task.writeExpertAction(action, 0);
    task.step(action, 0);
  }
  return task;
}

function started(options: Options, seed: number, id = "Melee-v1"): MeleeTask {
  const { env, task } = openMelee(options, id);
  env.reset({ seed });
  return task;
}

/** What `read` gives of the game that each of `SEEDS` draws. */
function drawn<Value>(task: MeleeTask, read: () => Value): Value[] {
  const known = task.knownSnapshot(0);
  return SEEDS.map((seed) => {
    task.restore(known, seed);
    return read();
  });
}

function enemyPrice(task: MeleeTask): number {
  const { enemyUnits, enemyBuildings } = task.gameState(true);
  return [...enemyUnits, ...enemyBuildings].reduce((total, { type }) => total + priceOf(typeNamed(type)), 0);
}

/** Orders and cooldowns do not show, even on a unit that does. */
function changeOrdersInSight(task: MeleeTask): void {
  const { game } = task;
  for (const { tag, type, x, y } of task.gameState(false).enemyUnits.filter(({ buffs }) => !buffs)) {
    submit(game, enemyOf(task.seat.player), { kind: "patrol", unit: tag, x, y });
    if (!(typeNamed(type).traits & Trait.Cloaked)) setWeaponCooldown(game, resolve(game, tag), 99);
  }
}

describe.each([
  { id: "Melee-v0", race: "protoss", enemyRace: "terran", rules: "classic" },
  { id: "Melee-v1", race: "zerg", enemyRace: "protoss", rules: "ladder" },
  { id: "Melee-v1", race: "terran", enemyRace: "zerg", rules: "classic" },
])("$race against $enemyRace in $id", ({ id, ...rest }) => {
  const options = { ...rest, level: 6, observation: ["vector", "entities", "spatial"], resolution: 32 };

  test("all through a game, what is hidden changes no byte, and the drawn game looks the same and plays on", () => {
    const [task, copy] = [started(options, 3, id), started(options, 4, id)];
    let fights = 0;
    for (let step = 1; !playOn(task, 1).terminated && step <= 800; step++) {
      const isFight = fights < 4 && step % 10 === 0 && task.gameState(false).enemyUnits.length > 2;
      if (!isFight && step % 160 !== 0) continue;
      fights += Number(isFight);
      const shown = shownBy(task);
      const known = task.knownSnapshot(0);

      copy.restore(task.snapshot(), "other luck");
      meddle(copy.seat);
      changeOrdersInSight(copy);
      expect(enemyPrice(copy)).not.toBe(enemyPrice(task));
      expect(Buffer.from(copy.knownSnapshot(0)).equals(known)).toBe(true);

      copy.restore(known, String(step));
      expect(shownBy(copy)).toEqual(shown);
      expect(brokenInvariants(copy.game)).toEqual([]);
      expect(brokenInvariants(playOn(copy, 25).game)).toEqual([]);
    }
    expect(fights).toBeGreaterThan(0);
  });
});

test("games against different races and builds, which look the same, give one future for one seed", () => {
  const options = { level: 5, enemyRace: "random", map: { ...field, pathing: rows(60, 20, () => true) } };
  const wait = (task: MeleeTask) => {
    for (let step = 0; step < 40; step++) task.step(new Int32Array(1), 0);
    return task;
  };
  const games = Array.from({ length: 12 }, (_, seed) => started(options, seed))
    .filter(({ seat }) => seat.player === 0)
    .map(wait);
  expect(new Set(games.map(({ game }) => game.setup.races[1].name)).size).toBeGreaterThan(1);
  const futures = games.map((task) => {
    task.restore(task.knownSnapshot(0), "one");
    return playOn(task, 200).hash();
  });
  expect(new Set(futures).size).toBe(1);
});

test("the seed draws the build, and an enemy about as large as the real one", () => {
  const task = playOn(started({ level: 5 }, 1), 200);
  const real = enemyPrice(task);
  const draws = drawn(task, () => ({ build: task.opponent.build, share: enemyPrice(task) / real }));
  expect(new Set(draws.map(({ build }) => build)).size).toBeGreaterThan(1);
  for (const { share } of draws) expect(Math.abs(share - 1)).toBeLessThan(0.35);
});

test("the race and the start are drawn until the agent has seen them", () => {
  const map = {
    ...field,
    height: 60,
    pathing: rows(60, 60, () => true),
    startLocations: [...field.startLocations, [9.5, 50.5], [50.5, 50.5]],
    minerals: [...field.minerals, ...field.minerals.map(({ x }) => ({ x, y: 50.5 }))],
  };
  const task = started({ enemyRace: "random", map }, 1);
  const enemy = enemyOf(task.seat.player);
  const read = () => ({ race: task.game.setup.races[enemy].name, start: task.game.setup.map.starts[enemy] });
  const [real, start] = [read(), task.snapshot()];
  const unseen = drawn(task, read);
  expect(new Set(unseen.map(({ race }) => race)).size).toBeGreaterThan(1);
  expect(new Set(unseen.map(({ start }) => start)).size).toBeGreaterThan(1);

  task.restore(start);
  const { x, y } = task.game.setup.map.bases[real.start];
  setScene(task.game, { kind: "create", player: task.seat.player, type: "Observer", x, y });
  expect(drawn(task, read)).toEqual(SEEDS.map(() => real));
});

test("only the losses that the agent saw make the drawn enemy smaller", () => {
  const task = playOn(started({ level: 5 }, 1), 250);
  const start = task.snapshot();
  const afterLosses = (player: number) => {
    task.restore(start);
    const { bases, starts } = task.game.setup.map;
    const { x, y } = bases[starts[player]];
    const create = { kind: "create", player: enemyOf(task.seat.player), type: "Battlecruiser", x, y } as const;
    for (let i = 0; i < 3; i++) setScene(task.game, { kind: "kill", unit: setScene(task.game, create) as number });
    task.restore(task.knownSnapshot(0), "1");
    return enemyPrice(task);
  };
  const [unseen, seen] = [enemyOf(task.seat.player), task.seat.player].map(afterLosses);
  task.restore(start);
  expect(drawn(task, () => enemyPrice(task))[0]).toBe(unseen);
  expect(seen).toBeLessThan(unseen);
});

test("a drawn game has snapshots of its own", () => {
  const task = playOn(started({ level: 5, enemyRace: "random" }, 1), 60);
  task.restore(task.knownSnapshot(0), "5");
  const copy = started({ level: 5, enemyRace: "random" }, 2);
  copy.restore(task.snapshot());
  expect(playOn(copy, 300).hash()).toBe(playOn(task, 300).hash());
});

test.each([
  ["Melee-v1", { players: 2 }, 1],
  ["Economy-v1", {}, 0],
])("%s with %j has one for player %i, and none for the next", (id, options, player) => {
  const task = taskFactory(id, options)() as MeleeTask;
  task.reset("1");
  for (let step = 0; step < 50; step++) task.step(new Int32Array(2), 0);
  const bank = () => task.game.minerals(task.players[player].seat.player);
  const [before, buildings] = [bank(), task.gameState(true).enemyBuildings.length];
  task.restore(task.knownSnapshot(player), "2");
  expect([bank(), task.gameState(true).enemyBuildings.length]).toEqual([before, buildings]);
  expect(() => task.knownSnapshot(player + 1)).toThrow(`no player ${player + 1}`);
});
