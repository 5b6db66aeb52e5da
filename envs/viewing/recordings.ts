/** Serves a recording, or a folder of them. */
import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../src/core/errors.js";
import { agentSeat, clockOf } from "../../src/viewer/moment.js";
import type { Listing } from "../../src/viewer/source.js";
import { outcomeOf, scenarioOf } from "../../src/viewer/summary.js";
import { RECORDING_EXTENSION, readRecording } from "../recording/files.js";
import { pageOf, recordingPage } from "./page.js";
import { openSite, type Site, send } from "./site.js";

/** A request for the list reads no more new files than this, so that a large folder shows its first rows soon. */
const READS_AT_ONCE = 8;

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${(error as Error).message}`);
  }
}

/** Links are left out, since they may lead out of the folder. */
export function recordingsIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name.endsWith(RECORDING_EXTENSION))
      .map(({ name }) => name)
      .sort();
  } catch (error) {
    throw new InputError(`${folder} cannot be read: ${(error as Error).message}`);
  }
}

export function serveRecordings(path: string, port: number): Promise<Site> {
  if (!isFolder(path)) {
    const page = recordingPage(readRecording(path));
    return openSite(port, { "/": (response) => send(response, "text/html", page) });
  }
  const list = lister(path);
  return openSite(port, {
    "/": (response) => send(response, "text/html", pageOf({ kind: "folder", name: basename(resolve(path)) })),
    "/list": (response) => send(response, "application/json", JSON.stringify(list())),
    "/game"(response, query) {
      const name = recordingsIn(path).find((each) => each === query.get("name"));
      if (!name) throw new InputError("The folder has no such recording.");
      send(response, "text/html", recordingPage(readRecording(join(path, name)), true));
    },
  });
}

/** A file is read again only when it has changed. */
function lister(folder: string): () => { listings: Listing[]; unread: number } {
  const known = new Map<string, { stamp: string; listing: Listing }>();
  return () => {
    const files = recordingsIn(folder).map((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      return { name, stamp: `${stats?.size} ${stats?.mtimeMs}` };
    });
    const stale = files.filter(({ name, stamp }) => known.get(name)?.stamp !== stamp);
    for (const { name, stamp } of stale.splice(0, READS_AT_ONCE))
      known.set(name, { stamp, listing: listingOf(folder, name) });
    return { listings: files.flatMap(({ name }) => known.get(name)?.listing ?? []), unread: stale.length };
  };
}

function listingOf(folder: string, name: string): Listing {
  try {
    const { header, frames } = readRecording(join(folder, name));
    const { env, seed, map, players } = header;
    const { loop, end } = frames[frames.length - 1];
    const opponent = players[1 - agentSeat(header)].name;
    const outcome = end ? outcomeOf(header, end) : "";
    return { name, env, scenario: scenarioOf(header), map: map.name, seed, opponent, outcome, length: clockOf(loop) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, error: error.message };
  }
}
