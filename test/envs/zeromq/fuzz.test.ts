import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { fuzzRuns, mutateBytes, mutateValue } from "../../mutations.js";
import { connect, MAKE, serverForTest } from "./client.js";

const MAP = readFileSync("test/envs/field.yaml");

test("any bytes or JSON get an input error", async () => {
  const client = connect((await serverForTest()).address);
  const frame = fc.oneof(fc.uint8Array(), fc.json());
  await fc.assert(
    fc.asyncProperty(fc.array(frame, { minLength: 1, maxLength: 3 }), async (frames) => {
      // An empty first frame is a REQ socket's, and comes back.
      const sent = frames.length > 1 && frames[0].length === 0 ? frames.slice(-1) : frames;
      expect((await client.exchange(sent)).error.kind).toBe("input");
    }),
    { seed: 1, examples: [[[new Uint8Array()]]] },
  );
});

test.each([
  [`${"[".repeat(100_000)}${"]".repeat(100_000)}`, /nested too deeply/],
  [JSON.stringify({ op: "reset", seeds: Array(200_000).fill(0) }), /too many values; the limit is 100000/],
  [JSON.stringify({ protocol: 1, id: 1, op: "reset", batch: "", seeds: ["1".repeat(10_001)] }), /seeds.*10000/],
])("a header past a limit is refused (%#)", async (header, message) => {
  const { error } = await connect((await serverForTest()).address).exchange([header]);
  expect(error).toEqual({ kind: "input", message: expect.stringMatching(message) });
});

test("a damaged request is carried out or gets an input error, and the games go on", async () => {
  const client = connect((await serverForTest({ maxGames: 40 })).address);
  const batch = await client.start(2, 1, { options: { curriculum: true } });
  const [snapshot] = (await client.request({ op: "snapshot", batch })).arrays;
  const { curriculum } = await client.request({ op: "curriculum", batch });
  const actions = new Uint8Array(8);
  const seen = { observation: ["entities", "spatial"], actions: "raw", max_entities: 32, resolution: 16 };
  const requests = [
    [{ op: "describe", env: "Micro-v0" }],
    [{ ...MAKE, games: 2, autoreset: "same_step", lockstep: true, record_every: 2, options: { ...seen, players: 2 } }],
    [{ ...MAKE, options: { curriculum, step_loops: 8, max_minutes: 1, shaping: { lost: 0.5 }, map: parse(`${MAP}`) } }],
    [{ ...MAKE, env: "Micro-v0", options: { scenario: parse(readFileSync("docs/examples/ambush.yaml", "utf8")) } }],
    [{ ...MAKE, env: "Economy-v0", files: [{ option: "map", name: "map.yaml" }] }, MAP],
    [{ op: "configure", batch, games: [1], options: { level: 3, build: ["rush"], opponent: { max_workers: 20 } } }],
    [{ op: "reset", batch, seeds: ["1", null], mask: [true, false] }],
    [{ op: "step", batch }, actions],
    [{ op: "render", batch, game: 1, mode: "ansi" }],
    [{ op: "restore", batch, games: [0, 1] }, snapshot],
  ];
  const counts = { input: 0, done: 0 };
  for (const random of fuzzRuns("protocol", 600)) {
    const [header, ...frames] = random.pick(requests);
    const hitsFrame = frames.length > 0 && random.below(2) === 0;
    const { op, ...rest } = header;
    const sent = hitsFrame ? header : { op, ...Object(mutateValue(rest, random)) };
    const reply = await client.request(sent, ...(hitsFrame ? [mutateBytes(frames[0], random)] : frames));
    expect(reply.error?.kind ?? "input", `${JSON.stringify(sent)}: ${reply.error?.message}`).toBe("input");
    counts[reply.error ? "input" : "done"]++;
    if (!reply.batch) continue;
    expect((await client.request({ op: "reset", batch: reply.batch })).error, JSON.stringify(sent)).toBeUndefined();
    await client.request({ op: "close", batch: reply.batch });
  }
  expect(Math.min(counts.input, counts.done)).toBeGreaterThan(50);
  expect((await client.request({ op: "step", batch }, actions)).arrays).toHaveLength(6);
});
