/** The catalog against the game's own XML, figure by figure. */

import { describe, expect, it } from "vitest";
import { ABILITY_ROWS, Ability, UNIT_ROWS, Unit, UPGRADE_ROWS, Upgrade } from "../../src/catalog/ids.js";
import { productOf } from "../../src/catalog/products.js";
import { SMAC_COPIES } from "../../src/catalog/roster-smac.js";
import type { UnitRow, WeaponRow } from "../../src/catalog/rows.js";
import { UNITS } from "../../src/catalog/units.js";
import { WEAPONS } from "../../src/catalog/weapons.js";
import { cells, NONE, points, speedPerLoop } from "../../src/core/fixed.js";
import { abilityWithId, castOf, LADDER_CASTS } from "./game-data/ability-figures.js";
import { units } from "./game-data/catalogs.js";
import { differences, expectOnlyExceptions } from "./game-data/differences.js";
import { LEFT_OUT } from "./game-data/exceptions.js";
import { LADDER_UNITS, LADDER_UPGRADES } from "./game-data/ladder.js";
import { bodyOf, costOf, makingsOf } from "./game-data/unit-figures.js";
import { changesOf, researchOf } from "./game-data/upgrade-figures.js";
import { weaponFigures, weaponsOf } from "./game-data/weapon-figures.js";

const ladderRows = UNIT_ROWS.filter(({ name }) => LADDER_UNITS.some(({ id }) => id === name));

describe("the ladder", () => {
  it("has a row for each of its types, and no others but SMAC's copies", () => {
    const ours = UNIT_ROWS.filter(({ race, name }) => race && !SMAC_COPIES.includes(name)).map(({ name }) => name);
    expect([...ours, ...LEFT_OUT.units].sort()).toEqual(LADDER_UNITS.map(({ id }) => id).sort());
  });

  it("has a row for each of its upgrades, and no others", () => {
    expect(Object.keys(Upgrade).sort()).toEqual(LADDER_UPGRADES.toSorted());
  });

  it("has each of its abilities on each type that has the button", () => {
    const nameInGame = (name: string) => abilityWithId(ABILITY_ROWS[Ability[name]].row.gameId)?.ability.id;
    const missing = LADDER_CASTS.filter(({ unit, ability }) => {
      if (!(unit.id in Unit)) return false;
      // Entering a Bunker is an ability of the passenger's.
      const own = ability.kind === "CAbilTransport" ? Object.keys(Ability) : UNIT_ROWS[Unit[unit.id]].row.abilities;
      return !own?.some((name) => nameInGame(name) === ability.id);
    });
    expect([...new Set(missing.map(({ ability }) => ability.id))].sort()).toEqual(LEFT_OUT.abilities.toSorted());
  });
});

function weaponAsInGame(row: WeaponRow) {
  return {
    ...{ hits: 1, randomDelay: [-0.0625, 0.125], backswing: 0.5, rangeSlop: 1 },
    ...row,
    bonus: row.bonus?.[1] ? row.bonus : undefined,
    upgrade: row.upgrade && [row.upgrade[0], row.upgrade[1], row.upgrade[2] ?? 0],
    ignoresArmor: row.traits?.includes("IgnoresArmor"),
    hasMissile: row.missileSpeed !== undefined,
  };
}

function weaponDifferences(name: string, row: UnitRow): Record<string, string> {
  const ours = (row.weapons ?? []).filter(({ damage }) => damage > 0);
  const theirs = weaponsOf(units.get(name)).map(weaponFigures);
  if (ours.length !== theirs.length) return differences({ weapons: ours.length }, { weapons: theirs.length });
  return Object.assign({}, ...ours.map((weapon, i) => differences(weaponAsInGame(weapon), theirs[i])));
}

