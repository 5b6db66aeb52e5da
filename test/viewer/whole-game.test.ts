/** Recordings of games with the whole roster, and how they are drawn. */
import { describe, expect, test } from "vitest";
import { Match } from "../../src/bots/match.js";
import { AREAS } from "../../src/catalog/abilities.js";
import { Unit } from "../../src/catalog/ids.js";
import { PRODUCTS } from "../../src/catalog/products.js";
import type { RaceName } from "../../src/catalog/races.js";
import { Cell, cellBits, type Game, neutralSlots, setScene, submit, visibilityGrid } from "../../src/game/index.js";
import type { MapDocument } from "../../src/maps/map-file.js";
import { checkRecording } from "../../src/recording/check.js";
import { hasCreep } from "../../src/recording/columns.js";
import { parseRecording } from "../../src/recording/lines.js";
import { Recorder, singleFrameOf } from "../../src/recording/recorder.js";
import { CAPTION_HEIGHT, drawCaption } from "../../src/viewer/caption.js";
import { sightOf } from "../../src/viewer/fog.js";
import { standing } from "../../src/viewer/moment.js";
import { spaced } from "../../src/viewer/names.js";
import { pictureOf } from "../../src/viewer/picture.js";
import { Playback } from "../../src/viewer/playback.js";
import { Raster } from "../../src/viewer/raster.js";
import { Spells } from "../../src/viewer/spells.js";
import { levelsOf } from "../../src/viewer/terrain.js";
import { textOf } from "../../src/viewer/text.js";
import { column, rows } from "../maps/documents.js";

const METADATA = { env: "Melee-v1", options: {}, seed: "1", agents: [0], names: ["One", "Two"] };

const MAP: MapDocument = {
  width: 100,
  height: 40,
  startLocations: [
    [10.5, 10.5],
    [89.5, 10.5],
  ],
  minerals: [...column(4, 6), ...column(96, 6).map((patch) => ({ ...patch, type: "RichMineralField" }))],
  otherNeutral: [
    { type: "DestructibleRock6x6", x: 50, y: 8 },
    { type: "XelNagaTower", x: 50, y: 32 },
    { type: "InhibitorZoneSmall", x: 50.5, y: 20.5 },
  ],
  pathing: rows(100, 40, () => true),
  sightBlockers: rows(100, 40, (x, y) => x === 27 && y > 20),
};

const newMatch = (...races: RaceName[]) =>
  new Match({ map: MAP, rules: "ladder", fog: true, version: "v1" }, races, "1");
const create = (g: Game, player: number, type: string, x: number, y: number) =>
  setScene(g, { kind: "create", player, type, x, y }) ?? 0;
const now = (g: Game) => singleFrameOf(g, METADATA);
const pixels = (g: Game) => Buffer.from(pictureOf(now(g)).data).toString("base64");

function record(match: Match, play: () => void) {
  const recorder = new Recorder(match.game, METADATA, [0]);
  play();
  recorder.prepareEnd(true)();
  return parseRecording(recorder.takeLines().join("\n"), "it");
}

test.each<[RaceName, RaceName]>([
  ["zerg", "protoss"],
  ["terran", "zerg"],
])("a game of %s against %s replays, and has the engine's creep", (...races) => {
  const match = newMatch(...races);
  for (const seat of [0, 1]) match.seatBot(seat, { level: 8 }, `${seat}`);
  const recording = record(match, () => match.playTo(4000));
  expect(checkRecording(recording, "it").intents).toBeGreaterThan(50);
  const { columns, entities } = Playback.of(recording).momentAt(match.game.loop);
  const creep = [...match.game.setup.map.ground.keys()].filter((cell) => cellBits(match.game, cell) & Cell.Creep);
  expect(creep.length).toBeGreaterThan(200);
  expect([...match.game.setup.map.ground.keys()].filter((cell) => hasCreep(columns, cell))).toEqual(creep);
  expect(recording.header.types[Unit.Larva].role).toBe("other");
  expect(entities.filter(({ type }) => type.name === "Hatchery").length).toBeGreaterThan(0);
});

test("creep shows only where the agent sees it", () => {
  const { game } = newMatch("protoss", "zerg");
  const before = pixels(game);
  create(game, 1, "Hatchery", 70.5, 30.5);
  expect([pixels(game) === before, textOf(now(game)).includes("~~")]).toEqual([true, false]);
  create(game, 0, "Observer", 62, 30);
  expect(textOf(now(game))).toContain("~~");
});

test("radar shows where an unseen enemy is, and not what it is", () => {
  const withEnemy = (type?: string) => {
    const { game } = newMatch("terran", "zerg");
    create(game, 0, "SensorTower", 20.5, 20.5);
    if (type) create(game, 1, type, 42, 20);
    return pixels(game);
  };
  const [none, zergling, ultralisk] = [undefined, "Zergling", "Ultralisk"].map(withEnemy);
  expect([zergling === none, zergling === ultralisk]).toEqual([false, true]);
});

