import { z } from "zod";
import { MAX_MAP_SIDE } from "./game-map.js";

export const MAX_RESOURCES = 512;
export const MAX_BASES = 32;
const MAX_NEUTRALS = 256;
const MAX_STARTS = 8;
const MAX_AMOUNT = 50_000;

const side = z.int().min(1).max(MAX_MAP_SIDE);
const coordinate = z.number().min(0).max(MAX_MAP_SIDE);
const edge = z.int().min(0).max(MAX_MAP_SIDE);
const point = z.tuple([coordinate, coordinate]);
const rows = z.array(z.string()).max(MAX_MAP_SIDE);
const resources = z
  .array(
    z.strictObject({
      type: z.string().optional(),
      x: coordinate,
      y: coordinate,
      amount: z.int().min(1).max(MAX_AMOUNT).optional(),
    }),
  )
  .max(MAX_RESOURCES);

/** The keys of a map file and their types. docs/rules.md gives their meaning. */
export const mapFieldsSchema = z.strictObject({
  version: z.literal(1, { error: "only version 1 of the map format is known" }).optional(),
  name: z.string().optional(),
  width: side,
  height: side,
  playable: z.tuple([edge, edge, edge, edge]).optional(),
  startLocations: z.array(point).min(2).max(MAX_STARTS),
  minerals: resources,
  geysers: resources.optional(),
  otherNeutral: z
    .array(z.strictObject({ type: z.string(), x: coordinate, y: coordinate, radius: z.number().optional() }))
    .max(MAX_NEUTRALS)
    .optional(),
  pathing: rows,
  placement: rows.optional(),
  terrainHeight: rows.optional(),
  sightBlockers: rows.optional(),
  // Dumps of retail maps carry these. They have no effect.
  source: z.string().optional(),
  layout: z.string().optional(),
  startWorkers: z.array(point).optional(),
});

export type MapDocument = z.output<typeof mapFieldsSchema>;

/** What is wrong with a document of the right shape, and where in it. */
export class MapError extends Error {
  constructor(
    readonly path: readonly (string | number)[],
    message: string,
  ) {
    super(message);
  }
}
