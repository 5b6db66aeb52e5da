/** Each side's figures over the whole game. The blue side's line is solid, and the other's is dashed. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import { agentSeat, clockOf, knowsSeat, seatsOf, type Viewer } from "../moment.js";
import { box } from "../painter.js";
import type { Playback } from "../playback.js";
import { TEAM_COLOURS } from "../sprites.js";
import { CanvasPainter, cssOf } from "./canvas.js";
import { byId, element } from "./dom.js";

const INCOME_LOOPS = 20 * LOOPS_PER_SECOND;
const POINTS = 130;
const DASH = 3;
const GRID = 0x33455a;

type Measure = (playback: Playback, index: number, seat: number) => number;

const MEASURES: Record<string, Measure> = {
  "Income a minute"(playback, index, seat) {
    const { frames, summaries } = playback;
    const before = playback.indexAt(frames[index].loop - INCOME_LOOPS);
    const gathered = summaries[index].gathered[seat] - summaries[before].gathered[seat];
    return Math.round((gathered * 60 * LOOPS_PER_SECOND) / INCOME_LOOPS);
  },
  Workers: ({ summaries }, index, seat) => summaries[index].workers[seat],
  "Army value": ({ summaries }, index, seat) => summaries[index].armyValue[seat],
};

/** The least round number that is not below `value`. */
function axisTop(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 3, 4, 5, 6, 8].find((factor) => factor * power >= value) ?? 10);
}

export class Charts {
  private readonly charts = Object.entries(MEASURES).map(([title, measure]) => {
    const [canvas, values, top] = [element("canvas"), element("span"), element("span")];
    const axis = element("div", [top, element("span", ["0"])], "axis");
    const figure = element("figure", [element("h2", [title, values]), element("div", [axis, canvas], "chart")]);
    return { measure, canvas, values, top, figure };
  });
  private readonly times = element("div", [], "axis times");

  /** `seek` gets a share of the game's length. */
  constructor(seek: (share: number) => void) {
    byId("charts").append(...this.charts.map(({ figure }) => figure), this.times);
    for (const { canvas } of this.charts) canvas.onclick = ({ offsetX }) => seek(offsetX / canvas.clientWidth);
  }

  show(playback: Playback, loop: number, viewer: Viewer): void {
    const { header, firstLoop, lastLoop } = playback;
    const span = Math.max(1, lastLoop - firstLoop);
    const indices = Array.from({ length: POINTS + 1 }, (_, i) => playback.indexAt(firstLoop + (span * i) / POINTS));
    const seats = seatsOf(header).filter((seat) => knowsSeat(viewer, seat));
    for (const { measure, canvas, values, top, figure } of this.charts) {
      const series = seats.map((seat) => indices.map((index) => measure(playback, index, seat)));
      const highest = Math.max(0, ...series.flat());
      figure.hidden = highest === 0;
      if (figure.hidden) continue;
      const most = axisTop(highest);
      top.textContent = String(most);
      const painter = new CanvasPainter(canvas);
      const { width, height } = painter;
      const yOf = (value: number) => height - 1.5 - ((height - 3) * value) / most;
      painter.stroke(
        [0, most / 2, most].map((value) => [0, yOf(value), width, yOf(value)]),
        1,
        GRID,
      );
      series.forEach((points, i) => {
        const side = seats[i] ^ agentSeat(header);
        const line = points.flatMap((value, at) => [(width * at) / POINTS, yOf(value)]);
        const dashes = points.flatMap((_, at) => (at % DASH ? [] : [line.slice(2 * at, 2 * (at + DASH))]));
        painter.fill([[0, height, ...line, width, height]], TEAM_COLOURS[side].body, 0.12);
        painter.stroke(side ? dashes : [line], 1.8, TEAM_COLOURS[side].body);
      });
      painter.fill([box(((width - 1) * (loop - firstLoop)) / span, 0, 1, height)], 0xffffff, 0.8);
      values.replaceChildren(
        ...seatsOf(header).map((seat) => {
          const side = seat ^ agentSeat(header);
          const key = element("b", [side ? " ╍ " : "━ "]);
          key.style.color = cssOf(TEAM_COLOURS[side].body);
          const value = seats.includes(seat) ? measure(playback, playback.indexAt(loop), seat) : "hidden";
          return element("span", [key, String(value)]);
        }),
      );
    }
    this.times.hidden = this.charts.every(({ figure }) => figure.hidden);
    this.times.replaceChildren(...[0, 0.5, 1].map((share) => element("span", [clockOf(firstLoop + share * span)])));
  }
}
