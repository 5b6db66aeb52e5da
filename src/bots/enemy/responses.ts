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
  /** With `read`, spare minerals go to it. */
  readonly withoutGas: UnitName;
  /** With `read`, a detector in case the enemy's unseen army is cloaked. */
  readonly precaution: Names;
  /** With `counter`: the types that may join any army, each with what it takes. */
  readonly counters: Partial<Record<UnitName, Names>>;
}

// biome-ignore format: a list of names reads better with several to a line
export const RESPONSES: Readonly<Record<RaceName, Responses>> = {
  protoss: {
    strongerArmy: ["Gateway", "Gateway", "Gateway", "ShieldBattery", "Gateway", "ShieldBattery"],
    cloak: ["Assimilator", "CyberneticsCore", "RoboticsFacility", "Observer", "Forge", "PhotonCannon", "Observer"],
    air: ["Assimilator", "CyberneticsCore"],
    antiAir: "Stalker",
    withoutGas: "Zealot",
    precaution: ["Forge", "PhotonCannon"],
    counters: {
      Zealot: [], Stalker: ["Assimilator", "CyberneticsCore"],
      Immortal: ["Assimilator", "CyberneticsCore", "RoboticsFacility", "Assimilator"],
      VoidRay: ["Assimilator", "CyberneticsCore", "Assimilator", "Stargate"],
      Colossus: ["Assimilator", "CyberneticsCore", "RoboticsFacility", "Assimilator", "RoboticsBay", "Assimilator",
        "ExtendedThermalLance", "Assimilator", "TwilightCouncil", "Charge", "RoboticsFacility"],
    },
  },
  terran: {
    strongerArmy: ["Barracks", "Bunker", "Barracks", "Bunker", "Barracks"],
    cloak: ["EngineeringBay", "MissileTurret", "MissileTurret", "Factory", "Starport", "StarportTechLab", "Raven"],
    air: ["EngineeringBay", "MissileTurret", "MissileTurret", "Factory", "Starport"],
    antiAir: "VikingFighter",
    withoutGas: "Marine",
    precaution: ["EngineeringBay", "MissileTurret"],
    counters: {
      Marine: [], Marauder: ["Refinery", "BarracksTechLab"], SiegeTank: ["Refinery", "Factory", "FactoryTechLab", "Refinery"],
      Banshee: ["Refinery", "Factory", "Refinery", "Starport", "StarportTechLab"],
      VikingFighter: ["Refinery", "Factory", "Starport"],
    },
  },
  zerg: {
    strongerArmy: ["SpawningPool", "Queen", "SpineCrawler", "SpineCrawler"],
    cloak: ["Overseer", "SporeCrawler", "SporeCrawler", "Extractor", "Lair", "SporeCrawler", "Overseer"],
    air: ["SporeCrawler", "SporeCrawler", "Queen", "Queen", "Queen", "Queen", "Extractor", "Lair", "SporeCrawler", "HydraliskDen"],
    antiAir: "Hydralisk",
    withoutGas: "Zergling",
    precaution: ["SporeCrawler"],
    counters: {
      Zergling: [], Queen: [], Roach: ["Extractor", "RoachWarren"],
      Ravager: ["Extractor", "RoachWarren", "Extractor", "Extractor", "Extractor"],
      LurkerMP: ["Extractor", "Lair", "Extractor", "HydraliskDen", "Extractor", "Extractor", "LurkerDenMP"],
      Mutalisk: ["Extractor", "Lair", "Extractor", "Spire"],
      Hydralisk: ["Extractor", "Lair", "Extractor", "HydraliskDen"],
    },
  },
};
