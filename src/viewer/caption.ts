/** The strip above a picture, with the clock and each side's figures, in our own lettering. */
import { supplyText } from "../recording/columns.js";
import { box, closed, type Painter, placed, polygon } from "./painter.js";
import { clockOf, homeSeat, type Moment } from "./playback.js";
import { LIVERIES } from "./sprites.js";
import { VOID } from "./terrain.js";

export const CAPTION_HEIGHT = 24;

/** Lines through a grid of 5 by 7 points, as pairs of digits. It has only what a caption needs. */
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

function write(painter: Painter, text: string, left: number, size: number, colour: number): void {
  const lines = [...text].flatMap((character, i) =>
    (GLYPHS[character]?.split(" ") ?? []).map((line) =>
      placed([...line].map(Number), left + 6 * size * i, CAPTION_HEIGHT / 2 + 3 * size, size),
    ),
  );
  painter.stroke(lines, 0.9 * size, colour);
}

/** With a `viewer`, it gives away nothing of the other side. */
export function drawCaption(painter: Painter, { header, columns, loop }: Moment, viewer?: number): void {
  const { width } = painter;
  const size = Math.min(1.5, width / 380);
  const clock = clockOf(loop);
  painter.fill([box(0, 0, width, CAPTION_HEIGHT)], VOID);
  write(painter, clock, width / 2 - 3 * size * clock.length, size, 0xffffff);
  LIVERIES.forEach(({ body, rim, shot }, side) => {
    const seat = side ^ homeSeat(header);
    if ((header.fog && viewer === 1 - seat) || !header.players[seat].name) return;
    const supply = columns.supplyCap[seat] ? `SUPPLY ${supplyText(columns, seat)}  ` : "";
    const text = `${supply}ARMY ${columns.armyValue[seat]}`;
    const badge = polygon(4, 4 * size, 0, side ? width - 8 * size : 8 * size, CAPTION_HEIGHT / 2);
    painter.stroke([closed(badge)], 2, rim);
    painter.fill([badge], body);
    write(painter, text, side ? width - size * (14 + 6 * text.length) : 16 * size, size, shot);
  });
}
