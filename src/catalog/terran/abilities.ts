import { type AbilityRow, abilityRows, areaRows, buffRows } from "../rows.js";

function mode(gameId: number, unit: string, loops: number): AbilityRow {
  return { gameId, general: "Transform", aim: "self", effects: [{ kind: "morph", unit, loops }] };
}

function stim(gameId: number, health: number, buff: string): AbilityRow {
  const effects = [{ kind: "buff", buff, onCaster: true }] as const;
  return {
    gameId,
    general: "Stim",
    aim: "self",
    research: "Stimpack",
    health,
    cooldown: 1,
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
  WidowMineBurrow: mode(2095, "WidowMineBurrowed", 52),
  WidowMineUnburrow: mode(2097, "WidowMine", 20),
  SiegeMode: mode(388, "SiegeTankSieged", 69),
  Unsiege: mode(390, "SiegeTank", 61),
  AssaultMode: mode(403, "VikingAssault", 41),
  FighterMode: mode(405, "VikingFighter", 41),
  LiberatorAGTarget: { ...mode(2558, "LiberatorAG", 65), aim: "point", range: 5 },
  LiberatorAATarget: mode(2560, "Liberator", 33),
  SupplyDepotLower: mode(556, "SupplyDepotLowered", 0),
  SupplyDepotRaise: mode(558, "SupplyDepot", 0),
  MedivacHeal: { gameId: 386, general: "Heal", aim: "unit", timing: "channelled", range: 4,
    targets: { accepts: ["own"], requires: ["Biological"] }, autocast: { when: "idle", range: 6, energy: 5 },
    effects: [{ kind: "restoreHealth", amount: 9, perEnergy: 3 }] },
  SCVRepair: { ...REPAIR, gameId: 316 },
  MULERepair: { ...REPAIR, gameId: 78 },
  BunkerLoad: { gameId: 407, general: "EnterBunker", aim: "unit", timing: "inRange", range: 0.25,
    targets: { accepts: ["own", "unarmedStructures"] }, effects: [{ kind: "enter" }] },
  BunkerUnloadAll: { gameId: 408, general: "Unload", aim: "self", effects: [{ kind: "unload" }] },
  // Its 68 loops of falling and its 90 seconds give the 1,508 loops that replays show.
  CalldownMULE: { gameId: 171, general: "CallMule", aim: "point", energy: 50, range: Infinity,
    effects: [{ kind: "spawn", unit: "MULE", loops: 68, lifetime: 90 }] },
  ScannerSweep: { gameId: 399, general: "Scan", aim: "point", energy: 50, range: Infinity,
    effects: [{ kind: "area", area: "Scan" }] },
});

export const TERRAN_BUFFS = buffRows({
  Stimpack: { gameId: 27, duration: 15, speedFactor: 1.5, attackRateFactor: 1.5 },
  StimpackMarauder: { gameId: 24, duration: 15, speedFactor: 1.5, attackRateFactor: 1.5 },
  Slow: { gameId: 33, duration: 1.5, isHarmful: true, speedFactor: 0.5 },
});

export const TERRAN_AREAS = areaRows({
  Scan: { gameId: 6, radius: 13, duration: 12.2775, reveals: true },
});
