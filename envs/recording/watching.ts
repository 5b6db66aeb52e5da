/** The options of `make` and `makeVec` that record and draw games. They change nothing in a game. */
import { z } from "zod";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { Recording } from "../../src/recording/format.js";
import { type Picture, pictureOf } from "../../src/viewer/picture.js";
import { textOf } from "../../src/viewer/text.js";
import type { Batch } from "../batch/batch.js";
import type { Options } from "../core/options.js";
import { recordingSaver } from "./files.js";

export const RENDER_MODES = ["rgb_array", "ansi"] as const;
export type RenderMode = (typeof RENDER_MODES)[number];

const schema = z.strictObject({
  record: z.string().min(1).optional(),
  recordEvery: z.int().min(1).default(1),
  renderMode: z.enum(RENDER_MODES).optional(),
});

export type WatchSettings = z.output<typeof schema>;

export interface WatchOptions extends Options {
  /** A folder that gets a recording of each episode. */
  readonly record?: string;
  /** Records the first episode, and then one in this many. */
  readonly recordEvery?: number;
  /** What `render` returns: pixels or text. */
  readonly renderMode?: RenderMode;
}

/** Separates these options from the environment's own. */
export function splitWatchOptions(given: WatchOptions): { watchSettings: WatchSettings; options: Options } {
  if (typeof given !== "object" || given === null) return { watchSettings: schema.parse({}), options: given };
  const { record, recordEvery, renderMode, ...options } = given;
  return { watchSettings: checkValue({ record, recordEvery, renderMode }, schema, "options"), options };
}

export function startRecording(batch: Batch, { record, recordEvery }: WatchSettings): void {
  if (record !== undefined) batch.writer.record(recordEvery, recordingSaver(record));
}

export function render(frame: Recording, mode: RenderMode | undefined): Picture | string {
  if (!mode) throw new InputError(`To render, make the environment with renderMode ${RENDER_MODES.join(" or ")}`);
  return mode === "ansi" ? textOf(frame) : pictureOf(frame);
}
