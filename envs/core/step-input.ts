/** What `step` takes beside integers: names in their place, and intents. */
import { InputError } from "../../src/core/errors.js";
import type { PlayerIntent } from "./intents.js";
import { show } from "./options.js";
import { type Action, writeActions } from "./values.js";

type NamedAction = Action | string | readonly (number | string)[];

/** An action, a list of intents, or both. Without an action, every component is 0. */
export type StepInput =
  NamedAction | readonly PlayerIntent[] | { readonly action?: NamedAction; readonly intents?: readonly PlayerIntent[] };

/** The part of one game's input that is not integers. It is plain JSON, and has not been checked. */
export interface Extras {
  readonly game: number;
  /** By component. A name replaces that integer. */
  readonly names?: readonly (string | null)[];
  readonly intents?: readonly unknown[];
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

export function isAllNumbers(given: unknown): given is Action {
  if (!Array.isArray(given)) return typeof given === "number" || ArrayBuffer.isView(given);
  return given.length > 0 && given.every((value) => typeof value === "number");
}

function partsOf(given: StepInput): { action?: unknown; intents?: unknown } {
  if (Array.isArray(given)) return given.every(isObject) ? { intents: given } : { action: given };
  if (!isObject(given) || "length" in given) return { action: given ?? null };
  if (Object.keys(given).every((key) => key === "action" || key === "intents")) return given;
  throw new InputError(`Expected an action, a list of intents or { action, intents }, but got ${show(given)}`);
}

/** Fills `target` with the integers of one game's input, and returns the rest. */
export function splitInput(given: StepInput, game: number, target: Int32Array): Extras {
  const { action = target.map(() => 0), intents } = partsOf(given);
  if (intents !== undefined && !Array.isArray(intents)) throw new InputError(`intents is a list, not ${show(intents)}`);
  const values = typeof action === "string" ? [action] : action;
  if (!Array.isArray(values)) {
    writeActions(values as Action, target);
    return { game, intents };
  }
  writeActions(
    values.map((value) => (typeof value === "string" ? 0 : value)),
    target,
  );
  return { game, intents, names: values.map((value) => (typeof value === "string" ? value : null)) };
}
