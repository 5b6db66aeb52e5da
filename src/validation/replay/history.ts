/** What happened in a game: all that the driver may know. It holds no score, bank or rate. */

export interface Place {
  readonly x: number;
  readonly y: number;
}

/** Positions in a replay are rounded down to whole cells. */
export interface TimedPlace extends Place {
  readonly loop: number;
}

/** One unit, building or resource, from where and when it first appears. */
export interface TrackedUnit extends TimedPlace {
  readonly name: string;
  /** The player's id, from 1. Resources have 0. */
  readonly owner: number;
  /** Whether it appears unfinished, as a building or a warp-in does. */
  readonly startsUnfinished: boolean;
  readonly creator: TrackedUnit | undefined;
  /** The ability that made it, where the replay says. */
  readonly ability: string | undefined;
  doneAt?: number;
  /** It has no killer if it was cancelled, merged or used up. */
  death?: TimedPlace & { readonly killerOwner: number | undefined; readonly killer: TrackedUnit | undefined };
  readonly changes: { readonly loop: number; readonly name: string }[];
  /** Every 240 loops, a replay records where the units are that dealt or took damage since the last time. */
  readonly sightings: TimedPlace[];
}

export interface Research {
  readonly owner: number;
  readonly name: string;
  /** When it finished. */
  readonly loop: number;
}

export interface History {
  readonly loops: number;
  /** In order of appearance. */
  readonly units: readonly TrackedUnit[];
  readonly research: readonly Research[];
}
