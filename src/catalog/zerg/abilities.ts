import { type AbilityRow, abilityRows } from "../ability-rows.js";
import {
  areaSpell,
  buffOnCaster,
  ENEMIES,
  EVERYTHING,
  load,
  mode,
  switchOff,
  unloadAll,
  unloadAllAt,
} from "../common-abilities.js";

function burrow(gameId: number, unit: string, loops: number): AbilityRow {
  return { ...mode(gameId, "BurrowDown", unit, loops), research: "Burrow" };
}

/** With a `range`, it can be switched to happen when an enemy on the ground comes that near. */
function unburrow(gameId: number, unit: string, loops: number, range?: number): AbilityRow {
  const row = mode(gameId, "BurrowUp", unit, loops);
  if (range === undefined) return row;
  const targets = { accepts: ["enemy"], needs: ["ground"] } as const;
  return { ...row, targets, autocast: { when: "enemyNear", range, startsOff: true } };
}

/** It happens by itself, as soon as it can. */
function matures(gameId: number | undefined, unit: string, loops: number): AbilityRow {
  return {
    gameId,
    aim: "none",
    autocast: { when: "ready", isPassive: true },
    effects: [{ kind: "morph", unit, loops }],
  };
}

function broodlingsAtDeath(count: number): AbilityRow {
  const effects = [{ kind: "spawn", unit: "Broodling", count, lifetime: 8 }] as const;
  return { aim: "none", autocast: { when: "death" }, effects };
}

