import type { UnitName } from "../../../src/catalog/ids.js";
import { typeNamed, UNITS } from "../../../src/catalog/units.js";
import { LOOPS_PER_SECOND, NONE } from "../../../src/core/fixed.js";

export function clock(loop: number): string {
  const seconds = Math.floor(loop / LOOPS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function tally(names: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** Such as `InfantryWeapons2` for `TerranInfantryWeaponsLevel2`. */
export function shortName(name: string): string {
  return name.replace(/^(?:Protoss|Terran|Zerg)([A-Z]\w+)Level(\d)$/, "$1$2");
}

/** A unit goes by its first mode, and a building by what it has become. */
export function nameOf({ type: name }: { type: UnitName }): string {
  const type = typeNamed(name);
  return type.footprint && type.otherMode === NONE ? name : UNITS[type.family].name;
}

/** Such as `6 Zealot, 2 Stalker, Sentry`, from the most. It leaves out what there is none of. */
export function listCounts(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => (count === 1 ? shortName(name) : `${count} ${shortName(name)}`))
    .join(", ");
}
