/** The scale of each field of a fight's observations. */
import { FLAG, INDEX, linear, type ScaleRule, SHARE, scaler } from "../../core/field-scales.js";
import { FIELD_SIDE } from "../scenarios/scenario.js";
import type { Options } from "./options.js";
import { PLAYABLE_SIDE } from "./terrain.js";

const COMMON: readonly ScaleRule[] = [
  ["canMove\\..+|walkable\\d+|(.+\\.)?last\\..+|.+\\.(attackable|visible|is[A-Z]\\w*)", FLAG],
  ["time|height\\d+|.+\\.(health|shields|cooldown)", SHARE],
  [".+\\.(attackChance|healthLevel|facingX|facingY)", linear(1)],
];

export function scalerFor({ useUnitRanges, sightRange }: Options) {
  return scaler({
    agents: [
      ...COMMON,
      [".+\\.(distance|dx|dy)", useUnitRanges ? SHARE : linear(sightRange)],
      ["own.[xy]", linear(FIELD_SIDE)],
    ],
    state: [...COMMON, [".+\\.[xy]", linear(PLAYABLE_SIDE)]],
    unitTable: [
      ["type", INDEX],
      [".+", linear(1)],
    ],
  });
}
