/**
 * Estimates what a real player had gathered, which no replay states. This is the only reader of a replay's statistics,
 * and the driver cannot import it. docs/validation.md gives the method.
 */
import { LOOPS_PER_SECOND } from "../core/fixed.js";
import type { Resources } from "./driver/drive.js";
import { productNamed } from "./driver/plan.js";
import type { History } from "./replay/history.js";
import type { Replay } from "./replay/replay.js";
import type { PlayerStats } from "./replay/tracker.js";

/** A collection rate is what was delivered in this many loops before it, scaled to a minute. */
const RATE_WINDOW_LOOPS = 240;
const STATS_INTERVAL_LOOPS = 160;
const LOOPS_PER_MINUTE = 60 * LOOPS_PER_SECOND;
const CHRONO_BOOST_SPEED = 1.5;
/** The statistics count this for an Archon, whatever its two Templar cost. It is the game data's `CostResource`. */
const ARCHON_VALUE: Resources = { minerals: 175, gas: 275 };

/** An amount that the statistics lack from `loop` on. */
interface Correction extends Resources {
  readonly loop: number;
}

/** An upgrade counts from the latest loop at which it can have started, so the ledger never runs ahead of the bank. */
function researchCosts({ research }: History, owner: number): Correction[] {
  return research.flatMap((each) => {
    const product = each.owner === owner && each.loop > 0 ? productNamed(each.name) : undefined;
    if (product?.how !== "research") return [];
    return [{ loop: each.loop - product.loops / CHRONO_BOOST_SPEED, minerals: product.minerals, gas: product.gas }];
  });
}

/** A Templar that merges dies with no killer at the loop when its Archon is finished. */
function archonCorrections({ units }: History, owner: number): Correction[] {
  const own = units.filter((tracked) => tracked.owner === owner);
  const mergeStarts = new Map(own.filter(({ name }) => name === "Archon").map(({ doneAt, loop }) => [doneAt, loop]));
  return own.flatMap(({ name, death }) => {
    const templar = name.endsWith("Templar") ? productNamed(name) : undefined;
    const loop = death && death.killerOwner === undefined ? mergeStarts.get(death.loop) : undefined;
    if (!templar || loop === undefined) return [];
    return [{ loop, minerals: templar.minerals - ARCHON_VALUE.minerals / 2, gas: templar.gas - ARCHON_VALUE.gas / 2 }];
  });
}

/** What was delivered between two reports, by their collection rates. */
function incomeBetween(before: PlayerStats, now: PlayerStats, kind: keyof Resources): number {
  // The first report's rate covers only the game so far.
  const perLoop = ({ rate, loop }: PlayerStats) =>
    (rate[kind] / LOOPS_PER_MINUTE) * Math.min(1, loop / RATE_WINDOW_LOOPS);
  // The window is longer than the interval, so its middle lies this much earlier.
  const lag = (RATE_WINDOW_LOOPS - STATS_INTERVAL_LOOPS) / 2;
  return Math.max(0, perLoop(now) * (now.loop - before.loop) + (perLoop(now) - perLoop(before)) * lag);
}

/**
 * For each report, the total gathered. The ledger is a lower bound: it lacks what is paid for but not yet begun, such as
 * a queued unit or a building whose worker is on its way, and it never shows repairs. Where it rises by less than the
 * collection rate says was delivered, the difference was spent on those.
 */
function totals(reports: readonly PlayerStats[], corrections: readonly Correction[], kind: keyof Resources): number[] {
  const pending = corrections.toSorted((a, b) => b.loop - a.loop);
  let [corrected, gathered] = [0, 0];
  return reports.map((now, i) => {
    if (i === 0) return 0;
    for (let next = pending.at(-1); next && next.loop <= now.loop; next = pending.at(-1)) {
      corrected += next[kind];
      pending.pop();
    }
    const ledger = now.accounts[kind] + now.friendlyFire[kind] + corrected - reports[0].accounts[kind];
    gathered = Math.max(ledger, gathered + incomeBetween(reports[i - 1], now, kind));
    return Math.round(gathered);
  });
}

/** By loop. It never falls. */
export function realGathered({ stats, history }: Replay, owner: number): Map<number, Resources> {
  // A player who leaves can have a second report at the same loop.
  const reports = stats.filter((each) => each.owner === owner).filter(({ loop }, i, own) => loop !== own[i - 1]?.loop);
  const corrections = [...researchCosts(history, owner), ...archonCorrections(history, owner)];
  const [minerals, gas] = [totals(reports, corrections, "minerals"), totals(reports, corrections, "gas")];
  return new Map([
    [0, { minerals: 0, gas: 0 }],
    ...reports.map(({ loop }, i) => [loop, { minerals: minerals[i], gas: gas[i] }] as const),
  ]);
}