test("each spell on the map has its own look, and any other a plain one", () => {
  const moment = Playback.of(now(newMatch("terran", "zerg").game)).momentAt(0);
  const names = [...AREAS.map(({ name }) => name), "LiberationZone", "constructor"];
  const looks = names.map((name) => {
    const raster = new Raster(48, 48);
    new Spells(raster, moment, { camera: { x: 0, y: 0, scale: 10 } }).draw({ name, seat: 0, x: 0, y: 0, radius: 2 });
    return raster.data.join();
  });
  expect(names.filter((_, i) => looks.indexOf(looks[i]) !== i)).toEqual([]);
});

test("the page gives every product as words of its own", () => {
  const names = PRODUCTS.map(({ name }) => spaced(name));
  expect([new Set(names).size, names.filter((name) => /^[a-z]|MP/.test(name))]).toEqual([PRODUCTS.length, []]);
  expect(spaced("LurkerMPBurrowed")).toBe("Lurker Burrowed");
});

describe("a rock", () => {
  test("is shot at and falls, and stands on for the seat that did not see it", () => {
    const match = newMatch("terran", "protoss");
    const { game } = match;
    const rock = game.tag(neutralSlots(game)[0]);
    const recording = record(match, () => {
      setScene(game, { kind: "set", unit: rock, health: 20 });
      submit(game, 0, { kind: "attack", unit: create(game, 0, "Marine", 43, 8), target: rock });
      match.playTo(200);
    });
    expect(checkRecording(recording, "it").intents).toBe(3);
    const playback = Playback.of(recording);
    const shotAt = playback.frames.flatMap(({ loop }) => playback.momentAt(loop).shots.map(({ to }) => to.type.name));
    expect(new Set(shotAt)).toEqual(new Set(["DestructibleRock6x6"]));
    expect([undefined, 0, 1].map((viewer) => standing(playback.momentAt(200).neutrals, viewer).length)).toEqual([
      1, 1, 2,
    ]);
  });

  test("shows its damage and its fall only in sight", () => {
    const changesPicture = (isWatched: boolean) => {
      const { game } = newMatch("protoss", "terran");
      if (isWatched) create(game, 0, "Observer", 44, 8);
      const unit = game.tag(neutralSlots(game)[0]);
      return (
        [
          { kind: "set", unit, health: 900 },
          { kind: "kill", unit },
        ] as const
      ).map((command) => {
        const before = pixels(game);
        setScene(game, command);
        return pixels(game) !== before;
      });
    };
    expect([false, true].map(changesPicture)).toEqual([
      [false, false],
      [true, true],
    ]);
  });
});

test("the viewer's fog follows the engine's at a tower and a sight blocker", () => {
  const { game } = newMatch("protoss", "terran");
  create(game, 0, "Stalker", 25.5, 24.5);
  create(game, 0, "Probe", 52.5, 32.5);
  const recording = now(game);
  const sight = sightOf(Playback.of(recording).momentAt(0), levelsOf(recording.header.map), 0);
  const seen = visibilityGrid(game, 0);
  expect([seen[28 * 100 + 26], seen[26 * 100 + 28], seen[32 * 100 + 70]]).toEqual([1, 0, 1]);
  // They differ only on the very edge of sight.
  expect(seen.filter((value, cell) => value !== Number(sight[cell] > 0)).length).toBeLessThan(12);
  expect(textOf(recording)).toMatch(/T.*%/s);
});

test("a recording with a sight blocker off its map, or a rock of no type, is refused", () => {
  const { header, frames } = record(newMatch("terran", "zerg"), () => {});
  const parse =
    (...lines: object[]) =>
    () =>
      parseRecording(lines.map((line) => JSON.stringify(line)).join("\n"), "it");
  expect(parse({ ...header, map: { ...header.map, sightBlockers: [4000] } }, ...frames)).toThrow("outside the map");
  expect(parse(header, { ...frames.at(-1), changes: { neutralType: [0, 999] } })).toThrow("neutralType");
});

test("the caption's longest figures stay clear of the clock", () => {
  const moment = { ...Playback.of(now(newMatch("zerg", "zerg").game)).momentAt(0), loop: 30_000 };
  const middleOf = (halves: number, army: number) => {
    const raster = new Raster(512, CAPTION_HEIGHT);
    moment.columns.supplyUsed.fill(halves);
    moment.columns.supplyCap.fill(halves >> 1);
    moment.columns.armyValue.fill(army);
    drawCaption(raster, moment);
    return raster.data.filter((_, i) => Math.abs((Math.floor(i / 3) % 512) - 256) < 24).join();
  };
  expect(middleOf(399, 24_175) === middleOf(2, 0)).toBe(true);
});
