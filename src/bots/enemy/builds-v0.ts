/** The build orders of the `-v0` environments, which never change. `v1` plays them too. */
import type { BuildOrder } from "./build-order.js";

type Steps = BuildOrder["steps"];

// biome-ignore format: a build order reads as a run of steps
export const BIO_LATE_GAME: Steps = [
  [82, "FactoryTechLab"], [84, "Refinery"], [88, "TerranInfantryArmorsLevel1"],
  [92, "Barracks"], [92, "Barracks"], [96, "Armory"],
  [100, "BarracksReactor"], [100, "BarracksTechLab"], [104, "TerranInfantryWeaponsLevel2"], [110, "EngineeringBay"],
  [112, "TerranInfantryArmorsLevel2"], [120, "CommandCenter"], [124, "Refinery"], [130, "Barracks"], [134, "Refinery"],
  [140, "BarracksReactor"], [144, "TerranInfantryWeaponsLevel3"], [150, "TerranInfantryArmorsLevel3"],
  [156, "MissileTurret"], [160, "Barracks"], [170, "TerranVehicleWeaponsLevel1"], [180, "CommandCenter"],
];

// biome-ignore format: a build order reads as a run of steps
export const PROTOSS_LATE_GAME: Steps = [
  [96, "Assimilator"], [100, "Gateway"], [100, "Gateway"], [104, "ProtossGroundWeaponsLevel2"], [110, "Assimilator"],
  [116, "ProtossGroundArmorsLevel1"], [124, "Nexus"], [130, "Gateway"], [130, "Gateway"],
  [140, "ProtossGroundWeaponsLevel3"], [150, "Gateway"], [150, "Gateway"], [160, "ProtossGroundArmorsLevel2"],
  [170, "Assimilator"], [180, "Nexus"], [190, "ProtossGroundArmorsLevel3"], [195, "ProtossShieldsLevel1"],
];

