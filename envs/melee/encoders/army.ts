import { Unit } from "../../../src/catalog/ids.js";
import { List, Trait } from "../../../src/catalog/kinds.js";
import { UNITS } from "../../../src/catalog/units.js";

/** By type: 1 if it is part of the army. The game's list also has Overlords, Queens and burrowed Drones. */
export const IS_ARMY = Uint8Array.from(UNITS, ({ id, family, list }) =>
  Number(list === List.Army && id !== Unit.Overlord && family !== Unit.Queen && !(UNITS[family].traits & Trait.Worker)),
);
