/** The API's numbers for what the catalog's rows do not number: orders, production, and the generic abilities. */
import type { UnitName, UpgradeName } from "../../../src/catalog/ids.js";
import { PRODUCTS, type Product } from "../../../src/catalog/products.js";
import type { RaceName } from "../../../src/catalog/races.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { Api } from "../protocol/messages.js";

/** What `ping` reports. */
export const GAME_VERSION = {
  game_version: "4.10.4.76811",
  data_version: "FF9FA4EACEC5F06DEB27BD297D73ED67",
  data_build: 76811,
  base_build: 76811,
} as const;

/** The lengths of the tables in `data`. A map's own types follow the game's. */
export const ABILITY_ID_COUNT = 3797;
export const FIRST_CUSTOM_TYPE = 1970;
export const UPGRADE_ID_COUNT = 297;
export const BUFF_ID_COUNT = 289;
export const EFFECT_ID_COUNT = 13;

export const NEUTRAL_OWNER = 16;

export const API_RACES: Readonly<Record<RaceName, Api.Race>> = {
  terran: Api.Race.Terran,
  zerg: Api.Race.Zerg,
  protoss: Api.Race.Protoss,
};

/** PySC2 takes a small tag for a row number. */
const TAG_OFFSET = 2 ** 32;

export function apiTag(tag: number): number {
  return tag + TAG_OFFSET;
}

/** It is -1, which names nothing, for a tag that the server never gave. */
export function engineTag(tag: number): number {
  return tag > TAG_OFFSET && tag < TAG_OFFSET + 2 ** 31 ? tag - TAG_OFFSET : -1;
}

// biome-ignore format: a table reads better with several entries to a line
export const AbilityId = {
  Smart: 1, Stop: 4, Move: 16, Patrol: 17, HoldPosition: 18, ScanMove: 19, Attack: 23,
  RallyBuilding: 195, RallyEgg: 199, CancelLast: 306, CancelBuilding: 314, HaltBuilding: 315, HaltBuilder: 348,
  LoadAll: 416, MorphArchon: 1766, BuildCreepTumor: 1153,
} as const;

/** By worker. The id for returning its load follows each. */
export const GATHER_IDS: Partial<Record<UnitName, number>> = { MULE: 166, SCV: 295, Probe: 298, Drone: 1183 };

/** By the family of a town hall. Other producers have `RallyBuilding`. */
export const RALLY_IDS: Partial<Record<UnitName, readonly number[]>> = {
  CommandCenter: [203],
  Nexus: [207],
  Hatchery: [211, 212],
};

/** Types that the API shows, and that are no entities here. */
// biome-ignore format: a table reads better with several entries to a line
export const OTHER_TYPES = {
  RichMineralField: 146, RichMineralField750: 147, MineralField: 341, MineralField750: 483, VespeneGeyser: 342,
  RichVespeneGeyser: 344, ForceField: 135, ParasiticBombDummy: 824, KD8Charge: 830,
} as const;

/** Buffs that the API shows, and that are no buffs here. */
// biome-ignore format: a table reads better with several entries to a line
export const OTHER_BUFFS = {
  GuardianShield: 18, CarryMineralFieldMinerals: 271, CarryHighYieldMineralFieldMinerals: 272,
  CarryHarvestableVespeneGeyserGas: 273, CarryHarvestableVespeneGeyserGasProtoss: 274,
  CarryHarvestableVespeneGeyserGasZerg: 275, RavenShredderMissileTint: 279,
} as const;

export const LIBERATOR_ZONE = { setUp: 8, ready: 9 } as const;

type Commands = Partial<Record<UnitName | UpgradeName, number>>;

function levels(line: string, first: number): Commands {
  return { [`${line}Level1`]: first, [`${line}Level2`]: first + 1, [`${line}Level3`]: first + 2 };
}

