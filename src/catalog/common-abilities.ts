/** Makers of the ability rows that all races have. */
import type { AbilityRow, TargetsRow, Upgraded } from "./ability-rows.js";

/** Units and buildings of both players, finished or not. */
export const EVERYTHING = ["own", "enemy", "self", "unfinished", "unarmedStructures"] as const;
export const ENEMIES = ["enemy", "unfinished", "unarmedStructures"] as const;

/** `loops` is the longest part of the change in the game's data, plus its mean random delay. */
export function mode(
  gameId: number,
  general: string | undefined,
  unit: string,
  loops: number,
  upgradedLoops?: Upgraded,
): AbilityRow {
  return { gameId, general, aim: "self", effects: [{ kind: "morph", unit, loops, upgradedLoops }] };
}

export function buffOnCaster(gameId: number, buff: string, rest: Partial<AbilityRow> = {}): AbilityRow {
  return { gameId, aim: "self", ...rest, effects: [{ kind: "buff", buff, onCaster: true }] };
}

export function switchOff(gameId: number, buff: string, general?: string): AbilityRow {
  return { gameId, general, aim: "self", effects: [{ kind: "removeBuff", buff }] };
}

/** The caster gets in range of a point, and puts an area there. */
export function areaSpell(gameId: number, area: string, rest: Partial<AbilityRow>): AbilityRow {
  return { gameId, aim: "point", timing: "inRange", ...rest, effects: [{ kind: "area", area }] };
}

/** `range` is how near the passenger must come. */
export function load(gameId: number, range: number, only: Partial<TargetsRow> = {}): AbilityRow {
  const targets = { accepts: ["own"], ...only } as const;
  return { gameId, general: "Load", aim: "unit", range: Infinity, targets, effects: [{ kind: "load", range }] };
}

/** The first passenger leaves at once, and the buff sets the others down in turn. */
export function unloadAll(gameId: number | undefined, buff = "Unloading"): AbilityRow {
  const effects = [{ kind: "unloadNext" }, { kind: "buff", buff, onCaster: true }] as const;
  return { gameId, general: "UnloadAll", aim: "self", effects };
}

export function unloadAllAt(gameId: number): AbilityRow {
  return {
    ...unloadAll(gameId, "UnloadingInPlace"),
    general: "UnloadAllAt",
    aim: "point",
    timing: "inRange",
    range: 0,
  };
}
