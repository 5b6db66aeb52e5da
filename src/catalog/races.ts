import { idOf, type RaceName, Unit } from "./ids.js";
import type { RaceRow } from "./rows.js";
import { RACE_ROWS } from "./tables.js";

export type { RaceName };

export interface Race {
  readonly name: RaceName;
  readonly worker: number;
  readonly townHall: number;
  readonly supply: number;
  readonly gasMine: number;
  /** Whether a building is built only while its worker stands beside it. */
  readonly builderStays: boolean;
}

function compileRace(name: string, row: RaceRow): Race {
  return {
    name: name as RaceName,
    worker: idOf(Unit, row.worker),
    townHall: idOf(Unit, row.townHall),
    supply: idOf(Unit, row.supply),
    gasMine: idOf(Unit, row.gasMine),
    builderStays: row.builtTraits?.includes("NeedsBuilder") ?? false,
  };
}

export const RACES = Object.fromEntries(
  Object.entries<RaceRow>(RACE_ROWS).map(([name, row]) => [name, compileRace(name, row)]),
) as Readonly<Record<RaceName, Race>>;
