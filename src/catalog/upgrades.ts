import { Unit, Upgrade } from "./ids.js";
import { PROTOSS_UNITS } from "./protoss.js";
import type { UpgradeEffect, UpgradeRow } from "./rows.js";

const PROTOSS_GROUND_WEAPONS: UpgradeEffect[] = [
  { units: [Unit.Zealot, Unit.Sentry, Unit.HighTemplar], damage: 1 },
  { units: [Unit.Stalker, Unit.Adept, Unit.Colossus], damage: 1, bonus: 1 },
  { units: [Unit.Immortal], damage: 2, bonus: 3 },
  { units: [Unit.Archon], damage: 3, bonus: 1 },
];
const PROTOSS_GROUND_ARMOR: UpgradeEffect[] = [
  { units: [Unit.Probe, Unit.Zealot, Unit.Stalker, Unit.Sentry, Unit.Adept, Unit.HighTemplar], armor: 1 },
  { units: [Unit.Archon, Unit.Immortal, Unit.Colossus], armor: 1 },
];
const PROTOSS_SHIELDS: UpgradeEffect[] = [
  { units: PROTOSS_UNITS.filter((row) => row.shields).map((row) => row.id), shieldArmor: 1 },
];
const INFANTRY_WEAPONS: UpgradeEffect[] = [
  { units: [Unit.Marine], damage: 1 },
  { units: [Unit.Marauder], damage: 1, bonus: 1 },
];
const INFANTRY_ARMOR: UpgradeEffect[] = [{ units: [Unit.SCV, Unit.MULE, Unit.Marine, Unit.Marauder], armor: 1 }];
const VEHICLE_WEAPONS: UpgradeEffect[] = [
  { units: [Unit.Hellion], damage: 1, bonus: 1 },
  { units: [Unit.SiegeTank], damage: 2, bonus: 1 },
  { units: [Unit.SiegeTankSieged], damage: 4, bonus: 1 },
];
const SHIP_WEAPONS: UpgradeEffect[] = [
  { units: [Unit.VikingFighter, Unit.Liberator], damage: 1 },
  { units: [Unit.VikingAssault], damage: 1, bonus: 1 },
  { units: [Unit.LiberatorAG], damage: 5 },
];
const VEHICLE_AND_SHIP_ARMOR: UpgradeEffect[] = [
  { units: [Unit.Hellion, Unit.WidowMine, Unit.WidowMineBurrowed, Unit.SiegeTank, Unit.SiegeTankSieged], armor: 1 },
  { units: [Unit.VikingFighter, Unit.VikingAssault, Unit.Medivac, Unit.Liberator, Unit.LiberatorAG], armor: 1 },
];

