/** Compares what a map file's neutral types become with the game's data. */
import { describe, expect, it } from "vitest";
import { SLOW_ZONE_SPEED_FACTOR } from "../../src/catalog/figures.js";
import { RICH_GAS_PER_TRIP, RICH_MINERALS_PER_TRIP } from "../../src/catalog/neutral/resources.js";
import { NEUTRAL_UNITS } from "../../src/catalog/neutral/units.js";
import { isRichType, startingAmount } from "../../src/maps/amounts.js";
import { Ground } from "../../src/maps/game-map.js";
import { outlineCells } from "../../src/maps/grid.js";
import { neutralType } from "../../src/maps/neutral-types.js";
import { Catalog, type Field } from "./game-data/xml.js";

const [units, footprints, behaviors] = ["Unit", "Footprint", "Behavior"].map((kind) => new Catalog(kind));
const resourceOf = (unit: Field) =>
  unit
    .list("BehaviorArray")
    .map((each) => each.text("Link"))
    .filter((id) => behaviors.has(id))
    .map((id) => behaviors.get(id))
    .findLast(({ kind }) => kind === "CBehaviorResource");
const placeable = units.ids
  .map((id) => units.get(id))
  .filter((unit) => !["Terr", "Prot", "Zerg"].includes(unit.text("Race") ?? "") && unit.text("Footprint"));
const obstacles = placeable.filter((unit) => !resourceOf(unit));
/** Triggers open and shut these, and the enemy's blockers stop no player. A dump's grids show how they stand. */
const IN_THE_GRIDS = /Bridge|_Door|Elevator|EnemyPathingBlocker|Creep(Only)?Blocker/;

/** The cells that a footprint marks, or whose centres are in or on its convex shape. */
function cellsOf(footprint: Field): string[] {
  const rows = footprint
    .at("Layers[Place]")
    .list("Rows")
    .map(({ value = "" }) => value);
  const corners =
    footprint
      .text("Shape.Offsets")
      ?.split(";")
      .map((pair) => pair.split(",").map(Number)) ?? [];
  const ring = corners.toSorted(([x0, y0], [x1, y1]) => Math.atan2(y0, x0) - Math.atan2(y1, x1));
  const isInShape = (x: number, y: number) =>
    ring.length > 0 &&
    ring.every(([x0, y0], i) => {
      const [x1, y1] = ring[(i + 1) % ring.length];
      return (x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0);
    });
  return rows
    .toReversed()
    .flatMap((row, y) =>
      [...row].flatMap((mark, x) =>
        mark === "x" || isInShape(x + 0.5 - row.length / 2, y + 0.5 - rows.length / 2) ? [`${x},${y}`] : [],
      ),
    );
}

describe("the game's neutral types", () => {
  it("are all known, the animals too", () => {
    const animals = units.ids.filter((id) => units.get(id).text("BehaviorArray.Link") === "CritterExplode");
    expect([obstacles.length > 150, animals.length > 25]).toEqual([true, true]);
    expect([...obstacles.map(({ id }) => id), ...animals].filter((id) => !neutralType(id))).toEqual([]);
  });

  it("have their footprints", () => {
    const drawn = obstacles.filter(({ id }) => !IN_THE_GRIDS.test(id));
    const ours = drawn.map(({ id }) => [id, outlineCells(neutralType(id)?.outline ?? [0, 0, 0, 0]).map(String)]);
    const theirs = drawn.map((unit) => [unit.id, cellsOf(footprints.get(unit.text("Footprint") ?? ""))]);
    expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(theirs));
  });

  it("have their figures, where they are entities", () => {
    for (const unit of obstacles) {
      const { unit: name, ground } = neutralType(unit.id) ?? {};
      if (!name) continue;
      const { hp, armor = 0, sight, attributes } = NEUTRAL_UNITS[name];
      expect([unit.id, hp, armor, sight, attributes, ground === Ground.Blocked]).toEqual([
        unit.id,
        ...["LifeMax", "LifeArmor", "Sight"].map((field) => unit.number(field)),
        unit.flags("Attributes"),
        unit.text("Footprint") !== "Footprint2x2Underground",
      ]);
    }
  });

  it("slow as far and as much, where they are inhibitors", () => {
    const effects = new Catalog("Effect");
    for (const id of ["InhibitorZoneSmall", "InhibitorZoneMedium", "InhibitorZoneLarge"]) {
      expect(neutralType(id)?.slowRadius).toBe(effects.get(`${id}Search`).number("AreaArray.Radius"));
    }
    expect(SLOW_ZONE_SPEED_FACTOR).toBe(
      behaviors.get("InhibitorZoneTemporalField").number("Modification.MoveSpeedMultiplier"),
    );
  });

  it("hold and yield as much, where they are resources", () => {
    // Maps use this one for walls, and set its amount themselves.
    const resources = placeable.filter((unit) => resourceOf(unit) && unit.id !== "MineralField450");
    expect(resources.length).toBeGreaterThan(15);
    for (const unit of resources) {
      const isGas = unit.id.includes("Geyser");
      const load = isRichType(unit.id) ? (isGas ? RICH_GAS_PER_TRIP : RICH_MINERALS_PER_TRIP) : isGas ? 4 : 5;
      expect([unit.id, startingAmount(isGas ? "gas" : "minerals", unit.id), load]).toEqual([
        unit.id,
        ...["Contents", "HarvestAmount"].map((field) => resourceOf(unit)?.number(field)),
      ]);
    }
  });
});
