import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Api } from "../../envs/sc2/protocol/messages.js";
import { HostedGame } from "../../envs/sc2/server/hosted-game.js";
import { meleeMap } from "../../envs/sc2/server/melee.js";
import { Session } from "../../envs/sc2/server/session.js";
import { type Handler, listen } from "../../envs/sc2/server/socket.js";
import { generateMap } from "../../src/maps/generator.js";
import { mapFromDocument, parseMapFile } from "../../src/maps/map-file.js";
import { sessionOn } from "../agents/sc2/server.js";

async function addressOf(handler: Handler): Promise<string> {
  const listener = await listen(handler);
  onTestFinished(() => listener.close());
  return `ws://127.0.0.1:${listener.port}`;
}

function play(address: string, flags = ""): Promise<{ stdout: string; stderr: string; failed: boolean }> {
  const line = ["dist/cli.js", "sc2", "play", "--address", address, ...flags.split(" ").filter(Boolean)];
  return new Promise((resolve) => {
    execFile(process.execPath, line, (error, stdout, stderr) => resolve({ stdout, stderr, failed: error !== null }));
  });
}

function gameOfTwo(realtime: boolean): Session[] {
  const player_setup = [{ type: Api.PlayerType.Participant }, { type: Api.PlayerType.Participant }];
  const map = meleeMap({ name: "Test", document: "small" });
  const game = new HostedGame(map, { player_setup, realtime, random_seed: 1 });
  return [0, 1].map((seat) => new Session({ open: () => map, list: () => [] }, game, seat));
}

test("it creates games, plays them, and saves the first one's map", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sc2-play-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "met.json");
  const { stdout } = await play(
    await addressOf(sessionOn("small")),
    `--games 2 --seed 7 --max-minutes 1 --json --save-map ${file}`,
  );
  const played = { outcome: "draw", loop: 1344, map: "Test", refused: {} };
  expect(JSON.parse(stdout)).toMatchObject({ agent: "expert", games: 2, draws: 2, results: [played, played] });
  const saved = mapFromDocument(parseMapFile(readFileSync(file, "utf8"), file));
  const real = generateMap("small", "7");
  const placesOf = (items: readonly { x: number; y: number }[]) => items.map(({ x, y }) => `${x},${y}`).sort();
  expect(placesOf(saved.resources)).toEqual(placesOf(real.resources));
  expect(placesOf(saved.bases)).toEqual(placesOf(real.bases));
  expect(Buffer.compare(saved.ground, real.ground)).toBe(0);
});

test.each([false, true])("two join a game that waits, and the one that stays wins (realtime: %s)", async (realtime) => {
  const [first, second] = await Promise.all(gameOfTwo(realtime).map(addressOf));
  const flags = `--start-port 5000 ${realtime ? "--realtime" : ""}`;
  const [left, stayed] = await Promise.all([
    play(first, `${flags} --max-minutes 0.02`),
    play(second, `${flags} --race zerg`),
  ]);
  expect(left.stdout).toMatch(/^draw on Test at loop \d+/);
  expect(stayed.stdout).toMatch(/^win on Test at loop \d+/);
});

test("each mistake gets a plain message", async () => {
  const gone = await listen(sessionOn("small"));
  await gone.close();
  const waiting = await addressOf(gameOfTwo(false)[0]);
  const noApi = await addressOf({ handle: async () => Uint8Array.of(255) });
  const cases = [
    ["127.0.0.1:5000", "", /The address must be like ws:/],
    [`ws://127.0.0.1:${gone.port}`, "", /No game answers at/],
    [waiting, "--level 3", /A game is waiting to be joined, so --level cannot apply/],
    [noApi, "", /not a message of s2client-proto/],
    [await addressOf(sessionOn("small")), "--save-map test", /test cannot be written/],
  ] as const;
  for (const [address, flags, message] of cases) {
    expect(await play(address, flags)).toEqual({ stdout: "", stderr: expect.stringMatching(message), failed: true });
  }
});
