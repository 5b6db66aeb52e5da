/**
 * What real players buy and the roster lacks. Only a replay orders these. They have a price, a time and a maker, and
 * then stand inert: they neither fight nor move, and need nothing else to be built first.
 */
import type { RaceName } from "./races.js";
import type { Making } from "./rows.js";

export interface OffRosterUnit {
  readonly name: string;
  readonly race: RaceName;
  readonly how: Making;
  readonly by: string;
  readonly minerals: number;
  readonly gas: number;
  readonly buildLoops: number;
  readonly supply?: number;
  readonly footprint?: number;
  readonly warpCooldown?: number;
}

interface OffRosterUpgrade {
  readonly name: string;
  readonly at: string;
  readonly minerals: number;
  readonly gas: number;
  readonly researchLoops: number;
}

// biome-ignore format: a table reads better with two lines to a row
export const OFF_ROSTER_UNITS: readonly OffRosterUnit[] = [
  { name: "DarkTemplar", race: "protoss", how: "train", by: "Gateway",
    minerals: 125, gas: 125, buildLoops: 880, supply: 2, warpCooldown: 720 },
  { name: "WarpPrism", race: "protoss", how: "train", by: "RoboticsFacility",
    minerals: 250, gas: 0, buildLoops: 800, supply: 2 },
  { name: "Disruptor", race: "protoss", how: "train", by: "RoboticsFacility",
    minerals: 150, gas: 150, buildLoops: 800, supply: 3 },
  { name: "Phoenix", race: "protoss", how: "train", by: "Stargate",
    minerals: 150, gas: 100, buildLoops: 560, supply: 2 },
  { name: "VoidRay", race: "protoss", how: "train", by: "Stargate",
    minerals: 250, gas: 150, buildLoops: 960, supply: 4 },
  { name: "Oracle", race: "protoss", how: "train", by: "Stargate",
    minerals: 150, gas: 150, buildLoops: 832, supply: 3 },
  { name: "Tempest", race: "protoss", how: "train", by: "Stargate",
    minerals: 250, gas: 175, buildLoops: 960, supply: 5 },
  { name: "Carrier", race: "protoss", how: "train", by: "Stargate",
    minerals: 350, gas: 250, buildLoops: 1440, supply: 6 },
  { name: "Mothership", race: "protoss", how: "train", by: "Nexus",
    minerals: 400, gas: 400, buildLoops: 2560, supply: 8 },
  { name: "Stargate", race: "protoss", how: "build", by: "Probe",
    minerals: 150, gas: 150, buildLoops: 960, footprint: 3 },
  { name: "DarkShrine", race: "protoss", how: "build", by: "Probe",
    minerals: 150, gas: 150, buildLoops: 1600, footprint: 2 },
  { name: "FleetBeacon", race: "protoss", how: "build", by: "Probe",
    minerals: 300, gas: 200, buildLoops: 960, footprint: 3 },
  { name: "Reaper", race: "terran", how: "train", by: "Barracks",
    minerals: 50, gas: 50, buildLoops: 720, supply: 1 },
  { name: "Ghost", race: "terran", how: "train", by: "Barracks",
    minerals: 150, gas: 125, buildLoops: 640, supply: 2 },
  { name: "HellionTank", race: "terran", how: "train", by: "Factory",
    minerals: 100, gas: 0, buildLoops: 480, supply: 2 },
  { name: "Cyclone", race: "terran", how: "train", by: "Factory",
    minerals: 150, gas: 100, buildLoops: 720, supply: 3 },
  { name: "Thor", race: "terran", how: "train", by: "Factory",
    minerals: 300, gas: 200, buildLoops: 960, supply: 6 },
  { name: "Raven", race: "terran", how: "train", by: "Starport",
    minerals: 100, gas: 200, buildLoops: 960, supply: 2 },
  { name: "Banshee", race: "terran", how: "train", by: "Starport",
    minerals: 150, gas: 100, buildLoops: 960, supply: 3 },
  { name: "Battlecruiser", race: "terran", how: "train", by: "Starport",
    minerals: 400, gas: 300, buildLoops: 1440, supply: 6 },
  { name: "PlanetaryFortress", race: "terran", how: "morph", by: "CommandCenter",
    minerals: 150, gas: 150, buildLoops: 800, footprint: 5 },
  { name: "SensorTower", race: "terran", how: "build", by: "SCV",
    minerals: 125, gas: 100, buildLoops: 400, footprint: 1 },
  { name: "GhostAcademy", race: "terran", how: "build", by: "SCV",
    minerals: 150, gas: 50, buildLoops: 640, footprint: 3 },
  { name: "FusionCore", race: "terran", how: "build", by: "SCV",
    minerals: 150, gas: 150, buildLoops: 1040, footprint: 3 },
];

