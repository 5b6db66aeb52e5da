import { Unit } from "./ids.js";
import { PROTOSS_UNITS } from "./protoss.js";
import type { UnitRow } from "./rows.js";
import { TERRAN_UNITS } from "./terran.js";

export type RaceName = "protoss" | "terran";

export interface Race {
  readonly name: RaceName;
  readonly units: readonly UnitRow[];
  readonly worker: Unit;
  readonly townHall: Unit;
  readonly supply: Unit;
  readonly gasMine: Unit;
  /** Whether a building rises only while its worker stands by. */
  readonly builderStays: boolean;
  /** Whether a building burns down once it has under a third of its health. */
  readonly buildingsBurn: boolean;
}

export const RACES: Readonly<Record<RaceName, Race>> = {
  protoss: {
    name: "protoss",
    units: PROTOSS_UNITS,
    worker: Unit.Probe,
    townHall: Unit.Nexus,
    supply: Unit.Pylon,
    gasMine: Unit.Assimilator,
    builderStays: false,
    buildingsBurn: false,
  },
  terran: {
    name: "terran",
    units: TERRAN_UNITS,
    worker: Unit.SCV,
    townHall: Unit.CommandCenter,
    supply: Unit.SupplyDepot,
    gasMine: Unit.Refinery,
    builderStays: true,
    buildingsBurn: true,
  },
};
