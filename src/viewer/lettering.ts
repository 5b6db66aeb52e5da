/** Our own stroke font, so that a picture needs no font file. */
import { type Outline, placed } from "./painter.js";

/** Lines through a grid of 5 by 7 points, as pairs of digits. It has only what captions and units' numbers need. */
const GLYPHS: Record<string, string> = {
  0: "103041453616050110",
  1: "152620 1030",
  2: "05163645440040",
  3: "05163645443323 334241301001",
  4: "30360242",
  5: "460604344341301001",
  6: "36160501103041423303",
  7: "064610",
  8: "130405163645443313020110304142 4233",
  9: "10304145361605041343",
  ":": "2122 2425",
  ".": "2021",
  "/": "1036",
  A: "002640 1232",
  R: "00063645443303 2340",
  M: "0006234640",
  Y: "062346 2320",
  S: "453616050413334241301001",
  U: "060110304146",
  P: "00063645443303",
  L: "060040",
};

/** The lines of a text. A character is `6 * size` pixels wide and high. */
export function linesOfText(text: string, left: number, middle: number, size: number): Outline[] {
  return [...text].flatMap((character, i) =>
    (GLYPHS[character]?.split(" ") ?? []).map((line) =>
      placed([...line].map(Number), left + 6 * size * i, middle + 3 * size, size),
    ),
  );
}
