import type { ActionSpec } from "./spaces.js";

/** Fills `actions`, a row for each row of `masks`, with a uniform choice among the legal ones. */
export function sampleActions(spec: ActionSpec, masks: Uint8Array, random: { next(): number }, actions: Int32Array) {
  let start = 0;
  for (let index = 0; index < actions.length; index++) {
    const end = start + spec.sizes[index % spec.sizes.length];
    let legal = 0;
    for (let at = start; at < end; at++) legal += masks[at];
    let choice = start - 1;
    for (let left = 1 + Math.floor(random.next() * legal); left > 0 && choice < end; left -= masks[choice]) choice++;
    actions[index] = choice - start;
    start = end;
  }
  return actions;
}
