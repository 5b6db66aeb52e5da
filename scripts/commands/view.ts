import { extname, join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { readRecording } from "../../envs/recording/files.js";
import type { GifOptions } from "../../envs/viewing/gif.js";
import { InputError } from "../../src/core/errors.js";
import { checkRecording } from "../../src/recording/check.js";
import { parseSeconds, parseWhole } from "../flags.js";

const GIF_FLAGS = ["from", "to", "speed", "size", "fog", "follow"] as const;
const [SMALLEST_SIDE, LARGEST_SIDE] = [128, 2048];
const [FEWEST_CELLS, USUAL_CELLS, MOST_CELLS] = [8, 40, 256];

interface Flags extends GifOptions {
  port?: number;
  out?: string;
  check?: boolean;
  json?: boolean;
}

// The viewer loads only when it is used, so that the other commands start as fast as without it.
const loadViewer = () => import("../../envs/viewing/recordings.js");

export const viewCommand = new Command("view")
  .description("watch recordings in a browser, export one as HTML or a GIF, or check them")
  .argument("<path>", "a recording, or a folder of them")
  .addOption(
    new Option("--port <port>", "where to listen on 127.0.0.1 (default a free one)")
      .argParser(parseWhole)
      .conflicts(["out", "check"]),
  )
  .option("--out <file>", "write one self-contained .html file, or a .gif")
  .addOption(new Option("--check", "replay each recording's intents, and compare the hashes").conflicts("out"))
  .option("--json", "print the result as one JSON object")
  .optionsGroup("GIF options:")
  .option("--from <time>", "where to start, such as 90 or 1:30", parseTime)
  .option("--to <time>", "where to stop", parseTime)
  .option("--speed <factor>", "times real time (default 1, or enough for a GIF of 20 seconds)", parseSeconds)
  .option("--size <pixels>", "such as 512 or 640x360, less the caption (default 512)", parseSize)
  .addOption(new Option("--fog <side>", "whose fog to show (default none)").choices(["none", "agent", "opponent"]))
  .addOption(
    new Option("--follow [cells]", "follow the action, with this many cells across")
      .preset(String(USUAL_CELLS))
      .argParser(parseCells),
  )
  .action(async (path: string, flags: Flags) => {
    const stray = GIF_FLAGS.find((name) => flags[name] !== undefined);
    if (stray && formatOf(flags.out) !== ".gif") throw new InputError(`--${stray} needs --out with a .gif file`);
    if (flags.check) return check(path, flags);
    if (flags.out !== undefined) return exportTo(flags.out, path, flags);
    const { url } = await (await loadViewer()).serveRecordings(path, flags.port ?? 0);
    console.log(flags.json ? JSON.stringify({ url }) : `Watch at ${url}`);
  });

const formatOf = (out = "") => extname(out).toLowerCase();

async function exportTo(out: string, path: string, flags: Flags): Promise<void> {
  if (![".html", ".gif"].includes(formatOf(out))) throw new InputError(`--out must end in .html or .gif, not ${out}`);
  if ((await loadViewer()).isFolder(path)) throw new InputError(`--out needs one recording, and ${path} is a folder`);
  const recording = readRecording(path);
  const content =
    formatOf(out) === ".gif"
      ? (await import("../../envs/viewing/gif.js")).gifOf(recording, flags)
      : Buffer.from((await import("../../envs/viewing/page.js")).recordingPage(recording));
  try {
    writeAtomically(out, [content]);
  } catch (error) {
    throw new InputError(`Cannot write ${out}: ${(error as Error).message}`);
  }
  console.log(flags.json ? JSON.stringify({ out, bytes: content.length }) : `Wrote ${out}: ${content.length} bytes`);
}

async function check(path: string, { json }: Flags): Promise<void> {
  const { isFolder, recordingsIn } = await loadViewer();
  const files = isFolder(path) ? recordingsIn(path).map((name) => join(path, name)) : [path];
  if (files.length === 0) throw new InputError(`${path} has no recordings`);
  const recordings = files.map((file) => {
    try {
      const { hashes, intents } = checkRecording(readRecording(file), file);
      if (!json) console.log(`ok      ${file}: ${intents} intents, ${hashes} hashes`);
      return { file, hashes, intents };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!json) console.log(`FAILED  ${error.message}`);
      return { file, error: error.message };
    }
  });
  const failed = recordings.filter((result) => "error" in result).length;
  console.log(json ? JSON.stringify({ failed, recordings }) : `${files.length - failed} of ${files.length} replay`);
  if (failed > 0) process.exitCode = 1;
}

function parseTime(text: string): number {
  const [, minutes = 0, seconds] = /^(?:(\d+):(?=[0-5]\d(?!\d)))?(\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (seconds) return 60 * Number(minutes) + Number(seconds);
  throw new InvalidArgumentError("Expected a time such as 90 or 1:30.");
}

function parseSize(text: string): GifOptions["size"] {
  const [, across, down = across] = /^(\d+)(?:x(\d+))?$/.exec(text) ?? [];
  const [width, height] = [Number(across), Number(down)];
  if ([width, height].every((side) => side >= SMALLEST_SIDE && side <= LARGEST_SIDE)) return { width, height };
  throw new InvalidArgumentError(`Expected sides from ${SMALLEST_SIDE} to ${LARGEST_SIDE}, such as 512 or 640x360.`);
}

function parseCells(text: string): number {
  if (Number(text) >= FEWEST_CELLS && Number(text) <= MOST_CELLS) return Number(text);
  throw new InvalidArgumentError(`Expected a number from ${FEWEST_CELLS} to ${MOST_CELLS}.`);
}
