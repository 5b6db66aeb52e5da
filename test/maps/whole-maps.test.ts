/** What a map file gives a roster with room for neutral entities, and what dumps of retail maps need. */
import { describe, expect, it } from "vitest";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { mapFor } from "../../src/maps/choice.js";
import { type GameMap, Ground, possibleStarts } from "../../src/maps/game-map.js";
import { type MapDocument, mapFromDocument } from "../../src/maps/map-file.js";
import { column, field, grid, groundAt, rows } from "./documents.js";

const released = (changes: Partial<MapDocument>) => mapFromDocument({ ...field, ...changes });
const whole = (changes: Partial<MapDocument>, slots = WHOLE_ROSTER.neutralSlots) =>
  mapFromDocument({ ...field, ...changes }, slots);
const blocked = (map: GameMap) => map.ground.filter((ground) => ground === Ground.Blocked).length - (2 * 60 + 2 * 18);

describe("neutral things", () => {
  it("become entities on open ground, as far as there is room", () => {
    const otherNeutral = [
      { type: "DestructibleIce6x6", x: 30, y: 10 },
      { type: "XelNagaTower", x: 20, y: 5 },
    ];
    expect(whole({ otherNeutral }).neutrals).toEqual([
      { ...otherNeutral[0], type: "DestructibleRock6x6" },
      otherNeutral[1],
    ]);
    expect([whole({ otherNeutral }), whole({ otherNeutral }, 1), released({ otherNeutral })].map(blocked)).toEqual([
      0, 4, 36,
    ]);
  });

  it.each([
    ["CollapsibleRockTowerRampLeftGreen", 30.5, 25],
    ["Debris2x2NonConjoined", 30.4, 4],
    ["XelNagaDestructibleBlocker8SW", 30, 34],
    ["InhibitorZoneSmall", 30.5, 1],
    ["AccelerationZoneFlyingLarge", 30.5, 0],
    ["CleaningBot", 30.27, 0],
  ])("in v0, a %s at x = %d blocks %i cells", (type, x, area) => {
    expect(blocked(released({ otherNeutral: [{ type, x, y: x - 20 }] }))).toBe(area);
  });

  it("have open ground under them where a dump has stamped them, but for the cliff", () => {
    const isCliff = (x: number, y: number) => x >= 28 && x < 32 && y === 8;
    const isRock = (x: number, y: number) => x >= 28 && x < 32 && y >= 8 && y < 12;
    const map = whole({
      pathing: grid((x, y) => !isRock(x, y)),
      terrainHeight: rows(60, 20, (x, y) => (isCliff(x, y) ? "20" : "10")),
      otherNeutral: [{ type: "DestructibleRock4x4", x: 30, y: 10 }],
    });
    expect([blocked(map), groundAt(map, 30, 8), groundAt(map, 30, 10)]).toEqual([4, Ground.Blocked, Ground.Walkable]);
  });
});

it("a patch that a dump has stamped into both grids stands on open ground", () => {
  const map = released({ pathing: grid((x, y) => y !== 10 || (x !== 2 && x !== 3)) });
  expect([groundAt(map, 2, 10), map.bases[0].resources]).toEqual([Ground.Walkable, [0]]);
});

it("a patch that is walled in gets an opening towards its hall", () => {
  const map = released({ pathing: grid((x, y) => x > 4 || Math.abs(y - 10) > 1) });
  expect([groundAt(map, 4, 10), groundAt(map, 4, 11), groundAt(map, 1, 10)]).toEqual([
    Ground.Walkable,
    Ground.Blocked,
    Ground.Blocked,
  ]);
});

it("an inhibitor has a slow zone, but not in v0", () => {
  const changes = { otherNeutral: [{ type: "InhibitorZoneMedium", x: 30.5, y: 10.5 }] };
  expect([whole(changes).slowZones, released(changes).slowZones]).toEqual([
    [{ x: 30.5, y: 10.5, radius: 5 }],
    undefined,
  ]);
});

