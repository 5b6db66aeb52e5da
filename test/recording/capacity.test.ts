/** The format has room for more than today's games hold. */
import { expect, test } from "vitest";
import { changesBetween, makeColumns, productStride, QUEUE_PLACES, SUBCELLS } from "../../src/recording/columns.js";
import { parseRecording } from "../../src/recording/lines.js";
import { pictureOf } from "../../src/viewer/picture.js";
import { Playback } from "../../src/viewer/playback.js";
import { textOf } from "../../src/viewer/text.js";
import { version1 } from "../viewer/games.js";

const names = (prefix, length) => Array.from({ length }, (_, i) => `${prefix}${i}`);

/** The agent has seat 1, and its one unit the last slot, type and order. */
function largest({ slots = 2048, types = 1024, products = 1024, tag = 7, halves = 25 } = {}) {
  const { header } = version1();
  header.engine.slots = slots;
  header.types = names("Type", types).map((name) => ({ ...header.types[0], name }));
  header.products = names("Product", products);
  header.orders.push("Hold", "Patrol", "Follow");
  const columns = makeColumns(header);
  const unit = { tag, type: types - 1, x: 40 * SUBCELLS, y: 40 * SUBCELLS, order: header.orders.length - 1 };
  for (const [name, value] of Object.entries(unit)) columns[name][slots - 1] = value;
  columns.queue[(slots - 1) * QUEUE_PLACES] = products;
  columns.upgrades[productStride(header) + products - 1] = 1;
  [columns.supplyUsed[1], columns.supplyCap[1]] = [halves, 14];
  const frame = { loop: 0, changes: changesBetween(makeColumns(header), columns) };
  const lines = [header, { ...frame, end: { reason: "unfinished", winner: null } }];
  return parseRecording(lines.map((line) => JSON.stringify(line)).join("\n"), "it");
}

test("the last of 2,048 slots, 1,024 types and 1,024 products is read and drawn, as is half a supply", () => {
  const recording = largest();
  const { entities, columns } = Playback.of(recording).momentAt(0);
  expect(entities).toMatchObject([{ slot: 2047, seat: 1, type: { name: "Type1023" } }]);
  expect(recording.header.orders[columns.order[2047]]).toBe("Follow");
  expect(columns.upgrades.indexOf(1)).toBe(2047);
  expect(textOf(recording)).toMatch(/supply 12\.5\/14.*You have: 1 Type1023/s);
  const pictures = [recording, largest({ tag: 0 }), largest({ halves: 24 })].map((each) => pictureOf(each).data.join());
  expect(new Set(pictures).size).toBe(3);
});

test.each([{ slots: 2049 }, { types: 1025 }, { products: 1025 }])("%j is past the limit", (size) => {
  expect(() => largest(size)).toThrow(new RegExp(`line 1: .*${Object.keys(size)}`));
});

test("a game pays only for the slots that it has, and version 1 keeps its stride", () => {
  const { header } = version1();
  expect([makeColumns(header).tag.length, productStride(header)]).toEqual([1024, 256]);
});
