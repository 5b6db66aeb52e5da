/** When units use their abilities, and on what. A caster tries its rows in order. docs/actions.md states them. */

import type { AbilityName } from "../../catalog/ids.js";
import { Attribute } from "../../catalog/kinds.js";
import { type Aimer, at, atCrowd, type Cast, onBestEnemy, onBestFriend, onSelf } from "./aims.js";
import * as is from "./occasions.js";
import * as place from "./places.js";
import * as worth from "./worths.js";

export interface SpellRule {
  readonly ability: AbilityName;
  /** Whether enemies may be near the caster. If it is left out, they must be. */
  readonly enemies?: "none" | "any";
  readonly when?: (cast: Cast) => boolean;
  readonly aim: Aimer;
}

const all =
  (...tests: ((cast: Cast) => boolean)[]) =>
  (cast: Cast) =>
    tests.every((test) => test(cast));
const not = (test: (cast: Cast) => boolean) => (cast: Cast) => !test(cast);

// biome-ignore format: a table reads better with a few lines to a row
const PROTOSS: readonly SpellRule[] = [
  { ability: "Blink", when: is.takingHullDamage, aim: at(place.awayFromEnemy) },
  { ability: "DarkTemplarBlink", when: is.takingHullDamage, aim: at(place.awayFromEnemy) },
  { ability: "Shade", when: is.takingHullDamage, aim: at(place.rally) },
  { ability: "HallucinationArchon", when: all(is.fighting, is.charged(175), is.guarded), aim: onSelf },
  { ability: "GuardianShield", when: all(is.fighting, not(is.fightingMelee), not(is.guarded)), aim: onSelf },
  { ability: "ForceField", when: (cast) => is.guarded(cast) || is.fightingMelee(cast), aim: at(place.behindEnemy) },
  { ability: "Storm", aim: atCrowd({ area: "Storm", least: 3, friendlyFire: 2 }) },
  { ability: "Feedback", aim: onBestEnemy({ worth: worth.energy(60) }) },
  { ability: "PurificationNovaTargeted",
    aim: atCrowd({ area: "PurificationNova", worth: worth.groundPrice, least: 150, friendlyFire: 2, reach: 11 }) },
  { ability: "PhasingMode", when: is.atWarpInPlace, aim: onSelf },
  { ability: "TransportMode", enemies: "any", when: is.leftBehind, aim: onSelf },
  { ability: "GravitonBeam", when: is.coveredByAntiAir, aim: onBestEnemy({ worth: worth.groundPrice, reach: 6 }) },
  { ability: "VoidRaySwarmDamageBoost", when: is.fightingAny(Attribute.Armored), aim: onSelf },
  { ability: "OracleRevelation", when: is.charged(125), aim: atCrowd({ area: "OracleRevelation", least: 6 }) },
  { ability: "OracleWeapon", when: all(is.disarmed, is.charged(40)),
    aim: onBestEnemy({ worth: worth.groundPrice, reach: 5 }) },
  { ability: "OracleWeaponOff", enemies: "none", when: not(is.disarmed), aim: onSelf },
  { ability: "OracleStasisTrapBuild", enemies: "none", when: all(is.charged(150), is.defending),
    aim: at(place.trapSite) },
  { ability: "TemporalField", aim: atCrowd({ area: "TemporalField", worth: worth.groundPrice, least: 500 }) },
  { ability: "MassRecall", enemies: "any", when: is.attacking, aim: at(place.reinforcements) },
  { ability: "NexusMassRecall", enemies: "any", aim: at(place.trappedCore) },
];

