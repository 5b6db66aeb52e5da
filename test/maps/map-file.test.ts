import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { type GameMap, Ground } from "../../src/maps/game-map.js";
import { generateMap } from "../../src/maps/generator.js";
import { type MapDocument, mapFromDocument, parseMapFile } from "../../src/maps/map-file.js";
import { column, field, grid, groundAt, type IsOpen, rows } from "./documents.js";
import { cellAt, hasBlockedBorder } from "./survey.js";

function toDocument(map: GameMap): MapDocument {
  const each = (digits: (cell: number) => string | boolean) =>
    rows(map.width, map.height, (x, y) => digits(y * map.width + x));
  const ofKind = (wanted: string) =>
    map.resources.filter(({ kind }) => kind === wanted).map(({ x, y, amount }) => ({ x, y, amount }));
  return {
    width: map.width,
    height: map.height,
    startLocations: map.starts.map((start) => [map.bases[start].x, map.bases[start].y]),
    minerals: ofKind("minerals"),
    geysers: ofKind("gas"),
    pathing: each((cell) => map.ground[cell] !== Ground.Blocked),
    placement: each((cell) => map.ground[cell] === Ground.Buildable),
    terrainHeight: each((cell) => ["Af", "bf", "CF"][map.level[cell]]),
  };
}

const parse = (changes: object) => parseMapFile(JSON.stringify({ ...field, ...changes }), "m.json");
const load = (changes: object) => mapFromDocument(parse(changes));

describe("a map file", () => {
  it("gives back the generated map that it was written from", () => {
    const halls = (map: GameMap) => map.bases.map(({ x, y, resources }) => `${x} ${y} ${resources.length}`).sort();
    fc.assert(
      fc.property(fc.constantFrom("small", "ladder"), fc.nat(), (size, seed) => {
        const original = generateMap(size, String(seed));
        const map = mapFromDocument(toDocument(original));
        expect([String(map.ground), String(map.level)]).toEqual([String(original.ground), String(original.level)]);
        expect(halls(map)).toEqual(halls(original));
      }),
      { seed: 1, numRuns: 6 },
    );
  });

  it("loads the manual's example, also with its rows unquoted and its keys in capitals", () => {
    const example = readFileSync("docs/rules.md", "utf8").split("```yaml\n")[1].split("```")[0];
    const document = parseMapFile(example, "strip.yaml");
    expect(mapFromDocument(document).bases).toEqual([
      { x: 9.5, y: 3.5, resources: [0, 1] },
      { x: 22.5, y: 3.5, resources: [2, 3] },
    ]);
    const typed = example.replaceAll('"', "").replace(/\w+:/g, (key) => key.toUpperCase());
    expect(parseMapFile(typed, "strip.yaml")).toEqual(document);
  });

  it("takes missing amounts from the type", () => {
    const types = ["MineralField", "LabMineralField750", "MineralField450"];
    const minerals = [
      ...field.minerals,
      ...types.map((type, i) => ({ type, x: 30, y: 2.5 + i })),
      ...column(30, 1, 77),
    ];
    const { resources } = load({ minerals, geysers: [{ x: 30.5, y: 15.5 }] });
    expect(resources.map(({ amount }) => amount)).toEqual([1800, 1800, 1800, 900, 5, 77, 2250]);
  });

  it("clears halls and resources out of pathing, and nothing else", () => {
    const stamped: IsOpen = (x, y) => y === 10 && [2, 3, 9, 30].includes(x);
    const map = load({ pathing: grid((x, y) => !stamped(x, y)), placement: field.pathing });
    expect([2, 3, 9].map((x) => groundAt(map, x, 10))).toEqual([Ground.Buildable, Ground.Buildable, Ground.Buildable]);
    expect(groundAt(map, 30, 10)).toBe(Ground.Blocked);
  });

  it.each([
    ["DestructibleRockEx16x6", Ground.Blocked, 32],
    ["DestructibleRockEx14x4", Ground.Blocked, 12],
    ["DestructibleRockEx1VerticalHuge", Ground.Blocked, 44],
    ["XelNagaTower", Ground.Blocked, 4],
    ["UnbuildablePlatesDestructible", Ground.Walkable, 4],
  ])("stamps a %s", (type, ground, area) => {
    const count = (map: GameMap) => map.ground.filter((value) => value === ground).length;
    expect(count(load({ otherNeutral: [{ type, x: 30, y: 10 }] })) - count(load({}))).toBe(area);
  });

  it("is cropped to the playable area and a blocked border", () => {
    const map = load({ playable: [2, 4, 59, 16] });
    expect([map.width, map.height, hasBlockedBorder(map)]).toEqual([59, 14, true]);
    expect([map.bases[0], map.resources[0]]).toMatchObject([
      { x: 8.5, y: 7.5 },
      { x: 2, y: 7.5 },
    ]);
  });

  it("counts levels from the lowest floor, not from a stray low cell", () => {
    const map = load({ terrainHeight: rows(60, 20, (x, y) => (x === 25 && y === 5 ? "7f" : x < 30 ? "bf" : "cf")) });
    expect(map.bases.map((base) => map.level[cellAt(map, base)])).toEqual([0, 1]);
  });

  it("reports no base on an island or behind a mineral wall, and keeps only the ground behind the wall", () => {
    const tall = { height: 45, minerals: [...field.minerals, ...[0, 1, 2, 3].map((i) => ({ x: 30, y: 30.5 + i }))] };
    const doorway = rows(60, 45, (x, y) => y !== 20 || x === 29 || x === 30);
    const open = load({ ...tall, pathing: doorway });
    const walled = load({ ...tall, pathing: doorway, minerals: [...tall.minerals, { x: 30, y: 20.5, amount: 5 }] });
    const island = load({ ...tall, pathing: rows(60, 45, (_, y) => y !== 20) });
    expect([open, walled, island].map(({ bases }) => bases.length)).toEqual([3, 2, 2]);
    expect([walled, island].map((map) => groundAt(map, 10, 30))).toEqual([Ground.Buildable, Ground.Blocked]);
  });
});

