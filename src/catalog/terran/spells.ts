/** The buffs and areas of Terran abilities. */
import { areaRows, type BuffRow, buffRows } from "../ability-rows.js";
import { EVERYTHING } from "../common-abilities.js";

/** It drains 1.4765 energy a second, while the usual 0.5625 still comes back. */
const CLOAK: BuffRow = {
  duration: Infinity,
  conditions: ["Cloaked"],
  period: 0.5,
  effects: [{ kind: "energy", amount: -1.4765 / 2, onCaster: true }],
};

// biome-ignore format: a table reads better with a few lines to a row
export const TERRAN_BUFFS = buffRows({
  Stimpack: { gameId: 27, duration: 15, speedFactor: 1.5, attackRateFactor: 1.5 },
  StimpackMarauder: { gameId: 24, duration: 15, speedFactor: 1.5, attackRateFactor: 1.5 },
  Slow: { gameId: 33, duration: 1.5, isHarmful: true, speedFactor: 0.5 },
  Unloading: { duration: 60, conditions: ["Unloading"], period: 1, effects: [{ kind: "unloadNext" }] },
  UnloadingInPlace: { duration: 8, conditions: ["Unloading", "Channelling"], period: 1,
    effects: [{ kind: "unloadNext" }] },
  MedivacSpeedBoost: { gameId: 89, duration: 8, speedFactor: 1.7 },
  Salvage: { duration: 5, conditions: ["Stunned"], atEnd: [{ kind: "salvage", share: 0.75 }] },
  SupplyDrop: { gameId: 25, duration: Infinity },
  SupplyDropEnRoute: { duration: 4, atEnd: [{ kind: "addSupply", amount: 8 }] },
  GhostCloak: { gameId: 6, ...CLOAK },
  BansheeCloak: { gameId: 7, ...CLOAK },
  GhostHoldFire: { gameId: 12, duration: Infinity, conditions: ["HoldsFire"] },
  ChannelSnipeCombat: { gameId: 145, duration: 2, conditions: ["Channelling"], linkRange: 30, endsWhenHurt: true,
    refund: 50, atEnd: [{ kind: "damage", amount: 170 }] },
  EMPDecloak: { gameId: 16, duration: 10, isHarmful: true, conditions: ["Decloaked"] },
  NukeCalldown: { duration: 18.75, conditions: ["Channelling"] },
  LockOn: { gameId: 116, duration: 20, conditions: ["Disarmed", "LockedOn"], linkRange: 15, restarts: "LockOn", period: 1,
    effects: [{ kind: "damage", amount: 20, bonus: ["Armored", 0], upgradedBonus: ["CycloneLockOnDamageUpgrade", 20] }] },
  RavenScramblerMissile: { gameId: 277, duration: 11, isHarmful: true,
    conditions: ["Disarmed", "Silenced", "Decloaked"] },
  RavenShredderMissileArmorReduction: { gameId: 280, duration: 30, isHarmful: true, armor: -3, shieldArmor: -3 },
  YamatoCharge: { duration: 3, conditions: ["Channelling"], linkRange: 20, atEnd: [{ kind: "damage", amount: 240 }] },
  HyperjumpTeleport: { duration: 6, conditions: ["Stunned", "Invulnerable"] },
});

// biome-ignore format: a table reads better with a few lines to a row
export const TERRAN_AREAS = areaRows({
  Scan: { gameId: 6, radius: 13, duration: 12.2775, reveals: true },
  KD8Charge: { radius: 2, delay: 2, targets: { accepts: EVERYTHING, needs: ["ground"] },
    effects: [{ kind: "damage", amount: 5 }, { kind: "push", range: 3 }] },
  EMP: { radius: 1.5, upgradedRadius: ["EnhancedShockwaves", 0.5], missileSpeed: 30, targets: { accepts: EVERYTHING },
    effects: [{ kind: "damage", amount: 0, shieldBonus: 100 }, { kind: "energy", amount: -100 },
      { kind: "buff", buff: "EMPDecloak" }] },
  // The rings add up to 300, 150 and 75, and to 200, 100 and 50 more on buildings.
  Nuke: { gameId: 7, radius: 8, channel: 18.75, delay: 20, targets: { accepts: EVERYTHING },
    effects: [{ kind: "damage", amount: 150, bonus: ["Structure", 100], range: 4 },
      { kind: "damage", amount: 75, bonus: ["Structure", 50], range: 6 },
      { kind: "damage", amount: 75, bonus: ["Structure", 50] }] },
  RavenShredderMissile: { radius: 2.88, missileSpeed: 30, followsTarget: true,
    targets: { accepts: EVERYTHING, excludes: ["Structure"] },
    effects: [{ kind: "buff", buff: "RavenShredderMissileArmorReduction" }] },
});
