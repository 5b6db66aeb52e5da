/** What a plan with `read` buys against an enemy on one base. The figures were fitted in games against scripts. */
import type { RaceName } from "../../catalog/races.js";
import type { BuildOrder } from "./build-order.js";

interface OneBaseResponse {
  /** While its odds at home are poor: each step once the enemy's army may be worth that much. */
  readonly allIn: BuildOrder["steps"];
  /** In their place against early Zealots or Zerglings. */
  readonly rush: BuildOrder["steps"];
  /** Spare minerals go to the first. */
  readonly army: BuildOrder["army"];
}

/** By its own race, and then the enemy's. */
// biome-ignore format: a list of steps reads better with several to a line
export const ONE_BASE_RESPONSES: Readonly<Record<RaceName, Readonly<Record<RaceName, OneBaseResponse>>>> = {
  protoss: {
    protoss: {
      allIn: [
        [0, "Gateway"], [0, "PhotonCannon"], [0, "CyberneticsCore"], [100, "Stargate"], [150, "ShieldBattery"],
        [350, "PhotonCannon"], [400, "Assimilator"], [400, "Assimilator"], [550, "Forge"], [650, "PhotonCannon"],
        [1000, "ShieldBattery"], [1250, "RoboticsFacility"], [1250, "ShieldBattery"], [1300, "Gateway"],
        [2750, "Gateway"], [3050, "WarpGateResearch"], [3650, "Observer"], [3650, "Gateway"],
      ],
      rush: [
        [0, "Gateway"], [0, "Forge"], [50, "PhotonCannon"], [200, "ShieldBattery"], [300, "PhotonCannon"],
        [700, "PhotonCannon"], [950, "Gateway"], [950, "CyberneticsCore"], [950, "Gateway"],
      ],
      army: { Zealot: 0.7, Stalker: 10, Immortal: 3, VoidRay: 1.3 },
    },
    terran: {
      allIn: [
        [0, "Gateway"], [0, "CyberneticsCore"], [50, "Assimilator"], [50, "ShieldBattery"], [50, "Forge"],
        [100, "PhotonCannon"], [250, "PhotonCannon"], [300, "Assimilator"], [450, "DarkShrine"],
        [500, "ShieldBattery"], [500, "TwilightCouncil"], [800, "PhotonCannon"], [1300, "Gateway"],
        [1400, "WarpGateResearch"], [1700, "Stargate"], [2100, "Gateway"], [2300, "RoboticsFacility"],
      ],
      rush: [],
      army: { Zealot: 1.5, Stalker: 3, DarkTemplar: 10, VoidRay: 1.5 },
    },
    zerg: {
      allIn: [
        [0, "Gateway"], [0, "PhotonCannon"], [50, "CyberneticsCore"], [150, "Assimilator"], [200, "ShieldBattery"],
        [200, "PhotonCannon"], [400, "ShieldBattery"], [400, "PhotonCannon"], [500, "Forge"], [600, "Assimilator"],
        [650, "Stargate"], [700, "Gateway"], [700, "RoboticsFacility"], [1100, "ShieldBattery"],
        [1450, "TwilightCouncil"], [1850, "WarpGateResearch"], [1900, "DarkShrine"], [2000, "Observer"],
        [2050, "Gateway"], [3050, "RoboticsFacility"], [3450, "Gateway"],
      ],
      rush: [
        [0, "Gateway"], [0, "Forge"], [50, "PhotonCannon"], [300, "PhotonCannon"], [550, "CyberneticsCore"],
        [600, "ShieldBattery"], [950, "Gateway"],
      ],
      army: { Zealot: 1.8, Stalker: 10, Adept: 0.8, Immortal: 1.1, VoidRay: 4, Sentry: 0.5, DarkTemplar: 4.9 },
    },
  },
  terran: {
    protoss: {
      allIn: [
        [0, "Barracks"], [50, "Refinery"], [50, "Bunker"], [200, "Barracks"], [300, "Factory"],
        [400, "FactoryTechLab"], [1050, "Bunker"], [1200, "Barracks"], [1250, "Stimpack"], [1550, "EngineeringBay"],
        [1650, "BarracksTechLab"], [1800, "Bunker"], [1850, "BarracksReactor"], [1900, "MissileTurret"],
        [2150, "Barracks"], [2350, "Refinery"], [2900, "Barracks"],
      ],
      rush: [[0, "Barracks"], [150, "Bunker"], [150, "Barracks"], [300, "Bunker"], [550, "Barracks"]],
      army: { Marine: 10, Marauder: 2.3, SiegeTank: 3.6, VikingFighter: 2.9, WidowMine: 0.7 },
    },
    terran: {
      allIn: [
        [0, "Barracks"], [100, "Refinery"], [150, "Bunker"], [150, "Factory"], [200, "Barracks"],
        [500, "FactoryTechLab"], [1050, "Bunker"], [1150, "Stimpack"], [1200, "BarracksReactor"], [1400, "Barracks"],
        [1550, "Refinery"], [1650, "MissileTurret"], [1950, "EngineeringBay"], [2000, "Bunker"],
        [2850, "BarracksTechLab"],
      ],
      rush: [],
      army: { Marine: 5.4, Marauder: 2.5, SiegeTank: 10 },
    },
    zerg: {
      allIn: [
        [0, "Barracks"], [0, "Refinery"], [100, "Bunker"], [200, "Barracks"], [250, "Factory"],
        [600, "FactoryTechLab"], [900, "Barracks"], [1150, "Bunker"], [1350, "BarracksReactor"], [1400, "Bunker"],
        [1400, "StarportTechLab"], [1600, "Stimpack"], [1950, "Refinery"], [2050, "BarracksTechLab"],
        [2250, "EngineeringBay"], [3250, "MissileTurret"], [3500, "Starport"],
      ],
      rush: [[0, "Barracks"], [100, "Bunker"], [300, "Barracks"], [450, "Bunker"], [550, "Barracks"]],
      army: { Marine: 7.5, Marauder: 3.5, SiegeTank: 10, Banshee: 3.5 },
    },
  },
  zerg: {
    protoss: {
      allIn: [
        [0, "SpawningPool"], [0, "SpineCrawler"], [0, "Queen"], [150, "Extractor"], [250, "Queen"],
        [350, "RoachWarren"], [400, "SpineCrawler"], [750, "SpineCrawler"], [1050, "SpineCrawler"],
        [1100, "Extractor"], [1100, "Queen"], [1500, "SporeCrawler"], [1600, "zerglingmovementspeed"],
        [2450, "Queen"], [2450, "Hatchery"], [2750, "Overseer"], [3150, "Lair"], [3850, "SporeCrawler"],
      ],
      rush: [
        [0, "SpawningPool"], [0, "SpineCrawler"], [200, "Queen"], [250, "RoachWarren"], [350, "SpineCrawler"],
        [350, "SpineCrawler"], [400, "Queen"],
      ],
      army: { Roach: 4.6, Zergling: 1.2, Ravager: 10 },
    },
    terran: {
      allIn: [
        [0, "SpawningPool"], [0, "SpineCrawler"], [0, "Queen"], [50, "Extractor"], [250, "Queen"],
        [350, "RoachWarren"], [350, "SpineCrawler"], [450, "SpineCrawler"], [800, "Lair"], [850, "Extractor"],
        [950, "SpineCrawler"], [1400, "Spire"], [1500, "Queen"], [1700, "Hatchery"], [2200, "zerglingmovementspeed"],
        [2700, "SporeCrawler"], [3550, "Overseer"],
      ],
      rush: [],
      army: { Roach: 2.2, Zergling: 1.4, Ravager: 10, Mutalisk: 3 },
    },
    zerg: {
      allIn: [
        [0, "SpawningPool"], [0, "SpineCrawler"], [0, "Queen"], [200, "Extractor"], [200, "Queen"],
        [350, "RoachWarren"], [400, "SpineCrawler"], [650, "SpineCrawler"], [1050, "Extractor"],
        [1100, "SpineCrawler"], [1400, "Queen"], [1600, "zerglingmovementspeed"], [1900, "SporeCrawler"],
        [2500, "Queen"], [2850, "Overseer"], [3100, "Hatchery"], [3650, "Lair"], [3950, "SporeCrawler"],
      ],
      rush: [
        [0, "SpawningPool"], [0, "SpineCrawler"], [150, "Queen"], [200, "RoachWarren"], [350, "SpineCrawler"],
        [400, "SpineCrawler"], [400, "Queen"],
      ],
      army: { Roach: 4.3, Zergling: 1, Ravager: 10 },
    },
  },
};
