/** The numbers that stand for types in `entity_types` and in the planes of types. */

import { Trait } from "../../../src/catalog/kinds.js";
import { UNITS } from "../../../src/catalog/units.js";
import type { Game } from "../../../src/game/index.js";
import type { MatchLayout } from "../layout.js";
import { Row } from "./table.js";

enum First {
  none,
  minerals,
  gas,
}

export class TypeIndices {
  readonly names: readonly string[];
  private readonly byType: Uint8Array;

  constructor({ entityTypes, roster }: MatchLayout) {
    this.names = ["none", "minerals", "gas", ...entityTypes, ...(roster.neutralSlots > 0 ? ["rocks", "tower"] : [])];
    this.byType = Uint8Array.from(UNITS, ({ name, race, traits }) => {
      const neutral = traits & Trait.Watchtower ? "tower" : "rocks";
      return Math.max(First.none, this.names.indexOf(race ? name : neutral));
    });
  }

  of(g: Game, kind: Row, item: number): number {
    if (kind === Row.Resource) return g.isGeyser(item) ? First.gas : First.minerals;
    return this.byType[kind === Row.Remembered ? g.memoryType(item) : g.type(item)];
  }
}

const known = new Map<MatchLayout, TypeIndices>();

export function typeIndices(layout: MatchLayout): TypeIndices {
  const indices = known.get(layout) ?? new TypeIndices(layout);
  known.set(layout, indices);
  return indices;
}
