/** The summary as rows of text, which the terminal and the page both show. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import type { ErrorStats, Summary, TimingErrors } from "../summary.js";

export function formatTime(loop: number): string {
  const seconds = Math.round(loop / LOOPS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function formatAmount(value: number | null, unit: string, signed = false): string {
  if (value === null) return "-";
  const size = Math.abs(value).toFixed(1);
  return `${!signed || size === "0.0" ? "" : value > 0 ? "+" : "-"}${size}${unit}`;
}

function row(name: string, { count, median, p90, signed }: ErrorStats, unit: string): string[] {
  return [name, String(count), formatAmount(median, unit), formatAmount(p90, unit), formatAmount(signed, unit, true)];
}

/** The first row is the heading. */
export function summaryRows({ gathered, lag, finishes }: Summary): string[][] {
  const last = gathered.findLast(({ total }) => total.count > 0);
  return [
    ["Error", "Samples", "Median", "90th pct.", "Signed median"],
    ...gathered.map(({ loop, total }) => row(`Gathered by ${formatTime(loop)} (loop ${loop})`, total, "%")),
    ...(last ? [row("  minerals alone", last.minerals, "%"), row("  gas alone", last.gas, "%")] : []),
    row("Build-order lag", lag, " s"),
    row("Production timing", finishes, " s"),
  ];
}

export function timingSummary(lag: TimingErrors, finishes: TimingErrors): string {
  return (
    `${finishes.withinOneSecond} of ${finishes.count + finishes.missed} orders finished within a second of the replay; ` +
    `${finishes.missed} never did. ${lag.missed} never started when the engine had to pay.`
  );
}
