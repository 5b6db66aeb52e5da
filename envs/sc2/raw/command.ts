/** One of the API's abilities as a type has it, and what it is given to work with. */
import type { UnitType } from "../../../src/catalog/units.js";
import type { CheckResult, Game, Intent } from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";

/** Where a command is aimed. A unit that the player knows of gives its place too. */
export interface Aim {
  /** The engine's tag, or 0. */
  readonly target: number;
  /** In cells. */
  readonly point?: { readonly x: number; readonly y: number };
}

/** A command that one of the player's entities is to carry out. */
export interface Call extends Aim {
  readonly g: Game;
  readonly player: number;
  readonly e: number;
  readonly unit: number;
  readonly workerRallies: Map<number, Required<Aim>>;
  /** Submits an intent, behind the unit's orders if the client asked for that. */
  give(intent: Intent): CheckResult;
  /** Submits an intent once the unit has nothing else to do, unless it gets another order first. */
  giveLater(intent: Intent): void;
}

export interface Command {
  readonly id: number;
  /** The ability's name in the game's data, the command's index in it, and the name on its button. */
  readonly link: string;
  readonly index?: number;
  readonly button: string;
  readonly target: Api.AbilityDataTarget;
  /** In place of the one that its id belongs to. */
  readonly generic?: number;
  /** Of several units that get it together, only one carries it out. */
  readonly isForOne?: boolean;
  /** What it puts at the point. */
  readonly places?: UnitType;
  /** The catalog's ability that it casts. */
  readonly ability?: number;
  /** Why the entity could not take it now, whatever the aim. Lack of money, energy or time comes last. */
  check(g: Game, e: number): CheckResult;
  run(call: Call): CheckResult;
}
