import { z } from "zod";
import { parseJson } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { show } from "../core/options.js";
import { decodeText } from "../files/text.js";
import { RENDER_MODES } from "../recording/watching.js";

/** Changes whenever a client of the last version would break. docs/protocol.md describes it. */
export const PROTOCOL_VERSION = 1;
/** Enough for a file in each entry of two lists. */
const MAX_FRAMES = 256;
const MAX_SEED_LENGTH = 10_000;

const common = { protocol: z.literal(PROTOCOL_VERSION), id: z.int() };
const withOptions = {
  options: z.record(z.string(), z.unknown()).default({}),
  files: z
    .array(z.strictObject({ option: z.string(), name: z.string(), index: z.int().min(0).optional() }))
    .default([]),
};
const onBatch = { ...common, batch: z.string() };
const onGame = { ...onBatch, game: z.number().default(0) };
const player = z.number().default(0);
const seeds = z.array(z.string().max(MAX_SEED_LENGTH).nullable()).optional();
const extras = z.strictObject({
  game: z.number(),
  names: z.array(z.string().nullable()).optional(),
  intents: z.array(z.unknown()).optional(),
});

export const requestSchema = z.discriminatedUnion("op", [
  z.strictObject({ ...common, op: z.literal("describe"), env: z.string() }),
  z.strictObject({
    ...common,
    op: z.literal("make"),
    env: z.string(),
    games: z.number().default(1),
    autoreset: z.string().default("next_step"),
    workers: z.unknown().default(0),
    lockstep: z.boolean().default(false),
    record_every: z.int().min(1).optional(),
    max_episode_steps: z.int().min(1).optional(),
    ...withOptions,
  }),
  z.strictObject({ ...onBatch, op: z.literal("configure"), games: z.array(z.number()).optional(), ...withOptions }),
  z.strictObject({ ...onBatch, op: z.literal("curriculum") }),
  z.strictObject({
    ...onBatch,
    op: z.literal("reset"),
    seeds,
    mask: z.array(z.boolean()).optional(),
  }),
  z.strictObject({ ...onBatch, op: z.literal("step"), key: z.string().optional(), extras: z.array(extras).optional() }),
  z.strictObject({ ...onBatch, op: z.literal("expert") }),
  z.strictObject({ ...onGame, op: z.literal("snapshot"), known: z.boolean().default(false), player }),
  z.strictObject({ ...onGame, op: z.literal("render"), mode: z.enum(RENDER_MODES) }),
  z.strictObject({
    ...onBatch,
    op: z.literal("restore"),
    games: z.array(z.number()).optional(),
    lengths: z.array(z.int().min(0)).optional(),
    snapshots: z.array(z.int().min(0)).optional(),
    seeds,
  }),
  z.strictObject({ ...onGame, op: z.literal("state"), whole: z.boolean().default(false), player }),
  z.strictObject({ ...onGame, op: z.literal("map"), player }),
  z.strictObject({ ...onBatch, op: z.literal("catalog") }),
  z.strictObject({ ...onBatch, op: z.literal("nearest"), text: z.string(), player }),
  z.strictObject({ ...onBatch, op: z.literal("save") }),
  z.strictObject({ ...onBatch, op: z.literal("load") }),
  z.strictObject({ ...onBatch, op: z.literal("close") }),
]);

export type Request = z.infer<typeof requestSchema>;

export interface Reply {
  readonly header?: Readonly<Record<string, unknown>>;
  /** The socket reads them after `send` returns, so nothing may write to them until the client has them. */
  readonly arrays?: readonly (Uint8Array | Int32Array | Float32Array | Float64Array)[];
}

/** Parses the header without checking its keys, so that even an error's reply can carry the request's id. */
export function readHeader(frame: Buffer | undefined): Record<string, unknown> {
  const header = parseJson(frame ? decodeText(frame, "The first frame") : "", "The first frame");
  if (typeof header === "object" && header !== null) return header as Record<string, unknown>;
  throw new InputError(`The first frame must be a JSON object, not ${show(header)}`);
}

export function checkRequest(header: Record<string, unknown>, dataFrames: number): Request {
  if (header.protocol !== PROTOCOL_VERSION) {
    throw new InputError(
      `The server speaks protocol ${PROTOCOL_VERSION}, but the request's is ${show(header.protocol)}. ` +
        "Use the same version of pylon-gym on both sides.",
    );
  }
  if (dataFrames >= MAX_FRAMES) throw new InputError(`A request has at most ${MAX_FRAMES} frames`);
  const { data: request, error } = requestSchema.safeParse(header);
  if (error) {
    const [{ path, message }] = error.issues;
    throw new InputError(`Malformed request: ${[...path, message].join(": ").slice(0, 200)}`);
  }
  // These may be longer than a frame, so they come in as many as they need.
  if (request.op === "load" || (request.op === "restore" && request.lengths)) return request;
  const expected = "files" in request ? request.files.length : Number(["step", "restore"].includes(request.op));
  if (dataFrames !== expected) {
    throw new InputError(`This ${request.op} request takes ${expected} frames after its header, not ${dataFrames}`);
  }
  return request;
}
