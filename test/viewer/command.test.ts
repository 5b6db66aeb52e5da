import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, onTestFinished, test } from "vitest";
import { serveRecordings } from "../../envs/viewing/recordings.js";
import { melee, micro, newFolder, save } from "./games.js";

const view = (...words) => spawnSync(process.execPath, ["dist/cli.js", "view", ...words], { encoding: "utf8" });

test("a GIF has the span, the size and the fog that were asked for", () => {
  const [file, out] = [save(melee()), join(newFolder(), "game.gif")];
  const lastFrame = (...flags) => {
    expect(
      view(file, "--out", out, ..."--from 1:00 --to 64 --speed 10 --size 200x160".split(" "), ...flags).status,
    ).toBe(0);
    const gif = new GifReader(readFileSync(out));
    expect([gif.width, gif.height, gif.numFrames()]).toEqual([200, 184, expect.toBeOneOf([6, 7])]);
    const pixels = Buffer.alloc(4 * gif.width * gif.height);
    for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
    expect(pixels.every((value, i) => i % 4 < 3 || value === 255)).toBe(true);
    return pixels;
  };
  const orange = (pixels) => pixels.filter((red, i) => i % 4 === 0 && red > 200 && pixels[i + 2] < 100).length;
  expect(orange(lastFrame())).toBeGreaterThan(20);
  expect(orange(lastFrame("--fog", "agent", "--follow"))).toBe(0);
});

test("--check reports each recording, and fails if one does not replay", () => {
  const folder = newFolder();
  expect(view(save(micro(), folder, "a.pylon"), "--check")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/1 of 1 replay/),
  });
  const altered = melee();
  altered.frames.find(({ intents }) => intents).intents = [];
  save(altered, folder, "b.pylon");
  writeFileSync(join(folder, "c.pylon"), "no recording");
  const { status, stdout } = view(folder, "--check", "--json");
  const errors = JSON.parse(stdout).recordings.map(({ error }) => error);
  expect(status).toBe(1);
  expect(errors).toEqual([undefined, expect.stringMatching(/does not replay/), expect.stringMatching(/damaged/)]);
});

test.each([
  ["--out OUT.png", /must end in .html or .gif/],
  ["--out OUT.html --fog agent", /--fog needs --out with a .gif/],
  ["--out OUT.gif --from 9:00", /leave nothing of the recording/],
  ["--out OUT.gif --from 1:75", /Expected a time/],
  ["--out OUT.gif --speed 0.001", /Raise --speed/],
  ["--out OUT/missing.html", /Cannot write/],
  ["--port 70000", /Cannot serve the viewer on port 70000/],
])("view %s is refused", (flags, message) => {
  const words = flags.split(" ").map((word) => word.replace("OUT", join(newFolder(), "out")));
  expect(view(save(micro()), ...words)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("view serves on loopback, under its own name only", async () => {
  const child = spawn(process.execPath, ["dist/cli.js", "view", save(micro()), "--json"]);
  onTestFinished(() => child.kill());
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  const statusAs = async (host) => (await once(get(url, { headers: { host } }), "response"))[0].resume().statusCode;
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect([await statusAs("localhost:8000"), await statusAs("localhost.example")]).toEqual([200, 403]);
});

test("a folder serves its own recordings, and no other file", async () => {
  const [folder, outside] = [newFolder(), save(micro())];
  save(micro(), folder, "a b&c.pylon");
  save(micro(), folder, "notes.txt");
  symlinkSync(outside, join(folder, "link.pylon"));
  const site = await serveRecordings(folder, 0);
  onTestFinished(site.close);
  const names = ["a b&c.pylon", "notes.txt", "link.pylon", outside, `../${outside.split("/").slice(-2).join("/")}`];
  const replies = await Promise.all(names.map((name) => fetch(`${site.url}game?${new URLSearchParams({ name })}`)));
  expect(replies.map(({ status }) => status)).toEqual([200, 404, 404, 404, 404]);
});