// biome-ignore format: a build order reads as a run of steps
export const V0_BUILDS: readonly BuildOrder[] = [
  {
    name: "rush", race: "terran", attackScale: 0.5, army: { Marine: 14, Marauder: 2, Medivac: 1.5, SiegeTank: 1.5 },
    steps: [
      [15, "Barracks"], [16, "Barracks"], [18, "Barracks"], [19, "OrbitalCommand"], [28, "Barracks"],
      [34, "CommandCenter"], [38, "Refinery"], [42, "BarracksTechLab"], [44, "Stimpack"], [46, "OrbitalCommand"],
      [50, "BarracksReactor"], [52, "Refinery"], [56, "ShieldWall"], [58, "Factory"], [62, "EngineeringBay"],
      [66, "Starport"], [68, "TerranInfantryWeaponsLevel1"], [72, "Refinery"], [76, "CommandCenter"],
      [80, "BarracksReactor"], [82, "OrbitalCommand"], ...BIO_LATE_GAME,
    ],
  },
  {
    name: "bio", race: "terran", attackScale: 1, army: { Marine: 14, Marauder: 4, Medivac: 2, SiegeTank: 1.5 },
    steps: [
      [16, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [20, "CommandCenter"], [22, "Barracks"],
      [23, "BarracksReactor"], [25, "Bunker"], [26, "OrbitalCommand"], [28, "Barracks"], [29, "BarracksTechLab"],
      [31, "Stimpack"], [33, "Refinery"], [35, "BarracksTechLab"], [38, "Factory"], [41, "ShieldWall"],
      [44, "EngineeringBay"], [48, "Starport"], [50, "Refinery"], [52, "TerranInfantryWeaponsLevel1"],
      [56, "CommandCenter"], [60, "StarportReactor"], [64, "PunisherGrenades"], [68, "Barracks"],
      [72, "OrbitalCommand"], [78, "BarracksReactor"], ...BIO_LATE_GAME,
    ],
  },
  {
    name: "tanks", race: "terran", attackScale: 0.9, army: { Marine: 14, SiegeTank: 3, Marauder: 3, Medivac: 1.5, Liberator: 1 },
    steps: [
      [16, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [21, "Factory"], [22, "BarracksReactor"],
      [24, "Refinery"], [26, "CommandCenter"], [27, "FactoryTechLab"], [32, "Barracks"], [36, "OrbitalCommand"],
      [40, "BarracksTechLab"], [42, "Stimpack"], [44, "Barracks"], [48, "Starport"], [50, "Refinery"],
      [54, "BarracksReactor"], [58, "ShieldWall"], [62, "EngineeringBay"], [66, "TerranInfantryWeaponsLevel1"],
      [70, "CommandCenter"], [76, "Barracks"], [80, "OrbitalCommand"], ...BIO_LATE_GAME,
    ],
  },
  {
    name: "mech", race: "terran", attackScale: 0.6,
    army: { Marine: 8, Hellion: 6, SiegeTank: 5, WidowMine: 2, VikingFighter: 0.7, Liberator: 1 },
    steps: [
      [16, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [21, "Factory"], [22, "CommandCenter"],
      [24, "Bunker"], [25, "Refinery"], [27, "FactoryTechLab"], [30, "OrbitalCommand"], [32, "Factory"],
      [36, "Refinery"], [38, "BarracksReactor"], [42, "FactoryReactor"], [46, "Refinery"], [50, "Factory"],
      [56, "FactoryTechLab"], [60, "CommandCenter"], [64, "Armory"], [68, "Starport"],
      [72, "TerranVehicleWeaponsLevel1"], [76, "OrbitalCommand"], [84, "Refinery"], [88, "Refinery"], [92, "Factory"],
      [96, "Barracks"], [100, "FactoryTechLab"], [108, "TerranVehicleAndShipArmorsLevel1"], [116, "Factory"],
      [120, "CommandCenter"], [126, "FactoryReactor"], [132, "TerranVehicleWeaponsLevel2"], [140, "EngineeringBay"],
      [146, "MissileTurret"], [152, "TerranVehicleAndShipArmorsLevel2"], [160, "Refinery"],
      [170, "TerranVehicleWeaponsLevel3"], [180, "CommandCenter"], [190, "TerranShipWeaponsLevel1"],
    ],
  },
  {
    name: "greedy", race: "terran", attackScale: 1.3, army: { Marine: 14, Marauder: 4, Medivac: 2, SiegeTank: 1.5, WidowMine: 1 },
    steps: [
      [16, "Barracks"], [18, "CommandCenter"], [19, "OrbitalCommand"], [21, "Bunker"], [22, "Refinery"],
      [24, "Barracks"], [25, "OrbitalCommand"], [28, "Barracks"], [30, "BarracksTechLab"], [33, "CommandCenter"],
      [35, "BarracksReactor"], [36, "Refinery"], [38, "Stimpack"], [42, "BarracksTechLab"], [44, "OrbitalCommand"],
      [46, "EngineeringBay"], [50, "Factory"], [52, "Refinery"], [54, "ShieldWall"], [58, "Barracks"],
      [60, "TerranInfantryWeaponsLevel1"], [64, "Starport"], [70, "BarracksReactor"], [76, "StarportReactor"],
      [80, "PunisherGrenades"], ...BIO_LATE_GAME,
    ],
  },
  {
    name: "rush", race: "protoss", attackScale: 0.3, army: { Zealot: 5, Stalker: 3, Immortal: 1 },
    steps: [
      [15, "Gateway"], [16, "Gateway"], [21, "Gateway"], [26, "Assimilator"], [30, "CyberneticsCore"], [36, "Nexus"],
      [38, "WarpGateResearch"], [44, "Assimilator"], [48, "TwilightCouncil"], [54, "Charge"], [58, "Gateway"],
      [62, "Forge"], [66, "RoboticsFacility"], [70, "ProtossGroundWeaponsLevel1"], [74, "Assimilator"],
      [78, "Nexus"], [86, "Gateway"], ...PROTOSS_LATE_GAME,
    ],
  },
  {
    name: "gateway", race: "protoss", attackScale: 0.6, army: { Stalker: 6, Zealot: 4, Adept: 2, HighTemplar: 1, Archon: 1, Sentry: 1 },
    steps: [
      [15, "Gateway"], [16, "Assimilator"], [19, "CyberneticsCore"], [21, "Nexus"], [23, "Assimilator"],
      [24, "WarpGateResearch"], [27, "Gateway"], [30, "ShieldBattery"], [32, "TwilightCouncil"], [36, "Gateway"],
      [40, "BlinkTech"], [44, "Gateway"], [48, "Assimilator"], [52, "Forge"], [56, "Nexus"], [60, "Charge"],
      [64, "ProtossGroundWeaponsLevel1"], [68, "Assimilator"], [72, "TemplarArchive"], [78, "Gateway"],
      [82, "PsiStormTech"], [88, "Gateway"], [92, "AdeptPiercingAttack"], ...PROTOSS_LATE_GAME,
    ],
  },
  {
    name: "robo", race: "protoss", attackScale: 0.6, army: { Zealot: 6, Stalker: 5, Immortal: 2, Colossus: 2, Sentry: 1, Observer: 0.5 },
    steps: [
      [15, "Gateway"], [16, "Assimilator"], [19, "CyberneticsCore"], [21, "Nexus"], [23, "Assimilator"],
      [24, "WarpGateResearch"], [26, "ShieldBattery"], [27, "Gateway"], [30, "RoboticsFacility"], [36, "Gateway"],
      [42, "Assimilator"], [46, "RoboticsBay"], [50, "Assimilator"], [54, "Gateway"], [58, "ExtendedThermalLance"],
      [62, "Nexus"], [66, "Forge"], [70, "TwilightCouncil"], [74, "ProtossGroundWeaponsLevel1"], [80, "Charge"],
      [84, "Gateway"], [90, "RoboticsFacility"], ...PROTOSS_LATE_GAME,
    ],
  },
];

/** What the Protoss expert plays. No level draws it. */
// biome-ignore format: a build order reads as a run of steps
export const EXPERT_PROTOSS_BUILD: BuildOrder = {
  name: "expert", race: "protoss", attackScale: 1, army: { Zealot: 10, Stalker: 1, HighTemplar: 2, Archon: 1, Sentry: 1 },
  steps: [
    [15, "Gateway"], [17, "Gateway"], [21, "Nexus"], [23, "Assimilator"], [25, "CyberneticsCore"], [29, "Gateway"],
    [30, "WarpGateResearch"], [32, "ShieldBattery"], [34, "Forge"], [36, "Assimilator"],
    [38, "ProtossGroundArmorsLevel1"], [42, "TwilightCouncil"], [44, "Gateway"], [48, "Charge"], [56, "Gateway"],
    [58, "Assimilator"], [60, "ProtossGroundArmorsLevel2"], [62, "TemplarArchive"], [66, "PsiStormTech"],
    [70, "Gateway"], [80, "Gateway"], [100, "ProtossGroundArmorsLevel3"], [104, "Nexus"], [110, "Assimilator"],
    [116, "ProtossGroundWeaponsLevel1"], [116, "Gateway"], [120, "Gateway"], [140, "Nexus"],
    [140, "ProtossGroundWeaponsLevel2"], [150, "Gateway"], [180, "ProtossGroundWeaponsLevel3"],
  ],
};
