/** The buffs and areas of Protoss abilities. */
import { type AreaRow, areaRows, buffRows } from "../ability-rows.js";
import { ENEMIES, EVERYTHING } from "../common-abilities.js";

function recall(radius: number): AreaRow {
  const targets = { accepts: ["own"], excludes: ["Structure"], unless: ["Immature", "Ammunition"] } as const;
  return { radius, targets, effects: [{ kind: "buff", buff: "Recalling" }] };
}

// biome-ignore format: a table reads better with a few lines to a row
export const PROTOSS_BUFFS = buffRows({
  Charging: { gameId: 30, duration: 3.5, speedFactor: 2.2, nextAttackDamage: 8 },
  ImmortalOverload: { gameId: 102, duration: 3, absorbs: 100 },
  ChronoBoostEnergyCost: { gameId: 281, duration: 28, workRateFactor: 1.5 },
  /** It only keeps storms from stacking. */
  PsiStorm: { gameId: 28, duration: 0.5712, isHarmful: true },
  PurificationNovaCaster: { duration: 3, conditions: ["Channelling"] },
  PurificationNova: { gameId: 111, duration: 3, atEnd: [{ kind: "area", area: "PurificationNova" }] },
  GravitonBeam: { gameId: 5, duration: 0.5, isHarmful: true, conditions: ["Stunned", "Lifted", "Decloaked"] },
  GravitonBeamCaster: { duration: 10, conditions: ["Channelling"], linkRange: 8, period: 0.125,
    effects: [{ kind: "buff", buff: "GravitonBeam" }] },
  VoidRaySwarmDamageBoost: { gameId: 122, duration: 20, speedFactor: 0.75, bonus: ["Armored", 6] },
  OracleWeapon: { gameId: 99, duration: Infinity, suspends: ["Disarmed"], period: 0.5,
    effects: [{ kind: "energy", amount: -1, onCaster: true }] },
  OracleRevelation: { gameId: 49, duration: 42, isHarmful: true, conditions: ["Revealed", "Decloaked"] },
  OracleStasisTrapBuild: { duration: 5, conditions: ["Channelling"] },
  OracleStasisTrapTarget: { gameId: 129, duration: 30, isHarmful: true,
    conditions: ["Stunned", "Invulnerable", "Decloaked"] },
  Recalling: { duration: 5, conditions: ["Stunned"], linkRange: Infinity,
    atEnd: [{ kind: "join" }, { kind: "buff", buff: "Recalled", onCaster: true }] },
  Recalled: { duration: 1, conditions: ["Stunned"] },
  // The data renews a buff of two loops in every loop.
  TemporalField: { gameId: 121, duration: 0.3125, isHarmful: true, speedFactor: 0.5, attackRateFactor: 0.5 },
  CloakFieldEffect: { gameId: 29, duration: 0.5417, conditions: ["Cloaked"] },
});

// biome-ignore format: a table reads better with a few lines to a row
export const PROTOSS_AREAS = areaRows({
  GuardianShield: { gameId: 2, radius: 4.5, duration: 15, followsCaster: true, rangedDamageReduction: 2,
    targets: { accepts: ["own", "self", "unfinished"], excludes: ["Structure"] } },
  ForceField: { radius: 1.5, duration: 15, blocks: true },
  Storm: { gameId: 1, radius: 1.5, pulses: [8, 0.5712],
    targets: { accepts: ["own", "enemy", "self", "unfinished"], excludes: ["Structure"], without: "PsiStorm" },
    effects: [{ kind: "buff", buff: "PsiStorm" }, { kind: "damage", amount: 10 }] },
  PurificationNova: { radius: 1.5, targets: { accepts: EVERYTHING, needs: ["ground"] },
    effects: [{ kind: "damage", amount: 145, shieldBonus: 55 }] },
  OracleRevelation: { radius: 6, targets: { accepts: ENEMIES }, effects: [{ kind: "buff", buff: "OracleRevelation" }] },
  OracleStasisTrap: { radius: 5, delay: 0.5,
    targets: { accepts: ["enemy"], excludes: ["Structure"], needs: ["ground"], unless: ["Frenzied", "Immature"] },
    effects: [{ kind: "buff", buff: "OracleStasisTrapTarget" }] },
  NexusMassRecall: recall(2.5),
  MassRecall: recall(6.5),
  TemporalField: { gameId: 4, radius: 4, delay: 5, pulses: [40, 0.25], targets: { accepts: ENEMIES, needs: ["ground"] },
    effects: [{ kind: "buff", buff: "TemporalField" }] },
  // It reaches 5 from the Mothership's edge.
  CloakField: { radius: 6.375, targets: { accepts: ["own", "unfinished", "unarmedStructures"] },
    effects: [{ kind: "buff", buff: "CloakFieldEffect" }] },
});