/** The game's abilities that make things: the id of each one's first command, and the index of each product's. */
// biome-ignore format: a table reads better with a few lines to a row
const MAKING: Record<string, readonly [first: number, commands: Commands]> = {
  ProtossBuild: [880, { Nexus: 0, Pylon: 1, Assimilator: 2, Gateway: 3, Forge: 4, FleetBeacon: 5, TwilightCouncil: 6,
    PhotonCannon: 7, Stargate: 9, TemplarArchive: 10, DarkShrine: 11, RoboticsBay: 12, RoboticsFacility: 13,
    CyberneticsCore: 14, ShieldBattery: 15 }],
  NexusTrain: [1006, { Probe: 0 }],
  NexusTrainMothership: [110, { Mothership: 0 }],
  GatewayTrain: [916, { Zealot: 0, Stalker: 1, HighTemplar: 3, DarkTemplar: 4, Sentry: 5, Adept: 6 }],
  RoboticsFacilityTrain: [976, { WarpPrism: 0, Observer: 1, Colossus: 2, Immortal: 3, Disruptor: 18 }],
  StargateTrain: [946, { Phoenix: 0, Carrier: 2, VoidRay: 4, Oracle: 8, Tempest: 9 }],
  CarrierHangar: [1042, { Interceptor: 0 }],
  UpgradeToWarpGate: [1518, { WarpGate: 0 }],
  CyberneticsCoreResearch: [1562, { ...levels("ProtossAirWeapons", 0), ...levels("ProtossAirArmors", 3),
    WarpGateResearch: 6 }],
  ForgeResearch: [1062, { ...levels("ProtossGroundWeapons", 0), ...levels("ProtossGroundArmors", 3),
    ...levels("ProtossShields", 6) }],
  TwilightCouncilResearch: [1592, { Charge: 0, BlinkTech: 1, AdeptPiercingAttack: 2 }],
  TemplarArchivesResearch: [1122, { PsiStormTech: 4 }],
  RoboticsBayResearch: [1092, { ObserverGraviticBooster: 1, GraviticDrive: 2, ExtendedThermalLance: 5 }],
  FleetBeaconResearch: [44, { PhoenixRangeUpgrade: 2 }],
  DarkShrineResearch: [2720, { DarkTemplarBlinkUpgrade: 0 }],

  TerranBuild: [318, { CommandCenter: 0, SupplyDepot: 1, Refinery: 2, Barracks: 3, EngineeringBay: 4, MissileTurret: 5,
    Bunker: 6, SensorTower: 8, GhostAcademy: 9, Factory: 10, Starport: 11, Armory: 13, FusionCore: 15 }],
  CommandCenterTrain: [524, { SCV: 0 }],
  BarracksTrain: [560, { Marine: 0, Reaper: 1, Ghost: 2, Marauder: 3 }],
  FactoryTrain: [590, { SiegeTank: 1, Thor: 4, Hellion: 5, HellionTank: 6, Cyclone: 7, WidowMine: 24 }],
  StarportTrain: [620, { Medivac: 0, Banshee: 1, Raven: 2, Battlecruiser: 3, VikingFighter: 4, Liberator: 6 }],
  ArmSiloWithNuke: [710, { Nuke: 0 }],
  UpgradeToOrbital: [1516, { OrbitalCommand: 0 }],
  UpgradeToPlanetaryFortress: [1450, { PlanetaryFortress: 0 }],
  BarracksAddOns: [421, { BarracksTechLab: 0, BarracksReactor: 1 }],
  FactoryAddOns: [454, { FactoryTechLab: 0, FactoryReactor: 1 }],
  StarportAddOns: [487, { StarportTechLab: 0, StarportReactor: 1 }],
  EngineeringBayResearch: [650, { HiSecAutoTracking: 0, TerranBuildingArmor: 1, ...levels("TerranInfantryWeapons", 2),
    ...levels("TerranInfantryArmors", 6) }],
  ArmoryResearch: [850, { ...levels("TerranVehicleWeapons", 5), ...levels("TerranShipWeapons", 11),
    ...levels("TerranVehicleAndShipArmors", 14) }],
  GhostAcademyResearch: [820, { PersonalCloaking: 0, EnhancedShockwaves: 2 }],
  FusionCoreResearch: [1532, { BattlecruiserEnableSpecializations: 0 }],
  BarracksTechLabResearch: [730, { Stimpack: 0, ShieldWall: 1, PunisherGrenades: 2 }],
  FactoryTechLabResearch: [760, { HighCapacityBarrels: 1, DrillClaws: 4, SmartServos: 6,
    CycloneLockOnDamageUpgrade: 9 }],
  StarportTechLabResearch: [790, { BansheeCloak: 0, RavenCorvidReactor: 3, BansheeSpeed: 9,
    MedivacIncreaseSpeedBoost: 14, LiberatorAGRangeUpgrade: 15 }],

  ZergBuild: [1152, { Hatchery: 0, Extractor: 2, SpawningPool: 3, EvolutionChamber: 4, HydraliskDen: 5, Spire: 6,
    UltraliskCavern: 7, InfestationPit: 8, NydusNetwork: 9, BanelingNest: 10, LurkerDenMP: 11, RoachWarren: 13,
    SpineCrawler: 14, SporeCrawler: 15 }],
  LarvaTrain: [1342, { Drone: 0, Zergling: 1, Overlord: 2, Hydralisk: 3, Mutalisk: 4, Ultralisk: 6, Roach: 9,
    Infestor: 10, Corruptor: 11, Viper: 12, SwarmHostMP: 14 }],
  TrainQueen: [1632, { Queen: 0 }],
  MorphToTransportOverlord: [2708, { OverlordTransport: 0 }],
  MorphToOverseer: [1448, { Overseer: 0 }],
  MorphZerglingToBaneling: [80, { Baneling: 0 }],
  MorphToRavager: [2330, { Ravager: 0 }],
  MorphToLurker: [2332, { LurkerMP: 0 }],
  MorphToBroodLord: [1372, { BroodLord: 0 }],
  UpgradeToLair: [1216, { Lair: 0 }],
  UpgradeToHive: [1218, { Hive: 0 }],
  UpgradeToGreaterSpire: [1220, { GreaterSpire: 0 }],
  LairResearch: [1222, { overlordspeed: 1, Burrow: 3 }],
  SpawningPoolResearch: [1252, { zerglingattackspeed: 0, zerglingmovementspeed: 1 }],
  BanelingNestResearch: [1482, { CentrificalHooks: 0 }],
  RoachWarrenResearch: [215, { GlialReconstitution: 1, TunnelingClaws: 2 }],
  UltraliskCavernResearch: [263, { AnabolicSynthesis: 0, ChitinousPlating: 2 }],
  InfestationPitResearch: [1452, { InfestorEnergyUpgrade: 2, NeuralParasite: 3 }],
  HydraliskDenResearch: [1282, { EvolveGroovedSpines: 0, EvolveMuscularAugments: 1 }],
  LurkerDenResearch: [3709, { DiggingClaws: 0 }],
  SpireResearch: [1312, { ...levels("ZergFlyerWeapons", 0), ...levels("ZergFlyerArmors", 3) }],
  evolutionchamberresearch: [1186, { ...levels("ZergMeleeWeapons", 0), ...levels("ZergGroundArmors", 3),
    ...levels("ZergMissileWeapons", 6) }],
};

