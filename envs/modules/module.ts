/** What a user's module exports. Its code gets plain values and answers with plain values, and never sees the game. */

import { z } from "zod";
import type { UnitName, UpgradeName } from "../../src/catalog/ids.js";
import type { GameState, Intent } from "../../src/game/index.js";

export interface ObservationDefinition {
  /** The names along the last axis. */
  readonly fields: readonly string[];
  /** Makes it a table of this many rows. */
  readonly rows?: number;
  /** The bounds of every value: 0 and 1 by default. */
  readonly low?: number;
  readonly high?: number;
  /** `state` is the game as the player sees it. A table's values are flat, and missing rows are zeros. */
  observe(state: GameState): ArrayLike<number>;
}

export interface ActionsDefinition {
  /** Each gives the intents that it stands for now. It is masked unless one of them would be accepted. */
  readonly choices: Readonly<Record<string, (state: GameState) => readonly Intent[]>>;
  /** Whether a commander runs the workers, army and abilities, as it does under `macro`. True by default. */
  readonly commander?: boolean;
  /** The name of the choice that `expertAction` gives, or `wait`. */
  expert?(state: GameState): string;
}

/** Gets the game before and after a step, from the player's side and with nothing hidden. */
export type RewardDefinition = (before: GameState, after: GameState) => number;

/** What one side gets on top of the usual start. */
export interface Grant {
  readonly minerals?: number;
  readonly gas?: number;
  readonly upgrades?: readonly UpgradeName[];
  /** Units and finished buildings. */
  readonly units?: readonly { type: UnitName; x: number; y: number; count?: number }[];
}

/** Both methods get the game from the first player's side, with nothing hidden. */
export interface ScenarioDefinition {
  /** `random` is uniform in [0, 1), and follows from the episode's seed. */
  start?(state: GameState, random: () => number): { readonly own?: Grant; readonly enemy?: Grant };
  /** Asked after each step, until the game ends by itself. */
  outcome?(state: GameState): GameState["outcome"];
}

/** A module's default export. Each key within these is a name that the option of that kind then takes. */
export interface Module {
  readonly observations?: Readonly<Record<string, ObservationDefinition>>;
  readonly actions?: Readonly<Record<string, ActionsDefinition>>;
  readonly rewards?: Readonly<Record<string, RewardDefinition>>;
  readonly scenarios?: Readonly<Record<string, ScenarioDefinition>>;
}

const MAX_ROWS = 4096;
const code = z.custom((value) => typeof value === "function", { error: "expected a function" });
const name = z.string().regex(/^[A-Za-z]\w*$/, { error: "a name is a letter, then letters, digits or _" });
const named = (schema: z.ZodType) => z.record(name, schema).optional();

const observation = z
  .strictObject({
    fields: z.array(z.string()).min(1),
    rows: z.int().min(1).max(MAX_ROWS).optional(),
    low: z.number().default(0),
    high: z.number().default(1),
    observe: code,
  })
  .refine(({ low, high }) => low < high, { error: "low must be less than high" })
  .refine(({ rows, low, high }) => !rows || (low <= 0 && high >= 0), { error: "a table's bounds must include 0" });

const choices = z.record(name, code).refine((given) => !("wait" in given), { error: "wait is choice 0 already" });

export const moduleSchema = z.strictObject({
  observations: named(observation),
  actions: named(z.strictObject({ choices, commander: z.boolean().optional(), expert: code.optional() })),
  rewards: named(code),
  scenarios: named(z.strictObject({ start: code.optional(), outcome: code.optional() })),
});
