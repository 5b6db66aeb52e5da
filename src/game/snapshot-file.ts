/** A snapshot as users get it: a line of JSON that says which episode it is, then the game's state. */

import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../core/errors.js";
import { hashText, hashWords } from "../core/hash.js";
import type { Game } from "./game.js";
import { stateBytes } from "./snapshot.js";

const { version } = manifest;
const NEWLINE = 10;

interface Header<Episode> {
  version: string;
  options: string;
  checksum: string;
  episode: Episode;
}

/** Tells apart the options under which a snapshot makes sense. */
export function fingerprint(id: string, options: unknown): string {
  return hashText(JSON.stringify([id, options]));
}

function checksumOf(episode: unknown, state: Uint8Array): string {
  return (
    hashText(JSON.stringify(episode)) + hashWords(new Int32Array(state.buffer, state.byteOffset, state.length >> 2))
  );
}

export function packSnapshot<Episode>(options: string, episode: Episode, g: Game): Uint8Array {
  const state = stateBytes(g);
  const header: Header<Episode> = { version, options, checksum: checksumOf(episode, state), episode };
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  const bytes = new Uint8Array(line.length + state.length);
  bytes.set(line);
  bytes.set(state, line.length);
  return bytes;
}

function readHeader<Episode>(line: Uint8Array): Partial<Header<Episode>> {
  try {
    return { ...JSON.parse(new TextDecoder().decode(line)) };
  } catch {
    return {};
  }
}

export function unpackSnapshot<Episode>(options: string, bytes: Uint8Array): { episode: Episode; state: Uint8Array } {
  if (!(bytes instanceof Uint8Array)) throw new InputError("This is not a snapshot, which is a Uint8Array");
  const end = Math.max(0, bytes.indexOf(NEWLINE));
  const header = readHeader<Episode>(bytes.subarray(0, end));
  if (typeof header.version !== "string" || header.episode === undefined)
    throw new InputError("This is not a snapshot");
  if (header.version !== version) {
    throw new InputError(
      `This snapshot is from version ${header.version.slice(0, 40)}, and only that can restore it; this is ${version}`,
    );
  }
  if (header.options !== options) throw new InputError("This snapshot was taken under other options");
  const state = new Uint8Array(bytes.subarray(end + 1));
  if (header.checksum !== checksumOf(header.episode, state)) throw new InputError("This snapshot is damaged");
  return { episode: header.episode, state };
}
