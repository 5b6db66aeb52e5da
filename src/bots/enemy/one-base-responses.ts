/** What a plan with `read` and `counter` buys against an enemy on one base, in place of its build. */
import type { UnitName } from "../../catalog/ids.js";
import type { RaceName } from "../../catalog/races.js";
import type { BuildOrder } from "./build-order.js";

type Steps = BuildOrder["steps"];

interface Opening {
  /** By supply, as in a build. */
  readonly steps: Steps;
  /** Each of these is due once a rush may be worth that much. */
  readonly rush: Steps;
  /** In their place against the Zerg. It takes the first before any scout could give warning. */
  readonly zerglingRush?: Steps;
}

// biome-ignore format: a list of steps reads better with several to a line
export const OPENINGS: Readonly<Record<RaceName, Opening>> = {
  protoss: {
    steps: [[15, "Gateway"], [16, "Assimilator"], [19, "CyberneticsCore"]],
    rush: [[0, "Gateway"], [0, "Forge"], [50, "PhotonCannon"], [200, "PhotonCannon"]],
    zerglingRush: [[0, "Forge"], [0, "PhotonCannon"], [0, "Gateway"], [100, "PhotonCannon"]],
  },
  terran: {
    steps: [[15, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [24, "OrbitalCommand"]],
    rush: [[0, "Barracks"], [50, "Bunker"], [150, "Barracks"]],
  },
  zerg: {
    steps: [[14, "SpawningPool"], [17, "Extractor"], [18, "Queen"], [26, "Queen"]],
    rush: [[0, "SpawningPool"], [0, "SpineCrawler"], [100, "Queen"], [150, "SpineCrawler"], [300, "RoachWarren"]],
    zerglingRush: [[0, "SpawningPool"], [0, "SpineCrawler"], [100, "Queen"]],
  },
};

type Weights = Partial<Record<UnitName, number>>;

/**
 * The fighters and defences to choose from, by its own race and then the enemy's. Each weight multiplies what the
 * fight estimate says that the type adds. They were fitted in games against scripts.
 */
// biome-ignore format: a table reads better with several to a line
export const FIGHTER_WEIGHTS: Readonly<Record<RaceName, Readonly<Record<RaceName, Weights>>>> = {
  protoss: {
    protoss: {
      Zealot: 0.65, Stalker: 1.2, Adept: 0.8, Immortal: 0.8, VoidRay: 1.2, DarkTemplar: 1.2, Colossus: 0.25,
      PhotonCannon: 0.55, ShieldBattery: 1.6,
    },
    terran: {
      Zealot: 0.7, Stalker: 1.8, Adept: 0.35, Immortal: 0.6, VoidRay: 1.9, DarkTemplar: 1, Colossus: 0.5,
      PhotonCannon: 1.2, ShieldBattery: 0.95,
    },
    zerg: {
      Zealot: 0.7, Stalker: 1.1, Adept: 0.7, Immortal: 0.8, VoidRay: 1.1, DarkTemplar: 1.1, Colossus: 0.7,
      PhotonCannon: 1.1, ShieldBattery: 0.75,
    },
  },
  terran: {
    protoss: {
      Marine: 0.65, Marauder: 0.75, SiegeTank: 1.2, Banshee: 1, VikingFighter: 0.75, Bunker: 0.95,
    },
    terran: {
      Marine: 0.75, Marauder: 0.9, SiegeTank: 1.1, Banshee: 1.1, VikingFighter: 0.75, Bunker: 1,
    },
    zerg: {
      Marine: 0.9, Marauder: 0.75, SiegeTank: 1.5, Banshee: 1, VikingFighter: 0.7, Bunker: 1.1,
    },
  },
  zerg: {
    protoss: {
      Zergling: 0.75, Queen: 0.9, Roach: 1.4, Ravager: 1.6, Hydralisk: 0.8, Mutalisk: 1.1, LurkerMP: 0.5,
      SpineCrawler: 0.5, SporeCrawler: 0.5,
    },
    terran: {
      Zergling: 0.55, Queen: 1.6, Roach: 0.75, Ravager: 1.2, Hydralisk: 1, Mutalisk: 1.5, LurkerMP: 0.6,
      SpineCrawler: 0.4, SporeCrawler: 0.55,
    },
    zerg: {
      Zergling: 0.9, Queen: 1.1, Roach: 0.95, Ravager: 1.6, Hydralisk: 1.1, Mutalisk: 0.6, LurkerMP: 0.5,
      SpineCrawler: 0.8, SporeCrawler: 0.8,
    },
  },
};
