/** Who plays in a tournament, and under which options. */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { kebabCase } from "../../envs/core/names.js";
import { loadOptionFiles } from "../../envs/core/option-files.js";
import { checkOptions, type Options } from "../../envs/core/options.js";
import { findEnvironment } from "../../envs/core/registry.js";
import type { MatchLayout } from "../../envs/melee/layout.js";
import type { Options as MeleeOptions } from "../../envs/melee/options.js";
import { MELEE_V0 } from "../../envs/melee/v0.js";
import { MELEE_V1 } from "../../envs/melee/v1.js";
import { readPolicy } from "../../envs/policy/policy-file.js";
import { encodePolicy, type SavedPolicy } from "../../envs/policy/saved-policy.js";
import { LEVEL_COUNT, LEVEL_NUMBERS } from "../../src/bots/enemy/levels.js";
import { raceSchema } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import { checkValue, unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { optionsOfChoice } from "../choice.js";

const BASELINES = ["idle", "random", "expert"] as const;
export const ENTRANT_HELP = `${BASELINES.join(", ")}, level1 to level${LEVEL_COUNT}, or a checkpoint's folder; all but a checkpoint may end in a race, as in level5@protoss`;

const LAYOUTS: Readonly<Record<string, MatchLayout>> = { "Melee-v0": MELEE_V0, "Melee-v1": MELEE_V1 };
export const TOURNAMENT_ENVS = Object.keys(LAYOUTS);
/** The options that hold for both seats. Those that a checkpoint stores are the defaults. */
export const SHARED_OPTIONS = ["map", "mapSeed", "rules", "fog"] as const;

export type Baseline = (typeof BASELINES)[number];

/** Plain data, so it can cross to a thread. */
export type Entrant = { readonly name: string } & (
  | { readonly level: number; readonly race: RaceName }
  | { readonly baseline: Baseline; readonly race: RaceName }
  | { readonly policy: SavedPolicy }
);

export interface Tournament {
  readonly env: string;
  /** A baseline plays with their `stepLoops`. */
  readonly options: MeleeOptions;
  readonly entrants: readonly Entrant[];
}

export function layoutOf(env: string): MatchLayout {
  if (Object.hasOwn(LAYOUTS, env)) return LAYOUTS[env];
  throw new InputError(`A tournament is played in ${TOURNAMENT_ENVS.join(" or ")}, not in ${env}`);
}

const SCRIPTED = new RegExp(`^(?:(${BASELINES.join("|")})|level(\\d+))(?:@(.*))?$`);

/** The races are by default those that `eval` gives each side. */
function scriptedEntrant(name: string, env: string): Entrant {
  const [, baseline, level, given = baseline ? "protoss" : "terran"] = SCRIPTED.exec(name) ?? [];
  const race = checkValue(given, raceSchema(layoutOf(env).version), `${name}: the race in ${env}`);
  if (baseline) return { name, baseline: baseline as Baseline, race };
  if (Number(level) >= 1 && Number(level) <= LEVEL_COUNT) return { name, level: Number(level), race };
  throw new InputError(`${name}: the levels are 1 to ${LEVEL_COUNT}`);
}

function checkpointOf(name: string) {
  if (existsSync(name) || basename(name) !== name) return { name, policy: readPolicy(name) };
  const names = [...BASELINES, ...LEVEL_NUMBERS.map((level) => `level${level}`)];
  throw new InputError(`${unknownName("agent", name, names)} (no checkpoint has that path either)`);
}

/** Without `givenEnv` it is the checkpoints', or else the first. */
export function tournamentOf(names: readonly string[], givenEnv: string | undefined, given: Options): Tournament {
  if (names.length < 2) throw new InputError("A tournament needs at least two agents");
  const twice = names.find((name, i) => names.indexOf(name) !== i);
  if (twice) throw new InputError(`${twice} is named twice`);
  const checkpoints = names.filter((name) => !SCRIPTED.test(name)).map(checkpointOf);
  const env = givenEnv ?? checkpoints[0]?.policy.env ?? TOURNAMENT_ENVS[0];
  layoutOf(env);
  const definition = findEnvironment(env);
  const foreign = checkpoints.find(({ policy }) => policy.env !== env);
  if (foreign) throw new InputError(`The checkpoint ${foreign.name} is for ${foreign.policy.env}, not ${env}`);
  const stored = checkpoints.map((checkpoint) => optionsOfChoice(checkpoint, env, {}));
  const defaults = SHARED_OPTIONS.filter((key) => given[key] === undefined).map((key) => {
    const other = stored.findIndex((options) => !isDeepStrictEqual(options[key], stored[0][key]));
    if (other < 0) return [key, stored[0]?.[key]];
    const pair = `${checkpoints[0].name} and ${checkpoints[other].name}`;
    throw new InputError(`${pair} were trained with different values of ${key}, so give --${kebabCase(key)}`);
  });
  const options = { ...Object.fromEntries(defaults), ...loadOptionFiles(definition, given) };
  return {
    env,
    options: checkOptions(definition, options, kebabCase) as MeleeOptions,
    entrants: names.map((name) => {
      const checkpoint = checkpoints.find((each) => each.name === name);
      return checkpoint ? { name, policy: encodePolicy(checkpoint.policy) } : scriptedEntrant(name, env);
    }),
  };
}
