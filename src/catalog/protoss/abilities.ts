import { abilityRows, areaRows, buffRows } from "../rows.js";

// biome-ignore format: a table reads better with a few lines to a row
export const PROTOSS_ABILITIES = abilityRows({
  Charge: { gameId: 1819, aim: "unit", timing: "inRange", research: "Charge", range: 4, cooldown: 10,
    targets: { accepts: ["enemy", "own", "unfinished", "unarmedStructures"] },
    autocast: { when: "chasing", minRange: 0.6 },
    effects: [{ kind: "buff", buff: "Charging", onCaster: true }] },
  Blink: { gameId: 1442, aim: "point", research: "BlinkTech", range: Infinity, cooldown: 10,
    effects: [{ kind: "teleport", range: 8 }] },
  AdeptPhaseShift: { gameId: 2544, general: "Shade", aim: "point", range: Infinity, cooldown: 16,
    effects: [{ kind: "spawn", unit: "AdeptPhaseShift", onCaster: true, lifetime: 10 }] },
  AdeptPhaseShiftCancel: { gameId: 2594, general: "CancelShade", aim: "self",
    effects: [{ kind: "dismiss", unit: "AdeptPhaseShift" }] },
  GuardianShield: { gameId: 76, aim: "self", energy: 75, cooldown: 15.2,
    effects: [{ kind: "area", area: "GuardianShield" }] },
  ForceField: { gameId: 1526, aim: "point", timing: "inRange", energy: 50, range: 9,
    effects: [{ kind: "area", area: "ForceField" }] },
  PsiStorm: { gameId: 1036, general: "Storm", aim: "point", timing: "inRange", research: "PsiStormTech", energy: 75,
    range: 9, cooldown: 2, effects: [{ kind: "area", area: "Storm" }] },
  ArchonWarp: { gameId: 1767, general: "MergeArchon", aim: "unit", timing: "inRange", targets: { accepts: ["own"] },
    range: 0.25, effects: [{ kind: "merge", unit: "Archon", loops: 192 }] },
  ImmortalOverload: { gameId: 2328, general: "Barrier", aim: "none", cooldown: 45, autocast: { when: "hurt" },
    effects: [{ kind: "buff", buff: "ImmortalOverload", onCaster: true }] },
  ShieldBatteryRechargeChanneled: { gameId: 3765, general: "RestoreShields", aim: "unit", timing: "channelled",
    targets: { accepts: ["own"] }, range: 6, autocast: { when: "idle", energy: 10 },
    effects: [{ kind: "restoreShields", amount: 36, perEnergy: 3 }] },
  ChronoBoostEnergyCost: { gameId: 3755, general: "ChronoBoost", aim: "unit", energy: 50, range: Infinity,
    targets: { accepts: ["own", "self", "unarmedStructures"], requires: ["Structure"] },
    effects: [{ kind: "buff", buff: "ChronoBoostEnergyCost" }] },
});

export const PROTOSS_BUFFS = buffRows({
  Charging: { gameId: 30, duration: 3.5, speedFactor: 2.2, nextAttackDamage: 8 },
  ImmortalOverload: { gameId: 102, duration: 3, absorbs: 100 },
  ChronoBoostEnergyCost: { gameId: 281, duration: 28, workRateFactor: 1.5 },
  /** It only keeps storms from stacking. */
  PsiStorm: { gameId: 28, duration: 0.5712, isHarmful: true },
});

// biome-ignore format: a table reads better with a few lines to a row
export const PROTOSS_AREAS = areaRows({
  GuardianShield: { gameId: 2, radius: 4.5, duration: 15, followsCaster: true, rangedDamageReduction: 2,
    targets: { accepts: ["own", "self", "unfinished"], excludes: ["Structure"] } },
  ForceField: { radius: 1.7, duration: 15, blocks: true },
  Storm: { gameId: 1, radius: 1.5, pulses: [8, 0.5712],
    targets: { accepts: ["own", "enemy", "self", "unfinished"], excludes: ["Structure"], without: "PsiStorm" },
    effects: [{ kind: "buff", buff: "PsiStorm" }, { kind: "damage", amount: 10 }] },
});
