/** What the game's data says of a type and of its making, in the fields of a catalog row. */
import {
  abilities,
  behaviors,
  footprints,
  linked,
  requiredBy,
  stableIds,
  turrets,
  units,
  upgrades,
} from "./catalogs.js";
import { type Command, LADDER_COMMANDS, LADDER_UPGRADES } from "./ladder.js";
import type { Entry, Field } from "./xml.js";

const INSTANT_ACCELERATION = 1000;

export function loops(seconds: number): number {
  return Math.round(16 * seconds);
}

/** What the first level of each upgrade line adds to a field, named as in `Unit,Marine,LifeArmor`. */
export function lineChanging(reference: string): { line: string; adds: number } | undefined {
  return LADDER_UPGRADES.filter((id) => id.endsWith("Level1")).flatMap((id) => {
    const changes = upgrades
      .get(id)
      .list("EffectArray")
      .filter((each) => each.text("Reference") === reference);
    const adds = changes.reduce((sum, each) => sum + each.number("Value"), 0);
    return adds ? [{ line: id.replace("Level1", ""), adds }] : [];
  })[0];
}

/** Some eggs have a speed, but no way to use it. */
function speedOf(unit: Entry): number {
  return linked(unit, "AbilArray", abilities).some(({ kind }) => kind === "CAbilMove") ? unit.number("Speed") : 0;
}

/** The side of the square that it is placed on. */
function footprintOf(unit: Entry): number {
  const placement = unit.text("PlacementFootprint");
  // An add-on is placed together with its building.
  const id = placement && !placement.includes("AddOn") ? placement : unit.text("Footprint");
  if (!footprints.has(id)) return 0;
  const [, bottom, , top] = (footprints.get(id).text("Layers[Place].Area") ?? "0,0,0,0").split(",").map(Number);
  return top - bottom;
}

/** A unit with a turret need not turn its body to fire. */
function turnRateOf(unit: Entry): number {
  const turret = unit
    .list("WeaponArray")
    .find((each) => each.text("Link"))
    ?.text("Turret");
  if (turrets.has(turret)) return turrets.get(turret).number("YawRate");
  return speedOf(unit) > 0 ? unit.number("TurningRate") : 0;
}

export function bodyOf(unit: Entry) {
  const flying = unit.flags("PlaneArray").join() === "Air";
  const moves = speedOf(unit) > 0;
  const hold = linked(unit, "AbilArray", abilities).find(({ kind }) => kind === "CAbilTransport");
  const acceleration = moves ? unit.number("Acceleration") : 0;
  return {
    gameId: stableIds.Units.find(({ name }) => name === unit.id)?.id,
    supplyProvided: Math.max(0, unit.number("Food")),
    hp: unit.number("LifeMax"),
    regeneration: unit.number("LifeRegenRate"),
    shields: unit.number("ShieldsMax"),
    armor: unit.number("LifeArmor"),
    armorUpgrade: lineChanging(`Unit,${unit.id},LifeArmor`)?.line,
    attributes: unit
      .flags("Attributes")
      .filter((name) => !/Hover|Summoned|User/.test(name))
      .toSorted(),
    radius: unit.number("Radius"),
    footprint: footprintOf(unit),
    speed: speedOf(unit),
    innerRadius: moves && !flying ? unit.number("InnerRadius") : 0,
    acceleration: acceleration < INSTANT_ACCELERATION ? acceleration : 0,
    turnRate: turnRateOf(unit),
    creepSpeedFactor: (moves && unit.number("SpeedMultiplierCreep")) || 1,
    sight: unit.number("Sight"),
    detection: Math.max(
      0,
      ...linked(unit, "BehaviorArray", behaviors).map((each) => each.number("Modification.Detect")),
    ),
    energy: unit.number("EnergyMax") ? [unit.number("EnergyStart"), unit.number("EnergyMax")] : undefined,
    cargoSize: unit.number("CargoSize"),
    cargoCapacity: hold?.number("TotalCargoSpace") ?? 0,
    flying,
    cloaked: unit.flags("FlagArray").includes("Cloaked"),
  };
}

