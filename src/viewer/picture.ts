/** The `rgb_array` render mode. */
import type { Header, Recording } from "../recording/format.js";
import { CAPTION_HEIGHT, drawCaption } from "./caption.js";
import { agentSeat } from "./moment.js";
import { wholeMap } from "./painter.js";
import { Playback } from "./playback.js";
import { Raster } from "./raster.js";
import { drawScene } from "./scene.js";
import { Terrain } from "./terrain.js";

const SIDE = 512;
/** A batch draws its games in turn, each on a map of its own. */
const CACHED_TERRAINS = 32;

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green and blue of each pixel, row by row from the top. */
  readonly data: Uint8Array;
}

const terrainCache: { terrain: Terrain; data: Uint8Array }[] = [];
let raster: Raster | undefined;

/** The whole map under the agent's fog. The size is the same for every map. */
export function pictureOf(recording: Recording): Picture {
  const { map } = recording.header;
  raster ??= new Raster(SIDE, SIDE + CAPTION_HEIGHT);
  const whole = wholeMap(map, { width: SIDE, height: SIDE });
  const camera = { ...whole, y: whole.y + CAPTION_HEIGHT / 2 / whole.scale };
  let cached = terrainCache.find(({ terrain }) => isSameMap(terrain.map, map));
  if (!cached) {
    const terrain = new Terrain(map);
    terrain.draw(raster, camera);
    cached = { terrain, data: raster.data.slice() };
    if (terrainCache.push(cached) > CACHED_TERRAINS) terrainCache.shift();
  }
  raster.data.set(cached.data);
  const [moment, viewer] = [Playback.of(recording).momentAt(recording.frames[0].loop), agentSeat(recording.header)];
  drawScene(raster, cached.terrain, moment, { camera, viewer });
  drawCaption(raster, moment, viewer);
  return { width: raster.width, height: raster.height, data: raster.data.slice() };
}

const featuresOf = ({ sightBlockers, slowZones }: Header["map"]) => JSON.stringify([sightBlockers, slowZones]);
const isSameMap = (a: Header["map"], b: Header["map"]) =>
  a.width === b.width && a.ground === b.ground && a.level === b.level && featuresOf(a) === featuresOf(b);