it("resources are rich by their type, and never in v0", () => {
  const changes = {
    minerals: [...field.minerals, { type: "PurifierRichMineralField750", x: 30, y: 3.5 }],
    geysers: [{ type: "RichVespeneGeyser", x: 30.5, y: 15.5 }],
  };
  const rich = (map: GameMap) => map.resources.filter(({ isRich }) => isRich).map(({ amount }) => amount);
  expect([whole(changes), released(changes)].map(rich)).toEqual([[900, 2250], []]);
});

it("a base on an island or behind a rock is kept, and marked", () => {
  const tall = { height: 45, minerals: [...field.minerals, ...[0, 1, 2, 3].map((i) => ({ x: 30, y: 30.5 + i }))] };
  const pathing = rows(60, 45, (x, y) => y !== 20 || x === 29 || x === 30);
  const maps = [
    whole({ ...tall, pathing }),
    whole({ ...tall, pathing, otherNeutral: [{ type: "DestructibleRock4x4", x: 30, y: 20 }] }),
    whole({ ...tall, pathing: rows(60, 45, (_, y) => y !== 20) }),
  ];
  expect(maps.map(({ bases }) => bases[2].isObstructed)).toEqual([undefined, true, true]);
  expect(groundAt(maps[2], 10, 30)).toBe(Ground.Buildable);
});

describe("sight blockers", () => {
  // A strip at x = 20, a floor from 24 to 29, and a ramp from 40 to 41.
  const terrain = {
    placement: grid((x) => x !== 20 && (x < 24 || x > 29) && x !== 40 && x !== 41),
    terrainHeight: rows(60, 20, (x) => (x < 40 ? "10" : x === 40 ? "15" : x === 41 ? "1a" : "20")),
  };
  const columnsOf = (map: GameMap) => [...new Set(map.sightBlockers?.map((cell) => cell % map.width))];

  it("are the narrow, level strips that take no building", () => {
    expect([whole(terrain), released(terrain), whole({ placement: terrain.placement })].map(columnsOf)).toEqual([
      [20],
      [],
      [],
    ]);
  });

  it("can be listed instead, and move with the playable area", () => {
    expect(columnsOf(whole({ ...terrain, sightBlockers: grid((x) => x === 33), playable: [2, 2, 59, 19] }))).toEqual([
      32,
    ]);
    expect(() => released({ sightBlockers: ["1"] })).toThrow("sightBlockers: has 1 rows, but height is 20");
  });
});

describe("a map with four starts", () => {
  const document: MapDocument = {
    ...field,
    height: 40,
    pathing: rows(60, 40, () => true),
    startLocations: [...field.startLocations, [9.5, 30.5], [50.5, 30.5]],
    minerals: [...field.minerals, ...field.minerals.map(({ x }) => ({ x, y: 30.5 }))],
  };

  it("gives each seed one pair of them, and has all twelve", () => {
    const maps = Array.from({ length: 100 }, (_, seed) => mapFor(document, String(seed)));
    expect(new Set(maps.map(({ starts }) => String(starts))).size).toBe(12);
    expect(maps.filter(({ starts: [first, second] }) => first === second)).toEqual([]);
    expect(mapFor(document, "7")).toBe(maps[7]);
    expect([possibleStarts(maps[0]), possibleStarts(mapFor(field, "7"))]).toEqual([
      [0, 1, 2, 3],
      [0, 1],
    ]);
  });

  it("is refused if any of them is cut off, or has no minerals", () => {
    const walled = { ...document, pathing: rows(60, 40, (_, y) => y !== 20) };
    expect(() => mapFromDocument(walled)).toThrow("no ground path joins (9.5, 10.5) and (9.5, 30.5)");
    const bare = { ...document, minerals: [...column(3, 1), ...document.minerals.slice(1, 3)] };
    expect(() => mapFromDocument(bare)).toThrow("startLocations[3]: no minerals");
  });
});
