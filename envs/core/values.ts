import { InputError } from "../../src/core/errors.js";
import type { Views } from "../batch/buffers.js";
import { show } from "./options.js";
import type { ObservationArray, Spaces } from "./spaces.js";

/** A single array as it is, and several by name. Each is flat, in row-major order. */
export type Observation = ObservationArray | Record<string, ObservationArray>;
/** One integer for a `discrete` action space, and one for each component of a `multiDiscrete` one. */
export type Action = number | ArrayLike<number>;
export type Info = Record<string, number | boolean | string>;

export function copyObservation(spaces: Spaces, arrays: readonly ObservationArray[]): Observation {
  if (arrays.length === 1) return arrays[0].slice();
  return Object.fromEntries(spaces.observation.map(({ name }, index) => [name, arrays[index].slice()]));
}

export function readInfo(spaces: Spaces, { info: values, texts }: Views, row: number): Info {
  const info: Info = {};
  let at = row * spaces.info.length;
  for (const field of spaces.info) {
    const value = values[at];
    if (field.kind === "text") info[field.name] = texts[at];
    else if (field.kind === "label") info[field.name] = field.labels[value];
    else info[field.name] = field.kind === "bool" ? value !== 0 : value;
    at++;
  }
  return info;
}

/** Refuses what an `Int32Array` would silently round or wrap. */
export function writeActions(given: Action, target: Int32Array): void {
  const values = typeof given === "number" ? [given] : given;
  if (values?.length !== target.length) {
    const expected = target.length === 1 ? "one integer" : `${target.length} integers`;
    throw new InputError(`Expected ${expected} as the action, but got ${show(given)}`);
  }
  for (let index = 0; index < target.length; index++) {
    const value = values[index];
    if (typeof value !== "number" || (value | 0) !== value) {
      throw new InputError(`An action is a 32-bit integer, not ${show(value)}`);
    }
    target[index] = value;
  }
}

/** The `text` observation of a player, from one game's row of each array. */
export function readText(
  { observation }: Spaces,
  arrays: readonly ObservationArray[],
  row: number,
  player: number,
): string {
  const index = observation.flatMap(({ isText }, i) => (isText ? i : []))[player];
  if (index === undefined)
    throw new InputError(`There is no text for player ${show(player)}: add "text" to observation`);
  const [size] = observation[index].shape;
  const bytes = arrays[index].slice(row * size, (row + 1) * size);
  return new TextDecoder().decode(bytes).split("\0", 1)[0];
}
