import type { Resource } from "./game-map.js";

/** What resources hold at the start of a ladder game. */
export const LARGE_PATCH = 1800;
export const SMALL_PATCH = 900;
export const FULL_GEYSER = 2250;
/** One trip clears a patch of a mineral wall. */
const WALL_PATCH = 5;

export function isRichType(typeName = ""): boolean {
  return /Rich(Mineral|Vespene)/i.test(typeName);
}

/** The amount that goes with a retail type name, such as `LabMineralField750`. The number in the name is not the amount. */
export function startingAmount(kind: Resource["kind"], typeName = ""): number {
  if (kind === "gas") return FULL_GEYSER;
  if (typeName.endsWith("450")) return WALL_PATCH;
  return typeName.endsWith("750") || typeName.endsWith("900") ? SMALL_PATCH : LARGE_PATCH;
}