describe("a bad map file", () => {
  const patches = (...more: object[]) => ({ minerals: [...field.minerals, ...more] });
  const lattice = (count: number, at: (x: number, y: number) => object[]) =>
    Array.from({ length: count }, (_, i) => at(20 + 25 * (i % 9), 40 + 25 * Math.floor(i / 9))).flat();
  const crowded = {
    width: 256,
    height: 256,
    pathing: rows(256, 256, () => true),
    ...patches(...lattice(31, (x, y) => [0.5, 1.5, 2.5, 3.5].map((dy) => ({ x, y: y + dy })))),
  };

  it.each<[object, string]>([
    [{ pathing: field.pathing.with(4, "111") }, "pathing[4]: has 3 digits, but width 60 needs 60"],
    [{ height: 21 }, "pathing: has 20 rows, but height is 21"],
    [{ placement: field.pathing.with(2, "11#") }, 'placement[2]: expected 0 or 1 at x = 2, found "#"'],
    [{ terrainHeight: field.pathing }, "terrainHeight[0]: has 60 digits, but width 60 needs 120"],
    [{ width: 257 }, "width: expected at most 256, found 257"],
    [{ version: 2 }, "version: only version 1 of the map format is known"],
    [{ gysers: [] }, 'gysers: unknown key "gysers"; did you mean "geysers"?'],
    [{ minerals: undefined }, "minerals: missing"],
    [{ playable: [0, 0, 61, 20] }, "playable: expected [left, bottom, right, top] inside the 60×20 map"],
    [{ startLocations: [[9.5, 10.5]] }, "startLocations: "],
    [
      { startLocations: field.startLocations.with(1, [50, 10]) },
      "(50, 10) does not line up with the cells, as (50.5, 10.5) would",
    ],
    [
      { startLocations: field.startLocations.with(1, [90.5, 10.5]) },
      "startLocations[1]: (90.5, 10.5) is outside the map",
    ],
    [{ startLocations: field.startLocations.with(1, [12.5, 10.5]) }, "(12.5, 10.5) overlaps startLocations[0]"],
    [
      { pathing: grid((x, y) => x !== 8 || y !== 9) },
      "startLocations[0]: the town hall at (9.5, 10.5) stands on blocked ground, at cell (8, 9)",
    ],
    [{ placement: grid((x) => x !== 50) }, "startLocations[1]: the town hall at (50.5, 10.5) stands on unbuildable"],
    [{ minerals: column(3, 1) }, "startLocations[1]: no minerals at (50.5, 10.5)"],
    [{ pathing: grid((x) => x !== 30) }, "startLocations: no ground path joins (9.5, 10.5) and (50.5, 10.5)"],
    [patches(...column(30, 18, 5)), "startLocations: no ground path joins"],
    [{ pathing: grid((x) => x !== 5) }, "minerals[0]: no ground path joins (3, 10.5) and its base at (9.5, 10.5)"],
    [patches({ x: 2, y: 10.5 }), "minerals[2]: (2, 10.5) overlaps minerals[0] at (3, 10.5)"],
    [patches({ x: 30, y: 0.5 }), "minerals[2]: (30, 0.5) is on blocked ground"],
    [patches({ x: 14, y: 10.5 }), "is less than 3 cells from minerals[2] at (14, 10.5)"],
    [{ otherNeutral: [{ type: "Tree", x: 30, y: 10 }] }, "otherNeutral[0].type: no footprint is known"],
    [{ geysers: Array(511).fill({ x: 30.5, y: 5.5 }) }, "has 513 resources; the limit is 512"],
    [crowded, "has 33 bases; the limit is 32"],
  ])("is refused: %#", (changes, message) => {
    expect(() => parse(changes)).toThrow(InputError);
    expect(() => parse(changes)).toThrow(/^m\.json(:1)?: /);
    expect(() => parse(changes)).toThrow(message);
  });

  it("is refused with the line of the fault", () => {
    const lines = JSON.stringify({ ...field, pathing: field.pathing.with(4, "111") }, null, 2).split("\n");
    const line = lines.findIndex((text) => text.includes('"111"')) + 1;
    expect(() => parseMapFile(lines.join("\n"), "m.json")).toThrow(`m.json:${line}: pathing[4]:`);
  });

  it("gives a sound map or an InputError, wherever its parts are put", () => {
    const place = fc.record({ x: fc.nat(62), y: fc.nat(22) });
    const arbitrary = fc.tuple(place, place, place, fc.nat(4));
    const outcomes = new Set<boolean>();
    fc.assert(
      fc.property(arbitrary, ([patch, geyser, rock, margin]) => {
        let map: GameMap | undefined;
        try {
          map = load({
            ...patches({ x: patch.x, y: patch.y + 0.5 }),
            geysers: [{ x: geyser.x + 0.5, y: geyser.y + 0.5 }],
            otherNeutral: [{ type: "RockDiagonalHugeBLUR", ...rock }],
            playable: [0, margin, 60, 20],
          });
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
        outcomes.add(map !== undefined);
        if (!map) return;
        expect(hasBlockedBorder(map)).toBe(true);
        expect(
          Math.min(...map.resources.map(({ kind, y }) => y - (kind === "gas" ? 1.5 : 0.5))),
        ).toBeGreaterThanOrEqual(0);
      }),
      { seed: 1, numRuns: 150 },
    );
    expect(outcomes.size).toBe(2);
  });
});
