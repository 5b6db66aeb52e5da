/** Plays a recording's intents again, with no player seated, and compares the hashes. */

import manifest from "../../package.json" with { type: "json" };
import { RACES, type RaceName } from "../catalog/races.js";
import { ROSTERS } from "../catalog/rosters.js";
import { RULE_SETS, type RuleSetName } from "../catalog/rules.js";
import { InputError } from "../core/errors.js";
import { CELL } from "../core/fixed.js";
import {
  fitsGame,
  type Game,
  type Intent,
  MAX_RESOURCES,
  restore,
  runTo,
  type SceneCommand,
  setScene,
  startEmptyGame,
  submit,
  worldHash,
} from "../game/index.js";
import type { Header, Recording } from "./format.js";

/** Throws an `InputError` that names the first loop at which this engine plays it otherwise. */
export function checkRecording({ header, frames }: Recording, source: string): { hashes: number; intents: number } {
  const differs = (how: string) =>
    new InputError(
      `${source} does not replay: ${how}. It was made by pylon-gym ${header.pylonGymVersion}, and a check needs the ` +
        "same rules. It can be viewed all the same.",
    );
  const g = gameAtStart(header);
  if (!g || worldHash(g) !== frames[0].hash) throw differs("its first state is not one of this engine");
  const counts = { hashes: 0, intents: 0 };
  for (const { loop, intents = [], hash } of frames) {
    for (const [at, player, intent] of intents) {
      runTo(g, Math.min(at, loop));
      const refusal = repeat(g, player, intent);
      if (refusal) throw differs(`at loop ${at} the intent ${intent.kind} is refused (${refusal})`);
    }
    runTo(g, loop);
    if (hash !== undefined && hash !== worldHash(g)) throw differs(`the state differs at loop ${loop}`);
    counts.hashes += Number(hash !== undefined);
    counts.intents += intents.length;
  }
  return counts;
}

function gameAtStart({ map, fog, players, engine, seed, pylonGymVersion }: Header): Game | undefined {
  const { roster = "v0", defeat, autoAttack, slots, isPlainFight } = engine;
  const isKnown =
    Object.hasOwn(RULE_SETS, engine.rules) &&
    Object.hasOwn(ROSTERS, roster) &&
    players.every(({ race }) => Object.hasOwn(RACES, race));
  // The state is the engine's memory, which means nothing to another version.
  if (!isKnown || pylonGymVersion !== manifest.version || !fitsEngine(map)) return undefined;
  const valuesOf = (digits: string) => Uint8Array.from(digits, (digit) => Number.parseInt(digit, 36));
  const setup = {
    map: { ...map, ground: valuesOf(map.ground), level: valuesOf(map.level) },
    rules: RULE_SETS[engine.rules as RuleSetName],
    races: players.map(({ race }) => RACES[race as RaceName]),
    ...{ fog, roster: ROSTERS[roster], defeat, autoAttack, slots, isPlainFight },
  };
  const g = startEmptyGame(setup, seed);
  const state = Uint8Array.from(atob(engine.state), (character) => character.charCodeAt(0));
  if (!fitsGame(g, state)) return undefined;
  restore(g, state);
  return g;
}

function fitsEngine({ resources, bases }: Header["map"]): boolean {
  const listed = bases.flatMap((base) => base.resources);
  return (
    Math.max(resources.length, bases.length, listed.length) <= MAX_RESOURCES &&
    listed.every((i) => i < resources.length)
  );
}

function repeat(g: Game, player: number, recorded: Record<string, unknown>): string | null {
  if (recorded.kind === "scene") {
    setScene(g, recorded.command as SceneCommand);
    return null;
  }
  const { x, y } = recorded;
  const place = typeof x === "number" && typeof y === "number" ? { x: x / CELL, y: y / CELL } : {};
  return submit(g, player, { ...recorded, ...place } as Intent);
}
