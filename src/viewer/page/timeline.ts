/** The slider over the whole game, with its fights and each side's changes of stance. */
import type { ActionLog } from "../action-log.js";
import { agentSeat, clockOf, knowsSeat, type Viewer } from "../moment.js";
import { box } from "../painter.js";
import type { Playback } from "../playback.js";
import { TEAM_COLOURS } from "../sprites.js";
import { CanvasPainter, cssOf } from "./canvas.js";
import { byId, element } from "./dom.js";

const BARS = 130;
const STANCE_SIGNS: Record<string, string> = { attack: "▲", retreat: "▼", defend: "■", drop: "◆", harass: "●" };

export class Timeline {
  private readonly slider = byId<HTMLInputElement>("timeline");
  /** What the marks were made from. */
  private marked: unknown[] = [];

  constructor(
    seek: (loop: number) => void,
    private readonly goTo: (loop: number) => void,
  ) {
    this.slider.oninput = () => seek(this.slider.valueAsNumber);
  }

  showPosition({ firstLoop, lastLoop }: Playback, loop: number): void {
    Object.assign(this.slider, { min: firstLoop, max: lastLoop, value: Math.floor(loop) });
    byId("clock").textContent = `${clockOf(loop)} / ${clockOf(lastLoop)}`;
  }

  showEvents(playback: Playback, log: ActionLog, viewer: Viewer): void {
    const { header, firstLoop, lastLoop } = playback;
    const span = Math.max(1, lastLoop - firstLoop);
    showFighting(playback, span);
    byId("stances").style.setProperty("--span", String(span));
    const source = [log, log.stances.length, viewer];
    if (source.every((each, i) => each === this.marked[i])) return;
    this.marked = source;
    const marks = log.stances
      .filter(({ seat }) => knowsSeat(viewer, seat))
      .map(({ loop, seat, name, kind }) => {
        const side = seat ^ agentSeat(header);
        const mark = element("button", [STANCE_SIGNS[kind]]);
        mark.title = mark.ariaLabel = `${clockOf(loop)} ${header.players[seat].name}: ${name}`;
        mark.style.cssText = `--at: ${loop - firstLoop}; --side: ${side}; color: ${cssOf(TEAM_COLOURS[side].body)}`;
        mark.onclick = () => this.goTo(loop);
        return mark;
      });
    byId("stances").replaceChildren(...marks);
  }
}

/** Bars show how much shooting there is. */
function showFighting(playback: Playback, span: number): void {
  const painter = new CanvasPainter(byId("fighting"));
  const indexOf = (bar: number) => playback.indexAt(playback.firstLoop + (span * bar) / BARS);
  const shots = Array.from({ length: BARS }, (_, bar) => {
    const frames = playback.summaries.slice(indexOf(bar), indexOf(bar + 1) + 1);
    return frames.reduce((sum, frame) => sum + frame.shots, 0) / frames.length;
  });
  const [most, step] = [Math.max(1, ...shots), painter.width / BARS];
  const bars = shots.map((count, i) =>
    box(i * step, painter.height, 0.7 * step, -painter.height * Math.sqrt(count / most)),
  );
  painter.fill(bars, 0x93a4b5, 0.6);
}