// biome-ignore format: a table reads better with a few lines to a row
const TERRAN: readonly SpellRule[] = [
  { ability: "Stim", when: is.fitToStim, aim: onSelf },
  { ability: "KD8Charge", aim: atCrowd({ area: "KD8Charge", worth: worth.groundPrice, least: 50, friendlyFire: 2 }) },
  { ability: "CloakOn", when: all(not(is.cloaked), is.charged(40), is.endangered), aim: onSelf },
  { ability: "CloakOff", enemies: "none", when: all(is.cloaked, not(is.recentlyHurt)), aim: onSelf },
  { ability: "TacNukeStrike", when: all(is.armedWithNuke, not(is.attacking)),
    aim: atCrowd({ area: "Nuke", worth: worth.nuked, least: 500, friendlyFire: 4 }) },
  { ability: "EMP", aim: atCrowd({ area: "EMP", worth: worth.shieldsAndEnergy, least: 200, friendlyFire: 1 }) },
  { ability: "ChannelSnipe", when: not(is.recentlyHurt), aim: onBestEnemy({ worth: worth.health(90) }) },
  { ability: "MorphToHellionTank", enemies: "none", when: all(is.facingMelee, not(is.raiding)), aim: onSelf },
  { ability: "ThorAPMode", enemies: "none", when: is.facingHeavyAir, aim: onSelf },
  { ability: "ThorNormalMode", enemies: "none", when: not(is.facingHeavyAir), aim: onSelf },
  { ability: "MedivacSpeedBoost", when: is.fleeingOrRaiding, aim: onSelf },
  { ability: "RavenScramblerMissile", aim: onBestEnemy({ worth: worth.dearFighter(275) }) },
  { ability: "RavenShredderMissile",
    aim: atCrowd({ area: "RavenShredderMissile", worth: worth.unshredded, least: 6, friendlyFire: 1 }) },
  { ability: "BuildAutoTurret", when: is.charged(100), aim: at(place.turretSite) },
  { ability: "Hyperjump", when: all(is.recentlyHurt, is.woundedTo(0.3)), aim: at(place.distantHome) },
  { ability: "Yamato", aim: onBestEnemy({ worth: worth.health(150) }) },
  { ability: "SupplyDrop", enemies: "any", when: is.supplyBlocked, aim: onBestFriend({ worth: () => 1, reach: 40 }) },
];

// biome-ignore format: a table reads better with a few lines to a row
const ZERG: readonly SpellRule[] = [
  { ability: "Transfusion", aim: onBestFriend({ worth: worth.wounds(100) }) },
  { ability: "BurrowRoachDown", when: all(is.recentlyHurt, is.woundedTo(0.3)), aim: onSelf },
  { ability: "BurrowRoachUp", enemies: "any", when: not(is.woundedTo(0.8)), aim: onSelf },
  { ability: "RavagerCorrosiveBile",
    aim: atCrowd({ area: "CorrosiveBile", worth: worth.standingStill, least: 1, friendlyFire: 4 }) },
  { ability: "NeuralParasite", aim: onBestEnemy({ worth: worth.dearFighter(375) }) },
  { ability: "FungalGrowth", aim: atCrowd({ area: "FungalGrowth", worth: worth.unpinned, least: 4 }) },
  { ability: "InfestedTerrans", when: is.charged(125), aim: onBestEnemy({ worth: worth.price }) },
  { ability: "BurrowInfestorDown", when: all(is.recentlyHurt, not(is.charged(75))), aim: onSelf },
  { ability: "BurrowInfestorUp", enemies: "none", aim: onSelf },
  { ability: "SpawnLocustsTargeted", enemies: "any", aim: onBestEnemy({ worth: worth.locustPrey, reach: 20 }) },
  { ability: "CausticSpray", when: all(is.attacking, is.unopposed), aim: onBestEnemy({ worth: worth.price }) },
  { ability: "ParasiticBomb", aim: atCrowd({ area: "ParasiticBomb", worth: worth.airPrice, least: 600 }) },
  { ability: "Yoink", aim: onBestEnemy({ worth: worth.dearFighter(275) }) },
  { ability: "BlindingCloud",
    aim: atCrowd({ area: "BlindingCloud", worth: worth.rangedPrice, least: 250, friendlyFire: 1 }) },
  { ability: "ViperConsumeStructure", enemies: "none", when: all(is.defending, not(is.charged(150))),
    aim: onBestFriend({ worth: worth.spareHealth(700), reach: 20 }) },
  { ability: "Contaminate", aim: onBestEnemy({ worth: worth.unhaltedProducer, reach: 5 }) },
  { ability: "SpawnChangeling", enemies: "none", when: is.charged(190), aim: onSelf },
  { ability: "GenerateCreep", enemies: "none", when: not(is.spreadingCreep), aim: onSelf },
];

export const SPELL_RULES: readonly SpellRule[] = [...PROTOSS, ...TERRAN, ...ZERG];
