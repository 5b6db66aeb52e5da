/** The Zerg's build orders. */
import type { BuildOrder } from "./build-order.js";

type Steps = BuildOrder["steps"];

// biome-ignore format: a build order reads as a run of steps
const ROACH_LATE_GAME: Steps = [
  [92, "HydraliskDen"], [96, "Extractor"], [100, "EvolveGroovedSpines"], [104, "ZergMissileWeaponsLevel2"],
  [110, "Hatchery"], [114, "Overseer"], [118, "EvolveMuscularAugments"], [122, "Queen"], [126, "Extractor"],
  [130, "ZergGroundArmorsLevel1"], [136, "Burrow"], [144, "InfestationPit"], [150, "ZergGroundArmorsLevel2"],
  [160, "Hive"], [170, "ZergMissileWeaponsLevel3"], [180, "Hatchery"], [190, "ZergGroundArmorsLevel3"],
];

// biome-ignore format: a build order reads as a run of steps
export const ZERG_BUILDS: readonly Omit<BuildOrder, "attackScale">[] = [
  {
    name: "rush", race: "zerg", firstAttack: 6, armyShare: 0.35,
    army: { Zergling: 8, Roach: 7, Hydralisk: 3, Baneling: 2 },
    steps: [
      [12, "SpawningPool"], [14, "Zergling"], [14, "Zergling"], [14, "Zergling"], [16, "Queen"], [17, "Extractor"],
      [19, "zerglingmovementspeed"], [22, "Hatchery"], [28, "RoachWarren"], [32, "Queen"], [38, "BanelingNest"],
      [44, "Lair"], [48, "Extractor"], [52, "Hatchery"], [56, "CentrificalHooks"], [60, "EvolutionChamber"],
      [62, "Queen"], [66, "ZergMeleeWeaponsLevel1"], [72, "Extractor"], [76, "HydraliskDen"], [82, "Queen"],
      [88, "Overseer"], [92, "ZergGroundArmorsLevel1"], [100, "Hatchery"], [104, "Extractor"],
      [110, "EvolveGroovedSpines"], [116, "ZergMeleeWeaponsLevel2"], [130, "InfestationPit"], [140, "Hive"],
      [150, "zerglingattackspeed"], [160, "ZergGroundArmorsLevel2"], [170, "ZergMeleeWeaponsLevel3"],
    ],
  },
  {
    name: "roach", race: "zerg", army: { Roach: 10, Zergling: 4, Hydralisk: 3, Ravager: 2 },
    steps: [
      [16, "SpawningPool"], [17, "Hatchery"], [17, "Extractor"], [19, "Queen"], [22, "RoachWarren"], [24, "Queen"],
      [30, "Extractor"], [36, "Lair"], [40, "Queen"], [44, "EvolutionChamber"], [48, "GlialReconstitution"],
      [52, "Extractor"], [56, "ZergMissileWeaponsLevel1"], [62, "Hatchery"], [76, "Queen"], [84, "Extractor"],
      ...ROACH_LATE_GAME,
    ],
  },
  {
    name: "macro", race: "zerg",
    army: { Roach: 10, Zergling: 8, Hydralisk: 7, LurkerMP: 1.5, Infestor: 0.7, Ultralisk: 0.7, Viper: 0.5 },
    steps: [
      [16, "Hatchery"], [17, "SpawningPool"], [18, "Extractor"], [20, "Queen"], [22, "Queen"],
      [26, "zerglingmovementspeed"], [30, "Hatchery"], [30, "RoachWarren"], [32, "Queen"], [40, "Lair"],
      [42, "Extractor"], [46, "Queen"], [50, "EvolutionChamber"], [52, "Extractor"], [56, "HydraliskDen"],
      [60, "Extractor"], [62, "ZergMissileWeaponsLevel1"], [64, "Extractor"], [68, "InfestationPit"],
      [72, "GlialReconstitution"], [76, "Hatchery"], [78, "Hive"], [80, "Extractor"], [84, "EvolveGroovedSpines"],
      [88, "LurkerDenMP"], [96, "Queen"], [100, "UltraliskCavern"], [106, "Overseer"], [112, "Extractor"],
      [120, "Viper"], [126, "ZergMissileWeaponsLevel2"], [130, "Ultralisk"], [136, "EvolveMuscularAugments"],
      [142, "ZergGroundArmorsLevel1"], [150, "ChitinousPlating"], [160, "zerglingattackspeed"],
      [170, "ZergGroundArmorsLevel2"], [180, "Hatchery"], [190, "ZergMissileWeaponsLevel3"],
    ],
  },
  {
    name: "air", race: "zerg", raid: "harass",
    army: { Roach: 8, Zergling: 6, Mutalisk: 5, Corruptor: 1, BroodLord: 1 },
    steps: [
      [16, "Hatchery"], [17, "SpawningPool"], [18, "Extractor"], [20, "Queen"], [22, "Queen"],
      [26, "zerglingmovementspeed"], [28, "RoachWarren"], [32, "Extractor"], [34, "Lair"], [38, "Extractor"],
      [40, "Spire"], [42, "Extractor"], [46, "Queen"], [52, "Hatchery"], [60, "Extractor"], [64, "Extractor"],
      [68, "ZergFlyerWeaponsLevel1"], [72, "InfestationPit"], [76, "Queen"], [80, "Hive"],
      [84, "GlialReconstitution"], [90, "Hatchery"], [94, "GreaterSpire"], [100, "Extractor"],
      [110, "Overseer"], [130, "zerglingattackspeed"], [140, "EvolutionChamber"],
      [150, "ZergMeleeWeaponsLevel1"], [160, "ZergFlyerWeaponsLevel2"], [180, "ZergMeleeWeaponsLevel2"],
    ],
  },
];
