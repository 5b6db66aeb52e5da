/** Which of the API's abilities each type has. */
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { basicCommands } from "./basic-commands.js";
import { castingCommands } from "./casting-commands.js";
import type { Command } from "./command.js";
import { GENERIC_ABILITIES, genericId } from "./ids.js";
import { makingCommands } from "./making-commands.js";

const byType: Command[][] = [];

export function commandsOf(type: UnitType): readonly Command[] {
  if (!type.race) return [];
  // An Interceptor is both a product and an ability.
  byType[type.id] ??= [...castingCommands(type), ...makingCommands(type), ...basicCommands(type)].filter(
    ({ id }, i, all) => all.findIndex((other) => other.id === id) === i,
  );
  return byType[type.id];
}

/**
 * What an id may mean for a type, to be tried in turn. An id of another type's stands for its generic ability, so
 * that a Battlecruiser's own id for attacking works, as do all the game's ids for cancelling.
 */
export function commandsFor(type: UnitType, id: number): readonly Command[] {
  const all = commandsOf(type);
  const exact = id in GENERIC_ABILITIES ? undefined : all.find((command) => command.id === id);
  const generic = genericId(id);
  return exact ? [exact] : all.filter((command) => (command.generic ?? genericId(command.id)) === generic);
}

let byId: Map<number, Command> | undefined;

/** Every specific ability, as one of the types that have it. */
export function allCommands(): ReadonlyMap<number, Command> {
  byId ??= new Map(UNITS.flatMap(commandsOf).map((command) => [command.id, command]));
  return byId;
}
