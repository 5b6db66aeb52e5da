import { expect, onTestFinished, test, vi } from "vitest";
import { makeBatch } from "../../envs/make.js";
import { serveLive } from "../../envs/viewing/live.js";
import { parseRecording } from "../../src/recording/lines.js";
import { twoClients } from "./games.js";

const STALL_MILLISECONDS = 20;

/** `stall` resolves once the server has noticed that nothing steps. */
async function stalledServer() {
  const { follow, step } = await twoClients();
  const counted = vi.fn(follow);
  const site = await serveLive(0, counted, STALL_MILLISECONDS);
  onTestFinished(site.close);
  const stall = () => {
    counted.mockClear();
    return vi.waitFor(() => expect(counted).toHaveBeenCalled(), 10_000);
  };
  return { step, stall, response: await fetch(`${site.url}stream`) };
}

test("a stream stays with a stalled game that resumes, and loses no frame", async () => {
  const { step, stall, response } = await stalledServer();
  await step("a", 2);
  await stall();
  await step("a", 82);
  const { header, frames } = parseRecording(await response.text(), "the stream");
  expect(header.seed).toBe("a");
  expect([...new Set(frames.map(({ loop }) => loop))]).toEqual(Array.from({ length: 167 }, (_, i) => 16 + 8 * i));
});

test("a stream ends when its game has stalled and another steps", async () => {
  const { step, stall, response } = await stalledServer();
  await step("a", 2);
  await stall();
  await step("b", 2);
  const text = await response.text();
  expect(text).toContain('"seed":"a"');
  expect(text).not.toMatch(/"seed":"b"|"end":/);
});

test("a live stream is one episode, and is followed only while its reader stays", async () => {
  const batch = makeBatch("Melee-v0", 1, { maxMinutes: 0.1 });
  let followers = 0;
  const site = await serveLive(0, (follower) => {
    const stop = batch.writer.follow(follower);
    followers++;
    return () => {
      followers--;
      stop();
    };
  });
  onTestFinished(site.close);
  batch.reset(["a"]);
  await (await fetch(site.url)).text();
  expect(followers).toBe(0);
  const [staying, leaving] = [await fetch(`${site.url}stream`), await fetch(`${site.url}stream`)];
  await leaving.body.cancel();
  await vi.waitFor(() => expect(followers).toBe(1), 10_000);
  for (let step = 0; step < 20; step++) batch.step(batch.expertActions());
  expect(parseRecording(await staying.text(), "the stream").header.seed).toBe("a");
  await vi.waitFor(() => expect(followers).toBe(0), 10_000);
});
