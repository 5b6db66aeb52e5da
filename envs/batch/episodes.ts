import { InputError } from "../../src/core/errors.js";
import { Curriculum, type CurriculumState } from "../core/curriculum.js";
import { show } from "../core/options.js";
import { SeedSequence } from "../core/seeds.js";
import { type Settings, supported, type Task } from "../core/task.js";

export function checkGames(games: readonly number[], count: number): void {
  if (Array.isArray(games) && games.every((game) => Number.isInteger(game) && game >= 0 && game < count)) return;
  throw new InputError(`Expected a list of games from 0 to ${count - 1}, but got ${show(games)}`);
}

/** Decides what each game of a batch plays next. It touches no game, so it works whichever thread runs them. */
export class Episodes {
  private readonly seeds: readonly SeedSequence[];
  private readonly settings: Settings[];
  private readonly curriculum: Curriculum | undefined;

  /** One `task` is enough, since all the games have the same options. */
  constructor(
    private readonly task: Pick<Task, "curriculum" | "checkSettings">,
    games: number,
  ) {
    this.seeds = Array.from({ length: games }, () => new SeedSequence());
    this.settings = this.seeds.map(() => ({}));
    this.curriculum = task.curriculum && new Curriculum(task.curriculum);
  }

  /** `changes` have passed the task's `episodeOptions`. Null undoes an earlier change. */
  configure(changes: Settings, games: readonly number[] = [...this.settings.keys()]): void {
    checkGames(games, this.settings.length);
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const merged = games.map((game) => {
      const entries = Object.entries({ ...this.settings[game], ...Object.fromEntries(given) });
      return Object.fromEntries(entries.filter(([, value]) => value !== null));
    });
    for (const settings of merged) supported(this.task, "checkSettings").call(this.task, settings);
    games.forEach((game, index) => {
      this.settings[game] = merged[index];
    });
  }

  next(game: number, givenSeed?: string): { seed: string; settings: Settings } {
    const seed = this.seeds[game].next(givenSeed);
    const settings = this.settings[game];
    if (!this.curriculum || settings.level !== undefined) return { seed, settings };
    return { seed, settings: { ...settings, level: this.curriculum.chooseLevel(game, seed) } };
  }

  finish(game: number, won: boolean): void {
    this.curriculum?.record(game, won);
  }

  abandon(game: number): void {
    this.curriculum?.abandon(game);
  }

  curriculumState(): CurriculumState {
    if (!this.curriculum) throw new InputError("There is no curriculum: make the environment with that option");
    return this.curriculum.save();
  }
}
