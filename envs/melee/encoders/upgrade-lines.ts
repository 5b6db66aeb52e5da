/** The levels of weapons, armour and shields, which show on each unit that has them. */

import { idOf, Upgrade } from "../../../src/catalog/ids.js";
import { type Modifier, productOf } from "../../../src/catalog/products.js";
import type { Race } from "../../../src/catalog/races.js";
import { UNITS } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import { finishedCount, type Game } from "../../../src/game/index.js";

export const LEVEL_COUNT = 3;

export interface UpgradeLine {
  readonly name: string;
  readonly race: Race | undefined;
  readonly raises: "weapons" | "armor" | "shields";
  /** The product of each level. */
  readonly levels: readonly number[];
  /** By type: 1 if it shows the level. */
  readonly shownBy: Uint8Array;
}

export function upgradeLine(name: string): UpgradeLine {
  const levels = Array.from({ length: LEVEL_COUNT }, (_, i) => productOf(idOf(Upgrade, `${name}Level${i + 1}`)));
  const [{ modifiers, maker }] = levels;
  const [{ weapon, shieldArmor }] = modifiers;
  const shownBy = Uint8Array.from(UNITS, ({ id, weapons }) => {
    const applies = (each: Modifier) => each.unit === id || weapons.some((own) => own.id === each.weapon);
    return Number(modifiers.some(applies));
  });
  const raises = weapon !== NONE ? "weapons" : shieldArmor > 0 ? "shields" : "armor";
  return { name, race: UNITS[maker].race, raises, levels: levels.map(({ id }) => id), shownBy };
}

export function levelOf(g: Game, player: number, { levels }: UpgradeLine): number {
  let level = 0;
  for (let i = 0; i < LEVEL_COUNT; i++) level += finishedCount(g, player, levels[i]);
  return level;
}
