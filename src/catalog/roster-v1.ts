/** What the `-v1` environments of whole games can field. These lists never change, whatever the catalog gains. */
import { V0_UNITS, V0_UPGRADES } from "./roster-v0.js";

// biome-ignore format: a list of names reads better with several to a line
export const V1_UNITS = [
  ...V0_UNITS,
  "DarkTemplar", "ObserverSiegeMode", "WarpPrism", "WarpPrismPhasing", "Disruptor", "DisruptorPhased", "Phoenix",
  "VoidRay", "Oracle", "Tempest", "Carrier", "Interceptor", "Mothership", "AssimilatorRich", "DarkShrine", "Stargate",
  "FleetBeacon", "OracleStasisTrap", "Reaper", "Ghost", "Nuke", "HellionTank", "Cyclone", "Thor", "ThorAP", "Raven",
  "Banshee", "Battlecruiser", "CommandCenterFlying", "OrbitalCommandFlying", "PlanetaryFortress", "RefineryRich",
  "BarracksFlying", "SensorTower", "GhostAcademy", "FactoryFlying", "StarportFlying", "FusionCore", "TechLab",
  "Reactor", "AutoTurret", "Larva", "Drone", "Overlord", "OverlordTransport", "Overseer", "Queen", "Zergling",
  "Baneling", "Roach", "Ravager", "Hydralisk", "LurkerMP", "Infestor", "SwarmHostMP", "Ultralisk", "Mutalisk",
  "Corruptor", "BroodLord", "Viper", "Broodling", "LocustMP", "InfestorTerran", "Changeling", "DroneBurrowed",
  "QueenBurrowed", "ZerglingBurrowed", "BanelingBurrowed", "RoachBurrowed", "RavagerBurrowed", "HydraliskBurrowed",
  "LurkerMPBurrowed", "InfestorBurrowed", "SwarmHostBurrowedMP", "UltraliskBurrowed", "InfestorTerranBurrowed",
  "OverseerSiegeMode", "LocustMPFlying", "Egg", "BanelingCocoon", "RavagerCocoon", "LurkerMPEgg", "OverlordCocoon",
  "TransportOverlordCocoon", "BroodLordCocoon", "InfestedTerransEgg", "Hatchery", "Lair", "Hive", "Extractor",
  "ExtractorRich", "SpawningPool", "EvolutionChamber", "RoachWarren", "BanelingNest", "SpineCrawler",
  "SpineCrawlerUprooted", "SporeCrawler", "SporeCrawlerUprooted", "HydraliskDen", "LurkerDenMP", "InfestationPit",
  "Spire", "GreaterSpire", "NydusNetwork", "NydusCanal", "UltraliskCavern", "CreepTumor", "CreepTumorQueen",
  "CreepTumorBurrowed",
] as const;

// biome-ignore format: a list of names reads better with several to a line
export const V1_UPGRADES = [
  ...V0_UPGRADES,
  "PhoenixRangeUpgrade", "DarkTemplarBlinkUpgrade", "ObserverGraviticBooster", "GraviticDrive",
  "ProtossAirArmorsLevel1", "ProtossAirArmorsLevel2", "ProtossAirArmorsLevel3", "ProtossAirWeaponsLevel1",
  "ProtossAirWeaponsLevel2", "ProtossAirWeaponsLevel3", "TerranBuildingArmor", "HiSecAutoTracking", "PersonalCloaking",
  "EnhancedShockwaves", "BattlecruiserEnableSpecializations", "HighCapacityBarrels", "DrillClaws", "SmartServos",
  "CycloneLockOnDamageUpgrade", "BansheeCloak", "RavenCorvidReactor", "BansheeSpeed", "MedivacIncreaseSpeedBoost",
  "LiberatorAGRangeUpgrade", "overlordspeed", "Burrow", "zerglingmovementspeed", "zerglingattackspeed",
  "CentrificalHooks", "GlialReconstitution", "TunnelingClaws", "ChitinousPlating", "AnabolicSynthesis",
  "InfestorEnergyUpgrade", "NeuralParasite", "EvolveGroovedSpines", "EvolveMuscularAugments", "DiggingClaws",
  "ZergFlyerArmorsLevel1", "ZergFlyerArmorsLevel2", "ZergFlyerArmorsLevel3", "ZergFlyerWeaponsLevel1",
  "ZergFlyerWeaponsLevel2", "ZergFlyerWeaponsLevel3", "ZergGroundArmorsLevel1", "ZergGroundArmorsLevel2",
  "ZergGroundArmorsLevel3", "ZergMeleeWeaponsLevel1", "ZergMeleeWeaponsLevel2", "ZergMeleeWeaponsLevel3",
  "ZergMissileWeaponsLevel1", "ZergMissileWeaponsLevel2", "ZergMissileWeaponsLevel3",
] as const;
