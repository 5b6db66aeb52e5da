/** The property that random play must hold, whatever the catalog. */
import fc from "fast-check";
import { expect } from "vitest";
import { RULE_SET_NAMES, type RuleSetName } from "../../src/catalog/rules.js";
import { RandomStream } from "../../src/core/random.js";
import {
  checkIntent,
  type Intent,
  restore,
  type SceneCommand,
  snapshot,
  stateBytes,
  stateHash,
  submit,
} from "../../src/game/index.js";
import type { Arena } from "./arena.js";
import { randomIntent, randomSceneCommand, tryScene } from "./chaos.js";
import { checkRedrawn } from "./redraw.js";

const TURNS = 100;
const INTENTS_A_TURN = 16;
/** A longer search sets these. */
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

interface Turn {
  readonly command: SceneCommand;
  readonly intents: readonly Intent[];
  readonly loops: number;
}

/** `Arena.run` checks the invariants. */
function playTurn(a: Arena, random: RandomStream, accepted: Set<string>): Turn {
  let before = snapshot(a.g);
  const expectNoChange = (what: string) =>
    expect(Buffer.compare(stateBytes(a.g), before), `${what} changed the state`).toBe(0);
  const command = randomSceneCommand(a.g, random);
  if (tryScene(a.g, command)) accepted.add(command.kind);
  else expectNoChange("A refused scene command");
  before = snapshot(a.g);
  const intents = Array.from({ length: INTENTS_A_TURN }, (_, i) => {
    const intent = randomIntent(a.g, i % 2, random);
    const verdict = checkIntent(a.g, i % 2, intent);
    expect(submit(a.g, i % 2, intent)).toBe(verdict);
    if (verdict) {
      expectNoChange(verdict);
    } else {
      accepted.add(intent.kind).add(intent.kind === "cast" ? intent.ability : `${intent.kind} ${intent.type}`);
      if (intent.queue === true && Number.isInteger(intent.unit) && a.alive(intent.unit) && a.waiting(intent.unit) > 0)
        accepted.add(`queued ${intent.kind}`);
      before = snapshot(a.g);
    }
    return intent;
  });
  const loops = random.between(0, 40);
  a.run(loops);
  return { command, intents, loops };
}

/**
 * The invariants hold, a check answers as a submission does, a refusal changes nothing, another game replays from a
 * snapshot, and one is rebuilt from what a player knows.
 * Returns what was accepted: each kind, alone, with its type and as "queued", and each ability.
 */
export function checkRandomPlay(
  arena: (seed: number, rules: RuleSetName, fog: boolean) => Arena,
  runs: number,
  seedOffset = 0,
): Set<string> {
  const accepted = new Set<string>();
  const games = fc.record({
    seed: fc.nat(),
    rules: fc.constantFrom(...RULE_SET_NAMES),
    fog: fc.boolean(),
  });
  const holds = fc.property(games, ({ seed, rules, fog }) => {
    const a = arena(seed, rules, fog);
    const random = new RandomStream(`${seed}`, "intents");
    const savedAt = random.between(0, TURNS / 2);
    for (let turn = 0; turn < savedAt; turn++) playTurn(a, random, accepted);
    const saved = snapshot(a.g);
    const turns = Array.from({ length: TURNS - savedAt }, () => playTurn(a, random, accepted));

    const twin = arena(seed + 1, rules, fog);
    restore(twin.g, saved);
    for (const { command, intents, loops } of turns) {
      tryScene(twin.g, command);
      for (const [i, intent] of intents.entries()) submit(twin.g, i % 2, intent);
      twin.run(loops);
    }
    expect(stateHash(twin.g)).toBe(stateHash(a.g));

    for (const state of [saved, snapshot(a.g)]) {
      for (const player of [0, 1]) {
        restore(twin.g, state);
        checkRedrawn(twin, player);
      }
    }
  });
  fc.assert(holds, { seed: SEED + 1000 * seedOffset, numRuns: runs * SCALE, endOnFailure: true });
  return accepted;
}
