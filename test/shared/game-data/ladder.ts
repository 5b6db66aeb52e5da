/** All that can be reached from the three races' starts, by a button or by what a button sets off. */
import { abilities, behaviors, linked, units, valuesUnder, weapons, withConsequences } from "./catalogs.js";
import type { Entry, Field } from "./xml.js";

const STARTS = ["Nexus", "Probe", "CommandCenter", "SCV", "Hatchery", "Drone", "Overlord", "Larva"];

/** One button of one unit. */
export interface Command {
  readonly unit: Entry;
  readonly ability: Entry;
  /** Such as `Execute` or `Train2`. */
  readonly index: string;
  /** What it trains, builds or researches. It is empty for other abilities. */
  readonly info: Field;
  readonly requirement: string | undefined;
}

export function commandsOf(unit: Entry): Command[] {
  const own = linked(unit, "AbilArray", abilities);
  const buttons = unit.list("CardLayouts").flatMap((card) => card.list("LayoutButtons"));
  return [...new Set(buttons.flatMap((button) => button.text("AbilCmd") ?? []))].flatMap((text) => {
    const [id, index] = text.split(",");
    const ability = own.find((each) => each.id === id);
    if (!ability) return [];
    const info = ability.at(`InfoArray[${index}]`);
    const requirement = info.text("Button.Requirements") ?? ability.text(`CmdButtonArray[${index}].Requirements`);
    return [{ unit, ability, index, info, requirement }];
  });
}

function isMenu(ability: Entry): boolean {
  return /Train|Build|Research|Magazine/.test(ability.kind);
}

function typesIn(field: Field): string[] {
  return valuesUnder(field).flatMap(([name, id]) => (/^(Spawn|Morph)?Unit$/.test(name) && units.has(id) ? [id] : []));
}

function typesReachedFrom(unit: Entry): string[] {
  const commands = commandsOf(unit);
  const menus = commands.filter(({ ability }) => isMenu(ability));
  const sources = [
    ...commands.map(({ ability }) => ability).filter((ability) => !isMenu(ability)),
    // Effects and autocast order some morphs, which need no button.
    ...linked(unit, "AbilArray", abilities).filter(({ kind }) => kind.startsWith("CAbilMorph")),
    ...linked(unit, "BehaviorArray", behaviors),
    ...linked(unit, "WeaponArray", weapons),
  ];
  return [
    ...menus.flatMap(({ ability, info }) => [...typesIn(info), ability.text("MorphUnit") ?? []].flat()),
    ...sources.flatMap(withConsequences).flatMap(typesIn),
    // A gas building has another type on a rich geyser.
    ...unit.list("BuildOnAs").flatMap(({ value }) => value ?? []),
  ];
}

function ladderUnits(): Entry[] {
  const reached = new Set(STARTS);
  for (const id of reached) for (const next of typesReachedFrom(units.get(id))) reached.add(next);
  return [...reached].map((id) => units.get(id));
}

export const LADDER_UNITS = ladderUnits();
export const LADDER_COMMANDS = LADDER_UNITS.flatMap(commandsOf);
export const LADDER_UPGRADES = [...new Set(LADDER_COMMANDS.flatMap(({ info }) => info.text("Upgrade") ?? []))];
