import { InputError } from "../../../src/core/errors.js";
import type { Api } from "../protocol/messages.js";

export type CellReader = (x: number, y: number) => number;

/** Reads an image of the API, which has one or eight bits a cell, row by row from the bottom. */
export function cellReader(image: Api.ImageData | undefined, name: string): CellReader {
  const { bits_per_pixel: bits, size, data } = image ?? {};
  if (!size || !data || (bits !== 1 && bits !== 8) || 8 * data.length < size.x * size.y * bits) {
    throw new InputError(`The game sent no whole ${name}.`);
  }
  const width = size.x;
  if (bits === 8) return (x, y) => data[y * width + x];
  return (x, y) => (data[(y * width + x) >> 3] >> (7 - ((y * width + x) & 7))) & 1;
}
