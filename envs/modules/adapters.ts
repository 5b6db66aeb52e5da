/** Users' encoders and rewards, in the forms that a task runs. */

import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { type CheckResult, checkIntent, type GameState, gameState } from "../../src/game/index.js";
import { show } from "../core/options.js";
import type { ActionEncoder, ObservationEncoder } from "../melee/encoders/encoder.js";
import type { Seat } from "../melee/encoders/seat.js";
import type { ActionsDefinition, ObservationDefinition, RewardDefinition } from "./module.js";

/** Users' code fails in mid-step, so its error is wrapped: an `InputError` would claim that nothing changed. */
export function runUserCode<Result>(what: string, run: () => Result): Result {
  try {
    return run();
  } catch (cause) {
    throw new Error(`The ${what} failed: ${cause instanceof Error ? cause.message : show(cause)}`, { cause });
  }
}

export function customObservation(name: string, definition: ObservationDefinition): ObservationEncoder {
  const { fields, rows, low = 0, high = 1 } = definition;
  const size = fields.length * (rows ?? 1);
  const observe = ({ g, player }: Seat) => {
    const values = definition.observe(gameState(g, player));
    const fits = rows ? values?.length <= size && values.length % fields.length === 0 : values?.length === size;
    if (!fits)
      throw new Error(`expected ${rows ? `up to ${rows} rows of ` : ""}${fields.length} values: ${show(values)}`);
    for (let i = 0; i < values.length; i++) {
      if (values[i] >= low && values[i] <= high) continue;
      throw new Error(`${fields[i % fields.length]} is ${show(values[i])}, not a number from ${low} to ${high}`);
    }
    return values;
  };
  return {
    spec: { name, dtype: "float32", shape: rows ? [rows, fields.length] : [size], low, high, fields },
    write(seat, out, offset) {
      const values = runUserCode(`observation "${name}"`, () => observe(seat));
      out.fill(0, offset, offset + size).set(values, offset);
    },
  };
}

export function customActions(name: string, definition: ActionsDefinition): ActionEncoder {
  const names = ["wait", ...Object.keys(definition.choices)];
  const viewOf = ({ g, player }: Seat) => gameState(g, player);
  /** Null if any of the choice's intents is accepted. */
  const tryChoice = (seat: Seat, choice: number, apply: boolean, state = viewOf(seat)): CheckResult => {
    if (choice === 0) return null;
    const intents = runUserCode(`action "${names[choice]}"`, () => [...definition.choices[names[choice]](state)]);
    const refusals = intents.map((intent) => (apply ? seat.submit(intent) : checkIntent(seat.g, seat.player, intent)));
    return refusals.includes(null) ? null : (refusals[0] ?? "NoUnits");
  };
  return {
    spec: { kind: "discrete", sizes: [names.length], names },
    hasCommander: definition.commander ?? true,
    writeMask(seat, mask, offset) {
      const state = viewOf(seat);
      for (let i = 0; i < names.length; i++) mask[offset + i] = tryChoice(seat, i, false, state) ? 0 : 1;
    },
    check: (seat, actions, offset) => tryChoice(seat, actions[offset], false),
    perform: (seat, actions, offset) => tryChoice(seat, actions[offset], true),
    writeExpertAction(seat, actions, offset) {
      if (!definition.expert) throw new InputError(`The actions "${name}" define no expert`);
      const choice = runUserCode(`expert of "${name}"`, () => {
        const wanted = String(definition.expert?.(viewOf(seat)));
        if (names.includes(wanted)) return names.indexOf(wanted);
        throw new Error(unknownName("choice", wanted, names));
      });
      actions[offset] = tryChoice(seat, choice, false) ? 0 : choice;
    },
  };
}

export function customReward(name: string, definition: RewardDefinition): RewardDefinition {
  return (before: GameState, after: GameState) =>
    runUserCode(`reward "${name}"`, () => {
      const reward = definition(before, after);
      if (Number.isFinite(reward)) return reward;
      throw new Error(`expected a finite number, not ${show(reward)}`);
    });
}
