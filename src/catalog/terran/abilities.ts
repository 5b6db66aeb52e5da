import { type AbilityRow, abilityRows } from "../ability-rows.js";
import {
  areaSpell,
  buffOnCaster,
  ENEMIES,
  load,
  mode,
  switchOff,
  unloadAll,
  unloadAllAt,
} from "../common-abilities.js";

function lift(gameId: number, unit: string): AbilityRow {
  return mode(gameId, "Lift", unit, 32);
}

function land(gameId: number, unit: string): AbilityRow {
  return { ...mode(gameId, "Land", unit, 32), aim: "point" };
}

function stim(gameId: number, health: number, buff: string): AbilityRow {
  const effects = [{ kind: "buff", buff, onCaster: true }] as const;
  return {
    gameId,
    general: "Stim",
    aim: "self",
    research: "Stimpack",
    health,
    worksInside: true,
    effects,
  };
}

// biome-ignore format: a table reads better with a few lines to a row
const REPAIR: AbilityRow = { general: "Repair", aim: "unit", timing: "channelled", range: 0.25,
  targets: { accepts: ["own", "unfinished", "unarmedStructures"], requires: ["Mechanical"] },
  autocast: { when: "idle", range: 7, startsOff: true }, effects: [{ kind: "repair" }] };

// biome-ignore format: a table reads better with a few lines to a row
export const TERRAN_ABILITIES = abilityRows({
  Stimpack: stim(380, 10, "Stimpack"),
  StimpackMarauder: stim(253, 20, "StimpackMarauder"),
  ConcussiveShells: { aim: "none", research: "PunisherGrenades", autocast: { when: "hit" },
    targets: { accepts: ["own", "enemy", "unfinished"], excludes: ["Massive", "Structure"] },
    effects: [{ kind: "buff", buff: "Slow" }] },
  WidowMineBurrow: mode(2095, "Transform", "WidowMineBurrowed", 52, ["DrillClaws", -32]),
  WidowMineUnburrow: mode(2097, "Transform", "WidowMine", 20),
  SiegeMode: mode(388, "Transform", "SiegeTankSieged", 69),
  Unsiege: mode(390, "Transform", "SiegeTank", 61),
  AssaultMode: mode(403, "Transform", "VikingAssault", 41, ["SmartServos", -16]),
  FighterMode: mode(405, "Transform", "VikingFighter", 41, ["SmartServos", -16]),
  LiberatorAGTarget: { ...mode(2558, "Transform", "LiberatorAG", 65), aim: "point", range: 5,
    upgradedRange: ["LiberatorAGRangeUpgrade", 4] },
  LiberatorAATarget: mode(2560, "Transform", "Liberator", 33),
  SupplyDepotLower: mode(556, "Transform", "SupplyDepotLowered", 21),
  SupplyDepotRaise: mode(558, "Transform", "SupplyDepot", 21),
  MedivacHeal: { gameId: 386, general: "Heal", aim: "unit", timing: "channelled", range: 4,
    targets: { accepts: ["own"], requires: ["Biological"] }, autocast: { when: "idle", range: 6, energy: 5 },
    effects: [{ kind: "restoreHealth", amount: 9, perEnergy: 3 }] },
  SCVRepair: { ...REPAIR, gameId: 316 },
  MULERepair: { ...REPAIR, gameId: 78 },
  BunkerLoad: { gameId: 407, general: "EnterBunker", aim: "unit", timing: "inRange", range: 0.25,
    targets: { accepts: ["own", "unarmedStructures"], family: "Bunker" }, effects: [{ kind: "enter" }] },
  BunkerUnloadAll: { gameId: 408, general: "Unload", aim: "self", effects: [{ kind: "unload" }] },
  // Its 68 loops of falling and its 90 seconds give the 1,508 loops that replays show.
  CalldownMULE: { gameId: 171, general: "CallMule", aim: "point", energy: 50, range: Infinity,
    effects: [{ kind: "spawn", unit: "MULE", loops: 68, lifetime: 90 }] },
  ScannerSweep: { gameId: 399, general: "Scan", aim: "point", energy: 50, range: Infinity,
    effects: [{ kind: "area", area: "Scan" }] },

  MorphToHellionTank: { ...mode(1998, undefined, "HellionTank", 66, ["SmartServos", -34]), requires: "Armory" },
  MorphToHellion: { ...mode(1978, undefined, "Hellion", 66, ["SmartServos", -34]), requires: "Armory" },
  ThorAPMode: mode(2362, "Transform", "ThorAP", 42, ["SmartServos", -26]),
  ThorNormalMode: mode(2364, "Transform", "Thor", 42, ["SmartServos", -26]),
  CommandCenterLiftOff: lift(417, "CommandCenterFlying"),
  CommandCenterLand: land(419, "CommandCenter"),
  OrbitalLiftOff: lift(1522, "OrbitalCommandFlying"),
  OrbitalCommandLand: land(1524, "OrbitalCommand"),
  BarracksLiftOff: lift(452, "BarracksFlying"),
  BarracksLand: land(554, "Barracks"),
  FactoryLiftOff: lift(485, "FactoryFlying"),
  FactoryLand: land(520, "Factory"),
  StarportLiftOff: lift(518, "StarportFlying"),
  StarportLand: land(522, "Starport"),

  MedivacTransport: load(394, 1),
  MedivacUnloadAll: unloadAll(397),
  MedivacUnloadAllAt: unloadAllAt(396),
  CommandCenterTransport: load(412, 1, { family: "SCV" }),
  CommandCenterUnloadAll: { gameId: 413, general: "UnloadAll", aim: "self", effects: [{ kind: "unload" }] },
  MedivacSpeedBoost: buffOnCaster(2116, "MedivacSpeedBoost",
    { cooldown: 20, upgradedCooldown: ["MedivacIncreaseSpeedBoost", -7] }),
  SalvageBunker: buffOnCaster(32, "Salvage"),
  SupplyDrop: { gameId: 255, aim: "unit", energy: 50, range: Infinity,
    targets: { accepts: ["own", "unarmedStructures"], family: "SupplyDepot", without: "SupplyDrop" },
    effects: [{ kind: "buff", buff: "SupplyDrop" }, { kind: "buff", buff: "SupplyDropEnRoute" }] },

  KD8Charge: areaSpell(2588, "KD8Charge", { range: 5, cooldown: 20 }),
  GhostCloak: buffOnCaster(382, "GhostCloak", { general: "CloakOn", research: "PersonalCloaking", energy: 25 }),
  GhostCloakOff: switchOff(383, "GhostCloak", "CloakOff"),
  BansheeCloak: buffOnCaster(392, "BansheeCloak", { general: "CloakOn", research: "BansheeCloak", energy: 25 }),
  BansheeCloakOff: switchOff(393, "BansheeCloak", "CloakOff"),
  GhostHoldFire: buffOnCaster(36, "GhostHoldFire", { general: "HoldFire" }),
  GhostWeaponsFree: switchOff(38, "GhostHoldFire", "WeaponsFree"),
  ChannelSnipe: { gameId: 2714, aim: "unit", timing: "inRange", energy: 50, range: 10,
    targets: { accepts: ["enemy", "unfinished"], requires: ["Biological"], excludes: ["Structure"] },
    effects: [{ kind: "buff", buff: "ChannelSnipeCombat", onCaster: true }] },
  EMP: areaSpell(1628, "EMP", { energy: 75, range: 10 }),
  TacNukeStrike: { gameId: 1622, aim: "point", timing: "inRange", range: 12,
    effects: [{ kind: "expend", unit: "Nuke" }, { kind: "buff", buff: "NukeCalldown", onCaster: true },
      { kind: "area", area: "Nuke" }] },
  LockOn: { gameId: 2350, aim: "unit", timing: "inRange", range: 7, cooldown: 6, targets: { accepts: ENEMIES },
    autocast: { when: "fighting" }, effects: [{ kind: "buff", buff: "LockOn", onCaster: true }] },
  LockOnCancel: switchOff(2354, "LockOn"),
  BuildAutoTurret: { gameId: 1764, aim: "point", timing: "inRange", energy: 50, range: 2,
    effects: [{ kind: "spawn", unit: "AutoTurret", lifetime: 14 }] },
  RavenScramblerMissile: { gameId: 3747, aim: "unit", timing: "inRange", energy: 50, range: 9,
    targets: { accepts: ["enemy"], requiresOneOf: ["Mechanical", "Psionic"], excludes: ["Structure"] },
    effects: [{ kind: "buff", buff: "RavenScramblerMissile" }] },
  RavenShredderMissile: { gameId: 3753, aim: "unit", timing: "inRange", energy: 75, range: 10,
    targets: { accepts: ["own", "enemy"], excludes: ["Structure"] },
    effects: [{ kind: "area", area: "RavenShredderMissile" }] },
  Yamato: { gameId: 401, aim: "unit", timing: "inRange", research: "BattlecruiserEnableSpecializations", range: 10,
    cooldown: 100, targets: { accepts: ["own", ...ENEMIES] },
    effects: [{ kind: "buff", buff: "YamatoCharge", onCaster: true }] },
  Hyperjump: { gameId: 2358, aim: "point", timing: "inRange", range: Infinity, cooldown: 100,
    effects: [{ kind: "teleport", range: Infinity }, { kind: "buff", buff: "HyperjumpTeleport", onCaster: true }] },
});
