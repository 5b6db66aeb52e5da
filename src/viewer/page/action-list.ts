/** The list of all actions. It marks the one in force, and a click on any goes to its moment. */

import type { Header } from "../../recording/format.js";
import type { ActionLog, LogEntry } from "../action-log.js";
import { clockOf, knowsSeat, type Viewer } from "../moment.js";
import type { Playback } from "../playback.js";
import { byId, element, HIDDEN_BY_FOG } from "./dom.js";

/** Rows are kept in groups, so that a change lays out only one group. */
const GROUP_ROWS = 100;

const rounded = (value: number) => String(Number(value.toPrecision(3)));

export class ActionList {
  private readonly list = byId("steps");
  private readonly filter = byId<HTMLInputElement>("filter");
  private rows: { loop: number; button: HTMLElement }[] = [];
  private current: HTMLElement[] = [];
  /** What the rows were made from, and how many of the log's entries they cover. */
  private source: { log: ActionLog; viewer: Viewer; filter: string; entries: number } | undefined;

  constructor(
    private readonly goTo: (loop: number) => void,
    onChange: () => void,
  ) {
    this.filter.oninput = onChange;
  }

  show({ header, firstLoop }: Playback, log: ActionLog, loop: number, viewer: Viewer, isPlaying: boolean): void {
    const seats = header.agents.filter((seat) => knowsSeat(viewer, seat));
    const returns = seats.map((seat) => rounded(log.returnAt(loop, seat))).join(", ");
    const since = header.earlierReturns ? "" : ` since ${clockOf(firstLoop)}`;
    byId("return").textContent = returns && `return${since} ${returns}`;
    this.addRows(header, log, viewer);
    const notes = [
      this.rows.length === 0 && (seats.length === 0 ? HIDDEN_BY_FOG : "None."),
      this.rows.length > 0 && !header.hasRefusals && "This older recording does not say which were refused.",
    ];
    byId("steps-note").textContent = notes.find(Boolean) || "";
    // The list holds still under the pointer, so that a row can be clicked during play.
    this.markCurrent(loop, !(isPlaying && this.list.matches(":hover") && matchMedia("(hover: hover)").matches));
  }

  private addRows(header: Header, log: ActionLog, viewer: Viewer): void {
    const filter = this.filter.value.trim().toLowerCase();
    if (this.source?.log !== log || this.source.viewer !== viewer || this.source.filter !== filter) {
      this.source = { log, viewer, filter, entries: 0 };
      this.rows = [];
      this.list.replaceChildren();
    }
    for (const entry of log.entries.slice(this.source.entries)) {
      if (!knowsSeat(viewer, entry.seat)) continue;
      const button = rowOf(header, entry);
      if (!button.children[1].textContent.toLowerCase().includes(filter)) continue;
      button.onclick = () => this.goTo(entry.loop);
      if (this.rows.length % GROUP_ROWS === 0) this.list.append(element("div"));
      this.list.lastElementChild?.append(button);
      this.rows.push({ loop: entry.loop, button });
    }
    this.source.entries = log.entries.length;
  }

  private markCurrent(loop: number, mayScroll: boolean): void {
    const latest = this.rows.findLast((row) => row.loop <= loop);
    const current = this.rows.filter((row) => row.loop === latest?.loop).map(({ button }) => button);
    if (current[0] === this.current[0] && current.length === this.current.length) return;
    for (const button of this.current) button.ariaCurrent = null;
    for (const button of current) button.ariaCurrent = "step";
    this.current = current;
    if (!mayScroll) return;
    // An estimated height beside the row would push it out of view once it is corrected.
    const group = current[0]?.parentElement;
    for (const near of [group?.previousElementSibling, group, group?.nextElementSibling])
      near?.classList.add("measured");
    // `scrollIntoView` would scroll the page too.
    const [box, row] = [this.list, current[0] ?? this.list.firstElementChild].map((each) =>
      each?.getBoundingClientRect(),
    );
    if (row && (row.top < box.top || row.bottom > box.bottom)) {
      this.list.scrollTop += row.top - box.top - Math.max(0, box.height - row.height) / 2;
    }
  }
}

function rowOf({ agents, players }: Header, { loop, seat, lines, reward }: LogEntry): HTMLElement {
  const who = agents.length > 1 ? `${players[seat].name}: ` : "";
  const texts = lines.map(({ text, refusal }, i) => {
    const parts = refusal ? [element("s", [text]), " ", element("em", [`refused: ${refusal}`], "error")] : [text];
    return element("span", [i === 0 ? who : "", ...parts]);
  });
  const earned = reward ? `${reward > 0 ? "+" : ""}${rounded(reward)}` : "";
  const body = element("span", [element("b", [earned]), ...texts]);
  const row = element("button", [element("span", [clockOf(loop)], "dim"), body]);
  return Object.assign(row, { title: `Loop ${loop}` });
}
