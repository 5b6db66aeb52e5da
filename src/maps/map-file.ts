import { checkValue, parseDocument } from "../core/document.js";
import type { GameMap } from "./game-map.js";
import { buildMap } from "./map-builder.js";
import { type MapDocument, MapError, mapFieldsSchema } from "./map-format.js";

export type { MapDocument };

/** Accepts a plain JSON object only if it makes a playable map. */
const schemaFor = (neutralSlots: number) =>
  mapFieldsSchema.check(({ value, issues }) => {
    if (issues.length > 0) return;
    try {
      buildMap(value, neutralSlots);
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      issues.push({ code: "custom", input: value, path: [...error.path], message: error.message });
    }
  });

export const mapDocumentSchema = schemaFor(0);

export function parseMapFile(text: string, fileName: string): MapDocument {
  return parseDocument(text, fileName, mapDocumentSchema);
}

/** The starts are the first bases. This takes milliseconds, so keep the result between episodes. */
export function mapFromDocument(document: MapDocument, neutralSlots = 0): GameMap {
  return buildMap(checkValue(document, schemaFor(neutralSlots), "map"), neutralSlots);
}
