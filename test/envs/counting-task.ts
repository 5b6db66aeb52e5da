import type { ObservationArray, Spaces } from "../../envs/core/spaces.js";
import type { Task } from "../../envs/core/task.js";
import { InputError } from "../../src/core/errors.js";

/**
 * A task simple enough to predict by hand, with the forms that Melee lacks: two arrays and two action components.
 * It adds up the first component, is won at 3, and is cut off after 4 steps. Choice 2 of the second is masked.
 */
export class CountingTask implements Task {
  readonly spaces: Spaces = {
    observation: [
      { name: "count", dtype: "float32", shape: [2], low: 0, high: 9, fields: ["total", "steps"] },
      { name: "seed", dtype: "uint8", shape: [1], low: 0, high: 255, fields: ["length"] },
    ],
    action: { kind: "multiDiscrete", sizes: [2, 3], names: ["add0", "add1", "a", "b", "masked"] },
    info: [
      { name: "steps", kind: "int" },
      { name: "ended", kind: "bool" },
      { name: "outcome", kind: "label", labels: ["none", "win"] },
    ],
  };
  readonly seeds: string[] = [];
  reward = 0;
  private total = 0;
  private steps = 0;

  get terminated() {
    return this.total >= 3;
  }
  get truncated() {
    return !this.terminated && this.steps >= 4;
  }
  reset(seed: string) {
    this.seeds.push(seed);
    this.restore(Uint8Array.of(0, 0));
  }
  checkAction(actions: Int32Array, offset: number) {
    if (actions[offset + 1] === 2) throw new InputError("masked");
  }
  step(actions: Int32Array, offset: number) {
    this.total += actions[offset];
    this.steps++;
    this.reward = actions[offset] / 2;
  }
  writeObservation([count, seed]: readonly ObservationArray[], row: number) {
    count.set([this.total, this.steps], 2 * row);
    seed[row] = this.seeds.at(-1)?.length ?? 0;
  }
  writeMask(mask: Uint8Array, offset: number) {
    mask.set([1, 1, 1, Number(this.steps > 0), 0], offset);
  }
  writeInfo(values: Float64Array, offset: number) {
    values.set([this.steps, Number(this.terminated || this.truncated), Number(this.terminated)], offset);
  }
  writeExpertAction(actions: Int32Array, offset: number) {
    actions.set([1, 0], offset);
  }
  snapshot() {
    return Uint8Array.of(this.total, this.steps);
  }
  restore(snapshot: Uint8Array) {
    [this.total, this.steps] = snapshot;
    this.reward = 0;
  }
  hash() {
    return this.snapshot().join();
  }
}
