/** The retail maps in ../shared. */
import { readdirSync, readFileSync } from "node:fs";
import { type MapDocument, parseMapFile } from "../../src/maps/map-file.js";

const FOLDER = "../shared/maps";

export const MAP_FILES = readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".json"))
  .sort();

export function readMap(file: string): MapDocument {
  return parseMapFile(readFileSync(`${FOLDER}/${file}`, "utf8"), file);
}
