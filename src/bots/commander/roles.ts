/** What each type is for, as far as its row does not say. */

import { Ability, Unit, type UnitName } from "../../catalog/ids.js";
import { Condition, List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { hasAbility, UNITS, type UnitType } from "../../catalog/units.js";
import type { Game } from "../../game/index.js";

/** By type: 1 for every form of the named types. */
export function familiesOf(names: readonly UnitName[]): Uint8Array {
  const ids = names.map((name) => Unit[name]);
  return Uint8Array.from(UNITS, ({ id, family }) => Number(ids.includes(id) || ids.includes(family)));
}

/** These follow the army, since an attack-move would walk them into the enemy. */
// biome-ignore format: a list of names reads better with several to a line
export const SUPPORTS = familiesOf([
  "Observer", "WarpPrism", "Disruptor", "Medivac", "Raven", "Overseer", "OverlordTransport", "Infestor", "SwarmHostMP",
  "Viper",
]);

/** `List.Army` also has Overlords and burrowed Drones, which take no part in a fight. */
export function isCombatant({ id, family, list }: UnitType): boolean {
  return list === List.Army && id !== Unit.Overlord && family !== Unit.Drone;
}

/** Those of `List.Army` that no stance moves. Queens guard the bases. */
export const STAYS_HOME = Uint8Array.from(UNITS, (type) => Number(!isCombatant(type) || type.family === Unit.Queen));

/** These change their mode by the rules in `modes.ts`. */
export const DEPLOYS = familiesOf(["WidowMine", "SiegeTank", "VikingFighter", "Liberator", "LurkerMP"]);

/** These go on the stance `harass`. */
// biome-ignore format: a list of names reads better with several to a line
export const HARASSES = familiesOf([
  "Adept", "DarkTemplar", "Phoenix", "Oracle", "Reaper", "Ghost", "Hellion", "Liberator", "Banshee", "Battlecruiser",
  "Zergling", "Mutalisk",
]);

/** Buildings that an army does not set out for: they vanish from sight, or by themselves. */
export const IS_MINOR_BUILDING = familiesOf(["CreepTumor", "OracleStasisTrap", "AutoTurret"]);

export const TRAINS_FIGHTERS: readonly number[] = [
  ...new Set(
    PRODUCTS.filter(({ how, id }) => how === "train" && UNITS[id].list === List.Army)
      .map(({ maker }) => maker)
      .filter((maker) => UNITS[maker].list !== List.TownHalls),
  ),
];

/** A building that fights, or that helps those who do. */
export function isDefence(type: UnitType): boolean {
  const helps = hasAbility(type, Ability.RestoreShields) || hasAbility(type, Ability.Unload);
  return type.footprint > 0 && (type.weapon !== undefined || helps);
}

export function isFlyingFighter(type: UnitType): boolean {
  return (type.traits & Trait.Flying) !== 0 && isCombatant(type) && !SUPPORTS[type.id];
}

export function isTransport(type: UnitType): boolean {
  return type.cargoCapacity > 0 && type.list === List.Army;
}

/** False for a unit that a spell holds, and for a hallucination or a controlled enemy. */
export function canWork(g: Game, e: number): boolean {
  return (g.conditions(e) & (Condition.Stunned | Condition.Uncounted)) === 0;
}

export function hatches(product: Product): boolean {
  return product.maker === Unit.Larva;
}

/** Whether a unit becomes it, be that a larva or another. */
export function isUnitMorph(product: Product): boolean {
  return product.how === "morph" && UNITS[product.id].footprint === 0;
}
