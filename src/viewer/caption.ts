/** The strip above a picture, with the clock and each side's figures. */
import { supplyText } from "../recording/columns.js";
import { hasFog } from "./fog.js";
import { linesOfText } from "./lettering.js";
import { agentSeat, clockOf, type Moment } from "./moment.js";
import { box, closed, type Painter, polygon } from "./painter.js";
import { TEAM_COLOURS } from "./sprites.js";
import { BACKGROUND } from "./terrain.js";

export const CAPTION_HEIGHT = 24;

function write(painter: Painter, text: string, left: number, size: number, colour: number): void {
  painter.stroke(linesOfText(text, left, CAPTION_HEIGHT / 2, size), 0.9 * size, colour);
}

/** With a `viewer`, it gives away nothing of the other side. */
export function drawCaption(painter: Painter, { header, columns, loop }: Moment, viewer?: number): void {
  const { width } = painter;
  const size = Math.min(1.5, width / 380);
  const clock = clockOf(loop);
  painter.fill([box(0, 0, width, CAPTION_HEIGHT)], BACKGROUND);
  write(painter, clock, width / 2 - 3 * size * clock.length, size, 0xffffff);
  TEAM_COLOURS.forEach(({ body, rim, shot }, side) => {
    const seat = side ^ agentSeat(header);
    if ((viewer === 1 - seat && hasFog(header, viewer)) || !header.players[seat].name) return;
    const supply = columns.supplyCap[seat] ? `SUPPLY ${supplyText(columns, seat)}  ` : "";
    const text = `${supply}ARMY ${columns.armyValue[seat]}`;
    const badge = polygon(4, 4 * size, 0, side ? width - 8 * size : 8 * size, CAPTION_HEIGHT / 2);
    painter.stroke([closed(badge)], 2, rim);
    painter.fill([badge], body);
    const room = width / 2 - size * (3 * clock.length + 22);
    const fitted = Math.min(size, room / (6 * text.length));
    write(painter, text, side ? width - 14 * size - 6 * fitted * text.length : 16 * size, fitted, shot);
  });
}
