/** Estimates a run's memory from its settings, so that one which cannot fit is refused before it starts. */
import { constants } from "node:buffer";
import { totalmem } from "node:os";
import type { Layout } from "../../envs/policy/layout.js";
import { InputError } from "../../src/core/errors.js";
import type { Settings } from "./settings.js";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
/** All that 32-bit WebAssembly can address. */
const WASM_BYTES = 2 ** 32;

/** In bytes. Each counts only the arrays that are alive together, so a run takes somewhat more. */
function memoryNeeds(layout: Layout, { games, horizon, minibatch, hidden }: Settings) {
  const { agents, inputs, observed, choices, sizes } = layout;
  const weightsOf = (widths: number[]) => widths.slice(1).reduce((sum, width, i) => sum + (widths[i] + 1) * width, 0);
  const actor = FLOAT_BYTES * weightsOf([inputs, ...hidden, choices]);
  const critic = FLOAT_BYTES * weightsOf([observed, ...hidden, 1]);
  const rows = Math.min(minibatch, games * horizon);
  const inputTable = FLOAT_BYTES * rows * Math.max(agents * inputs, observed);
  const activations = FLOAT_BYTES * rows * agents * hidden.reduce((sum, width) => sum + width, choices);
  const observations = FLOAT_BYTES * games * (horizon + 1) * observed;
  const masksAndActions = games * (horizon + 1) * agents * (choices + Int32Array.BYTES_PER_ELEMENT * sizes.length);
  // The weights and one network's gradient; a minibatch and its transpose; the activations and their gradients.
  const backend = actor + critic + Math.max(actor, critic) + 2 * inputTable + 2 * activations;
  // One segment is played while another is learnt from. Adam keeps three arrays for each network, and a save copies them.
  const total = backend + 2 * (observations + masksAndActions) + 2 * inputTable + 6 * (actor + critic);
  return { total, backend, observations };
}

/** A container's limit, if it is below the machine's memory. */
function availableBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

export function checkMemory(layout: Layout, settings: Settings, backend: string, available = availableBytes()): void {
  const needs = memoryNeeds(layout, settings);
  const inGiB = (bytes: number) => `${(bytes / 2 ** 30).toFixed(1)} GiB`;
  const check = (needed: number, purpose: string, limit: number, holder: string, flags: string) => {
    if (needed <= limit) return;
    throw new InputError(
      `This run needs at least ${inGiB(needed)} ${purpose}, and ${holder} ${inGiB(limit)}. ` +
        `Lower ${flags}, or choose a smaller observation.`,
    );
  };
  check(needs.total, "of memory", available, "this machine has", "--games, --horizon, --minibatch or --hidden");
  check(
    needs.observations,
    "for a segment",
    FLOAT_BYTES * constants.MAX_LENGTH,
    "an array holds",
    "--games or --horizon",
  );
  if (backend === "wasm")
    check(needs.backend, "for tensors", WASM_BYTES, "the wasm backend holds", "--minibatch or --hidden");
}
