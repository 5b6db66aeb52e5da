/** Chooses each episode's level from the results of the last ones. docs/opponents.md states the rules. */
import { z } from "zod";
import { levelSchema } from "../../src/bots/enemy/config.js";
import { LEVEL_COUNT } from "../../src/bots/enemy/levels.js";
import { parseDocument } from "../../src/core/document.js";
import { RandomStream } from "../../src/core/random.js";
import { draw } from "./pools.js";
import { nextWinRate } from "./win-rate.js";

const MAX_WINDOW = 10_000;
/** So that it finds out if the agent forgets how to beat a level. */
const LEAST_WEIGHT = 0.05;
const share = z.number().min(0).max(1);

/** Settings and progress are one document, so a saved state is itself a value of the `curriculum` option. */
const documentSchema = z
  .strictObject({
    version: z.literal(1, { error: "only version 1 of the curriculum format is known" }).default(1),
    window: z.int().min(1).max(MAX_WINDOW).default(50),
    promoteAt: share.default(0.7),
    demoteAt: share.default(0.1),
    mix: share.default(0.2),
    mixByLosses: z.boolean().optional(),
    minLevel: levelSchema.default(1),
    maxLevel: levelSchema.default(LEVEL_COUNT),
    level: levelSchema.optional(),
    /** The window so far, oldest first, with 1 for a win. */
    recent: z.array(z.int().min(0).max(1)).max(MAX_WINDOW).default([]),
    /** Kept only under `mixByLosses`, from level 1 up. */
    winRates: z.array(share).length(LEVEL_COUNT).optional(),
  })
  .check(({ value, issues }) => {
    const { minLevel, maxLevel, level = minLevel } = value;
    const ensure = (holds: boolean, key: keyof typeof value, message: string) => {
      if (!holds) issues.push({ code: "custom", input: value[key], path: [key], message });
    };
    ensure(value.demoteAt < value.promoteAt, "demoteAt", `expected less than promoteAt (${value.promoteAt})`);
    ensure(minLevel <= maxLevel, "minLevel", `expected at most maxLevel (${maxLevel})`);
    ensure(level >= minLevel && level <= maxLevel, "level", `expected ${minLevel} to ${maxLevel}, found ${level}`);
    ensure(value.mix < 1, "mix", "expected less than 1, or no game would count");
  });

export const curriculumSchema = z.union([z.boolean(), documentSchema]);

/** Plain JSON. Give it as the `curriculum` option to resume. */
export type CurriculumState = z.output<typeof documentSchema> & { level: number };

export function parseCurriculumFile(text: string, fileName: string): unknown {
  return parseDocument(text, fileName, documentSchema);
}

/** It starts at its own level if it has one, and otherwise as near to `level` as its range allows. */
export function startingState(option: z.output<typeof curriculumSchema>, level: number): CurriculumState | undefined {
  if (option === false) return undefined;
  const given = option === true ? documentSchema.parse({}) : option;
  return { ...given, level: given.level ?? Math.min(given.maxLevel, Math.max(given.minLevel, level)) };
}

const pendingSchema = z.strictObject({ game: z.int().min(0), won: z.boolean().optional() });
type PendingEpisode = z.output<typeof pendingSchema>;

/** Its state with the episodes under way, which only a copy of the same games can use. */
export const curriculumProgressSchema = z.strictObject({
  state: documentSchema,
  pending: z.array(pendingSchema),
  levels: z.array(z.tuple([z.int().min(0), levelSchema])),
});
type CurriculumProgress = z.output<typeof curriculumProgressSchema>;

export class Curriculum {
  private readonly state: CurriculumState;
  /**
   * Episodes at the current level that have yet to count, in the order that they started. Counting them as they end
   * would fill a new level's window with its shortest games.
   */
  private pending: PendingEpisode[];
  /** By game, the level of the episode under way. */
  private readonly levels: Map<number, number>;

  constructor(state: CurriculumState, underWay?: Omit<CurriculumProgress, "state">) {
    this.pending = underWay?.pending ?? [];
    this.levels = new Map(underWay?.levels);
    this.state = structuredClone(state);
    if (state.mixByLosses) this.state.winRates ??= new Array<number>(LEVEL_COUNT).fill(0.5);
  }

  save(): CurriculumState {
    return structuredClone(this.state);
  }

  progress(): CurriculumProgress {
    return structuredClone({ state: this.state, pending: this.pending, levels: [...this.levels] });
  }

  /** The level of the episode that `game` now starts. The draw comes from the episode's seed. */
  chooseLevel(game: number, seed: string): number {
    const { level, minLevel, mix } = this.state;
    const random = new RandomStream(seed, "curriculum");
    const chosen = level > minLevel && random.next() < mix ? this.earlierLevel(random, seed) : level;
    if (chosen === level) this.pending.push({ game });
    this.levels.set(game, chosen);
    return chosen;
  }

  record(game: number, won: boolean): void {
    const { mixByLosses, winRates } = this.state;
    const level = this.levels.get(game);
    if (mixByLosses && winRates && level) winRates[level - 1] = nextWinRate(winRates[level - 1], won);
    this.levels.delete(game);
    const episode = this.pending.find((each) => each.game === game && each.won === undefined);
    if (episode) episode.won = won;
    this.countFinished();
  }

  /** The episode that `game` is playing, if any, will not count. */
  abandon(game: number): void {
    this.levels.delete(game);
    this.pending = this.pending.filter((each) => each.game !== game || each.won !== undefined);
    this.countFinished();
  }

  private earlierLevel(random: RandomStream, seed: string): number {
    const { level, minLevel, mixByLosses, winRates } = this.state;
    if (!mixByLosses || !winRates) return random.between(minLevel, level - 1);
    const levels = winRates.map((winRate, i) => ({ value: i + 1, weight: LEAST_WEIGHT + 1 - winRate }));
    return draw<number>(levels.slice(minLevel - 1, level - 1), seed, "earlier level");
  }

  private countFinished(): void {
    while (this.pending[0]?.won !== undefined) this.count(Number(this.pending.shift()?.won));
  }

  private count(result: number): void {
    const { state } = this;
    state.recent = [...state.recent, result].slice(-state.window);
    if (state.recent.length < state.window) return;
    const rate = state.recent.reduce((sum, each) => sum + each) / state.window;
    const wanted = state.level + (rate >= state.promoteAt ? 1 : rate < state.demoteAt ? -1 : 0);
    if (wanted === state.level || wanted < state.minLevel || wanted > state.maxLevel) return;
    state.level = wanted;
    state.recent = [];
    this.pending = [];
  }
}
