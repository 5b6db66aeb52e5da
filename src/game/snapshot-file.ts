/** A snapshot as users get it: a line of JSON that says where it fits, then the game's state and its episode, deflated. */

import CRC32 from "crc-32";
import { deflateSync, inflateSync } from "fflate";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../core/errors.js";
import { hashText } from "../core/hash.js";
import { expand, shrink } from "./compression.js";
import type { Game } from "./game.js";
import { stateBytes } from "./snapshot.js";

const { version } = manifest;
const NEWLINE = 10;
/** Under this, as in a fight, a closer search for repeats takes little time. */
const SMALL_STATE = 10_000;
/** Far above any real one, so that a few forged bytes cannot claim a server's memory. */
const stateSize = z
  .int()
  .min(0)
  .max(2 ** 23);
const episodeSize = z
  .int()
  .min(0)
  .max(2 ** 27);

/** The state's bytes and entities, its bytes once shrunk, and the episode's. */
const sizesSchema = z.tuple([stateSize, stateSize, stateSize, episodeSize]);

interface Header {
  version: string;
  options: string;
  sizes: z.output<typeof sizesSchema>;
  checksum: number;
}

/** Tells apart the options under which a snapshot makes sense. */
export function fingerprint(id: string, options: unknown): string {
  return hashText(JSON.stringify([id, options]));
}

function checksumOf(sizes: unknown, body: Uint8Array): number {
  return CRC32.buf(body, CRC32.str(String(sizes)));
}

function join(first: Uint8Array, second: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

export function packSnapshot<Episode>(options: string, episode: Episode, g: Game): Uint8Array {
  const state = stateBytes(g);
  const shrunk = shrink(state, g.slotEnd);
  const text = new TextEncoder().encode(JSON.stringify(episode));
  const sizes: Header["sizes"] = [state.length, g.slotEnd, shrunk.length, text.length];
  const body = deflateSync(join(shrunk, text), { level: shrunk.length < SMALL_STATE ? 6 : 1, mem: 2 });
  const header: Header = { version, options, sizes, checksum: checksumOf(sizes, body) };
  return join(new TextEncoder().encode(`${JSON.stringify(header)}\n`), body);
}

function readHeader(line: Uint8Array): Partial<Header> {
  try {
    return { ...JSON.parse(new TextDecoder().decode(line)) };
  } catch {
    return {};
  }
}

function readBody<Episode>(header: Partial<Header>, body: Uint8Array) {
  try {
    const [length, entities, shrunkLength, textLength] = sizesSchema.parse(header.sizes);
    if (header.checksum !== checksumOf(header.sizes, body)) return undefined;
    const bytes = inflateSync(body, { out: new Uint8Array(shrunkLength + textLength) });
    const episode: Episode = JSON.parse(new TextDecoder().decode(bytes.subarray(shrunkLength)));
    const state = expand(bytes.subarray(0, shrunkLength), length, entities);
    return state && { episode, state };
  } catch {
    return undefined;
  }
}

export function unpackSnapshot<Episode>(options: string, bytes: Uint8Array): { episode: Episode; state: Uint8Array } {
  if (!(bytes instanceof Uint8Array)) throw new InputError("This is not a snapshot, which is a Uint8Array");
  const end = Math.max(0, bytes.indexOf(NEWLINE));
  const header = readHeader(bytes.subarray(0, end));
  if (typeof header.version !== "string" || header.checksum === undefined)
    throw new InputError("This is not a snapshot");
  if (header.version !== version) {
    throw new InputError(
      `This snapshot is from version ${header.version.slice(0, 40)}, and only that can restore it; this is ${version}`,
    );
  }
  if (header.options !== options) throw new InputError("This snapshot was taken under other options");
  const contents = readBody<Episode>(header, bytes.subarray(end + 1));
  if (!contents) throw new InputError("This snapshot is damaged");
  return contents;
}
