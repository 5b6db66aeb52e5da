/** What a plan buys in answer to what it has seen, whatever its build. Each list counts what it has already. */
import type { RaceName, UnitName } from "../../catalog/ids.js";
import type { BuildOrder } from "./build-order.js";

type Names = readonly BuildOrder["steps"][number][1][];

interface Responses {
  readonly strongerArmy: Names;
  /** The rest are not in `v0`. */
  readonly cloak: Names;
  readonly air: Names;
  /** It joins the army against air. */
  readonly antiAir: UnitName;
}

// biome-ignore format: a list of names reads better with several to a line
export const RESPONSES: Readonly<Record<RaceName, Responses>> = {
  protoss: {
    strongerArmy: ["Gateway", "Gateway", "Gateway", "ShieldBattery", "Gateway", "ShieldBattery"],
    cloak: ["Assimilator", "CyberneticsCore", "RoboticsFacility", "Observer", "Forge", "PhotonCannon", "Observer"],
    air: ["Assimilator", "CyberneticsCore"],
    antiAir: "Stalker",
  },
  terran: {
    strongerArmy: ["Barracks", "Bunker", "Barracks", "Bunker", "Barracks"],
    cloak: ["EngineeringBay", "MissileTurret", "MissileTurret", "Factory", "Starport", "StarportTechLab", "Raven"],
    air: ["EngineeringBay", "MissileTurret", "MissileTurret", "Factory", "Starport"],
    antiAir: "VikingFighter",
  },
  zerg: {
    strongerArmy: ["SpawningPool", "Queen", "SpineCrawler", "SpineCrawler"],
    cloak: ["SporeCrawler", "Extractor", "Lair", "Overseer", "SporeCrawler", "Overseer"],
    air: ["SporeCrawler", "Queen", "Queen", "Queen", "Extractor", "Lair", "SporeCrawler", "HydraliskDen"],
    antiAir: "Hydralisk",
  },
};
