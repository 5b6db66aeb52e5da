import { expect, it } from "vitest";
import { ABILITIES } from "../../src/catalog/abilities.js";
import { Aim } from "../../src/catalog/kinds.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { NONE } from "../../src/core/fixed.js";
import { crowdedArena } from "./chaos.js";
import { checkRandomPlay } from "./random-play.js";

it("holds the invariants under random intents and scene commands, and replays from a snapshot in another game", () => {
  const accepted = checkRandomPlay(crowdedArena, 20);
  const orders = "move attackMove patrol hold attack follow gather returnCargo build cast".split(" ");
  const commands = "stop autocast train morph addOn research warpIn cancel rally".split(" ");
  const scene = "create kill set grantUpgrade grantResources".split(" ");
  const kinds = [...orders, ...orders.map((kind) => `queued ${kind}`), ...commands, ...scene];
  expect(kinds.filter((each) => !accepted.has(each))).toEqual([]);
  const wasCast = ({ id, name }) =>
    accepted.has(name) || ABILITIES.some((form) => form.general === id && accepted.has(form.name));
  const missed = [...V0_ROSTER.abilityByName.values()].filter(
    (each) => each.aim !== Aim.none && each.general === NONE && !wasCast(each),
  );
  expect(missed.map(({ name }) => name)).toEqual([]);
});
