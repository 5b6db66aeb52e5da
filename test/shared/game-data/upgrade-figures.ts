/** What the game's data says of an upgrade, in the fields of a catalog row. */
import { abilities, linked, stableIds, units, upgrades } from "./catalogs.js";
import { type Command, LADDER_COMMANDS, LADDER_UNITS } from "./ladder.js";
import { loops, requirementsOf } from "./unit-figures.js";
import { weaponsOf } from "./weapon-figures.js";
import type { Entry } from "./xml.js";

export function researchOf(id: string) {
  const command = LADDER_COMMANDS.find(({ info }) => info.text("Upgrade") === id) as Command;
  const { requires, research } = requirementsOf(command);
  return {
    gameId: stableIds.Upgrades.find(({ name }) => name === id)?.id,
    minerals: command.info.number("Resource[Minerals]"),
    gas: command.info.number("Resource[Vespene]"),
    researchLoops: loops(command.info.number("Time")),
    at: command.unit.id,
    after: research,
    requires,
  };
}

/** The catalog's names for the fields that an upgrade changes. */
const FIELDS: Record<string, string> = {
  "Unit LifeArmor": "armor",
  "Unit ShieldArmor": "shieldArmor",
  "Unit Speed": "speed",
  "Unit LifeMax": "hp",
  "Unit EnergyStart": "startEnergy",
  "Unit Acceleration": "acceleration",
  "Unit SpeedMultiplierCreep": "creepSpeedFactor",
  "Abil TotalCargoSpace": "cargoCapacity",
  "Weapon Range": "range",
  "Weapon RateMultiplier": "attackRate",
  "Effect Amount": "damage",
  "Effect AttributeBonus": "bonus",
};

const ARMS = LADDER_UNITS.flatMap((unit) => weaponsOf(unit).map((each, index) => ({ unit: unit.id, index, ...each })));

/** The ladder types that an entry belongs to, and which of their weapons. */
function bearersOf(catalog: string, id: string): { unit: string; weapon?: number }[] {
  if (catalog === "Unit") return LADDER_UNITS.some((each) => each.id === id) ? [{ unit: id }] : [];
  const hasIt = (unit: Entry) => linked(unit, "AbilArray", abilities).some((each) => each.id === id);
  if (catalog === "Abil") return LADDER_UNITS.filter(hasIt).map((each) => ({ unit: each.id }));
  const arms = ARMS.filter(({ weapon, damage }) => (catalog === "Weapon" ? weapon : damage).id === id);
  return arms.map(({ unit, index }) => ({ unit, weapon: index }));
}

/** What an upgrade adds to the figures of types and weapons. A figure may come several times. */
export function changesOf(id: string) {
  return upgrades
    .get(id)
    .list("EffectArray")
    .flatMap((change) => {
      const [catalog, target, path] = (change.text("Reference") ?? "").split(",");
      const field = FIELDS[`${catalog} ${path?.split("[")[0]}`];
      if (!field) return [];
      const before = change.text("Operation") === "Set" ? units.get(target).number(path) : 0;
      const adds = (change.text("Operation") === "Subtract" ? -1 : 1) * change.number("Value") - before;
      return adds === 0 ? [] : bearersOf(catalog, target).map((bearer) => ({ ...bearer, field, adds }));
    });
}
