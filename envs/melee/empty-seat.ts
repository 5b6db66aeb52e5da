/** The second player's part of the spaces, in an episode that a bot plays in its place. */
import { elementCount, maskSize, type Spaces } from "../core/spaces.js";
import type { Player } from "./player.js";

/** What a task needs of a player in each step. */
export type StepPlayer = Pick<
  Player,
  | "checkAction"
  | "beginStep"
  | "act"
  | "submit"
  | "endStep"
  | "writeObservation"
  | "writeMask"
  | "writeExpertAction"
  | "writeInfo"
>;

/** It shows zeros, allows only the first choice of each component, and ignores its action. */
export function emptySeat({ observation, action, info }: Spaces): StepPlayer {
  const sizes = observation.map(elementCount);
  const onlyZeros = new Uint8Array(maskSize(action));
  let start = 0;
  for (const size of action.sizes) {
    onlyZeros[start] = 1;
    start += size;
  }
  return {
    checkAction() {},
    beginStep() {},
    act() {},
    submit: () => "NoSuchUnit",
    endStep: () => 0,
    writeObservation(arrays, first, row) {
      for (const [i, size] of sizes.entries()) arrays[first + i].fill(0, row * size, (row + 1) * size);
    },
    writeMask: (mask, offset) => mask.set(onlyZeros, offset),
    writeExpertAction: (actions, offset) => actions.fill(0, offset, offset + action.sizes.length),
    writeInfo(values, offset, texts) {
      values.fill(0, offset, offset + info.length);
      texts.fill("", offset, offset + info.length);
    },
  };
}
