/** What the `-v0` environments can field. These lists never change, whatever the catalog gains. */

export const V0_RACES = ["protoss", "terran"] as const;

// biome-ignore format: a list of names reads better with several to a line
export const V0_UNITS = [
  "Probe", "Zealot", "Stalker", "Sentry", "Adept", "AdeptPhaseShift", "HighTemplar", "Archon", "Observer", "Immortal",
  "Colossus", "Nexus", "Pylon", "Assimilator", "Gateway", "WarpGate", "Forge", "CyberneticsCore", "PhotonCannon",
  "ShieldBattery", "TwilightCouncil", "RoboticsFacility", "RoboticsBay", "TemplarArchive", "SCV", "MULE", "Marine",
  "Marauder", "Hellion", "WidowMine", "WidowMineBurrowed", "SiegeTank", "SiegeTankSieged", "VikingFighter",
  "VikingAssault", "Medivac", "Liberator", "LiberatorAG", "CommandCenter", "OrbitalCommand", "SupplyDepot",
  "SupplyDepotLowered", "Refinery", "Barracks", "EngineeringBay", "Bunker", "MissileTurret", "Factory", "Armory",
  "Starport", "BarracksTechLab", "BarracksReactor", "FactoryTechLab", "FactoryReactor", "StarportTechLab",
  "StarportReactor",
] as const;

// biome-ignore format: a list of names reads better with several to a line
export const V0_UPGRADES = [
  "WarpGateResearch", "Charge", "BlinkTech", "AdeptPiercingAttack", "PsiStormTech", "ExtendedThermalLance",
  "ProtossGroundWeaponsLevel1", "ProtossGroundWeaponsLevel2", "ProtossGroundWeaponsLevel3", "ProtossGroundArmorsLevel1",
  "ProtossGroundArmorsLevel2", "ProtossGroundArmorsLevel3", "ProtossShieldsLevel1", "ProtossShieldsLevel2",
  "ProtossShieldsLevel3", "Stimpack", "ShieldWall", "PunisherGrenades", "TerranInfantryWeaponsLevel1",
  "TerranInfantryWeaponsLevel2", "TerranInfantryWeaponsLevel3", "TerranInfantryArmorsLevel1",
  "TerranInfantryArmorsLevel2", "TerranInfantryArmorsLevel3", "TerranVehicleWeaponsLevel1",
  "TerranVehicleWeaponsLevel2", "TerranVehicleWeaponsLevel3", "TerranShipWeaponsLevel1", "TerranShipWeaponsLevel2",
  "TerranShipWeaponsLevel3", "TerranVehicleAndShipArmorsLevel1", "TerranVehicleAndShipArmorsLevel2",
  "TerranVehicleAndShipArmorsLevel3",
] as const;

// biome-ignore format: a list of names reads better with several to a line
export const V0_ABILITIES = [
  "Charge", "Blink", "AdeptPhaseShift", "AdeptPhaseShiftCancel", "GuardianShield", "ForceField", "PsiStorm",
  "ArchonWarp", "ImmortalOverload", "ShieldBatteryRechargeChanneled", "ChronoBoostEnergyCost", "Stimpack",
  "StimpackMarauder", "ConcussiveShells", "WidowMineBurrow", "WidowMineUnburrow", "SiegeMode", "Unsiege", "AssaultMode",
  "FighterMode", "LiberatorAGTarget", "LiberatorAATarget", "SupplyDepotLower", "SupplyDepotRaise", "MedivacHeal",
  "SCVRepair", "MULERepair", "BunkerLoad", "BunkerUnloadAll", "CalldownMULE", "ScannerSweep", "Shade", "CancelShade",
  "Storm", "MergeArchon", "Barrier", "RestoreShields", "ChronoBoost", "Stim", "Transform", "Heal", "Repair",
  "EnterBunker", "Unload", "CallMule", "Scan",
] as const;
