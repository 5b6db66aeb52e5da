import { expect, it } from "vitest";
import { UNIT_COUNT } from "../../src/catalog/units.js";
import { speedOf } from "../../src/game/index.js";
import { Arena, PROTOSS } from "./arena.js";
import { errorOf, testFaults } from "./faults.js";
import { setField } from "./poke.js";

testFaults();

it("catches an index that is one past the end, in the debug build", () => {
  const a = new Arena();
  a.put(PROTOSS, "Probe", 30, 30);
  setField(a.g, 0, "type", UNIT_COUNT);
  const error = errorOf(() => speedOf(a.g, 0));
  expect(error.message).toContain("A table was read out of bounds");
  expect(error.stack).toContain("speedOf");
});
