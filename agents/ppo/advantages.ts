/** Generalised advantage estimation (Schulman and others, 2015), from one decision of a game to its next. */
import { NONE } from "../../src/core/fixed.js";
import type { Segment } from "./segment.js";

/**
 * `values` has one for each sample. So has `finalValues`: where the episode was truncated before another decision, the
 * value of its last observation, and otherwise 0. A sample that is not among `decisions` gets 0.
 */
export function estimateAdvantages(
  { decisions, rewards, discounts, next }: Pick<Segment, "decisions" | "rewards" | "discounts" | "next">,
  values: Float32Array,
  finalValues: Float32Array,
  lambda: number,
): Float32Array {
  const advantages = new Float32Array(values.length);
  for (const at of decisions.toReversed()) {
    const rest = next[at] === NONE ? finalValues[at] : values[next[at]] + lambda * advantages[next[at]];
    advantages[at] = rewards[at] + discounts[at] * rest - values[at];
  }
  return advantages;
}
