/** The part of the catalog that a game can field, and the room that it needs. */
import { pickNamed } from "../core/named.js";
import { ABILITIES, type AbilityType } from "./abilities.js";
import { PRODUCTS, type Product } from "./products.js";
import { SMAC_UNITS } from "./roster-smac.js";
import { V0_ABILITIES, V0_UNITS, V0_UPGRADES } from "./roster-v0.js";
import { V1_ABILITIES, V1_UNITS, V1_UPGRADES } from "./roster-v1.js";
import { UNITS, type UnitType } from "./units.js";

export interface Roster {
  readonly types: readonly UnitType[];
  readonly products: readonly Product[];
  /** An intent or a scene command that names anything else gets `UnknownName`. */
  readonly productByName: ReadonlyMap<string, Product>;
  readonly abilityByName: ReadonlyMap<string, AbilityType>;
  /** For the entities of both players, and for neutral ones. */
  readonly slots: number;
  readonly neutralSlots: number;
  /** Of one player. It leaves slots enough for a full army. */
  readonly maxStructures: number;
}

function rosterOf(
  products: readonly Product[],
  abilities: readonly AbilityType[],
  slots: number,
  neutralSlots: number,
  maxStructures: number,
): Roster {
  const types = products.filter(({ how }) => how !== "research").map(({ id }) => UNITS[id]);
  const productByName = new Map(products.map((product) => [product.name, product]));
  const abilityByName = new Map(abilities.map((ability) => [ability.name, ability]));
  return { types, products, productByName, abilityByName, slots, neutralSlots, maxStructures };
}

const RELEASED_ABILITIES = pickNamed(ABILITIES, V0_ABILITIES);

export const V0_ROSTER = rosterOf(pickNamed(PRODUCTS, [...V0_UNITS, ...V0_UPGRADES]), RELEASED_ABILITIES, 1024, 0, 200);

export const SMAC_ROSTER = rosterOf(
  pickNamed(PRODUCTS, [...V0_UNITS, ...SMAC_UNITS, ...V0_UPGRADES]),
  RELEASED_ABILITIES,
  1024,
  0,
  200,
);

/** For 400 Zerglings a side, beside their buildings, creep tumours and larvae. */
const LADDER_ROOM = [2048, 128, 400] as const;

/** It takes every neutral type, since an observation tells only rocks from towers. */
export const V1_ROSTER = rosterOf(
  [
    ...pickNamed(PRODUCTS, [...V1_UNITS, ...V1_UPGRADES]),
    ...UNITS.filter(({ race }) => !race).map(({ id }) => PRODUCTS[id]),
  ],
  pickNamed(ABILITIES, V1_ABILITIES),
  ...LADDER_ROOM,
);

export const WHOLE_ROSTER = rosterOf(PRODUCTS, ABILITIES, ...LADDER_ROOM);

/** By the name that a recording gives. */
export const ROSTERS: Readonly<Record<string, Roster>> = {
  v0: V0_ROSTER,
  v1: V1_ROSTER,
  smac: SMAC_ROSTER,
  whole: WHOLE_ROSTER,
};
