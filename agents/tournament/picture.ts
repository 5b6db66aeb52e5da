/** The cross-table and the ratings, as SVG. */
import { html as svg } from "../../src/validation/report/markup.js";
import { percentagesOf, type Standing } from "./standings.js";

const MARGIN = 20;
const TOP = 112;
const ROW = 30;
const COLUMN = 46;
const PLOT = 240;
const RATING_TEXT = 190;
/** The font is monospaced, so that a name's width is known. */
const CHARACTER = 8;
const INK = "#1f2933";
const FAINT = "#616e7c";
/** Red and blue stay apart under the common kinds of colour blindness. */
const [LOSING, EVEN, WINNING] = [
  [178, 24, 43],
  [244, 244, 244],
  [33, 102, 172],
];

/** XML has no way to write these characters. */
const printable = (text: string) => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");

/** East Asian letters and emoji are twice as wide. */
const widthOf = (text: string) => CHARACTER * [...text].reduce((sum, sign) => sum + (sign < "\u2E80" ? 1 : 2), 0);

function text(x: number, y: number, content: string | number, anchor = "start", fill = INK) {
  return svg`<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}">${printable(String(content))}</text>\n`;
}

function cell(x: number, y: number, percentage: number | undefined) {
  if (percentage === undefined) return text(x + COLUMN / 2, y + 20, "-", "middle", FAINT);
  const strength = Math.abs(percentage - 50) / 50;
  const colour = (percentage < 50 ? LOSING : WINNING).map((end, i) => Math.round(EVEN[i] + strength * (end - EVEN[i])));
  return svg`<rect x="${x + 1}" y="${y + 1}" width="${COLUMN - 2}" height="${ROW - 2}" fill="rgb(${colour.join()})"/>
${text(x + COLUMN / 2, y + 20, percentage, "middle", strength > 0.7 ? "#fff" : INK)}`;
}

export function pictureOf(title: string, standings: readonly Standing[]): string {
  const labels = standings.map(({ name }, i) => `${i + 1}. ${name}`);
  const tableAt = MARGIN + Math.max(...labels.map(widthOf)) + MARGIN;
  const plotAt = tableAt + COLUMN * standings.length + 2 * MARGIN;
  const notes = [
    "Cells: the row's share of the points against the column, in %.",
    "Bars: Elo rating, with its 95% interval. The mean is 0.",
  ];
  const width = Math.max(
    plotAt + PLOT + RATING_TEXT + MARGIN,
    ...[title, ...notes].map((line) => widthOf(line) + 2 * MARGIN),
  );
  const bottom = TOP + ROW * standings.length;
  const ends = standings.flatMap(({ interval }) => interval);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const plotX = (rating: number) => plotAt + Math.round((PLOT * (rating - low)) / Math.max(1, high - low));
  const rows = standings.map((standing, i) => {
    const { rating, interval } = standing;
    const y = TOP + ROW * i;
    const [from, to] = interval.map(plotX);
    return [
      text(MARGIN, y + 20, labels[i]),
      text(tableAt + COLUMN * (i + 0.5), TOP - 8, i + 1, "middle"),
      percentagesOf(standing, standings).map((percentage, j) => cell(tableAt + COLUMN * j, y, percentage)),
      svg`<rect x="${from}" y="${y + 14}" width="${to - from}" height="2" fill="${FAINT}"/>
<circle cx="${plotX(rating)}" cy="${y + 15}" r="4" fill="${INK}"/>\n`,
      text(plotAt + PLOT + 56, y + 20, rating, "end"),
      text(plotAt + PLOT + 68, y + 20, interval.join(" to "), "start", FAINT),
    ];
  });
  return svg`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + MARGIN}" viewBox="0 0 ${width} ${bottom + MARGIN}" font-family="monospace" font-size="13">
<title>${printable(title)}</title>
<rect width="${width}" height="${bottom + MARGIN}" fill="#fff"/>
<g font-weight="bold">${text(MARGIN, 30, title)}</g>
${notes.map((note, i) => text(MARGIN, 52 + 18 * i, note, "start", FAINT))}<rect x="${plotX(0)}" y="${TOP}" width="1" height="${bottom - TOP}" fill="#cbd2d9"/>
${text(plotX(0), TOP - 8, 0, "middle", FAINT)}${rows}</svg>\n`.source;
}
