/** Checks a recording's text: a line of JSON for the header, and one for each frame. */
import { z } from "zod";
import { InputError } from "../core/errors.js";
import { applyChanges, type ColumnName, type Columns, MAX_NEUTRALS, makeColumns } from "./columns.js";
import { type Frame, frameSchema, type Header, headerSchema, type Recording } from "./format.js";
import { frameSchemaV1, fromVersion1, headerSchemaV1 } from "./version-1.js";

/** Frames come more often than this, which bounds the work of a check. */
const LONGEST_GAP = 64;
/** Two days of play. */
const MAX_LINES = 500_000;
const MAX_LINE_LENGTH = 8 * 2 ** 20;

const versionSchema = z.object({ formatVersion: z.unknown().optional() });

/** Whatever the version of the text, the result is in the current one. */
export function parseRecording(text: string, source: string): Recording {
  const lines = text.trimEnd().split("\n", MAX_LINES + 1);
  const fault = (line: number, message: string) => new InputError(`${source}, line ${line + 1}: ${message}`);
  if (lines.length > MAX_LINES) throw fault(MAX_LINES, `the limit is ${MAX_LINES} lines`);
  const parse = <Schema extends z.ZodType>(line: number, schema: Schema): z.output<Schema> => {
    if (lines[line].length > MAX_LINE_LENGTH) throw fault(line, `the limit is ${MAX_LINE_LENGTH} characters a line`);
    let value: unknown;
    try {
      value = JSON.parse(lines[line]);
    } catch {
      throw fault(line, "this is not JSON, so the file is damaged or is no recording");
    }
    const { data, error } = schema.safeParse(value);
    if (!error) return data;
    throw fault(line, [...error.issues[0].path, error.issues[0].message].join(": ").slice(0, 200));
  };
  const parseFrames = <Schema extends z.ZodType>(schema: Schema) =>
    lines.slice(1).map((_, index) => parse(index + 1, schema));
  const { header, frames } =
    parse(0, versionSchema).formatVersion === 1
      ? fromVersion1(parse(0, headerSchemaV1), parseFrames(frameSchemaV1))
      : { header: parse(0, headerSchema), frames: parseFrames(frameSchema) };
  if (!frames.at(-1)?.end) throw fault(lines.length - 1, "the recording is cut short");
  const columns = makeColumns(header);
  frames.forEach((frame, index) => {
    const gap = frame.loop - frames[Math.max(0, index - 1)].loop;
    if (gap < 0 || gap > LONGEST_GAP) throw fault(index + 1, `loop ${frame.loop} does not follow the frame before`);
    applyChanges(columns, frame.changes);
    const name = columnOutOfRange(frame, columns, header);
    if (name) throw fault(index + 1, `changes: ${name}: a place or a value is out of range`);
  });
  return { header, frames };
}

/** The viewer uses some columns' values as indices, and relies on this check. */
function columnOutOfRange({ changes }: Frame, columns: Columns, header: Header) {
  const { types, products, orders } = header;
  const largest: Partial<Record<ColumnName, number>> = {
    type: types.length - 1,
    memoryType: types.length,
    neutralType: types.length,
    order: orders.length - 1,
    queue: products.length,
    target: header.engine.slots + MAX_NEUTRALS,
  };
  return (Object.entries(changes) as [ColumnName, number[]][]).find(([name, pairs]) => {
    for (let i = 0, at = 0; i < pairs.length; i += 2) {
      at += pairs[i];
      const value = columns[name][at++];
      if (pairs[i] < 0 || i + 1 === pairs.length || value === undefined) return true;
      if (name in largest && (value < 0 || value > (largest[name] ?? 0))) return true;
    }
    return false;
  })?.[0];
}
