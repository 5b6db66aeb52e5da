/** What one seat knows: the ground in its sight, and the enemy buildings that it remembers. */
import { Flag, SUBCELLS } from "../recording/columns.js";
import { type Entity, isShown, type Moment } from "./playback.js";

const UNFINISHED_SIGHT = 4;

/** For each cell, how far inside the seat's sight it lies, from -1 to 1. */
export function sightOf({ header, entities, effects }: Moment, levels: Uint8Array, viewer: number): Float32Array {
  const { width, height } = header.map;
  const sight = new Float32Array(width * height).fill(header.fog ? -1 : 1);
  const light = (x: number, y: number, radius: number, level: number) => {
    for (let row = Math.max(0, Math.floor(y - radius - 1)); row < Math.min(height, y + radius + 1); row++) {
      for (let column = Math.max(0, Math.floor(x - radius - 1)); column < Math.min(width, x + radius + 1); column++) {
        const cell = row * width + column;
        if (sight[cell] === 1 || levels[cell] > level) continue;
        const depth = radius - Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
        sight[cell] = Math.max(sight[cell], Math.min(1, depth));
      }
    }
  };
  for (const { seat, type, flags, x, y } of entities) {
    if (seat !== viewer || flags & Flag.Inside) continue;
    const level = type.seesUpCliffs ? Infinity : levels[Math.floor(y) * width + Math.floor(x)];
    light(x, y, flags & Flag.Unfinished ? UNFINISHED_SIGHT : type.sight, level);
  }
  for (const { name, seat, x, y, radius } of effects)
    if (name === "Scan" && seat === viewer) light(x, y, radius, Infinity);
  return sight;
}

/** Those that are out of sight now. */
export function rememberedBy({ header, columns, entities }: Moment, viewer: number): Entity[] {
  const seen = entities.filter((entity) => entity.seat !== viewer && isShown(entity, viewer));
  const remembered: Entity[] = [];
  for (let at = viewer; at < columns.memoryType.length; at += 2) {
    if (!columns.memoryType[at]) continue;
    const [x, y] = [columns.memoryX[at] / SUBCELLS, columns.memoryY[at] / SUBCELLS];
    if (seen.some((entity) => entity.x === x && entity.y === y)) continue;
    const type = header.types[columns.memoryType[at] - 1];
    remembered.push({ slot: -1, seat: 1 - viewer, type, flags: 0, x, y, heading: 0 });
  }
  return remembered;
}
