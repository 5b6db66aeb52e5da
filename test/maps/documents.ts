/** A small map file, and ways to vary it. */
import type { GameMap } from "../../src/maps/game-map.js";
import type { MapDocument } from "../../src/maps/map-file.js";
import { cellAt } from "./survey.js";

export type IsOpen = (x: number, y: number) => boolean;

export function rows(width: number, height: number, digits: (x: number, y: number) => string | boolean): string[] {
  const text = (value: string | boolean) => (typeof value === "string" ? value : String(Number(value)));
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => text(digits(x, y))).join(""));
}

export const grid = (isOpen: IsOpen) => rows(60, 20, isOpen);
export const column = (x: number, length: number, amount?: number) =>
  Array.from({ length }, (_, i) => ({ x, y: 10.5 - (length >> 1) + i, amount }));

export const field: MapDocument = {
  width: 60,
  height: 20,
  startLocations: [
    [9.5, 10.5],
    [50.5, 10.5],
  ],
  minerals: [...column(3, 1), ...column(57, 1)],
  pathing: grid(() => true),
};

export const groundAt = (map: GameMap, x: number, y: number) => map.ground[cellAt(map, { x, y })];
