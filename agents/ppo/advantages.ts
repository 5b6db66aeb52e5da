/** Generalised advantage estimation (Schulman and others, 2015). */

/** Tables with a row for each step and a column for each game. */
interface Transitions {
  readonly games: number;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** The value of the observation before each step, with one more row for those that follow the last step. */
  readonly values: Float32Array;
  /** Where a step was truncated, the value of that episode's last observation. The next row is another episode's. */
  readonly finalValues: Float32Array;
}

export function estimateAdvantages(transitions: Transitions, gamma: number, lambda: number): Float32Array {
  const { games, rewards, terminated, truncated, values, finalValues } = transitions;
  const advantages = new Float32Array(rewards.length);
  for (let at = rewards.length - 1; at >= 0; at--) {
    const next = at + games;
    const nextValue = terminated[at] ? 0 : truncated[at] ? finalValues[at] : values[next];
    const goesOn = !terminated[at] && !truncated[at] && next < rewards.length;
    advantages[at] = rewards[at] + gamma * nextValue - values[at] + (goesOn ? gamma * lambda * advantages[next] : 0);
  }
  return advantages;
}
