import { z } from "zod";
import { RandomStream } from "../core/random.js";
import { type GameMap, possibleStarts } from "./game-map.js";
import { generateMap, MAP_SIZES } from "./generator.js";
import { type MapDocument, mapDocumentSchema, mapFromDocument } from "./map-file.js";

/** A size, which generates a new map for each seed, or one fixed map. */
export const mapChoiceSchema = z.union([z.enum(MAP_SIZES), mapDocumentSchema]);
export type MapChoice = z.output<typeof mapChoiceSchema>;

/** By document, then by the room for neutral entities: the map with each pair of starts that a game can have. */
const built = new WeakMap<MapDocument, Map<number, GameMap[]>>();

function withEachPairOfStarts(map: GameMap): GameMap[] {
  const starts = possibleStarts(map);
  if (starts.length === 2) return [map];
  return starts.flatMap((first) =>
    starts.filter((second) => second !== first).map((second) => ({ ...map, starts: [first, second] })),
  );
}

/** A map file has rocks that can fall, and the rest of the whole game, only for a roster with room for them. */
export function mapFor(
  choice: MapChoice,
  seed: string,
  { neutralSlots } = { neutralSlots: 0 },
  starts?: readonly number[],
): GameMap {
  if (typeof choice === "string") return generateMap(choice, seed);
  const bySlots = built.get(choice) ?? new Map<number, GameMap[]>();
  const maps = bySlots.get(neutralSlots) ?? withEachPairOfStarts(mapFromDocument(choice, neutralSlots));
  built.set(choice, bySlots.set(neutralSlots, maps));
  if (maps.length === 1) return maps[0];
  return maps.find((map) => String(map.starts) === String(starts)) ?? new RandomStream(seed, "starts").pick(maps);
}
