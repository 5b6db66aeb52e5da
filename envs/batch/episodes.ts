import { InputError } from "../../src/core/errors.js";
import { Curriculum, type CurriculumState, startingState } from "../core/curriculum.js";
import { checkOptions, show } from "../core/options.js";
import { SeedSequence } from "../core/seeds.js";
import { type Settings, supported, type Task } from "../core/task.js";
import type { Progress } from "./saved-batch.js";

export function checkGames(games: readonly number[], count: number): void {
  if (Array.isArray(games) && games.every((game) => Number.isInteger(game) && game >= 0 && game < count)) return;
  throw new InputError(`Expected a list of games from 0 to ${count - 1}, but got ${show(games)}`);
}

/** Decides what each game of a batch plays next. It touches no game, so it works whichever thread runs them. */
export class Episodes {
  private seeds: readonly SeedSequence[];
  private settings: Settings[];
  private curriculum: Curriculum | undefined;

  /** One `task` is enough, since all the games have the same options. */
  constructor(
    private readonly task: Pick<Task, "curriculum" | "checkSettings" | "episodeOptions">,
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

  save(): Progress {
    // Games often share their settings, which may hold checkpoints.
    const texts = this.settings.map((settings) => JSON.stringify(settings));
    const distinct = [...new Set(texts)];
    return {
      games: this.seeds.map((seeds, game) => ({ ...seeds.save(), settings: distinct.indexOf(texts[game]) })),
      settings: distinct.map((text) => JSON.parse(text)),
      curriculum: this.curriculum?.progress(),
    };
  }

  /** Checks what `save` gave, and returns the function that takes it over. */
  prepareLoad({ games, settings, curriculum }: Progress): () => void {
    const fits = games.length === this.seeds.length && games.every((game) => game.settings < settings.length);
    if (!fits || !curriculum !== !this.curriculum)
      throw new InputError("This batch was saved with other games or options");
    const checked = settings.map((each) => {
      if (Object.keys(each).length === 0) return each;
      const own = checkOptions(supported(this.task, "episodeOptions"), each);
      this.task.checkSettings?.(own);
      return own;
    });
    return () => {
      this.seeds = games.map(({ base, episodes }) => new SeedSequence(base, episodes));
      this.settings = games.map((game) => checked[game.settings]);
      const state = curriculum && startingState(curriculum.state, 1);
      this.curriculum = state && new Curriculum(state, curriculum);
    };
  }

  curriculumState(): CurriculumState {
    if (!this.curriculum) throw new InputError("There is no curriculum: make the environment with that option");
    return this.curriculum.save();
  }
}
