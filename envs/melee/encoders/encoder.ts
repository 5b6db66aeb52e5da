import type { CheckResult } from "../../../src/game/index.js";
import type { ActionSpec, ArraySpec, ObservationArray } from "../../core/spaces.js";
import type { Seat } from "./seat.js";

/** What a seat has learnt in this episode, and the game's state does not hold. It is plain JSON, for snapshots. */
export interface Knowledge {
  /** A random opponent's race is unknown until something of it is seen. */
  knowsRace: boolean;
  /** The enemy's, for each of the layout's `upgradeLines`. */
  readonly upgradeLevels: number[];
  /** Only the `text` observation keeps one. */
  journal?: Journal;
}

/** The last events, and the figures from whose changes the next ones are told. */
export interface Journal {
  readonly events: [loop: number, text: string][];
  /** The type of each of the player's entities, by tag. */
  own: Record<number, number>;
  lostValue: number;
  /** By name, how many buildings and upgrades are finished, and how many enemies are known. */
  finished: Record<string, number>;
  known: Record<string, number>;
  threatAt: number;
}

/** A run of the fields of `vector`, and the code that writes them in the same order. */
export interface Section<S extends Seat = Seat> {
  readonly fields: readonly string[];
  write(seat: S, out: ObservationArray, at: number, knowledge: Knowledge): void;
}

/** Writes one array of what a seat sees. It reads the game only as that seat's fog allows. */
export interface ObservationEncoder<S extends Seat = Seat> {
  readonly spec: ArraySpec;
  /** Fills the elements from `offset` on, all of them, and adds what it sees to `knowledge`. */
  write(seat: S, out: ObservationArray, offset: number, knowledge: Knowledge): void;
}

/** Turns integers into what a seat does. */
export interface ActionEncoder<S extends Seat = Seat> {
  readonly spec: ActionSpec;
  /** The name of each component, if there are several. */
  readonly components?: readonly string[];
  /** Whether a commander gives orders of its own between steps. */
  readonly hasCommander: boolean;
  /** Carries on with an earlier action, each time that the commander looks at the game. */
  readonly upkeep?: (seat: S) => void;
  writeMask(seat: S, mask: Uint8Array, offset: number): void;
  /** Why the action is masked, or null. `perform` refuses at least these. */
  check(seat: S, actions: Int32Array, offset: number): CheckResult;
  perform(seat: S, actions: Int32Array, offset: number): CheckResult;
  writeExpertAction(seat: S, actions: Int32Array, offset: number): void;
}
