/** The fields that observations and the state have for one unit, each with its name beside its value. */
import { Unit } from "../../../src/catalog/ids.js";
import { typeNamed, UNITS } from "../../../src/catalog/units.js";
import { SUBLOOPS } from "../../../src/core/fixed.js";
import { type Game, maxHp, typeOf } from "../../../src/game/index.js";
import type { ObservationArray } from "../../core/spaces.js";
import { indexOf } from "../battle.js";
import { HIGHEST_HEALTH_LEVEL } from "./capabilities.js";
import type { Episode } from "./episode.js";
import type { Options } from "./options.js";
import type { Side } from "./scenario.js";
import type { Senses } from "./senses.js";

export interface Field {
  readonly name: string;
  value(g: Game, e: number, episode: Episode): number;
}

export function when(condition: unknown, fields: readonly Field[]): readonly Field[] {
  return condition ? fields : [];
}

/** The fields keep their places, but are always zero unless `isShown`. */
export function zeroUnless(isShown: boolean | undefined, fields: readonly Field[]): readonly Field[] {
  return isShown === false ? fields.map(({ name }) => ({ name, value: () => 0 })) : fields;
}

export function numbered(prefix: string, count: number, names: readonly string[]): string[] {
  return Array.from({ length: count }, (_, i) => names.map((name) => `${prefix}${i}.${name}`)).flat();
}

export function namesOf(fields: readonly Field[]): string[] {
  return fields.map(({ name }) => name);
}

export function writeFields(
  fields: readonly Field[],
  g: Game,
  e: number,
  episode: Episode,
  out: ObservationArray,
  at: number,
): void {
  for (let i = 0; i < fields.length; i++) out[at + i] = fields[i].value(g, e, episode);
}

export const HEALTH: Field = { name: "health", value: (g, e) => g.hp(e) / maxHp(g, e) };

/** The game counts a cooldown down before it acts, so an attack starts in the next loop if it reports 1 or less. */
export const REPORTED_EXTRA_LOOPS = 1;

/** In loops, as the game's API reports it. */
export function cooldownLeft(g: Game, e: number): number {
  return Math.max(0, g.weaponReadyAt(e) / SUBLOOPS - g.loop + REPORTED_EXTRA_LOOPS);
}

export function shieldFields({ types }: Side): readonly Field[] {
  const shields: Field = { name: "shields", value: (g, e) => g.shields(e) / (typeOf(g, e).shields || 1) };
  return when(
    types.some((name) => typeNamed(name).shields > 0),
    [shields],
  );
}

export function typeFields(side: Side): readonly Field[] {
  return side.typeFields.map((name) => {
    // A unit that has changed its mode counts as the type that it started as, unless the mode has a field too.
    const isMode = (id: number) =>
      UNITS[id].family === typeNamed(name).family && !side.typeFields.includes(UNITS[id].name);
    const matches = Uint8Array.from(UNITS, ({ id }) =>
      Number(id === Unit[name] || id === Unit[side.rows[name] ?? name] || isMode(id)),
    );
    return { name: `is${name}`, value: (g, e) => matches[g.type(e)] };
  });
}

/** Each is empty without its option. */
export function allyFields(
  { capabilityConfig = {}, conicFov }: Options,
  { directions }: Senses,
  actions: readonly string[],
) {
  /** The share that is left of its health above the level at which it dies. */
  const healthAboveLevel: Field = {
    name: "health",
    value(g, e, episode) {
      const level = episode.healthLevels[indexOf(e)];
      return (HEALTH.value(g, e, episode) - level) / (1 - level);
    },
  };
  return {
    health: capabilityConfig.health ? healthAboveLevel : HEALTH,
    lowestHealth: capabilityConfig.health ? -Math.ceil(1 / (1 - HIGHEST_HEALTH_LEVEL)) : 0,
    attackChance: when(capabilityConfig.attack, [
      { name: "attackChance", value: (_, e, episode) => episode.attackChances[indexOf(e)] },
    ]),
    healthLevel: when(capabilityConfig.health, [
      { name: "healthLevel", value: (_, e, episode) => episode.healthLevels[indexOf(e)] },
    ]),
    facing: when(
      conicFov,
      ["facingX", "facingY"].map((name, axis) => ({
        name,
        value: (_, e, { facings }) => directions[facings[indexOf(e)]][axis],
      })),
    ),
    lastAction: actions.map(
      (name, action): Field => ({
        name: `last.${name}`,
        value: (_, e, { lastActions }) => Number(lastActions[indexOf(e)] === action),
      }),
    ),
  };
}
