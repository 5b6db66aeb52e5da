import { Command, checkAction, type MacroAction, performAction } from "../../../src/bots/commander/actions.js";
import type { Commander } from "../../../src/bots/commander/commander.js";
import { buyWhenSaved, checkOrder, orderOrSave } from "../../../src/bots/commander/saving.js";
import type { ActionEncoder } from "./encoder.js";

/** Gives the index of a macro action that is legal now. */
export type MacroPolicy = (seat: Commander) => number;

/** One flat Discrete of a race's macro actions. */
export function macroEncoder(actions: readonly MacroAction[], expert: MacroPolicy): ActionEncoder<Commander> {
  return {
    spec: { kind: "discrete", sizes: [actions.length], names: actions.map(({ name }) => name) },
    hasCommander: true,
    writeMask(seat, mask, offset) {
      for (let i = 0; i < actions.length; i++) mask[offset + i] = checkAction(seat, actions[i]) ? 0 : 1;
    },
    check: (seat, chosen, offset) => checkAction(seat, actions[chosen[offset]]),
    perform: (seat, chosen, offset) => performAction(seat, actions[chosen[offset]]),
    writeExpertAction(seat, chosen, offset) {
      chosen[offset] = expert(seat);
    },
  };
}

/** The same actions, but a purchase need not be affordable yet. */
export function savingEncoder(actions: readonly MacroAction[], expert: MacroPolicy): ActionEncoder<Commander> {
  return {
    ...macroEncoder(actions, expert),
    upkeep: buyWhenSaved,
    writeMask(seat, mask, offset) {
      for (let i = 0; i < actions.length; i++) mask[offset + i] = checkOrder(seat, i) ? 0 : 1;
    },
    check: (seat, chosen, offset) => checkOrder(seat, chosen[offset]),
    perform: (seat, chosen, offset) => orderOrSave(seat, chosen[offset]),
    writeExpertAction(seat, chosen, offset) {
      const action = expert(seat);
      chosen[offset] = checkOrder(seat, action) ? Command.Wait : action;
    },
  };
}
