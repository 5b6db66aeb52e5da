import { expect, test } from "vitest";
import { FLAT_SIDES, generatedDocument } from "../../../envs/sc2/maps/generated.js";
import { mapKey, mapNameIn, spellingsOf } from "../../../envs/sc2/maps/names.js";
import { inRetailFrame } from "../../../envs/sc2/maps/retail-frame.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import { Ground } from "../../../src/maps/game-map.js";
import { type MapDocument, mapFromDocument } from "../../../src/maps/map-file.js";
import { cellAt, occupiedGround, region } from "../../maps/survey.js";
import { wallsOf } from "./ramps.js";

function opened(document: MapDocument) {
  const frame = inRetailFrame(document);
  return { ...frame, map: mapFromDocument(frame.document, WHOLE_ROSTER.neutralSlots) };
}

test.each([
  ["CatalystLE", "(2)CatalystLE", "Catalyst LE", "Catalyst"],
  ["AbyssalReefLE", "Abyssal Reef LE", "AbyssalReefAIE"],
  ["King's Cove LE", "KingsCoveLE"],
])("%s has each usual spelling, and they name one map", (name, ...others) => {
  expect(spellingsOf(name)).toEqual(expect.arrayContaining(others));
  expect(new Set(spellingsOf(name).map(mapKey))).toEqual(new Set([mapKey(name)]));
});

test("a path gives only its last part, and different maps keep different keys", () => {
  expect(["Melee/Flat64.SC2Map", "C:\\Maps\\Flat64.SC2Map", "../../../Flat64"].map(mapNameIn)).toEqual(
    Array(3).fill("Flat64"),
  );
  expect(new Set(["Simple64", "Simple96", "Castle", "Cast"].map(mapKey)).size).toBe(4);
});

test("all spellings of a name generate the same ground", () => {
  expect(generatedDocument("(2)CatalystLE").pathing).toEqual(generatedDocument("Catalyst").pathing);
  expect(generatedDocument("Acropolis").pathing).not.toEqual(generatedDocument("Catalyst").pathing);
});

test.each(Array.from({ length: 8 }, (_, i) => `Map ${i}`))("the usual wall closes each main of %s", (name) => {
  const { map, heights } = opened(generatedDocument(name));
  expect(map.bases).toHaveLength(14);
  for (const start of [0, 1]) {
    const reaches = (ground: Uint8Array) =>
      region(map, cellAt(map, map.bases[start]), (cell) => ground[cell] !== Ground.Blocked).has(
        cellAt(map, map.bases[1 - start]),
      );
    expect(reaches(occupiedGround(map))).toBe(true);
    for (const wall of wallsOf(map, heights, map.bases[start], start === 0)) {
      const ground = occupiedGround(map);
      expect(wall.map((cell) => ground[cell])).toEqual(wall.map(() => Ground.Buildable));
      for (const cell of wall) ground[cell] = Ground.Blocked;
      expect(reaches(ground)).toBe(false);
    }
  }
});

test.each(FLAT_SIDES)("Flat%i is a level square of that side", (side) => {
  const { map, heights, playable } = opened(generatedDocument(`Flat${side}`));
  expect(playable).toEqual([4, 4, 4 + side, 4 + side]);
  expect(map.bases).toHaveLength(side < 64 ? 2 : 4);
  expect(new Set(heights).size).toBe(1);
});

test("a map file keeps its coordinates, in a grid of whole bytes", () => {
  const flat = generatedDocument("Flat48");
  const narrowed = (rows: readonly string[] = []) => rows.slice(0, 53).map((row) => row.slice(0, 54));
  const { map, heights, playable } = opened({
    ...{ ...flat, width: 54, height: 53, playable: [5, 4, 52, 52] },
    ...{ pathing: narrowed(flat.pathing), placement: narrowed(flat.placement), terrainHeight: undefined },
  });
  expect([map.width, map.height, heights.length]).toEqual([56, 56, 56 * 56]);
  expect(playable).toEqual([5, 4, 52, 52]);
  expect(map.starts.map((start) => [map.bases[start].x, map.bases[start].y])).toEqual(flat.startLocations);
  expect([4, 5].map((x) => map.ground[cellAt(map, { x, y: 20 })])).toEqual([Ground.Blocked, Ground.Buildable]);
});