// biome-ignore format: a table reads better with a few lines to a row
export const UPGRADE_ROWS: readonly UpgradeRow[] = [
  { id: Upgrade.WarpGateResearch, minerals: 50, gas: 50, researchLoops: 2240, at: Unit.CyberneticsCore },
  { id: Upgrade.Charge, minerals: 100, gas: 100, researchLoops: 2240, at: Unit.TwilightCouncil,
    effects: [{ units: [Unit.Zealot], speed: 0.7031 }] },
  { id: Upgrade.BlinkTech, minerals: 150, gas: 150, researchLoops: 2720, at: Unit.TwilightCouncil },
  { id: Upgrade.AdeptPiercingAttack, minerals: 100, gas: 100, researchLoops: 2240, at: Unit.TwilightCouncil,
    effects: [{ units: [Unit.Adept], attackRate: 0.45 }] },
  { id: Upgrade.PsiStormTech, minerals: 200, gas: 200, researchLoops: 1760, at: Unit.TemplarArchive },
  { id: Upgrade.ExtendedThermalLance, minerals: 150, gas: 150, researchLoops: 2240, at: Unit.RoboticsBay,
    effects: [{ units: [Unit.Colossus], range: 2 }] },
  { id: Upgrade.ProtossGroundWeaponsLevel1, minerals: 100, gas: 100, researchLoops: 2880, at: Unit.Forge,
    effects: PROTOSS_GROUND_WEAPONS },
  { id: Upgrade.ProtossGroundWeaponsLevel2, minerals: 150, gas: 150, researchLoops: 3440, at: Unit.Forge,
    after: Upgrade.ProtossGroundWeaponsLevel1, requires: Unit.TwilightCouncil, effects: PROTOSS_GROUND_WEAPONS },
  { id: Upgrade.ProtossGroundWeaponsLevel3, minerals: 200, gas: 200, researchLoops: 4000, at: Unit.Forge,
    after: Upgrade.ProtossGroundWeaponsLevel2, requires: Unit.TwilightCouncil, effects: PROTOSS_GROUND_WEAPONS },
  { id: Upgrade.ProtossGroundArmorsLevel1, minerals: 100, gas: 100, researchLoops: 2880, at: Unit.Forge,
    effects: PROTOSS_GROUND_ARMOR },
  { id: Upgrade.ProtossGroundArmorsLevel2, minerals: 150, gas: 150, researchLoops: 3440, at: Unit.Forge,
    after: Upgrade.ProtossGroundArmorsLevel1, requires: Unit.TwilightCouncil, effects: PROTOSS_GROUND_ARMOR },
  { id: Upgrade.ProtossGroundArmorsLevel3, minerals: 200, gas: 200, researchLoops: 4000, at: Unit.Forge,
    after: Upgrade.ProtossGroundArmorsLevel2, requires: Unit.TwilightCouncil, effects: PROTOSS_GROUND_ARMOR },
  { id: Upgrade.ProtossShieldsLevel1, minerals: 150, gas: 150, researchLoops: 2880, at: Unit.Forge,
    effects: PROTOSS_SHIELDS },
  { id: Upgrade.ProtossShieldsLevel2, minerals: 225, gas: 225, researchLoops: 3440, at: Unit.Forge,
    after: Upgrade.ProtossShieldsLevel1, requires: Unit.TwilightCouncil, effects: PROTOSS_SHIELDS },
  { id: Upgrade.ProtossShieldsLevel3, minerals: 300, gas: 300, researchLoops: 4000, at: Unit.Forge,
    after: Upgrade.ProtossShieldsLevel2, requires: Unit.TwilightCouncil, effects: PROTOSS_SHIELDS },
  { id: Upgrade.Stimpack, minerals: 100, gas: 100, researchLoops: 2240, at: Unit.BarracksTechLab },
  { id: Upgrade.ShieldWall, minerals: 100, gas: 100, researchLoops: 1760, at: Unit.BarracksTechLab,
    effects: [{ units: [Unit.Marine], hp: 10 }] },
  { id: Upgrade.PunisherGrenades, minerals: 50, gas: 50, researchLoops: 960, at: Unit.BarracksTechLab },
  { id: Upgrade.TerranInfantryWeaponsLevel1, minerals: 100, gas: 100, researchLoops: 2560, at: Unit.EngineeringBay,
    effects: INFANTRY_WEAPONS },
  { id: Upgrade.TerranInfantryWeaponsLevel2, minerals: 175, gas: 175, researchLoops: 3040, at: Unit.EngineeringBay,
    after: Upgrade.TerranInfantryWeaponsLevel1, requires: Unit.Armory, effects: INFANTRY_WEAPONS },
  { id: Upgrade.TerranInfantryWeaponsLevel3, minerals: 250, gas: 250, researchLoops: 3520, at: Unit.EngineeringBay,
    after: Upgrade.TerranInfantryWeaponsLevel2, requires: Unit.Armory, effects: INFANTRY_WEAPONS },
  { id: Upgrade.TerranInfantryArmorsLevel1, minerals: 100, gas: 100, researchLoops: 2560, at: Unit.EngineeringBay,
    effects: INFANTRY_ARMOR },
  { id: Upgrade.TerranInfantryArmorsLevel2, minerals: 175, gas: 175, researchLoops: 3040, at: Unit.EngineeringBay,
    after: Upgrade.TerranInfantryArmorsLevel1, requires: Unit.Armory, effects: INFANTRY_ARMOR },
  { id: Upgrade.TerranInfantryArmorsLevel3, minerals: 250, gas: 250, researchLoops: 3520, at: Unit.EngineeringBay,
    after: Upgrade.TerranInfantryArmorsLevel2, requires: Unit.Armory, effects: INFANTRY_ARMOR },
  { id: Upgrade.TerranVehicleWeaponsLevel1, minerals: 100, gas: 100, researchLoops: 2560, at: Unit.Armory,
    effects: VEHICLE_WEAPONS },
  { id: Upgrade.TerranVehicleWeaponsLevel2, minerals: 175, gas: 175, researchLoops: 3040, at: Unit.Armory,
    after: Upgrade.TerranVehicleWeaponsLevel1, effects: VEHICLE_WEAPONS },
  { id: Upgrade.TerranVehicleWeaponsLevel3, minerals: 250, gas: 250, researchLoops: 3520, at: Unit.Armory,
    after: Upgrade.TerranVehicleWeaponsLevel2, effects: VEHICLE_WEAPONS },
  { id: Upgrade.TerranShipWeaponsLevel1, minerals: 100, gas: 100, researchLoops: 2560, at: Unit.Armory,
    effects: SHIP_WEAPONS },
  { id: Upgrade.TerranShipWeaponsLevel2, minerals: 175, gas: 175, researchLoops: 3040, at: Unit.Armory,
    after: Upgrade.TerranShipWeaponsLevel1, effects: SHIP_WEAPONS },
  { id: Upgrade.TerranShipWeaponsLevel3, minerals: 250, gas: 250, researchLoops: 3520, at: Unit.Armory,
    after: Upgrade.TerranShipWeaponsLevel2, effects: SHIP_WEAPONS },
  { id: Upgrade.TerranVehicleAndShipArmorsLevel1, minerals: 100, gas: 100, researchLoops: 2560, at: Unit.Armory,
    effects: VEHICLE_AND_SHIP_ARMOR },
  { id: Upgrade.TerranVehicleAndShipArmorsLevel2, minerals: 175, gas: 175, researchLoops: 3040, at: Unit.Armory,
    after: Upgrade.TerranVehicleAndShipArmorsLevel1, effects: VEHICLE_AND_SHIP_ARMOR },
  { id: Upgrade.TerranVehicleAndShipArmorsLevel3, minerals: 250, gas: 250, researchLoops: 3520, at: Unit.Armory,
    after: Upgrade.TerranVehicleAndShipArmorsLevel2, effects: VEHICLE_AND_SHIP_ARMOR },
];
