/** What a training run is to do: an environment, its options and PPO's settings. */
import { isDeepStrictEqual } from "node:util";
import { kebabCase } from "../../envs/core/names.js";
import { loadOptionFiles } from "../../envs/core/option-files.js";
import { checkOptions, type Options, show } from "../../envs/core/options.js";
import { findEnvironment } from "../../envs/core/registry.js";
import { melee, meleeV1 } from "../../envs/melee/task.js";
import { InputError } from "../../src/core/errors.js";
import { TRAINING_DEFAULTS } from "./defaults.js";
import { type Settings, settingsSchema } from "./settings.js";

const DEFAULT_MINUTES = 10;

export interface TrainingPlan {
  readonly env: string;
  /** With their files read and every default filled in. */
  readonly options: Options;
  readonly settings: Settings;
}

/** What the user asked for, under camelCase names. */
export interface PlanOverrides {
  readonly env?: string;
  readonly options: Options;
  readonly settings: Options;
}

/** The overrides take precedence over `inherited`, and that over the defaults. */
export function planOf(overrides: PlanOverrides, inherited?: PlanOverrides): TrainingPlan {
  const definition = findEnvironment(overrides.env ?? inherited?.env ?? melee.id);
  const kept = inherited?.env === definition.id ? inherited.options : {};
  const given = { ...kept, ...loadOptionFiles(definition, overrides.options) };
  const defaults = TRAINING_DEFAULTS[definition.id];
  const { minutes, steps, league, from } = overrides.settings;
  const budget = minutes === undefined && steps === undefined ? {} : { minutes, steps };
  const continued = league && from ? defaults?.continuedLeague : {};
  const wanted = { ...defaults?.settings, ...continued, ...inherited?.settings, ...overrides.settings, ...budget };
  const settings = checkOptions({ id: "train", options: settingsSchema }, wanted, kebabCase);
  if (settings.steps === undefined) settings.minutes ??= DEFAULT_MINUTES;
  const options = checkOptions(definition, { ...defaults?.options?.(given, settings.league), ...given }, kebabCase);
  if (settings.league) checkLeague(definition.id, options as Options);
  // A round trip through JSON makes it equal to the plan that a checkpoint stores.
  return JSON.parse(JSON.stringify({ env: definition.id, options, settings }));
}

function checkLeague(env: string, options: Options): void {
  if (![melee.id, meleeV1.id].includes(env)) throw new InputError(`A league plays Melee, and this run is of ${env}`);
  const conflicting = ["opponent", "curriculum"].find((name) => options[name]);
  if (conflicting) throw new InputError(`A league chooses the opponents, so the option ${conflicting} cannot apply`);
}

/** The first difference that keeps a run from resuming, in words. Only its length may change. */
export function planDifference(stored: TrainingPlan, wanted: TrainingPlan): string | undefined {
  const [there, here] = [stored, wanted].map(({ env, options, settings }): Options => {
    return { env, ...options, ...settings, minutes: undefined, steps: undefined };
  });
  const name = Object.keys({ ...there, ...here }).find((key) => !isDeepStrictEqual(there[key], here[key]));
  if (name === undefined) return undefined;
  const [was, is] = [there[name], here[name]].map((value) => (value === undefined ? "not set" : show(value)));
  return `${kebabCase(name)} is ${was} there, and ${is} here`;
}
