/**
 * The index of each row, by name. Indices shift as the catalog grows, so nothing that is stored or shown to an agent
 * may depend on them.
 */
import type { AbilityRow, AreaRow, BuffRow } from "./ability-rows.js";
import type { RaceRow, Rows, UnitRow, UpgradeRow } from "./rows.js";
import { NEUTRAL_ROWS, RACE_ROWS } from "./tables.js";

export type RaceName = keyof typeof RACE_ROWS;

type KeysOf<Table> = Table extends unknown ? keyof Table : never;
type NamesIn<Part extends keyof Rows> = KeysOf<(typeof RACE_ROWS)[RaceName][Part]>;

export type UnitName = NamesIn<"units"> | keyof typeof NEUTRAL_ROWS.units;
export type UpgradeName = NamesIn<"upgrades">;
export type BuffName = NamesIn<"buffs">;
export type AreaName = NamesIn<"areas">;
/** The `general` names of ability rows. */
// biome-ignore format: a list of names reads better with several to a line
type GeneralAbilityName =
  | "Shade" | "CancelShade" | "Storm" | "MergeArchon" | "Barrier" | "RestoreShields" | "ChronoBoost" | "Stim"
  | "Transform" | "Heal" | "Repair" | "EnterBunker" | "Unload" | "CallMule" | "Scan"
  | "BurrowDown" | "BurrowUp" | "Uproot" | "Root" | "BuildCreepTumor" | "Lift" | "Land" | "CloakOn" | "CloakOff"
  | "Load" | "UnloadAll" | "UnloadAllAt" | "Recall" | "Surveil" | "EndSurveil" | "HoldFire" | "WeaponsFree";
export type AbilityName = NamesIn<"abilities"> | GeneralAbilityName;

export interface Entry<Name, Row> {
  readonly name: Name;
  readonly row: Row;
  /** Undefined for what is neutral. */
  readonly race: RaceName | undefined;
}

function entriesOf<Name, Row>(table: (rows: Rows) => Readonly<Record<string, Row>> | undefined): Entry<Name, Row>[] {
  const sources = [...Object.entries<RaceRow>(RACE_ROWS), [undefined, NEUTRAL_ROWS] as const];
  return sources.flatMap(([race, rows]) =>
    Object.entries(table(rows) ?? {}).map(([name, row]) => ({ name: name as Name, row, race: race as RaceName })),
  );
}

/** A general name has no row of its own, so it takes the aim and cost of its first form. */
function withGeneralNames(forms: Entry<AbilityName, AbilityRow>[]): Entry<AbilityName, AbilityRow>[] {
  const firsts = forms.filter(
    ({ row }, i) => row.general && forms.findIndex((each) => each.row.general === row.general) === i,
  );
  const general = firsts.map(({ row, race }) => ({
    name: row.general as AbilityName,
    row: { ...row, gameId: undefined, general: undefined, effects: [] },
    race,
  }));
  return [...forms, ...general];
}

export const UNIT_ROWS = entriesOf<UnitName, UnitRow>((rows) => rows.units);
export const UPGRADE_ROWS = entriesOf<UpgradeName, UpgradeRow>((rows) => rows.upgrades);
export const ABILITY_ROWS = withGeneralNames(entriesOf((rows) => rows.abilities));
export const BUFF_ROWS = entriesOf<BuffName, BuffRow>((rows) => rows.buffs);
export const AREA_ROWS = entriesOf<AreaName, AreaRow>((rows) => rows.areas);

function indexByName<Name extends string>(entries: readonly { name: Name }[]): Readonly<Record<Name, number>> {
  const repeated = entries.find(({ name }, i) => entries.findIndex((each) => each.name === name) !== i);
  if (repeated) throw new Error(`The catalog has two rows named ${repeated.name}`);
  return Object.fromEntries(entries.map(({ name }, i) => [name, i])) as Record<Name, number>;
}

export const Unit = indexByName(UNIT_ROWS);
export const Upgrade = indexByName(UPGRADE_ROWS);
export const Ability = indexByName(ABILITY_ROWS);
export const Buff = indexByName(BUFF_ROWS);
export const Area = indexByName(AREA_ROWS);

/** The index of what a row names, or -1 if it names nothing. */
export function idOf(ids: Readonly<Record<string, number>>, name: string | undefined): number {
  if (name === undefined) return -1;
  if (!Object.hasOwn(ids, name)) throw new Error(`The catalog names ${name}, but has no such row`);
  return ids[name];
}

/** The bits of an enum that a row lists by name. */
export function bitsOf<Name extends string>(bits: Readonly<Record<Name, number>>, names: readonly Name[] = []): number {
  return names.reduce((all, name) => all | bits[name], 0);
}
