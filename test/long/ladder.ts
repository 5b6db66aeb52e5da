import { readFileSync } from "node:fs";
import { mapFromDocument, parseMapFile } from "../../src/maps/map-file.js";
import { scriptedGame } from "./referee.js";

export const LADDER_MAPS = ["AcropolisLE", "EphemeronLE", "ThunderbirdLE", "Triton"];

export function ladderFaults(name: string, games: number) {
  const map = mapFromDocument(parseMapFile(readFileSync(`../shared/maps/${name}.json`, "utf8"), name));
  return Array.from({ length: games }, (_, i) => scriptedGame(map, i).faults).flat();
}
