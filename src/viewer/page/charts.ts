/** Each side's figures over the whole game. The blue side's line is solid, and the other's is dashed. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import { box } from "../painter.js";
import { type Playback, seatsOf } from "../playback.js";
import { LIVERIES } from "../sprites.js";
import { CanvasPainter, cssOf } from "./canvas.js";
import { byId, element } from "./dom.js";

const INCOME_LOOPS = 20 * LOOPS_PER_SECOND;
const POINTS = 130;
const DASH = 3;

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

export class Charts {
  private readonly charts = Object.entries(MEASURES).map(([title, measure]) => {
    const [canvas, values] = [element("canvas", [], "chart"), element("span")];
    const section = element("section", [element("h2", [title, values]), canvas]);
    return { measure, canvas, values, section };
  });

  /** `seek` gets a share of the game's length. */
  constructor(seek: (share: number) => void) {
    byId("charts").append(...this.charts.map(({ section }) => section));
    for (const { canvas } of this.charts) canvas.onclick = ({ offsetX }) => seek(offsetX / canvas.clientWidth);
  }

  show(playback: Playback, loop: number): void {
    const { header, firstLoop, lastLoop } = playback;
    const span = Math.max(1, lastLoop - firstLoop);
    const indices = Array.from({ length: POINTS + 1 }, (_, i) => playback.indexAt(firstLoop + (span * i) / POINTS));
    const seats = seatsOf(header);
    for (const { measure, canvas, values, section } of this.charts) {
      const series = seats.map((seat) => indices.map((index) => measure(playback, index, seat)));
      const most = Math.max(...series.flat());
      section.hidden = most === 0;
      if (section.hidden) continue;
      const painter = new CanvasPainter(canvas);
      const { width, height } = painter;
      painter.stroke([[0, height - 1, width, height - 1]], 1, 0x33455a);
      series.forEach((points, side) => {
        const line = points.flatMap((value, i) => [(width * i) / POINTS, height - 2 - ((height - 5) * value) / most]);
        const dashes = points.flatMap((_, i) => (i % DASH ? [] : [line.slice(2 * i, 2 * (i + DASH))]));
        painter.fill([[0, height, ...line, width, height]], LIVERIES[side].body, 0.12);
        painter.stroke(side ? dashes : [line], 1.8, LIVERIES[side].body);
      });
      painter.fill([box(((width - 1) * (loop - firstLoop)) / span, 0, 1, height)], 0xffffff, 0.8);
      values.replaceChildren(
        ...seats.map((seat, side) => {
          const key = element("b", [side ? " ╍ " : "━ "]);
          key.style.color = cssOf(LIVERIES[side].body);
          return element("span", [key, String(measure(playback, playback.indexAt(loop), seat))]);
        }),
      );
    }
    showFighting(playback, indices);
  }
}

/** Bars over the timeline show where the shooting is. */
function showFighting({ summaries }: Playback, indices: number[]): void {
  const painter = new CanvasPainter(byId("fighting"));
  const shots = indices.slice(1).map((end, i) => {
    const frames = summaries.slice(indices[i], end + 1);
    return frames.reduce((sum, frame) => sum + frame.shots, 0) / frames.length;
  });
  const [most, step] = [Math.max(1, ...shots), painter.width / POINTS];
  const bars = shots.map((count, i) =>
    box(i * step, painter.height, 0.7 * step, -painter.height * Math.sqrt(count / most)),
  );
  painter.fill(bars, 0x93a4b5, 0.6);
}
