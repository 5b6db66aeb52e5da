import { z } from "zod";
import type { GameMap } from "./game-map.js";
import { generateMap, MAP_SIZES } from "./generator.js";
import { type MapDocument, mapDocumentSchema, mapFromDocument } from "./map-file.js";

/** A size, which generates a new map for each seed, or one fixed map. */
export const mapChoiceSchema = z.union([z.enum(MAP_SIZES), mapDocumentSchema]);
export type MapChoice = z.output<typeof mapChoiceSchema>;

const built = new WeakMap<MapDocument, GameMap>();

export function mapFor(choice: MapChoice, seed: string): GameMap {
  if (typeof choice === "string") return generateMap(choice, seed);
  const map = built.get(choice) ?? mapFromDocument(choice);
  built.set(choice, map);
  return map;
}