/** A type's whole cost, with that of all that it was made from. */
export function costOf(unit: Entry) {
  return {
    minerals: unit.number("CostResource[Minerals]"),
    gas: unit.number("CostResource[Vespene]"),
    supply: Math.max(0, -unit.number("Food")),
  };
}

/** From the order until the last part of a morph is over, with the mean of its random delay. */
export function morphLoops(ability: Entry): number {
  const stages = ability.list("InfoArray");
  const ends = (stage: Field) =>
    stage
      .list("SectionArray")
      .map((each) => each.number("DurationArray[Delay]") + each.number("DurationArray[Duration]"));
  const delay = (stage: Field) => (stage.number("RandomDelayMin") + stage.number("RandomDelayMax")) / 2;
  return loops(stages.reduce((sum, stage) => sum + delay(stage) + Math.max(0, ...ends(stage)), 0));
}

/** A requirement names either a type, or an alias that all the forms of a type share. */
function typeOfAlias(name: string): string {
  return name.replace(/^Alias_/, "");
}

export function requirementsOf({ requirement, unit }: Command) {
  const needs = requiredBy(requirement);
  const buildings = needs.units.map(typeOfAlias).filter((name) => name !== unit.id);
  return {
    requires: buildings.find((name) => !name.endsWith("TechLab")),
    techLab: buildings.some((name) => name.endsWith("TechLab")),
    research: needs.upgrades[0],
  };
}

/** Whether it is trained, built, morphed or researched. What a unit other than a worker plants is a cast. */
export function isPurchase({ ability, unit }: Command): boolean {
  if (ability.kind === "CAbilBuild")
    return ability.text("Type") === "AddOn" || unit.flags("FlagArray").includes("Worker");
  if (ability.kind === "CAbilMorph") return ability.flags("Flags").includes("Produce");
  return /Train|Research|Magazine/.test(ability.kind);
}

function productsOf({ ability, info, index }: Command): string[] {
  if (ability.kind !== "CAbilMorph") return info.list("Unit").flatMap(({ value }) => value || []);
  return index === "Execute" ? [ability.list("InfoArray").at(-1)?.text("Unit") as string] : [];
}

function makingOf(command: Command, product: Entry) {
  const { ability, info, unit } = command;
  const isMorph = ability.kind.startsWith("CAbilMorph");
  const stages = ability.list("InfoArray");
  const via = isMorph ? stages.at(-2)?.text("Unit") : ability.text("MorphUnit");
  const usesUpMaker = isMorph || via !== undefined || ability.flags("FlagArray").includes("PeonKillFinish");
  const [whole, spent] = [costOf(product), usesUpMaker ? costOf(unit) : { minerals: 0, gas: 0, supply: 0 }];
  const isAddOn = ability.text("Type") === "AddOn";
  return {
    how: isMorph || via ? "morph" : ability.kind !== "CAbilBuild" ? "train" : isAddOn ? "addOn" : "build",
    by: unit.id,
    ...requirementsOf(command),
    via,
    count: productsOf(command).length,
    minerals: whole.minerals - spent.minerals + ability.number("Cost.Resource[Minerals]"),
    gas: whole.gas - spent.gas + ability.number("Cost.Resource[Vespene]"),
    supply: Math.max(0, whole.supply - spent.supply),
    buildLoops: isMorph
      ? loops(stages.at(-1)?.number("SectionArray[Stats].DurationArray[Delay]") ?? 0)
      : loops(info.number("Time")),
  };
}

/** Each button that makes a type, and what it asks for. */
export function makingsOf(id: string) {
  const commands = LADDER_COMMANDS.filter((command) => isPurchase(command) && productsOf(command).includes(id));
  return commands.map((command) => makingOf(command, units.get(id)));
}
