import { expect, it } from "vitest";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { mapFor } from "../../src/maps/choice.js";
import { WalledPost } from "../bots/commander/walled-post.js";
import { MAP_FILES, readMap } from "./map-files.js";

it.each(MAP_FILES)("%s takes a wall that stops Zerglings, and lets a Thor out", (file) => {
  const map = mapFor(readMap(file), "1", WHOLE_ROSTER);
  const terran = new WalledPost(map);
  terran.buildWall();
  const zerglings = terran.rush("Zergling", 8);
  expect(terran.intruders(zerglings, 400)).toBe(0);
  expect(terran.raisedDepots()).toBeGreaterThan(0);
  terran.kill(zerglings);
  terran.marchOut(["SiegeTank", "Thor"]);
});
