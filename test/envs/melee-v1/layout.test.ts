/** The literal lists of `-v1` against the catalog and against `-v0`. A failure lists the names that are missing. */
import { describe, expect, test } from "vitest";
import { V1_GOAL_UNITS } from "../../../envs/economy/v1.js";
import { make } from "../../../envs/index.js";
import { MELEE_V1 } from "../../../envs/melee/v1.js";
import { ABILITIES, AREAS, BUFFS } from "../../../src/catalog/abilities.js";
import { Aim, List } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { SMAC_COPIES } from "../../../src/catalog/roster-smac.js";
import { V0_RACES } from "../../../src/catalog/roster-v0.js";
import { hasAbility, typeNamed, UNITS } from "../../../src/catalog/units.js";

const LADDER_TYPES = UNITS.filter(({ name, race }) => race && !SMAC_COPIES.includes(name));
const UPGRADES = PRODUCTS.filter(({ how }) => how === "research");
const missing = (wanted: readonly { name: string }[], names: readonly string[]) =>
  wanted.map(({ name }) => name).filter((name) => !names.includes(name));

test("it lacks nothing of the ladder's catalog", () => {
  const { entityTypes, upgrades, buffs, spells, countedTypes, enemyTypes, upgradeLines, roster } = MELEE_V1;
  const bought = LADDER_TYPES.filter(({ id, list }) => PRODUCTS[id].how && list <= List.TownHalls);
  const families = LADDER_TYPES.filter(({ id, family, footprint }) => id === family && PRODUCTS[id].how && footprint);
  expect({
    roster: missing([...LADDER_TYPES, ...UPGRADES], [...roster.productByName.keys()]),
    abilities: missing(
      ABILITIES.filter(({ id }) => LADDER_TYPES.some((type) => hasAbility(type, id))),
      [...roster.abilityByName.keys()],
    ),
    entityTypes: missing(LADDER_TYPES, entityTypes),
    upgrades: missing(UPGRADES, upgrades),
    buffs: missing(
      BUFFS.filter(({ gameId }) => gameId !== undefined),
      buffs,
    ),
    spells: missing(AREAS, spells),
    countedTypes: missing([...bought, ...families], countedTypes),
    enemyTypes: missing([...bought.map(({ family }) => UNITS[family]), ...families], enemyTypes),
    upgradeLines: missing(
      UPGRADES.filter(({ name }) => name.endsWith("Level1")),
      upgradeLines.map((line) => `${line}Level1`),
    ),
    goals: missing(
      bought.filter(({ id, family, list, supply }) => id === family && list === List.Army && supply > 0),
      V1_GOAL_UNITS,
    ),
  }).toEqual({
    ...{ roster: [], abilities: [], entityTypes: [], upgrades: [], buffs: [], spells: [] },
    ...{ countedTypes: [], enemyTypes: [], upgradeLines: [], goals: [] },
  });
});

test.each(MELEE_V1.races)("raw orders reach every product and every ability of %s", (race) => {
  const orders = MELEE_V1.rawOrders[race];
  const types = LADDER_TYPES.filter((type) => type.race?.name === race);
  const products = [
    ...types.map(({ id }) => PRODUCTS[id]),
    ...UPGRADES.filter(({ maker }) => UNITS[maker].race?.name === race),
  ];
  const unmade = products.filter(
    ({ how, name }) => how && ![how, "train"].some((verb) => orders.includes(verb + name)),
  );
  const uncast = types.flatMap(({ abilities }) =>
    abilities.filter(({ name, aim, general }) => {
      const isOnlyForm = general >= 0 && abilities.filter((each) => each.general === general).length === 1;
      return (
        aim !== Aim.none &&
        !orders.includes(`cast${name}`) &&
        !(isOnlyForm && orders.includes(`cast${ABILITIES[general].name}`))
      );
    }),
  );
  expect([...unmade, ...uncast].map(({ name }) => name)).toEqual([]);
});

test("the enemy's types are listed race by race", () => {
  const races = MELEE_V1.enemyTypes.map((name) => typeNamed(name).race?.name);
  expect(races.filter((race, i) => race !== races[i - 1])).toEqual(MELEE_V1.races);
});

describe.each(V0_RACES)("for %s", (race) => {
  test.each(["macro", "raw"])("every field, %s action and entry of info of -v0 keeps its name", (actions) => {
    for (const task of ["Melee", "Economy"]) {
      const [old, now] = ["v0", "v1"].map((version) => {
        const options = { race, actions, observation: ["vector", "entities", "spatial", "state"] };
        const { observation, action, info } = make(`${task}-${version}`, options).spaces;
        const fields = observation.flatMap(({ name, fields }) => fields.map((field) => `${name}: ${field}`));
        return new Set([...fields, ...action.names, ...info.map(({ name }) => `info: ${name}`)]);
      });
      expect([...old].filter((name) => !now.has(name))).toEqual([]);
    }
  });
});
