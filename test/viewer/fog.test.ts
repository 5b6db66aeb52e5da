import { expect, test } from "vitest";
import { make } from "../../envs/index.js";
import { Flag } from "../../src/recording/columns.js";
import { fightNumber, isShown } from "../../src/viewer/moment.js";
import { wholeMap } from "../../src/viewer/painter.js";
import { Playback } from "../../src/viewer/playback.js";
import { Raster } from "../../src/viewer/raster.js";
import { drawScene } from "../../src/viewer/scene.js";
import { Terrain } from "../../src/viewer/terrain.js";
import { melee, play } from "./games.js";

function pixelsOf(moment, viewer) {
  const raster = new Raster(400, 400);
  drawScene(raster, new Terrain(moment.header.map), moment, { camera: wholeMap(moment.header.map, raster), viewer });
  return Buffer.from(raster.data).toString("base64");
}

test("a seat knows of the mining in its own base, and not of the enemy's", () => {
  const recording = melee();
  const { agents, map } = recording.header;
  const moment = Playback.of(recording).momentAt(800);
  const { columns, resourcesSeen, entities } = moment;
  const hall = entities.find(({ seat, type }) => seat === agents[0] && type.footprint);
  const isOwn = ({ x, y }) => Math.hypot(x - hall.x, y - hall.y) < 12;
  const expected = map.resources.map((resource, i) => (isOwn(resource) ? columns.resourceLeft[i] : resource.amount));
  expect([...resourcesSeen[agents[0]]]).toEqual(expected);
  expect(expected).not.toEqual([...columns.resourceLeft.subarray(0, expected.length)]);

  const minedOut = { ...moment, columns: { ...columns, resourceLeft: columns.resourceLeft.map(() => 0) } };
  expect(pixelsOf(minedOut, agents[0]) === pixelsOf(moment, agents[0])).toBe(true);
  expect(pixelsOf(minedOut) === pixelsOf(moment)).toBe(false);
});

test("an enemy building in sight does not show its queue", () => {
  const recording = melee();
  const [viewer] = recording.header.agents;
  const start = Playback.of(recording).momentAt(0);
  const hall = start.entities.find(({ seat, type }) => seat !== viewer && type.footprint);
  const idle = { ...start, entities: [{ ...hall, flags: Flag.SeenByEnemy }] };
  const busy = { ...idle, columns: { ...idle.columns, queue: idle.columns.queue.map(() => 1) } };
  expect([viewer, undefined].map((seat) => pixelsOf(busy, seat) === pixelsOf(idle, seat))).toEqual([true, false]);
});

test("the camera follows each seat's own units under its fog", () => {
  const playback = Playback.of(melee());
  for (const seat of [0, 1]) {
    const hall = playback.momentAt(0).entities.find((entity) => entity.seat === seat && entity.type.footprint);
    const { x, y } = playback.focusAt(0, seat);
    expect(Math.hypot(x - hall.x, y - hall.y)).toBeLessThan(10);
  }
});

test("in a fight, the allies' fog shows the enemies that are in their observations", () => {
  const options = { scenario: "8m", sightRange: 7 };
  const playback = Playback.of(play("Micro-v0", options));
  const env = make("Micro-v0", options);
  const { fields } = env.spaces.observation[0];
  const counts = new Set();
  let [steps, differences] = [0, 0];
  for (let last = env.reset({ seed: 1 }); !last.terminated && !last.truncated; last = env.step(env.expertAction())) {
    const observed = [0, 1, 2, 3, 4, 5, 6, 7].filter((enemy) =>
      last.observation.some((value, i) => value && fields[i % fields.length].startsWith(`enemy${enemy}.`)),
    );
    const { entities } = playback.momentAt(last.info.loop);
    const shown = entities.filter((entity) => entity.seat === 1 && isShown(entity, 0)).map(fightNumber);
    counts.add(shown.length);
    steps++;
    differences += Number(shown.join() !== observed.join());
  }
  // A recording rounds places to 1/16 cell, which can move a unit across the edge of sight.
  expect(differences).toBeLessThanOrEqual(steps / 10);
  expect([counts.has(0), counts.size > 2]).toEqual([true, true]);
});

test("a fight's text has a fight's header and legend", () => {
  const env = make("Micro-v0", { scenario: "3m", renderMode: "ansi" });
  env.reset({ seed: 1 });
  expect(env.render()).toMatch(/^0:00 {2}scenario 3m {2}allies 3 \(life 135\) {2}enemies in sight 0 \(life 0\)\n/);
  expect(env.render()).not.toMatch(/minerals|supply|building/);
});
