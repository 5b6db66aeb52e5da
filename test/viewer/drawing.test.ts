import { expect, test } from "vitest";
import { make } from "../../envs/index.js";
import { UNITS } from "../../src/catalog/units.js";
import { applyChanges, changesBetween, Flag, makeColumns } from "../../src/recording/columns.js";
import { contoursOf } from "../../src/viewer/contours.js";
import { sightOf } from "../../src/viewer/fog.js";
import { box } from "../../src/viewer/painter.js";
import { pictureOf } from "../../src/viewer/picture.js";
import { Playback } from "../../src/viewer/playback.js";
import { Raster } from "../../src/viewer/raster.js";
import { drawSprite, TEAM_COLOURS } from "../../src/viewer/sprites.js";
import { textOf } from "../../src/viewer/text.js";
import { melee, micro } from "./games.js";

const reds = ({ data }) => [...data].filter((_, i) => i % 3 === 0);
const isSame = (a, b) => Buffer.from(a.data).equals(b.data);

/** The first moment of a game, after `change` has had each enemy's slot. */
function opening(change = (_columns, _slot) => {}) {
  const { header, frames } = melee();
  const columns = makeColumns(header);
  applyChanges(columns, frames[0].changes);
  for (let slot = 1 - header.agents[0]; slot < 64; slot += 2) if (columns.tag[slot]) change(columns, slot);
  return { header, frames: [{ loop: 0, changes: changesBetween(makeColumns(header), columns) }] };
}
const reveal = (columns, slot) => Object.assign(columns.flags, { [slot]: Flag.SeenByEnemy });
const remove = (columns, slot) => Object.assign(columns.tag, { [slot]: 0 });

test("a pixel is as bright as it is covered, and what lies outside leaves nothing behind", () => {
  const raster = new Raster(4, 2);
  raster.fill([box(-9, -9, 5, 30), box(7, 0, 5, 5)], 0xffffff);
  raster.fill([box(0.5, -3, 2.25, 4.5)], 0xc80000);
  expect(reds(raster)).toEqual([100, 200, 150, 0, 50, 100, 75, 0]);
});

test("a stroke covers its length times its width", () => {
  const raster = new Raster(20, 20);
  raster.stroke([[4, 4, 10, 12]], 2, 0xff0000);
  expect(reds(raster).reduce((sum, red) => sum + red / 255, 0)).toBeCloseTo(20, 0);
});

test("contours keep a hole", () => {
  const raster = new Raster(5, 5);
  const values = Array.from({ length: 25 }, (_, cell) => (cell === 12 ? -1 : 1));
  raster.fill(contoursOf(values, 5, 5), 0xff0000);
  expect(reds(raster).slice(10, 15)).toEqual([255, 255, 128, 255, 255]);
});

test("each type of the three races has its own drawing, and any other has a default", () => {
  const pixelsOf = (name, role) => {
    const raster = new Raster(40, 40);
    drawSprite(raster, { name, role }, TEAM_COLOURS[0], { x: 20, y: 20, radius: 12, heading: 0, alpha: 1 });
    return raster.data.filter((_, i) => i % 3 === 0);
  };
  const drawings = [
    ...["worker", "fighter", "building", "other"].map((role) => [`any ${role}`, pixelsOf("constructor", role)]),
    ...UNITS.filter(({ race }) => race).map(({ name }) => [name, pixelsOf(name, "fighter")]),
  ];
  const areAlike = (a, b) => {
    let differing = 0;
    for (let i = 0; i < a.length && differing < 10; i++) differing += Number(Math.abs(a[i] - b[i]) > 48);
    return differing < 10;
  };
  const alike = drawings.flatMap(([name, pixels], i) =>
    drawings.slice(0, i).flatMap(([other, theirs]) => (areAlike(pixels, theirs) ? [`${name} and ${other}`] : [])),
  );
  expect(alike).toEqual([]);
});

test("a picture and a text show no enemy that the agent does not see", () => {
  expect(isSame(pictureOf(opening()), pictureOf(opening(remove)))).toBe(true);
  expect(isSame(pictureOf(opening()), pictureOf(opening(reveal)))).toBe(false);
  expect(textOf(opening())).toBe(textOf(opening(remove)));
  expect(textOf(opening())).toMatch(/^0:00 {2}minerals 50 .*You have: 1 Nexus, 12 Probe\nYou see: nothing\n$/s);
  expect(textOf(opening(reveal))).toMatch(/^#.*b.*#$/m);
});

test("pictures have one size, and do not depend on what was drawn before", () => {
  const pictures = [1, 2, 1].map((seed) => {
    const env = make("Melee-v0", { renderMode: "rgb_array" });
    env.reset({ seed });
    return env.render();
  });
  for (const { width, height, data } of pictures) expect([width, height, data.length]).toEqual([512, 536, 823296]);
  expect([isSame(pictures[0], pictures[1]), isSame(pictures[0], pictures[2])]).toEqual([false, true]);
});

test("only a unit that sees up cliffs lights higher ground", () => {
  const levels = Uint8Array.of(0, 0, 1, 0, 0, 0);
  const lit = (seesUpCliffs) => {
    const entities = [{ seat: 0, flags: 0, x: 0.5, y: 0.5, type: { sight: 3.5, seesUpCliffs } }];
    const moment = {
      header: { fog: true, options: {}, map: { width: 6, height: 1 } },
      entities,
      neutrals: [],
      effects: [],
    };
    return [...sightOf(moment, levels, 0)].map((depth) => Number(depth > 0)).join("");
  };
  expect([lit(false), lit(true)]).toEqual(["110100", "111100"]);
});

test("seeking in any order gives the columns of playing straight through", () => {
  const recording = melee();
  const playback = Playback.of(recording);
  for (const index of [200, 3, 64, 63, 65, 300, 128, 0]) {
    const columns = makeColumns(recording.header);
    for (const { changes } of recording.frames.slice(0, index + 1)) applyChanges(columns, changes);
    expect(changesBetween(playback.momentAt(recording.frames[index].loop).columns, columns)).toEqual({});
  }
});

test("units glide between frames, also to a frame that has only just come", () => {
  const { header, frames } = micro();
  const playback = Playback.of({ header, frames: frames.slice(0, 3) });
  const places = (loop) => playback.momentAt(loop).entities.map(({ x }) => x);
  const before = places(16);
  playback.add(frames[3]);
  const [between, after] = [places(20), places(24)];
  expect(after).not.toEqual(before);
  expect(between).toEqual(before.map((x, i) => (x + after[i]) / 2));
});

test("a fight has shots at enemies, and a burst for each death", () => {
  const playback = Playback.of(micro());
  const moments = playback.frames.map(({ loop }) => playback.momentAt(loop));
  const dead = new Set(moments.flatMap(({ deaths }) => deaths.map(({ slot }) => slot)));
  const shotAt = new Set(moments.flatMap(({ shots }) => shots.map(({ to }) => to.slot)));
  expect(dead.size).toBeGreaterThan(0);
  expect(dead.size).toBe(moments[0].entities.length - moments.at(-1).entities.length);
  expect([...dead].filter((slot) => !shotAt.has(slot))).toEqual([]);
});
