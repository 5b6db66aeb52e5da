/** A folder of map files. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../src/core/errors.js";
import { type MapDocument, parseMapFile } from "../../../src/maps/map-file.js";
import { readText } from "../../files/text.js";
import { mapKey, mapNameIn } from "./names.js";

export const isMapFile = (path: string) => /\.(json|ya?ml)$/i.test(path);

/** The paths of those in the folder and below it. */
export function mapFilesIn(folder: string): string[] {
  try {
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return paths
      .filter(isMapFile)
      .sort()
      .map((path) => join(folder, path));
  } catch (error) {
    throw new InputError(`${folder} cannot be read: ${(error as Error).message}`);
  }
}

export function readMapFile(path: string): MapDocument {
  return parseMapFile(readText(path), path);
}

/** The file with this very name, or else with another spelling of it. The name is never used as a path. */
export function findMapFile(folder: string, name: string): string | undefined {
  const paths = mapFilesIn(folder);
  return (
    paths.find((path) => mapNameIn(path) === name) ?? paths.find((path) => mapKey(mapNameIn(path)) === mapKey(name))
  );
}
