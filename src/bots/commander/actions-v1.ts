/** The macro actions of the `-v1` environments, in the order of their action spaces. */

// biome-ignore format: a list of names reads better with several to a line
export const V1_MACRO_ACTIONS = {
  protoss: [
    "wait", "defend", "retreat", "attack", "attackMain", "attackExpansion", "scout", "startGas", "stopGas", "drop", "harass",
    "trainProbe", "trainZealot", "trainStalker", "trainSentry", "trainAdept", "trainHighTemplar", "trainObserver",
    "trainImmortal", "trainColossus", "mergeArchon", "buildNexus", "buildPylon", "buildAssimilator", "buildGateway",
    "buildForge", "buildCyberneticsCore", "buildPhotonCannon", "buildShieldBattery", "buildTwilightCouncil",
    "buildRoboticsFacility", "buildRoboticsBay", "buildTemplarArchive", "researchWarpGate", "researchCharge",
    "researchBlinkTech", "researchAdeptPiercingAttack", "researchPsiStormTech", "researchExtendedThermalLance",
    "researchProtossGroundWeapons", "researchProtossGroundArmors", "researchProtossShields",
  ],
  terran: [
    "wait", "defend", "retreat", "attack", "attackMain", "attackExpansion", "scout", "startGas", "stopGas", "drop", "harass", "trainSCV",
    "trainMarine", "trainMarauder", "trainHellion", "trainWidowMine", "trainSiegeTank", "trainVikingFighter",
    "trainMedivac", "trainLiberator", "buildCommandCenter", "buildOrbitalCommand", "buildSupplyDepot", "buildRefinery",
    "buildBarracks", "buildEngineeringBay", "buildBunker", "buildMissileTurret", "buildFactory", "buildArmory",
    "buildStarport", "buildBarracksTechLab", "buildBarracksReactor", "buildFactoryTechLab", "buildFactoryReactor",
    "buildStarportTechLab", "buildStarportReactor", "researchStimpack", "researchShieldWall",
    "researchPunisherGrenades", "researchTerranInfantryWeapons", "researchTerranInfantryArmors",
    "researchTerranVehicleWeapons", "researchTerranShipWeapons", "researchTerranVehicleAndShipArmors",
  ],
} as const;
