/**
 * The catalog as the engine reads it. `src/game/catalog-image.ts` fills these tables from `src/catalog`, whose rows
 * explain the fields. A list is a `first` index into another table, and a count.
 */
import { Aim, EffectKind, Making, Timing } from "../../catalog/kinds.js";
import { Column, HEADER, Table } from "./memory.js";

@unmanaged
export class UnitType {
  id: i32;
  traits: i32;
  attributes: i32;
  planes: i32;
  footprint: i32;
  speed: i32;
  sight: i32;
  family: i32;
  firstWeapon: i32;
  weaponCount: i32;
  /** Of its first weapon. */
  firesInPassing: boolean;
  sweeps: boolean;
  /** The `Trigger`s of all its abilities. */
  triggers: i32;
  hp: i32;
  regeneration: i32;
  regenerationDelay: i32;
  shields: i32;
  maxEnergy: i32;
  acceleration: i32;
  armor: i32;
  creepSpeedFactor: f64;
  turnRate: i32;
  innerRadius: i32;
  firstAbility: i32;
  abilityCount: i32;
  list: i32;
  minerals: i32;
  gas: i32;
  /** In halves, as is all supply in the engine. */
  supply: i32;
  supplyProvided: i32;
  startEnergy: i32;
  radius: i32;
  creepRadius: i32;
  creepStart: i32;
  creepPeriod: f64;
  powerRadius: i32;
  conditions: i32;
  earlierStage: i32;
  detached: i32;
  ammunition: i32;
  ammunitionCount: i32;
  detection: i32;
  cargoSize: i32;
  cargoCapacity: i32;
  passengerRange: i32;
  warpCooldown: i32;
  outlineWidth: i32;
  outlineHeight: i32;
  topLeftCut: i32;
  topRightCut: i32;
  /** The weapon with the longest range. */
  longestWeapon: i32;
  /** Whether a unit comes out of it, so that it takes a rally point. */
  makesUnits: boolean;
}

@unmanaged
export class Product {
  id: i32;
  how: Making;
  maker: i32;
  minerals: i32;
  gas: i32;
  supply: i32;
  count: i32;
  loops: i32;
  limit: i32;
  requires: i32;
  /** A product. */
  requiresResearch: i32;
  via: i32;
  firstModifier: i32;
  modifierCount: i32;
  requiresTechLab: boolean;
}

@unmanaged
export class Modifier {
  unit: i32;
  weapon: i32;
  armor: i32;
  shieldArmor: i32;
  speed: i32;
  hp: i32;
  damage: i32;
  bonus: i32;
  range: i32;
  attackRate: i32;
  startEnergy: i32;
  cargoCapacity: i32;
  creepSpeedFactor: i32;
  acceleration: i32;
  letsMove: boolean;
  staysCloaked: boolean;
}

@unmanaged
export class Weapon {
  id: i32;
  unit: i32;
  planes: i32;
  traits: i32;
  range: i32;
  minRange: i32;
  zoneRadius: i32;
  melee: boolean;
  windUp: i32;
  backswing: i32;
  cooldown: i32;
  shortestDelay: i32;
  longestDelay: i32;
  damage: i32;
  hits: i32;
  bonusAgainst: i32;
  bonus: i32;
  shieldBonus: i32;
  splashShieldBonus: i32;
  missileSpeed: i32;
  firstRing: i32;
  ringCount: i32;
  /** Among the splash rings, which give their shares. */
  firstBounce: i32;
  bounceCount: i32;
  bounceRange: i32;
  coneRadius: i32;
  coneCosine: i32;
  coneShare: f64;
  beamLength: i32;
  beamRadius: i32;
  rangeSlop: i32;
  secondHitDelay: i32;
  sweepPoints: i32;
  sweepSpacing: i32;
  sweepPeriod: i32;
  sweepDelay: i32;
}

@unmanaged
export class SplashRing {
  share: f64;
  radius: i32;
}

@unmanaged
export class TargetFilter {
  accepts: i32;
  requires: i32;
  excludes: i32;
  without: i32;
  requiresOneOf: i32;
  needs: i32;
  family: i32;
  unless: i32;
}

@unmanaged
export class AbilityType {
  id: i32;
  general: i32;
  aim: Aim;
  timing: Timing;
  filter: i32;
  /** A product. */
  research: i32;
  requires: i32;
  energy: i32;
  health: i32;
  range: i32;
  rangeUpgrade: i32;
  rangeUpgradeAdds: i32;
  cooldown: i32;
  cooldownUpgrade: i32;
  cooldownUpgradeAdds: i32;
  firstCooldown: i32;
  trigger: i32;
  autocastMinRange: i32;
  autocastRange: i32;
  autocastEnergy: i32;
  firstEffect: i32;
  effectCount: i32;
  autocastStartsOn: boolean;
  isSwitchable: boolean;
  sharesCooldown: boolean;
  worksInside: boolean;
}

