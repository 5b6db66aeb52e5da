/** The built-in build orders. A level plays as much of one as its limits allow. */
import type { Version } from "../version.js";
import type { BuildOrder } from "./build-order.js";
import { BIO_LATE_GAME, PROTOSS_LATE_GAME, V0_BUILDS } from "./builds-v0.js";
import { ZERG_BUILDS } from "./builds-zerg.js";

// biome-ignore format: a build order reads as a run of steps
const TERRAN_BUILDS: readonly Omit<BuildOrder, "attackScale">[] = [
  {
    name: "cloak", race: "terran", raid: "harass",
    army: { Marine: 14, Marauder: 3, Banshee: 2, Ghost: 1.5, SiegeTank: 1.5, Medivac: 1 },
    steps: [
      [16, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [20, "Factory"], [21, "Refinery"], [23, "Starport"],
      [24, "BarracksReactor"], [26, "StarportTechLab"], [27, "Banshee"], [28, "BansheeCloak"], [32, "CommandCenter"],
      [38, "Barracks"], [42, "OrbitalCommand"], [44, "BarracksTechLab"], [46, "Refinery"], [48, "Stimpack"],
      [52, "Barracks"], [56, "GhostAcademy"], [58, "BarracksTechLab"], [62, "EngineeringBay"], [66, "ShieldWall"],
      [70, "CommandCenter"], [74, "PersonalCloaking"], [78, "TerranInfantryWeaponsLevel1"], [80, "OrbitalCommand"],
      [82, "Nuke"], ...BIO_LATE_GAME,
    ],
  },
  {
    name: "air", race: "terran",
    army: { Marine: 10, Hellion: 3, Battlecruiser: 2.5, VikingFighter: 1.5, Cyclone: 1, Thor: 0.7, Raven: 0.5 },
    steps: [
      [16, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [20, "CommandCenter"], [22, "Factory"],
      [23, "Refinery"], [24, "Bunker"], [26, "BarracksReactor"], [28, "Starport"], [30, "OrbitalCommand"],
      [32, "Refinery"], [34, "FusionCore"], [35, "StarportTechLab"], [38, "Refinery"], [40, "Battlecruiser"],
      [50, "FactoryTechLab"], [54, "Starport"], [58, "CommandCenter"], [62, "StarportTechLab"],
      [66, "BattlecruiserEnableSpecializations"], [70, "Barracks"], [74, "Refinery"], [78, "EngineeringBay"],
      [82, "PlanetaryFortress"], [86, "Armory"], [92, "TerranShipWeaponsLevel1"], [100, "Refinery"],
      [108, "BarracksReactor"], [116, "TerranVehicleAndShipArmorsLevel1"], [124, "CommandCenter"], [132, "Starport"],
      [140, "TerranShipWeaponsLevel2"], [156, "TerranVehicleAndShipArmorsLevel2"], [172, "TerranShipWeaponsLevel3"],
    ],
  },
  {
    name: "drop", race: "terran", raid: "drop",
    army: { Marine: 14, Marauder: 3, Medivac: 2.5, WidowMine: 1, SiegeTank: 1 },
    steps: [
      [16, "Barracks"], [16, "Refinery"], [19, "OrbitalCommand"], [20, "CommandCenter"], [22, "Barracks"],
      [23, "BarracksReactor"], [24, "Refinery"], [26, "Factory"], [27, "BarracksTechLab"], [28, "OrbitalCommand"],
      [30, "Stimpack"], [32, "Starport"], [36, "Medivac"], [42, "Barracks"], [46, "ShieldWall"], [48, "EngineeringBay"],
      [52, "Refinery"], [56, "TerranInfantryWeaponsLevel1"], [60, "CommandCenter"], [64, "BarracksTechLab"],
      [70, "Barracks"], [74, "OrbitalCommand"], [78, "BarracksReactor"], ...BIO_LATE_GAME,
    ],
  },
];

// biome-ignore format: a build order reads as a run of steps
const PROTOSS_BUILDS: readonly Omit<BuildOrder, "attackScale">[] = [
  {
    name: "cloak", race: "protoss", raid: "harass",
    army: { Zealot: 6, Stalker: 5, DarkTemplar: 2, Immortal: 1.5, Disruptor: 0.7, WarpPrism: 0.3 },
    steps: [
      [15, "Gateway"], [16, "Assimilator"], [19, "CyberneticsCore"], [20, "Assimilator"], [22, "WarpGateResearch"],
      [23, "TwilightCouncil"], [25, "Gateway"], [26, "DarkShrine"], [28, "Nexus"], [30, "DarkTemplar"],
      [30, "DarkTemplar"], [40, "Gateway"], [44, "Charge"], [48, "Assimilator"], [52, "RoboticsFacility"],
      [56, "Forge"], [60, "Nexus"], [64, "ProtossGroundWeaponsLevel1"], [70, "Assimilator"], [76, "Gateway"],
      [82, "RoboticsBay"], [90, "DarkTemplarBlinkUpgrade"], ...PROTOSS_LATE_GAME,
    ],
  },
  {
    name: "air", race: "protoss", raid: "harass",
    army: { Zealot: 5, VoidRay: 3, Stalker: 2, Carrier: 2, Phoenix: 1, Tempest: 0.7 },
    steps: [
      [15, "Gateway"], [16, "Assimilator"], [19, "CyberneticsCore"], [21, "Nexus"], [22, "Assimilator"],
      [24, "Stargate"], [26, "ShieldBattery"], [27, "Oracle"], [30, "WarpGateResearch"], [34, "Gateway"],
      [38, "Assimilator"], [42, "Assimilator"], [46, "Stargate"], [52, "FleetBeacon"], [58, "Nexus"],
      [64, "ProtossAirWeaponsLevel1"], [70, "Gateway"], [76, "Assimilator"], [84, "TwilightCouncil"], [90, "Charge"],
      [96, "Assimilator"], [104, "Gateway"], [110, "ProtossAirWeaponsLevel2"], [120, "Mothership"], [126, "Nexus"],
      [134, "Stargate"], [146, "ProtossAirArmorsLevel1"], [160, "ProtossAirWeaponsLevel3"],
      [180, "ProtossAirArmorsLevel2"],
    ],
  },
];

/** `v1` sizes an attack by price, so large units need no scale of their own. */
const ATTACK_SCALES: Readonly<Record<string, number>> = { rush: 0.6, greedy: 1.3, macro: 1.3 };

export const BUILDS: Readonly<Record<Version, readonly BuildOrder[]>> = {
  v0: V0_BUILDS,
  v1: [...V0_BUILDS, ...TERRAN_BUILDS, ...PROTOSS_BUILDS, ...ZERG_BUILDS].map((build) => ({
    ...build,
    attackScale: ATTACK_SCALES[build.name] ?? 1,
  })),
};

export const BUILD_NAMES = [...new Set(BUILDS.v1.map((build) => build.name))];
