/** The opponents of `train --league`: EnemyAI's levels, and the learner's own past. docs/training.md has the rules. */
import { z } from "zod";
import { drawIndex, type Weighted } from "../../envs/core/pools.js";
import type { Info } from "../../envs/core/values.js";
import { nextWinRate } from "../../envs/core/win-rate.js";
import type { Layer } from "../../envs/policy/policy.js";
import { levelSchema } from "../../src/bots/enemy/config.js";
import { fitRatings, type PairResult } from "../ratings.js";
import { type Counts, countOutcome, noGames } from "../scores.js";

export const MAX_CHECKPOINTS = 20;
/** So that it finds out if it forgets how to beat a member. */
const LEAST_WEIGHT = 0.01;

const count = z.int().min(0);
/** By the opponent's name. */
const resultsSchema = z.record(z.string(), z.strictObject({ games: count, wins: count, losses: count, draws: count }));

/** `floats` reads what stands for an array. */
export function leagueSchema(floats: z.ZodType<Float32Array>) {
  const common = { name: z.string(), winRate: z.number().min(0).max(1) };
  const layers = z.array(z.strictObject({ weights: floats, biases: floats }));
  return z.strictObject({
    levels: z.array(z.strictObject({ ...common, level: levelSchema })).min(1),
    /** The oldest first. Each has the results that the learner had on the way to becoming it. */
    checkpoints: z.array(z.strictObject({ ...common, layers, results: resultsSchema })),
    /** The learner's, since the last checkpoint. */
    results: resultsSchema,
  });
}

export type LeagueState = z.output<ReturnType<typeof leagueSchema>>;
export type Member = LeagueState["levels" | "checkpoints"][number];

export interface Standing {
  readonly name: string;
  /** The levels' mean is 0. */
  readonly rating: number;
  /** The learner's against it, and its share of the games to come. The learner has neither. */
  readonly winRate?: number;
  readonly share?: number;
}

export function newLeague(levels: readonly number[]): LeagueState {
  return {
    levels: levels.map((level) => ({ name: `level ${level}`, level, winRate: 0.5 })),
    checkpoints: [],
    results: {},
  };
}

export class League {
  constructor(readonly state: LeagueState) {}

  /** In a full pool it replaces the checkpoint that the learner beats most often. */
  addCheckpoint(steps: number, layers: Layer[]): void {
    const { state } = this;
    if (state.checkpoints.length >= MAX_CHECKPOINTS) {
      const weakest = state.checkpoints.reduce((a, b) => (b.winRate > a.winRate ? b : a));
      state.checkpoints = state.checkpoints.filter((each) => each !== weakest);
    }
    state.checkpoints.push({ name: `step ${steps}`, winRate: 0.5, layers, results: state.results });
    state.results = {};
  }

  draw(seed: string): Member {
    const pool = this.pool();
    return pool[drawIndex(pool, seed, "league")].value;
  }

  /** `info` is the learner's, at the end of a game. */
  record(member: Member, info: Info): void {
    const { results } = this.state;
    member.winRate = nextWinRate(member.winRate, info.outcome === "win");
    results[member.name] ??= noGames();
    countOutcome(results[member.name], info);
  }

  /** The members, and last the learner. */
  standings(): Standing[] {
    const { levels, checkpoints, results } = this.state;
    const pool = this.pool();
    const names = pool.map(({ value }) => value.name);
    const pairsOf = (own: Record<string, Counts>, first: number): PairResult[] =>
      names.flatMap((name, second) => (own[name] ? [{ first, second, ...own[name] }] : []));
    const pairs = [...checkpoints, { results }].flatMap((each, i) => pairsOf(each.results, levels.length + i));
    const ratings = fitRatings(names.length + 1, pairs);
    const zero = levels.reduce((sum, _, i) => sum + ratings[i], 0) / levels.length;
    const members = pool.map(({ value: { name, winRate }, weight }) => ({ name, winRate, share: weight }));
    return [...members, { name: "learner" }].map((each, i) => ({ ...each, rating: ratings[i] - zero }));
  }

  /** The levels keep half of the games, or many checkpoints of about the learner's strength would crowd them out. */
  private pool(): Weighted<Member>[] {
    const groups = [this.state.levels, this.state.checkpoints].filter((group) => group.length > 0);
    return groups.flatMap((group: Member[]) => {
      const weights = group.map(({ winRate }) => LEAST_WEIGHT + (1 - winRate) ** 2);
      const total = groups.length * weights.reduce((sum, weight) => sum + weight);
      return group.map((value, i) => ({ value, weight: weights[i] / total }));
    });
  }
}
