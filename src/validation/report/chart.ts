/** Line charts over game time, as inline SVG. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import { CHECKPOINTS } from "../compare.js";
import { html, type Markup } from "./markup.js";
import { formatTime } from "./table.js";

export interface Series {
  /** Its CSS classes. */
  readonly style: string;
  readonly points: readonly (readonly [loop: number, value: number])[];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 200, 46, 16, 10, 22];
const GRID_LOOPS = 120 * LOOPS_PER_SECOND;
const SPAN = Math.max(...CHECKPOINTS) + 40;

/** One, two or five times a power of ten, which gives at most five steps. */
function stepFor(range: number): number {
  const power = 10 ** Math.floor(Math.log10(range / 5));
  return power * ([1, 2, 5].find((factor) => range <= 5 * factor * power) ?? 10);
}

export function chart(title: string, unit: string, series: readonly Series[]): Markup {
  const values = series.flatMap(({ points }) => points.map(([, value]) => value));
  const [least, most] = [Math.min(0, ...values), Math.max(5, ...values)];
  const step = stepFor(most - least);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const x = (loop: number) => (LEFT + ((WIDTH - LEFT - RIGHT) * loop) / SPAN).toFixed(1);
  const y = (value: number) => (TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low)).toFixed(1);
  const levels = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, i) => low + i * step);
  const times = Array.from({ length: Math.floor(SPAN / GRID_LOOPS) + 1 }, (_, i) => i * GRID_LOOPS);
  const path = ({ points }: Series) => points.map(([loop, value]) => `${x(loop)},${y(value)}`).join(" ");
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">${[
    levels.map(
      (level) =>
        html`<path class="${level ? "grid" : "axis"}" d="M${LEFT} ${y(level)}H${WIDTH - RIGHT}"/>
<text x="${LEFT - 6}" y="${y(level)}" dy="4" text-anchor="end">${level}${unit}</text>`,
    ),
    times.map((loop) => html`<text x="${x(loop)}" y="${HEIGHT - 5}" text-anchor="middle">${formatTime(loop)}</text>`),
    series.map((each) => html`<polyline class="${each.style}" points="${path(each)}"/>`),
  ]}</svg>`;
}
