/** Stored recordings of each format version. They are never made again. */
import { expect, test } from "vitest";
import { readRecording } from "../../envs/recording/files.js";
import { supplyText } from "../../src/recording/columns.js";
import { Playback } from "../../src/viewer/playback.js";

function open(name) {
  const recording = readRecording(`test/compatibility/samples/${name}`);
  const playback = Playback.of(recording);
  const steps = recording.frames.flatMap((frame) => frame.steps ?? []);
  return { ...recording, steps, last: playback.momentAt(playback.lastLoop) };
}

test("a game of version 2 opens whole", () => {
  const { header, steps, last } = open("game-v2.pylon");
  expect(steps[1]).toMatchObject({ loop: 224, endLoop: 448, refusals: [{ reason: "MissingRequirement" }] });
  expect([last.loop, last.entities.length, supplyText(last.columns, header.agents[0])].join()).toMatchInlineSnapshot(
    `"1344,38,15/23"`,
  );
});

test("a fight of version 1 opens whole, though its steps do not end on frames", () => {
  const { steps, last } = open("fight.pylon");
  expect(steps.map(({ loop, endLoop }) => [loop, endLoop])).toEqual(steps.map((_, i) => [20 * i, 20 * i + 20]));
  expect([last.loop, last.entities.length, steps.length].join()).toMatchInlineSnapshot(`"620,1,31"`);
});
