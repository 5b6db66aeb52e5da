import { expect, it } from "vitest";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import type { RuleSetName } from "../../src/catalog/rules.js";
import { RandomStream } from "../../src/core/random.js";
import { Arena } from "../engine/arena.js";
import { CHAOS_MAP, tryScene } from "../engine/chaos.js";
import { checkRandomPlay } from "../engine/random-play.js";

const FILLER = /^Filler/;
const types = WHOLE_ROSTER.types.filter(({ name }) => !FILLER.test(name));
const roster = { ...WHOLE_ROSTER, types, products: WHOLE_ROSTER.products.filter(({ name }) => !FILLER.test(name)) };

/** Both sides have every made-up type, among rocks and towers. Scene commands bring in the real ones. */
function crowdedArena(seed: number, rules: RuleSetName, fog: boolean): Arena {
  const random = new RandomStream(`${seed}`, "arena");
  const a = new Arena({
    map: CHAOS_MAP,
    rules,
    fog,
    roster,
    seed: `${seed}`,
    bank: random.pick([600, 30_000]),
  });
  for (const player of [0, 1]) {
    for (const { name, race } of types.filter(({ race }) => !race || race.name === "swarm")) {
      for (let i = 0; i < 3; i++) {
        const place = { x: random.between(4, 26) + 34 * player, y: random.between(4, 44) };
        tryScene(a.g, { kind: "create", player: race && player, type: name, ...place });
      }
    }
  }
  return a;
}

it("holds the invariants under random play with the made-up types", () => {
  const accepted = checkRandomPlay(crowdedArena, 12);
  const made = ["morph Runner", "morph Grub", "morph Brute", "build Den", "build Nest", "train Wasp", "addOn Lab"];
  const cast = ["Board", "Drop", "Haste", "SpawnGnat", "LiftHangar", "LandHangar"];
  expect([...made, ...cast, "cancel", "rally"].filter((each) => !accepted.has(each))).toEqual([]);
});
