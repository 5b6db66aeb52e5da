import fc from "fast-check";
import { expect, it } from "vitest";
import { ABILITIES } from "../../src/catalog/abilities.js";
import { Ability } from "../../src/catalog/ids.js";
import { Aim } from "../../src/catalog/kinds.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { NONE } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { checkIntent, type Intent, restore, snapshot, stateBytes, stateHash, submit } from "../../src/game/index.js";
import type { Arena } from "./arena.js";
import { crowdedArena, randomIntent } from "./chaos.js";

const TURNS = 100;
const INTENTS_A_TURN = 16;
const accepted = new Set<string>();

interface Turn {
  readonly intents: readonly Intent[];
  readonly loops: number;
}

/** `Arena.run` checks the invariants. */
function playTurn(a: Arena, random: RandomStream): Turn {
  let before = snapshot(a.g);
  const intents = Array.from({ length: INTENTS_A_TURN }, (_, i) => {
    const intent = randomIntent(a.g, i % 2, random);
    const verdict = checkIntent(a.g, i % 2, intent);
    expect(submit(a.g, i % 2, intent)).toBe(verdict);
    if (verdict) {
      expect(Buffer.compare(stateBytes(a.g), before), `${verdict} changed the state`).toBe(0);
    } else {
      const general = intent.kind === "cast" && ABILITIES[ABILITIES[Ability[intent.ability]].general]?.name;
      accepted.add(intent.kind === "cast" ? general || intent.ability : intent.kind);
      before = snapshot(a.g);
    }
    return intent;
  });
  const loops = random.between(0, 40);
  a.run(loops);
  return { intents, loops };
}

it("holds the invariants under random intents, and replays from a snapshot in another game", () => {
  const games = fc.record({ seed: fc.nat(), rules: fc.constantFrom(...RULE_SET_NAMES), fog: fc.boolean() });
  const holds = fc.property(games, ({ seed, rules, fog }) => {
    const a = crowdedArena(seed, rules, fog);
    const random = new RandomStream(`${seed}`, "intents");
    const savedAt = random.between(0, TURNS / 2);
    for (let turn = 0; turn < savedAt; turn++) playTurn(a, random);
    const saved = snapshot(a.g);
    const turns = Array.from({ length: TURNS - savedAt }, () => playTurn(a, random));

    const twin = crowdedArena(seed + 1, rules, fog);
    restore(twin.g, saved);
    for (const { intents, loops } of turns) {
      for (const [i, intent] of intents.entries()) submit(twin.g, i % 2, intent);
      twin.run(loops);
    }
    expect(stateHash(twin.g)).toBe(stateHash(a.g));
  });
  fc.assert(holds, { seed: 1, numRuns: 16, endOnFailure: true });

  const kinds = "move attackMove attack stop gather build train morph addOn research warpIn cancel".split(" ");
  const casts = ABILITIES.filter(
    (ability) => ability.aim !== Aim.none && ability.general === NONE && ability.trigger === 0,
  ).map((ability) => ability.name);
  expect([...kinds, ...casts].filter((each) => !accepted.has(each))).toEqual([]);
});