export interface MakingId {
  readonly id: number;
  readonly link: string;
  readonly index: number;
}

const MAKING_BY_NAME = new Map<string, MakingId>(
  Object.entries(MAKING).flatMap(([link, [first, commands]]) =>
    Object.entries(commands).map(([name, index]) => [name, { id: first + index, link, index }] as const),
  ),
);

/** By product: the ability that orders it. */
export const MAKING_IDS: readonly (MakingId | undefined)[] = PRODUCTS.map(({ name }) => MAKING_BY_NAME.get(name));

const FIRST_WARP_IN_ID = 1413;

/** For what a Gateway trains. A Warp Gate has the same commands in the same order. */
export function warpInId(product: Product): MakingId {
  const index = MAKING_IDS[product.id]?.index ?? 0;
  return { id: FIRST_WARP_IN_ID + index, link: "WarpGateTrain", index };
}

/** Enhanced Shockwaves was given its id only after this patch. */
export function upgradeId({ gameId }: Product): number {
  return gameId ?? UPGRADE_ID_COUNT - 1;
}

/** The types of a ladder game. SMAC's copies of them have the same ids, and come later in the catalog. */
export const TYPE_BY_ID: ReadonlyMap<number, UnitType> = new Map(UNITS.toReversed().map((type) => [type.gameId, type]));

const { None, Point, Unit, PointOrUnit, PointOrNone } = Api.AbilityDataTarget;

type Generic = readonly [name: string, target: Api.AbilityDataTarget, specific: readonly number[]];

function line(name: string, first: number): Generic {
  return [`Research ${name}`, None, [first, first + 1, first + 2]];
}