/** What is bought has the price of its order, an egg that of its source, and any other form its family's. */
function makingDifferences(name: string, row: UnitRow): Record<string, string> {
  const makings = makingsOf(name);
  const making = makings.find(({ by }) => by === row.made?.by) ?? makings[0];
  if (making) return differences({ ...row, count: 1, ...row.made }, making);
  if (row.made) return { made: "no button makes it" };
  const cost = costOf(units.get(UNIT_ROWS.find((each) => each.row.made?.via === name)?.row.made?.by ?? name));
  // What a spell makes costs nothing, and a Zerg building's price leaves its Drone out.
  if (row.traits?.includes("Temporary")) return differences(row, { minerals: 0, gas: 0, supply: 0 });
  const drone =
    row.family && UNIT_ROWS[Unit[row.family]].row.made?.by === "Drone" ? costOf(units.get("Drone")).minerals : 0;
  return differences(row, { ...cost, minerals: cost.minerals - drone });
}

it.each(ladderRows)("$name has the game's figures", ({ name, row }) => {
  const { gameId, radius, footprint, ...body } = bodyOf(units.get(name));
  const ours = {
    creepSpeedFactor: 1,
    ...row,
    attributes: row.attributes.toSorted(),
    flying: row.traits?.includes("Flying"),
    cloaked: row.traits?.includes("Cloaked"),
  };
  // The list of ids lacks the newest types. A building's radius is the API's, which facts.test.ts checks.
  const theirs = { ...body, ...(gameId && { gameId }), ...(footprint ? { footprint } : { radius }) };
  expectOnlyExceptions(name, {
    ...differences(ours, theirs),
    ...makingDifferences(name, row),
    ...weaponDifferences(name, row),
  });
});

const IN_SIMULATION_UNITS = {
  speed: speedPerLoop,
  range: cells,
  attackRate: (rate: number) => Math.round(100 * rate),
  creepSpeedFactor: cells,
  cargoCapacity: (places: number) => places,
  acceleration: (rate: number) => Math.round(speedPerLoop(rate) / 16),
};

function summed(changes: readonly (readonly [string, number])[]): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const [key, amount] of changes) sums[key] = (sums[key] ?? 0) + amount;
  return sums;
}

it.each(UPGRADE_ROWS)("$name has the game's price, requirements and effects", ({ name, row }) => {
  const theirs = summed(
    changesOf(name)
      .filter(({ unit }) => unit in Unit)
      .map(({ unit, weapon, field, adds }) => [
        [unit, weapon, field].join(),
        (IN_SIMULATION_UNITS[field] ?? points)(adds),
      ]),
  );
  const ours = summed(
    productOf(Upgrade[name]).modifiers.flatMap(
      ({ unit, weapon, letsMove: _moves, staysCloaked: _cloaked, ...adds }) => {
        const type = UNITS[unit === NONE ? WEAPONS[weapon].unit : unit];
        const index = unit === NONE ? type.weapons.indexOf(WEAPONS[weapon]) : undefined;
        const fields = ladderRows.some((each) => each.name === type.name) ? Object.entries(adds) : [];
        return fields.map(([field, amount]) => [[type.name, index, field].join(), amount] as const);
      },
    ),
  );
  const unchanged = Object.fromEntries(Object.keys(ours).map((key) => [key, 0]));
  expectOnlyExceptions(name, {
    ...differences(row, researchOf(name)),
    ...differences(ours, { ...unchanged, ...theirs }),
  });
});

it.each(ABILITY_ROWS.filter(({ row }) => row.gameId !== undefined))(
  "$name has the game's cost, range and cooldown",
  ({ name, row }) => {
    const listed = abilityWithId(row.gameId);
    expect(listed, "its id").toBeDefined();
    const morph = row.effects.find((effect) => effect.kind === "morph");
    const theirs = castOf(listed.ability);
    // A second command, such as one that switches off or unloads, is free.
    const isFree = listed.index > 0 && listed.ability.kind !== "CAbilMerge";
    const expected = isFree ? { energy: 0, health: 0, cooldown: 0 } : theirs;
    const range = row.effects.find((effect) => effect.kind === "load")?.range ?? row.range;
    const ours = { ...row, range, ...(theirs.becomes && { becomes: morph?.unit, morphLoops: morph?.loops }) };
    expectOnlyExceptions(`cast ${name}`, differences(ours, expected));
  },
);