@unmanaged
export class Effect {
  share: f64;
  kind: EffectKind;
  /** The buff, the area or the type that it names. */
  subject: i32;
  amount: i32;
  perEnergy: i32;
  range: i32;
  loops: i32;
  lifetime: i32;
  limit: i32;
  count: i32;
  ability: i32;
  bonusAgainst: i32;
  bonus: i32;
  shieldBonus: i32;
  buff: i32;
  upgrade: i32;
  upgradeAdds: i32;
  onCaster: boolean;
  isPaid: boolean;
  isHallucination: boolean;
}

@unmanaged
export class BuffType {
  speedFactor: f64;
  attackRateFactor: f64;
  workRateFactor: f64;
  id: i32;
  duration: i32;
  armor: i32;
  absorbs: i32;
  nextAttackDamage: i32;
  shieldArmor: i32;
  bonusAgainst: i32;
  bonus: i32;
  conditions: i32;
  suspends: i32;
  period: i32;
  firstEffect: i32;
  effectCount: i32;
  firstEndEffect: i32;
  endEffectCount: i32;
  linkRange: i32;
  refund: i32;
  restarts: i32;
  isHarmful: boolean;
  stacks: boolean;
  endsWhenHurt: boolean;
}

@unmanaged
export class AreaType {
  radius: i32;
  duration: i32;
  period: i32;
  filter: i32;
  firstEffect: i32;
  effectCount: i32;
  rangedDamageReduction: i32;
  radiusUpgrade: i32;
  radiusUpgradeAdds: i32;
  missileSpeed: i32;
  delay: i32;
  channel: i32;
  followsCaster: boolean;
  followsTarget: boolean;
  breaksBlocks: boolean;
  blocks: boolean;
  reveals: boolean;
}

/** `src/catalog/figures.ts` has these, in upper case. */
@unmanaged
export class Figures {
  legOverheadLoops: f64;
  cancelledBuildingRefund: f64;
  repairCostShare: f64;
  maxSupply: i32;
  queueLength: i32;
  reactorQueueLength: i32;
  backToBackSavingLoops: i32;
  mineralHarvestLoops: i32;
  mineralReturnDelayLoops: i32;
  mineralHandoverLoops: i32;
  mineralsPerTrip: i32;
  gasHarvestLoops: i32;
  gasHandoverLoops: i32;
  gasPerTrip: i32;
  muleHarvestLoops: i32;
  mulePerTrip: i32;
  powerRadius: i32;
  /** The list that power sources are filed in. */
  powerSourceList: i32;
  fastWarpInLoops: i32;
  slowWarpInLoops: i32;
  energyPerLoop: i32;
  shieldsPerLoop: i32;
  shieldRegenerationDelay: i32;
  burnPerLoop: i32;
  watchtowerReach: i32;
  slowZoneSpeedFactor: f64;
  starvationPerLoop: i32;
  creepDecayLoops: i32;
  unloadRange: i32;
  leashRange: i32;
  hallucinationDamageFactor: i32;
}

export const unitTypes = changetype<Table<UnitType>>(memory.data(HEADER));
/** Every type under its own id, then every upgrade. */
export const products = changetype<Table<Product>>(memory.data(HEADER));
export const modifiers = changetype<Table<Modifier>>(memory.data(HEADER));
export const weapons = changetype<Table<Weapon>>(memory.data(HEADER));
export const splashRings = changetype<Table<SplashRing>>(memory.data(HEADER));
export const targetFilters = changetype<Table<TargetFilter>>(memory.data(HEADER));
export const abilityTypes = changetype<Table<AbilityType>>(memory.data(HEADER));
/** The ids of each type's abilities, one type after another. */
export const typeAbilities = changetype<Column<i32>>(memory.data(HEADER));
export const effects = changetype<Table<Effect>>(memory.data(HEADER));
export const buffTypes = changetype<Table<BuffType>>(memory.data(HEADER));
export const areaTypes = changetype<Table<AreaType>>(memory.data(HEADER));
export const figures = changetype<Figures>(memory.data(i32(offsetof<Figures>())));

export function abilityAt(type: UnitType, index: i32): AbilityType {
  return abilityTypes.at(typeAbilities[type.firstAbility + index]);
}

/** The type's own ability with this id, or its form of the general ability with this id. */
export function findAbility(type: UnitType, id: i32): AbilityType | null {
  for (let i = 0; i < type.abilityCount; i++) {
    const ability = abilityAt(type, i);
    if (ability.id === id || ability.general === id) return ability;
  }
  return null;
}
