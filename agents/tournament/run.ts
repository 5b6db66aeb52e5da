/** A round robin on several threads. */
import { loadedModules } from "../../envs/modules/registry.js";
import type { PairResult } from "../ratings.js";
import { countOutcome, noGames } from "../scores.js";
import { shareJobs } from "../threads.js";
import type { Tournament } from "./entrants.js";
import type { Pairing, PlayedPairing } from "./referee.js";

/** This file runs as part of a bundle in dist/. */
const WORKER_FILE = new URL("./tournament-worker.js", import.meta.url);

export interface WorkerSetup {
  readonly tournament: Tournament;
  readonly modules: readonly string[];
}

interface Run {
  /** Each pair plays this many seeds, from `firstSeed` up, and each seed from both seats. */
  readonly seeds: number;
  readonly firstSeed: bigint;
  readonly workers: number;
  readonly signal?: AbortSignal;
  onGame?(): void;
}

/** Seed by seed, so that a run that is stopped has played all the pairs about equally. */
function* pairingsOf(pairs: readonly PairResult[], { seeds, firstSeed }: Run): Generator<Pairing> {
  for (let i = 0; i < seeds; i++) {
    const seed = String(firstSeed + BigInt(i));
    for (const { first, second } of pairs) {
      yield { seats: [first, second], seed };
      yield { seats: [second, first], seed };
    }
  }
}

const OPPOSITE = { win: "loss", loss: "win", draw: "draw" } as const;

/** Each game depends on its pairing alone, so it cannot matter which thread takes which. */
export async function playRoundRobin(tournament: Tournament, run: Run): Promise<PairResult[]> {
  const { entrants } = tournament;
  const bySecond = entrants.map((_, second) =>
    Array.from({ length: second }, (_, first) => ({ first, second, ...noGames() })),
  );
  const pairs = bySecond.flat();
  await shareJobs<Pairing, PlayedPairing>({
    file: WORKER_FILE,
    workerData: { tournament, modules: loadedModules() } satisfies WorkerSetup,
    threads: Math.min(run.workers, 2 * run.seeds * pairs.length),
    jobs: pairingsOf(pairs, run),
    signal: run.signal,
    onReport({ seats: [a, b], outcome }) {
      countOutcome(a < b ? bySecond[b][a] : bySecond[a][b], { outcome: a < b ? outcome : OPPOSITE[outcome] });
      run.onGame?.();
    },
  });
  return pairs;
}
