/** The macro actions of the `-v1` environments, in the order of their action spaces. */

// biome-ignore format: a list of names reads better with several to a line
const COMMANDS = [
  "wait", "defend", "retreat", "attack", "attackMain", "attackExpansion", "scout", "startGas", "stopGas", "drop",
  "harass",
] as const;

// biome-ignore format: a list of names reads better with several to a line
export const V1_MACRO_ACTIONS = {
  protoss: [
    ...COMMANDS,
    "trainProbe", "trainZealot", "trainStalker", "trainSentry", "trainAdept", "trainHighTemplar", "trainDarkTemplar",
    "trainObserver", "trainWarpPrism", "trainImmortal", "trainColossus", "trainDisruptor", "trainPhoenix",
    "trainVoidRay", "trainOracle", "trainTempest", "trainCarrier", "trainMothership", "mergeArchon",
    "buildNexus", "buildPylon", "buildAssimilator", "buildGateway", "buildForge", "buildCyberneticsCore",
    "buildPhotonCannon", "buildShieldBattery", "buildTwilightCouncil", "buildRoboticsFacility", "buildRoboticsBay",
    "buildTemplarArchive", "buildDarkShrine", "buildStargate", "buildFleetBeacon",
    "researchWarpGate", "researchCharge", "researchBlinkTech", "researchAdeptPiercingAttack", "researchPsiStormTech",
    "researchDarkTemplarBlinkUpgrade", "researchExtendedThermalLance", "researchObserverGraviticBooster",
    "researchGraviticDrive", "researchPhoenixRangeUpgrade", "researchProtossGroundWeapons",
    "researchProtossGroundArmors", "researchProtossShields", "researchProtossAirWeapons", "researchProtossAirArmors",
  ],
  terran: [
    ...COMMANDS,
    "trainSCV", "trainMarine", "trainMarauder", "trainReaper", "trainGhost", "trainHellion", "trainHellionTank",
    "trainWidowMine", "trainCyclone", "trainSiegeTank", "trainThor", "trainVikingFighter", "trainMedivac",
    "trainLiberator", "trainRaven", "trainBanshee", "trainBattlecruiser", "trainNuke",
    "buildCommandCenter", "buildOrbitalCommand", "buildPlanetaryFortress", "buildSupplyDepot", "buildRefinery",
    "buildBarracks", "buildEngineeringBay", "buildBunker", "buildMissileTurret", "buildSensorTower",
    "buildGhostAcademy", "buildFactory", "buildArmory", "buildStarport", "buildFusionCore", "buildBarracksTechLab",
    "buildBarracksReactor", "buildFactoryTechLab", "buildFactoryReactor", "buildStarportTechLab",
    "buildStarportReactor",
    "researchStimpack", "researchShieldWall", "researchPunisherGrenades", "researchPersonalCloaking",
    "researchEnhancedShockwaves", "researchHighCapacityBarrels", "researchDrillClaws", "researchSmartServos",
    "researchCycloneLockOnDamageUpgrade", "researchBansheeCloak", "researchBansheeSpeed", "researchRavenCorvidReactor",
    "researchMedivacIncreaseSpeedBoost", "researchLiberatorAGRangeUpgrade",
    "researchBattlecruiserEnableSpecializations", "researchHiSecAutoTracking", "researchTerranBuildingArmor",
    "researchTerranInfantryWeapons", "researchTerranInfantryArmors", "researchTerranVehicleWeapons",
    "researchTerranShipWeapons", "researchTerranVehicleAndShipArmors",
  ],
  zerg: [
    ...COMMANDS,
    "trainDrone", "trainOverlord", "trainQueen", "trainZergling", "trainRoach", "trainHydralisk", "trainInfestor",
    "trainSwarmHostMP", "trainUltralisk", "trainMutalisk", "trainCorruptor", "trainViper",
    "morphBaneling", "morphRavager", "morphLurkerMP", "morphBroodLord", "morphOverseer", "morphOverlordTransport",
    "buildHatchery", "buildLair", "buildHive", "buildExtractor", "buildSpawningPool", "buildEvolutionChamber",
    "buildRoachWarren", "buildBanelingNest", "buildSpineCrawler", "buildSporeCrawler", "buildHydraliskDen",
    "buildLurkerDenMP", "buildInfestationPit", "buildSpire", "buildGreaterSpire", "buildNydusNetwork",
    "buildNydusCanal", "buildUltraliskCavern",
    "researchOverlordspeed", "researchBurrow", "researchZerglingmovementspeed", "researchZerglingattackspeed",
    "researchCentrificalHooks", "researchGlialReconstitution", "researchTunnelingClaws", "researchEvolveGroovedSpines",
    "researchEvolveMuscularAugments", "researchDiggingClaws", "researchInfestorEnergyUpgrade", "researchNeuralParasite",
    "researchChitinousPlating", "researchAnabolicSynthesis", "researchZergMeleeWeapons", "researchZergMissileWeapons",
    "researchZergGroundArmors", "researchZergFlyerWeapons", "researchZergFlyerArmors",
  ],
} as const;
