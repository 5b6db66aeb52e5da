/** Fights recorded in the real game, as gzipped JSON lines. */
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { decodeText } from "../../envs/files/text.js";
import { FIELD_SIDE } from "../../envs/micro/scenarios/scenario.js";
import { checkValue, parseJson } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { SIDES } from "../../src/validation/fights/results.js";

export const MAX_TRACE_BYTES = 256 * 2 ** 20;
const MAX_LOOP = 100_000;

const index = z.int().min(0);
const loop = index.max(MAX_LOOP);
const coordinate = z.number().min(0).max(FIELD_SIDE);
const amount = z.number().min(0).max(100_000);
const unit = z.object({ id: index, side: z.enum(SIDES), type: z.string() });

const stateSchema = z.object({
  episode: index,
  loop,
  units: z.array(
    unit.extend({
      x: coordinate,
      y: coordinate,
      health: amount,
      shield: amount.default(0),
      cooldown: z.number().min(-MAX_LOOP).max(MAX_LOOP).optional(),
      action: z
        .string()
        .regex(/^(stop|north|south|east|west|(attack|heal):\d+)$/)
        .nullish(),
    }),
  ),
});

const timed = z.object({ loop, unit: index });
const orderSchema = z.discriminatedUnion("order", [
  timed.extend({ order: z.literal("stop") }),
  timed.extend({ order: z.literal("move"), to: z.tuple([z.number(), z.number()]) }),
  timed.extend({ order: z.enum(["attack", "heal"]), target: index }),
]);

const episodeSchema = z
  .object({
    source: z.string().default(""),
    units: z.array(unit.extend({ cell: z.tuple([coordinate, coordinate]) })),
    orders: z.array(orderSchema),
    deaths: z.array(timed.extend({ reset: z.boolean().default(false) })),
  })
  .superRefine(({ units, orders, deaths }, context) => {
    const sideOf = new Map(units.map(({ id, side }) => [id, side]));
    const targets = orders.flatMap((order) => ("target" in order ? order.target : []));
    const unknown = [...deaths.map((death) => death.unit), ...targets].find((id) => !sideOf.has(id));
    const stranger = orders.find((order) => sideOf.get(order.unit) !== "ally");
    if (sideOf.size < units.length) context.addIssue("two units have the same id");
    if (unknown !== undefined) context.addIssue(`no unit has the id ${unknown}`);
    if (stranger) context.addIssue(`unit ${stranger.unit} is given an order, but is no ally`);
  });

export type RecordedState = z.output<typeof stateSchema>;
export type RecordedUnit = RecordedState["units"][number];
export type RecordedOrder = z.output<typeof orderSchema>;
export type RecordedEpisode = z.output<typeof episodeSchema>;

/** What a trace's name says of it, or undefined if it is not named as one. */
export function traceNamed(path: string): { kind: "steps" | "orders"; map: string } | undefined {
  const [, kind, map] = /^(steps|orders)-(.+)\.jsonl\.gz$/i.exec(basename(path)) ?? [];
  return map ? { kind: kind.toLowerCase() === "steps" ? "steps" : "orders", map } : undefined;
}

function unpack(path: string): Uint8Array {
  const tooLarge = new InputError(`larger than the limit of ${MAX_TRACE_BYTES / 2 ** 20} MiB, unpacked`);
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError("not a regular file");
  if (stats.size > MAX_TRACE_BYTES) throw tooLarge;
  const bytes = readFileSync(path);
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_TRACE_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge : new InputError(`not a whole gzip file: ${(error as Error).message}`);
  }
}

/** `checkValue` is lenient and explains a fault, but is too slow for every line. */
function parseLine<Schema extends z.ZodType>(line: string, schema: Schema, place: string): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return checkValue(parseJson(line, place), schema, place);
  }
}

function readLines<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema>[] {
  const values = decodeText(unpack(path), basename(path))
    .split("\n")
    .flatMap((line, i) => (line.trim() ? [parseLine(line, schema, `line ${i + 1}`)] : []));
  if (values.length === 0) throw new InputError("it is empty");
  return values;
}

/** The states of each episode, in the order of time. */
export function readSteps(path: string): RecordedState[][] {
  const episodes = new Map<number, RecordedState[]>();
  for (const state of readLines(path, stateSchema))
    episodes.get(state.episode)?.push(state) ?? episodes.set(state.episode, [state]);
  return [...episodes.values()].map((states) => states.sort((a, b) => a.loop - b.loop));
}

export function readOrders(path: string): RecordedEpisode[] {
  const episodes = readLines(path, episodeSchema);
  for (const { orders } of episodes) orders.sort((a, b) => a.loop - b.loop);
  return episodes;
}
