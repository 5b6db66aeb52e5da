import type { Commander } from "../../../src/bots/commander/commander.js";
import type { CheckResult } from "../../../src/game/index.js";
import type { ActionSpec, ArraySpec, ObservationArray } from "../../core/spaces.js";

/** Writes one array of what a seat sees. It reads the game only as that seat's fog allows. */
export interface ObservationEncoder {
  readonly spec: ArraySpec;
  /** Fills the elements from `offset` on, all of them. */
  write(seat: Commander, out: ObservationArray, offset: number): void;
}

/** Gives the index of a macro action that is legal now. */
export type MacroPolicy = (seat: Commander) => number;

/** Turns integers into what a seat does. */
export interface ActionEncoder {
  readonly spec: ActionSpec;
  /** Whether a commander gives orders of its own between steps. */
  readonly hasCommander: boolean;
  writeMask(seat: Commander, mask: Uint8Array, offset: number): void;
  /** Why the action is masked, or null. `perform` refuses at least these. */
  check(seat: Commander, actions: Int32Array, offset: number): CheckResult;
  perform(seat: Commander, actions: Int32Array, offset: number): CheckResult;
  writeExpertAction(seat: Commander, actions: Int32Array, offset: number): void;
}