export const OFF_ROSTER_UPGRADES: readonly OffRosterUpgrade[] = [
  { name: "HighCapacityBarrels", at: "FactoryTechLab", minerals: 150, gas: 150, researchLoops: 1760 },
  { name: "DrillClaws", at: "FactoryTechLab", minerals: 75, gas: 75, researchLoops: 1760 },
  { name: "RavenCorvidReactor", at: "StarportTechLab", minerals: 150, gas: 150, researchLoops: 1760 },
  { name: "BansheeCloak", at: "StarportTechLab", minerals: 100, gas: 100, researchLoops: 1760 },
  { name: "HiSecAutoTracking", at: "EngineeringBay", minerals: 100, gas: 100, researchLoops: 1280 },
  { name: "TerranBuildingArmor", at: "EngineeringBay", minerals: 150, gas: 150, researchLoops: 2240 },
  { name: "PersonalCloaking", at: "GhostAcademy", minerals: 150, gas: 150, researchLoops: 1920 },
  { name: "BattlecruiserEnableSpecializations", at: "FusionCore", minerals: 150, gas: 150, researchLoops: 2240 },
  { name: "LiberatorAGRangeUpgrade", at: "FusionCore", minerals: 150, gas: 150, researchLoops: 1760 },
  { name: "MedivacIncreaseSpeedBoost", at: "FusionCore", minerals: 100, gas: 100, researchLoops: 1280 },
  { name: "CycloneLockOnDamageUpgrade", at: "FactoryTechLab", minerals: 100, gas: 100, researchLoops: 2240 },
  { name: "BansheeSpeed", at: "StarportTechLab", minerals: 150, gas: 150, researchLoops: 2720 },
  { name: "PhoenixRangeUpgrade", at: "FleetBeacon", minerals: 150, gas: 150, researchLoops: 1440 },
  { name: "DarkTemplarBlinkUpgrade", at: "DarkShrine", minerals: 100, gas: 100, researchLoops: 2240 },
  { name: "ObserverGraviticBooster", at: "RoboticsBay", minerals: 100, gas: 100, researchLoops: 1280 },
  { name: "GraviticDrive", at: "RoboticsBay", minerals: 100, gas: 100, researchLoops: 1280 },
  { name: "ProtossAirWeaponsLevel1", at: "CyberneticsCore", minerals: 100, gas: 100, researchLoops: 2880 },
  { name: "ProtossAirArmorsLevel1", at: "CyberneticsCore", minerals: 150, gas: 150, researchLoops: 2880 },
  { name: "ProtossAirWeaponsLevel2", at: "CyberneticsCore", minerals: 175, gas: 175, researchLoops: 3440 },
  { name: "ProtossAirWeaponsLevel3", at: "CyberneticsCore", minerals: 250, gas: 250, researchLoops: 4000 },
  { name: "ProtossAirArmorsLevel2", at: "CyberneticsCore", minerals: 225, gas: 225, researchLoops: 3440 },
  { name: "ProtossAirArmorsLevel3", at: "CyberneticsCore", minerals: 300, gas: 300, researchLoops: 4000 },
  { name: "EnhancedShockwaves", at: "GhostAcademy", minerals: 150, gas: 150, researchLoops: 1760 },
];
