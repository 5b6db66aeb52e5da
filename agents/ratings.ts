/** Ratings from results, by the Bradley-Terry model on the Elo scale. Not every pair need have played. */
import { Z } from "./scores.js";

/** Games between two players, who go by their index. A draw counts as half a win. */
export interface PairResult {
  readonly first: number;
  readonly second: number;
  /** Of the first. */
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
}

export interface Rating {
  /** The players' mean is 0. A lead of 400 stands for odds of ten to one. */
  readonly rating: number;
  /** Its 95% interval. */
  readonly interval: [number, number];
}

/** All that follows is in log-odds. */
const ELO = 400 / Math.LN10;
/** A wide normal prior keeps the rating of a player that never lost finite. */
const PRIOR_PRECISION = (ELO / 1000) ** 2;
const PRECISION = 1e-6;
const HALVINGS = 14;

/** The share of the points that a player with this lead in rating can expect. */
export function expectedScore(lead: number): number {
  return 1 / (1 + Math.exp(-lead / ELO));
}

const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

function logPosterior(results: readonly PairResult[], strengths: readonly number[]): number {
  let total = (-PRIOR_PRECISION * dot(strengths, strengths)) / 2;
  for (const { first, second, wins, losses, draws } of results) {
    const lead = strengths[first] - strengths[second];
    total -= (wins + draws / 2) * Math.log1p(Math.exp(-lead)) + (losses + draws / 2) * Math.log1p(Math.exp(lead));
  }
  return total;
}

/** Gauss-Jordan elimination of a positive definite matrix, which needs no pivoting. The last column is the right side. */
function solve(rows: number[][]): number[] {
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; factor !== 0 && j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

function newtonStep(results: readonly PairResult[], strengths: readonly number[], pull: readonly number[]): number[] {
  const rows = strengths.map((strength, i) => [
    ...strengths.map((_, j) => (i === j ? PRIOR_PRECISION : 0)),
    pull[i] - PRIOR_PRECISION * strength,
  ]);
  for (const { first, second, wins, losses, draws } of results) {
    const games = wins + losses + draws;
    const share = expectedScore(ELO * (strengths[first] - strengths[second]));
    for (const [own, other, sign] of [
      [first, second, 1],
      [second, first, -1],
    ]) {
      rows[own][own] += games * share * (1 - share);
      rows[own][other] -= games * share * (1 - share);
      rows[own][strengths.length] += sign * (wins + draws / 2 - games * share);
    }
  }
  return solve(rows);
}

/** The strengths that maximise the log-posterior plus their product with `pull`. */
function fit(results: readonly PairResult[], start: readonly number[], pull: readonly number[]): readonly number[] {
  const objective = (strengths: readonly number[]) => logPosterior(results, strengths) + dot(pull, strengths);
  let best = start;
  let step = newtonStep(results, best, pull);
  while (Math.max(...step.map(Math.abs)) > PRECISION) {
    const next = best.map((strength, i) => strength + step[i]);
    const isBetter = objective(next) > objective(best);
    if (isBetter) best = next;
    step = isBetter ? newtonStep(results, best, pull) : step.map((each) => each / 2);
  }
  return best;
}

/**
 * One end of a profile interval, which unlike a standard error stays sound when a player wins every game. It pulls the
 * player away from the mean, and lets the others follow, until the results have become too unlikely.
 */
function boundOf(results: readonly PairResult[], best: readonly number[], player: number, sign: number): number {
  const limit = logPosterior(results, best) - (Z * Z) / 2;
  let strengths = best;
  const isInside = (force: number) => {
    strengths = fit(
      results,
      strengths,
      best.map((_, i) => sign * force * (Number(i === player) - 1 / best.length)),
    );
    return logPosterior(results, strengths) > limit;
  };
  let [low, high] = [0, 1 / 4];
  while (isInside(high)) [low, high] = [high, 2 * high];
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    [low, high] = isInside(middle) ? [middle, high] : [low, middle];
  }
  return strengths[player];
}

/** Without their intervals, which take far longer. */
export function fitRatings(players: number, results: readonly PairResult[]): number[] {
  const zeros = new Array<number>(players).fill(0);
  return fit(results, zeros, zeros).map((strength) => ELO * strength);
}

/** One for each of two or more players. */
export function ratingsOf(players: number, results: readonly PairResult[]): Rating[] {
  if (players < 2) throw new RangeError("A rating needs at least two players");
  const zeros = new Array<number>(players).fill(0);
  const best = fit(results, zeros, zeros);
  return best.map((strength, player) => ({
    rating: ELO * strength,
    interval: [ELO * boundOf(results, best, player, -1), ELO * boundOf(results, best, player, 1)],
  }));
}
