/** Plays a recording's intents again, with no player seated, and compares the hashes. */

import { NONE } from "../catalog/catalog.js";
import { RACES, type RaceName } from "../catalog/races.js";
import { RULE_SETS, type RuleSetName } from "../catalog/rules.js";
import { InputError } from "../core/errors.js";
import { CELL } from "../core/fixed.js";
import { resolve } from "../sim/entities.js";
import { Game } from "../sim/game.js";
import type { Directive, Intent } from "../sim/intent.js";
import { submit } from "../sim/intents.js";
import { direct } from "../sim/orders.js";
import { restore, worldHash } from "../sim/snapshot.js";
import { adoptSetup } from "../sim/start.js";
import { tick } from "../sim/tick.js";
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
  const playTo = (loop: number) => {
    while (g.loop < loop) tick(g);
  };
  for (const { loop, intents = [], hash } of frames) {
    for (const [at, player, intent] of intents) {
      playTo(Math.min(at, loop));
      const refusal = repeat(g, player, intent);
      if (refusal) throw differs(`at loop ${at} the intent ${intent.kind} is refused (${refusal})`);
    }
    playTo(loop);
    if (hash !== undefined && hash !== worldHash(g)) throw differs(`the state differs at loop ${loop}`);
    counts.hashes += Number(hash !== undefined);
    counts.intents += intents.length;
  }
  return counts;
}

function gameAtStart({ map, fog, players, engine, seed }: Header): Game | undefined {
  const g = new Game(map.width, map.height, engine.slots);
  const state = Uint8Array.from(atob(engine.state), (character) => character.charCodeAt(0));
  const isKnown = Object.hasOwn(RULE_SETS, engine.rules) && players.every(({ race }) => Object.hasOwn(RACES, race));
  if (!isKnown || state.length !== g.buffer.byteLength) return undefined;
  const valuesOf = (digits: string) => Uint8Array.from(digits, (digit) => Number.parseInt(digit, 36));
  const setup = {
    map: { ...map, ground: valuesOf(map.ground), level: valuesOf(map.level) },
    rules: RULE_SETS[engine.rules as RuleSetName],
    races: players.map(({ race }) => RACES[race as RaceName]),
    ...{ fog, defeat: engine.defeat, autoAttack: engine.autoAttack },
  };
  adoptSetup(g, setup, seed);
  restore(g, state);
  return g;
}

function repeat(g: Game, player: number, recorded: Record<string, unknown>): string | null {
  if (recorded.kind === "directive") {
    const { unit, order, target, x, y } = recorded as unknown as Directive;
    const e = resolve(g, unit);
    if (e === NONE) return "NoSuchUnit";
    direct(g, e, order, target, x, y);
    return null;
  }
  const { x, y } = recorded;
  const place = typeof x === "number" && typeof y === "number" ? { x: x / CELL, y: y / CELL } : {};
  return submit(g, player, { ...recorded, ...place } as Intent);
}