/** By id. A unit takes a generic ability as whichever of the specific ones it has. */
// biome-ignore format: a table reads better with a few lines to a row
export const GENERIC_ABILITIES: Readonly<Record<number, Generic>> = {
  3659: ["Cancel", None, [174, 250, 314, 451, 484, 517, 1217, 1219, 1221, 1373, 1449, 1451, 1517, 1623, 1730, 1732,
    1763, 1848, 2113, 2331, 2333, 2354, 2365, 2535, 2594, 2596, 2709, 3707]],
  3660: ["Halt", None, [315, 348]],
  3661: ["BurrowDown", None, [1374, 1378, 1382, 1386, 1390, 1394, 1433, 1444, 1512, 1662, 2014, 2095, 2108, 2340]],
  3662: ["BurrowUp", None, [1376, 1380, 1384, 1388, 1392, 1396, 1435, 1446, 1514, 2016, 2097, 2110, 2342]],
  3663: ["LoadAll", None, [416]],
  3664: ["UnloadAll", None, [408, 413, 1438, 2371]],
  3665: ["Stop", None, [4, 1691, 2057, 3783]],
  3666: ["Harvest Gather", Unit, [166, 295, 298, 1183]],
  3667: ["Harvest Return", None, [167, 296, 299, 1184]],
  3668: ["Load", Unit, [394, 407, 412, 911, 1406, 1437, 2370]],
  3669: ["UnloadAllAt", PointOrUnit, [396, 913, 1408]],
  3671: ["Cancel Last", None, [304, 306, 308, 312, 1038, 1831, 1833]],
  3673: ["Rally Units", PointOrUnit, [195, 199, 211]],
  3674: ["Attack", PointOrUnit, [19, 23, 1682, 2048, 3771]],
  3675: ["Effect Stim", None, [253, 380, 1683, 1684]],
  3676: ["Behavior CloakOn", None, [382, 392]],
  3677: ["Behavior CloakOff", None, [383, 393]],
  3678: ["Land", Point, [419, 520, 522, 554, 1524]],
  3679: ["Lift", None, [417, 452, 485, 518, 1522]],
  3680: ["Morph Root", Point, [1729, 1731]],
  3681: ["Morph Uproot", None, [1725, 1727]],
  3682: ["Build TechLab", PointOrNone, [421, 454, 487]],
  3683: ["Build Reactor", PointOrNone, [422, 455, 488]],
  3684: ["Effect Spray", Point, [26, 28, 30]],
  3685: ["Effect Repair", Unit, [78, 316, 3751]],
  3686: ["Effect MassRecall", Point, [142, 1974, 2368, 3757]],
  3687: ["Effect Blink", Point, [1442, 2700]],
  3688: ["Behavior HoldFireOn", None, [36, 2550]],
  3689: ["Behavior HoldFireOff", None, [38, 2552]],
  3690: ["Rally Workers", PointOrUnit, [203, 207, 212]],
  3691: ["Build CreepTumor", Point, [1694, 1733]],
  3692: line("ProtossAirArmor", 1565),
  3693: line("ProtossAirWeapons", 1562),
  3694: line("ProtossGroundArmor", 1065),
  3695: line("ProtossGroundWeapons", 1062),
  3696: line("ProtossShields", 1068),
  3697: line("TerranInfantryArmor", 656),
  3698: line("TerranInfantryWeapons", 652),
  3699: line("TerranShipWeapons", 861),
  3700: line("TerranVehicleAndShipPlating", 864),
  3701: line("TerranVehicleWeapons", 855),
  3702: line("ZergFlyerArmor", 1315),
  3703: line("ZergFlyerAttack", 1312),
  3704: line("ZergGroundArmor", 1189),
  3705: line("ZergMeleeWeapons", 1186),
  3706: line("ZergMissileWeapons", 1192),
  3793: ["HoldPosition", None, [18, 3778]],
  3794: ["Move", PointOrUnit, [16, 3776]],
  3795: ["Patrol", PointOrUnit, [17, 3777]],
  3796: ["UnloadUnit", None, [397, 410, 415, 914, 1409, 1440]],
};

const GENERIC_OF = new Map(
  Object.entries(GENERIC_ABILITIES).flatMap(([id, [, , specific]]) => specific.map((each) => [each, Number(id)])),
);

/** The generic ability that a specific one belongs to, or else the id itself. */
export function genericId(id: number): number {
  return GENERIC_OF.get(id) ?? id;
}
