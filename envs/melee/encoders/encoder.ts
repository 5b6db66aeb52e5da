import type { CheckResult } from "../../../src/game/index.js";
import type { ActionSpec, ArraySpec, ObservationArray } from "../../core/spaces.js";
import type { Seat } from "./seat.js";

/** Writes one array of what a seat sees. It reads the game only as that seat's fog allows. */
export interface ObservationEncoder<S extends Seat = Seat> {
  readonly spec: ArraySpec;
  /** Fills the elements from `offset` on, all of them. */
  write(seat: S, out: ObservationArray, offset: number): void;
}

/** Turns integers into what a seat does. */
export interface ActionEncoder<S extends Seat = Seat> {
  readonly spec: ActionSpec;
  /** Whether a commander gives orders of its own between steps. */
  readonly hasCommander: boolean;
  writeMask(seat: S, mask: Uint8Array, offset: number): void;
  /** Why the action is masked, or null. `perform` refuses at least these. */
  check(seat: S, actions: Int32Array, offset: number): CheckResult;
  perform(seat: S, actions: Int32Array, offset: number): CheckResult;
  writeExpertAction(seat: S, actions: Int32Array, offset: number): void;
}
