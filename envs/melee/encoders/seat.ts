import type { CheckResult, Game, Intent } from "../../../src/game/index.js";

/** One player's side of a game. Encoders that need no commander take only this. */
export interface Seat {
  readonly g: Game;
  readonly player: number;
  submit(intent: Intent): CheckResult;
}
