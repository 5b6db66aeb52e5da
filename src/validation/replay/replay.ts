/** Reads a replay's header, details and tracker events, whose encoding needs no schema for the game's build. */
import { InputError } from "../../core/errors.js";
import type { History } from "./history.js";
import { type PlayerStats, Tracker } from "./tracker.js";
import { asList, asNumber, asStruct, asText, VersionedReader } from "./versioned.js";

/** As they come out of the archive. */
export interface ReplayParts {
  readonly header: Uint8Array;
  readonly details: Uint8Array;
  readonly trackerEvents: Uint8Array | undefined;
}

export interface Replay {
  /** Such as 4.10.2.76052. */
  readonly version: string;
  readonly baseBuild: number;
  readonly map: string;
  /** A player's id is its index plus 1. */
  readonly playerNames: readonly string[];
  readonly eventCount: number;
  readonly history: History;
  readonly stats: readonly PlayerStats[];
}

const LEGACY_OF_THE_VOID = 3;
/** The game writes a clan tag as markup: `&lt;TAG&gt;<sp/>Name`. */
const MARKUP: Readonly<Record<string, string>> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "<sp/>": " " };

export function readReplay(parts: ReplayParts): Replay {
  const header = asStruct(new VersionedReader(parts.header).read());
  if (!asText(header.get(0)).startsWith("StarCraft II replay")) throw new InputError("not a StarCraft II replay");
  const numbers = [1, 2, 3, 4, 5].map((field) => asNumber(asStruct(header.get(1)).get(field)));
  const version = numbers.slice(0, 4).join(".");
  if (numbers[0] < LEGACY_OF_THE_VOID) throw new InputError(`an earlier expansion (version ${version})`);
  if (!parts.trackerEvents?.length) throw new InputError("no tracker events");

  const details = asStruct(new VersionedReader(parts.details).read());
  const players = asList(details.get(0)).map(asStruct);
  if (players.length !== 2) throw new InputError(`not one against one (${players.length} players)`);
  const { units, research, stats, eventCount } = new Tracker(parts.trackerEvents);
  return {
    version,
    baseBuild: numbers[4],
    map: asText(details.get(1)),
    playerNames: players.map((each) => asText(each.get(0)).replace(/&lt;|&gt;|&amp;|<sp\/>/g, (it) => MARKUP[it])),
    eventCount,
    history: { loops: asNumber(header.get(3)), units, research },
    stats,
  };
}
