/** A stretch of a recording as an animated GIF. */
import gifenc from "gifenc";
import { InputError } from "../../src/core/errors.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import type { Recording } from "../../src/recording/format.js";
import { CAPTION_HEIGHT, drawCaption } from "../../src/viewer/caption.js";
import { hasFog } from "../../src/viewer/fog.js";
import { agentSeat, clockOf, type Point, type Viewer } from "../../src/viewer/moment.js";
import { keptInside, wholeMap } from "../../src/viewer/painter.js";
import { Playback } from "../../src/viewer/playback.js";
import { Raster } from "../../src/viewer/raster.js";
import { drawScene } from "../../src/viewer/scene.js";
import { Terrain } from "../../src/viewer/terrain.js";

const FRAME_MILLISECONDS = 80;
const LAST_FRAME_MILLISECONDS = 1000;
const MOST_FRAMES = 3000;
/** Unless a speed is given, a GIF is fast enough to last no longer than this. */
const USUAL_SECONDS = 20;
const COLOUR_BITS = 6;
const PALETTE_SAMPLES = 6;
const KEEP_PREVIOUS_FRAME = 1;
/** A following camera waits until the action is this share of the view away, since a still one packs far smaller. */
const CAMERA_SLACK = 0.3;
const CAMERA_EASING = 0.35;

export interface GifOptions {
  /** In seconds of the game's clock. */
  readonly from?: number;
  readonly to?: number;
  readonly speed?: number;
  /** Of the map's part of the picture, in pixels. */
  readonly size?: { readonly width: number; readonly height: number };
  readonly fog?: "none" | "agent" | "opponent";
  /** Follows the action, with this many cells across. */
  readonly follow?: number;
}

export function gifOf(recording: Recording, options: GifOptions): Uint8Array {
  const { size = { width: 512, height: 512 }, fog = "none", follow } = options;
  const { map } = recording.header;
  const playback = Playback.of(recording);
  const loops = loopsOf(playback, options);
  const seat = agentSeat(recording.header) ^ Number(fog === "opponent");
  const viewer = fog !== "none" && hasFog(recording.header, seat) ? seat : undefined;
  const terrain = new Terrain(map);
  const raster = new Raster(size.width, size.height + CAPTION_HEIGHT);
  const whole = wholeMap(map, size);
  const scale = follow ? size.width / follow : whole.scale;
  const slack = (CAMERA_SLACK * Math.min(size.width, size.height)) / scale;
  const path = follow ? cameraPath(playback, loops, slack, viewer) : loops.map(() => whole);
  const draw = (frame: number) => {
    const inside = keptInside({ ...path[frame], scale }, map, size);
    const camera = { ...inside, y: inside.y + CAPTION_HEIGHT / 2 / scale };
    const moment = playback.momentAt(loops[frame]);
    terrain.draw(raster, camera);
    drawScene(raster, terrain, moment, { camera, viewer });
    drawCaption(raster, moment, viewer);
    return raster.data;
  };
  return encode(raster, loops.length, draw);
}

function loopsOf({ firstLoop, lastLoop }: Playback, { from = 0, to = Infinity, speed }: GifOptions): number[] {
  const [first, last] = [Math.max(firstLoop, from * LOOPS_PER_SECOND), Math.min(lastLoop, to * LOOPS_PER_SECOND)];
  if (first > last) {
    const span = `${clockOf(firstLoop)} to ${clockOf(lastLoop)}`;
    throw new InputError(`--from and --to leave nothing of the recording, which runs from ${span}`);
  }
  const pace = speed ?? Math.max(1, (last - first) / LOOPS_PER_SECOND / USUAL_SECONDS);
  const stride = (pace * LOOPS_PER_SECOND * FRAME_MILLISECONDS) / 1000;
  const length = Math.ceil((last - first) / stride) + 1;
  if (length > MOST_FRAMES) {
    throw new InputError(
      `That makes ${length} frames, and the limit is ${MOST_FRAMES}. Raise --speed, or use --from and --to.`,
    );
  }
  return Array.from({ length }, (_, frame) => Math.min(last, first + frame * stride));
}

function cameraPath(playback: Playback, loops: number[], slack: number, viewer: Viewer): Point[] {
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  let at = playback.focusAt(loops[0], viewer);
  let goal = at;
  return loops.map((loop) => {
    const focus = playback.focusAt(loop, viewer);
    if (distance(focus, goal) > slack) goal = focus;
    const share = distance(at, goal) > slack / 8 ? CAMERA_EASING : 0;
    at = { x: at.x + (goal.x - at.x) * share, y: at.y + (goal.y - at.y) * share };
    return at;
  });
}

/** All frames share a palette, and a pixel that has not changed is left transparent. */
function encode({ width, height }: Raster, frames: number, draw: (frame: number) => Uint8Array): Uint8Array {
  const pixels = width * height;
  const samples = new Uint8Array(4 * pixels * PALETTE_SAMPLES);
  for (let sample = 0; sample < PALETTE_SAMPLES; sample++) {
    const rgb = draw(Math.floor((frames * sample) / PALETTE_SAMPLES));
    for (let i = 0; i < rgb.length; i++) samples[4 * pixels * sample + i + Math.floor(i / 3)] = rgb[i];
  }
  const palette = gifenc.quantize(samples, 2 ** COLOUR_BITS - 1);
  const unchanged = palette.length;
  // The library's own mapping depends on the order of the pixels, which would make still ground flicker.
  const nearest = new Uint8Array(2 ** 24).fill(unchanged);
  const [shown, indices] = [new Uint8Array(pixels).fill(unchanged), new Uint8Array(pixels)];
  const encoder = gifenc.GIFEncoder();
  for (let frame = 0; frame < frames; frame++) {
    const rgb = draw(frame);
    for (let pixel = 0, at = 0; pixel < pixels; pixel++, at += 3) {
      const colour = (rgb[at] << 16) | (rgb[at + 1] << 8) | rgb[at + 2];
      if (nearest[colour] === unchanged)
        nearest[colour] = gifenc.nearestColorIndex(palette, [...rgb.subarray(at, at + 3)]);
      indices[pixel] = nearest[colour] === shown[pixel] ? unchanged : nearest[colour];
      shown[pixel] = nearest[colour];
    }
    encoder.writeFrame(indices, width, height, {
      palette: frame === 0 ? [...palette, [0, 0, 0]] : undefined,
      colorDepth: COLOUR_BITS,
      delay: frame === frames - 1 ? LAST_FRAME_MILLISECONDS : FRAME_MILLISECONDS,
      ...{ transparent: frame > 0, transparentIndex: unchanged, dispose: KEEP_PREVIOUS_FRAME },
    });
  }
  encoder.finish();
  return encoder.bytes();
}