// biome-ignore format: a table reads better with a few lines to a row
export const ZERG_ABILITIES = abilityRows({
  HatchLarva: { aim: "none", cooldown: 15, autocast: { when: "charged" },
    effects: [{ kind: "spawn", unit: "Larva", onCaster: true, limit: 3 }] },
  SpawnLarva: { gameId: 251, aim: "unit", timing: "inRange", energy: 25, range: 0.25,
    targets: { accepts: ["own", "unarmedStructures"], family: "Hatchery", unless: ["Halted"] },
    effects: [{ kind: "buff", buff: "QueenSpawnLarvaTimer" }] },
  QueenBuild: { gameId: 1694, general: "BuildCreepTumor", aim: "point", timing: "inRange", energy: 25, range: 1,
    effects: [{ kind: "spawn", unit: "CreepTumorQueen", loops: 240 }] },
  CreepTumorBuild: { gameId: 1733, general: "BuildCreepTumor", aim: "point", range: 10, cooldown: Infinity,
    firstCooldown: 15, effects: [{ kind: "spawn", unit: "CreepTumor", loops: 240 }] },
  BurrowCreepTumorDown: matures(1662, "CreepTumorBurrowed", 19),
  Transfusion: { gameId: 1664, aim: "unit", timing: "inRange", energy: 50, range: 7, cooldown: 1,
    targets: { accepts: ["own", "unarmedStructures"], requires: ["Biological"], needs: ["wounds"] },
    effects: [{ kind: "heal", amount: 75 }, { kind: "buff", buff: "Transfusion" }] },
  ZergBuildingDies6: broodlingsAtDeath(6),
  ZergBuildingDies9: broodlingsAtDeath(9),

  BurrowDroneDown: burrow(1378, "DroneBurrowed", 23),
  BurrowDroneUp: unburrow(1380, "Drone", 18),
  BurrowQueenDown: burrow(1433, "QueenBurrowed", 15),
  BurrowQueenUp: unburrow(1435, "Queen", 20, 5),
  BurrowZerglingDown: burrow(1390, "ZerglingBurrowed", 24),
  BurrowZerglingUp: unburrow(1392, "Zergling", 10, 2),
  BurrowBanelingDown: burrow(1374, "BanelingBurrowed", 19),
  BurrowBanelingUp: unburrow(1376, "Baneling", 20, 1),
  BurrowRoachDown: burrow(1386, "RoachBurrowed", 10),
  BurrowRoachUp: unburrow(1388, "Roach", 8, 2),
  BurrowRavagerDown: burrow(2340, "RavagerBurrowed", 10),
  BurrowRavagerUp: unburrow(2342, "Ravager", 8, 2),
  BurrowHydraliskDown: burrow(1382, "HydraliskBurrowed", 24),
  BurrowHydraliskUp: unburrow(1384, "Hydralisk", 9, 5),
  BurrowLurkerMPDown: mode(2108, "BurrowDown", "LurkerMPBurrowed", 42, ["DiggingClaws", -26]),
  BurrowLurkerMPUp: unburrow(2110, "LurkerMP", 12),
  BurrowInfestorDown: burrow(1444, "InfestorBurrowed", 11),
  BurrowInfestorUp: unburrow(1446, "Infestor", 12, 5),
  BurrowInfestorTerranDown: burrow(1394, "InfestorTerranBurrowed", 24),
  BurrowInfestorTerranUp: unburrow(1396, "InfestorTerran", 20, 5),
  BurrowUltraliskDown: burrow(1512, "UltraliskBurrowed", 34),
  BurrowUltraliskUp: unburrow(1514, "Ultralisk", 36, 2),
  MorphToSwarmHostBurrowedMP: burrow(2014, "SwarmHostBurrowedMP", 42),
  MorphToSwarmHostMP: unburrow(2016, "SwarmHostMP", 28),
  SpineCrawlerUproot: mode(1725, "Uproot", "SpineCrawlerUprooted", 16),
  SpineCrawlerRoot: { ...mode(1729, "Root", "SpineCrawler", 192), aim: "point" },
  SporeCrawlerUproot: mode(1727, "Uproot", "SporeCrawlerUprooted", 16),
  SporeCrawlerRoot: { ...mode(1731, "Root", "SporeCrawler", 64), aim: "point" },
  OverseerMorphtoOverseerSiegeMode: mode(3743, "Surveil", "OverseerSiegeMode", 12),
  OverseerSiegeModeMorphtoOverseer: mode(3745, "EndSurveil", "Overseer", 12),

  OverlordTransport: load(1406, 1),
  OverlordUnloadAll: unloadAll(1409),
  OverlordUnloadAllAt: unloadAllAt(1408),
  NydusCanalTransport: load(1437, 0.5),
  NydusCanalUnloadAll: unloadAll(1438, "NydusUnloading"),
  NydusWormTransport: load(2370, 0.5),
  NydusWormUnloadAll: unloadAll(2371, "NydusUnloading"),
  // A Network digs one Worm at a time.
  BuildNydusCanal: { gameId: 1768, aim: "point", range: Infinity, cooldown: 20,
    effects: [{ kind: "spawn", unit: "NydusCanal", loops: 320, isPaid: true, buff: "NydusWormArmor" }] },
  GenerateCreep: buffOnCaster(1692, "GenerateCreep", { requires: "Lair" }),
  GenerateCreepOff: switchOff(1693, "GenerateCreep"),

  Explode: { gameId: 42, aim: "self", effects: [{ kind: "explode" }] },
  RavagerCorrosiveBile: areaSpell(2338, "CorrosiveBile", { range: 9, cooldown: 10 }),
  LurkerHoldFire: buffOnCaster(2550, "LurkerHoldFire", { general: "HoldFire" }),
  LurkerRemoveHoldFire: switchOff(2552, "LurkerHoldFire", "WeaponsFree"),
  FungalGrowth: areaSpell(74, "FungalGrowth", { energy: 75, range: 10 }),
  NeuralParasite: { gameId: 249, aim: "unit", timing: "inRange", research: "NeuralParasite", energy: 100, range: 9,
    targets: { accepts: ["enemy"], excludes: ["Structure", "Heroic"],
      unless: ["Frenzied", "Uncounted", "Immature", "Stunned"] },
    effects: [{ kind: "control", range: 14 }, { kind: "buff", buff: "NeuralParasiteWait", onCaster: true }] },
  // The egg's 4.875 seconds, and then 30.
  InfestedTerrans: { gameId: 247, aim: "point", timing: "inRange", energy: 25, range: 8,
    effects: [{ kind: "spawn", unit: "InfestedTerransEgg", lifetime: 34.875 }] },
  MorphToInfestedTerran: matures(undefined, "InfestorTerran", 78),
  // They hatch for 2 seconds, and then live 25.
  SpawnLocustsTargeted: { gameId: 2704, aim: "point", range: Infinity, cooldown: 60,
    effects: [{ kind: "spawn", unit: "LocustMPFlying", onCaster: true, count: 2, lifetime: 27, buff: "LocustMPStun" }] },
  LocustMPFlyingSwoop: { gameId: 2387, aim: "point", timing: "inRange", range: 6,
    effects: [{ kind: "become", unit: "LocustMP" }] },
  LocustMPFlyingSwoopAttack: { aim: "none", autocast: { when: "hit" }, targets: { accepts: EVERYTHING },
    effects: [{ kind: "become", unit: "LocustMP" }] },
  BroodlingEscort: { aim: "none", autocast: { when: "hit" }, targets: { accepts: EVERYTHING },
    effects: [{ kind: "spawn", unit: "Broodling", lifetime: 8 }] },
  CausticSpray: { gameId: 2324, aim: "unit", timing: "inRange", range: 6, cooldown: 45,
    targets: { accepts: ENEMIES, requires: ["Structure"] },
    effects: [{ kind: "buff", buff: "CausticSprayLevel1", onCaster: true }] },
  ViperConsumeStructure: { gameId: 2073, aim: "unit", timing: "inRange", range: 7, cooldown: 1,
    targets: { accepts: ["own", "unarmedStructures"], requires: ["Structure"] },
    effects: [{ kind: "buff", buff: "ViperConsumeStructure", onCaster: true }] },
  BlindingCloud: areaSpell(2063, "BlindingCloud", { energy: 100, range: 10 }),
  Yoink: { gameId: 2067, aim: "unit", timing: "inRange", energy: 75, range: 9,
    targets: { accepts: ["own", "enemy"], excludes: ["Structure"], unless: ["Frenzied", "Immature"] },
    effects: [{ kind: "surface" }, { kind: "pull" }, { kind: "buff", buff: "Yoink" }] },
  ParasiticBomb: { gameId: 2542, aim: "unit", timing: "inRange", energy: 125, range: 8,
    targets: { accepts: ["enemy"], excludes: ["Structure", "Heroic"], needs: ["air"] },
    effects: [{ kind: "buff", buff: "ParasiticBomb" }, { kind: "area", area: "ParasiticBomb" }] },
  SpawnChangeling: { gameId: 181, aim: "self", energy: 50,
    effects: [{ kind: "spawn", unit: "Changeling", lifetime: 150 }] },
  Contaminate: { gameId: 1825, aim: "unit", timing: "inRange", energy: 125, range: 3,
    targets: { accepts: ENEMIES, requires: ["Structure"] }, effects: [{ kind: "buff", buff: "Contaminated" }] },
});
