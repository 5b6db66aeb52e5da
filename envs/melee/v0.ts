/** The layouts of `Melee-v0`, which `Economy-v0` shares. These lists never change, whatever the catalog gains. */
import { V0_RACES, V0_UNITS, V0_UPGRADES } from "../../src/catalog/roster-v0.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import type { MatchLayout } from "./layout.js";

// biome-ignore format: a list of names reads better with several to a line
export const MELEE_V0: MatchLayout = {
  version: "v0",
  roster: V0_ROSTER,
  races: V0_RACES,
  stances: ["defend", "retreat", "attack", "attackMain", "attackExpansion"],
  entityTypes: V0_UNITS,
  upgrades: V0_UPGRADES,
  countedTypes: [
    "Probe", "Zealot", "Stalker", "Sentry", "Adept", "HighTemplar", "Archon", "Observer", "Immortal", "Colossus",
    "Nexus", "Pylon", "Assimilator", "Gateway", "WarpGate", "Forge", "CyberneticsCore", "PhotonCannon", "ShieldBattery",
    "TwilightCouncil", "RoboticsFacility", "RoboticsBay", "TemplarArchive", "SCV", "Marine", "Marauder", "Hellion",
    "WidowMine", "SiegeTank", "VikingFighter", "Medivac", "Liberator", "CommandCenter", "OrbitalCommand", "SupplyDepot",
    "Refinery", "Barracks", "EngineeringBay", "Bunker", "MissileTurret", "Factory", "Armory", "Starport",
    "BarracksTechLab", "BarracksReactor", "FactoryTechLab", "FactoryReactor", "StarportTechLab", "StarportReactor",
  ],
  enemyTypes: [
    "Probe", "Zealot", "Stalker", "Sentry", "Adept", "HighTemplar", "Archon", "Observer", "Immortal", "Colossus",
    "Nexus", "Pylon", "Assimilator", "Gateway", "Forge", "CyberneticsCore", "PhotonCannon", "ShieldBattery",
    "TwilightCouncil", "RoboticsFacility", "RoboticsBay", "TemplarArchive", "SCV", "Marine", "Marauder", "Hellion",
    "WidowMine", "SiegeTank", "VikingFighter", "Medivac", "Liberator", "CommandCenter", "SupplyDepot", "Refinery",
    "Barracks", "EngineeringBay", "Bunker", "MissileTurret", "Factory", "Armory", "Starport", "BarracksTechLab",
    "BarracksReactor", "FactoryTechLab", "FactoryReactor", "StarportTechLab", "StarportReactor",
  ],
  upgradeLines: [],
  producers: [
    "Nexus", "Gateway", "RoboticsFacility", "CommandCenter", "Barracks", "Factory", "Starport",
  ],
  buffs: [],
  spells: [],
  rawOrders: {
    protoss: [
      "stop", "move", "attackMove", "attack", "gather", "cancel", "trainProbe", "trainZealot", "trainStalker",
      "trainSentry", "trainAdept", "trainHighTemplar", "trainObserver", "trainImmortal", "trainColossus", "buildNexus",
      "buildPylon", "buildAssimilator", "buildGateway", "morphWarpGate", "buildForge", "buildCyberneticsCore",
      "buildPhotonCannon", "buildShieldBattery", "buildTwilightCouncil", "buildRoboticsFacility", "buildRoboticsBay",
      "buildTemplarArchive", "researchWarpGateResearch", "researchCharge", "researchBlinkTech",
      "researchAdeptPiercingAttack", "researchPsiStormTech", "researchExtendedThermalLance",
      "researchProtossGroundWeaponsLevel1", "researchProtossGroundWeaponsLevel2", "researchProtossGroundWeaponsLevel3",
      "researchProtossGroundArmorsLevel1", "researchProtossGroundArmorsLevel2", "researchProtossGroundArmorsLevel3",
      "researchProtossShieldsLevel1", "researchProtossShieldsLevel2", "researchProtossShieldsLevel3", "warpInZealot",
      "warpInStalker", "warpInSentry", "warpInAdept", "warpInHighTemplar", "castBlink", "castShade", "castCancelShade",
      "castGuardianShield", "castForceField", "castStorm", "castMergeArchon", "castChronoBoost",
    ],
    terran: [
      "stop", "move", "attackMove", "attack", "gather", "cancel", "trainSCV", "trainMarine", "trainMarauder",
      "trainHellion", "trainWidowMine", "trainSiegeTank", "trainVikingFighter", "trainMedivac", "trainLiberator",
      "buildCommandCenter", "morphOrbitalCommand", "buildSupplyDepot", "buildRefinery", "buildBarracks",
      "buildEngineeringBay", "buildBunker", "buildMissileTurret", "buildFactory", "buildArmory", "buildStarport",
      "addOnBarracksTechLab", "addOnBarracksReactor", "addOnFactoryTechLab", "addOnFactoryReactor",
      "addOnStarportTechLab", "addOnStarportReactor", "researchStimpack", "researchShieldWall",
      "researchPunisherGrenades", "researchTerranInfantryWeaponsLevel1", "researchTerranInfantryWeaponsLevel2",
      "researchTerranInfantryWeaponsLevel3", "researchTerranInfantryArmorsLevel1", "researchTerranInfantryArmorsLevel2",
      "researchTerranInfantryArmorsLevel3", "researchTerranVehicleWeaponsLevel1", "researchTerranVehicleWeaponsLevel2",
      "researchTerranVehicleWeaponsLevel3", "researchTerranShipWeaponsLevel1", "researchTerranShipWeaponsLevel2",
      "researchTerranShipWeaponsLevel3", "researchTerranVehicleAndShipArmorsLevel1",
      "researchTerranVehicleAndShipArmorsLevel2", "researchTerranVehicleAndShipArmorsLevel3", "castStim",
      "castTransform", "castRepair", "castEnterBunker", "castUnload", "castCallMule", "castScan",
    ],
  },
};
