/** The kinds and flags that rows are made of. The engine is compiled with this file, so it holds only enums. */

/** What the engine needs to know of a type beyond its figures. Bits of `UnitType.traits`. */
export enum Trait {
  /** Counts towards defeat, on the ground or in the air. */
  Structure = 1 << 0,
  Worker = 1 << 1,
  Flying = 1 << 2,
  /** Walks over cliffs and other units, sees up cliffs, and is hit by anti-air weapons. */
  Tall = 1 << 3,
  Cloaked = 1 << 4,
  /** Other units walk over it. */
  Underfoot = 1 << 5,
  /** Cannot be hit and blocks nothing. */
  Intangible = 1 << 6,
  /** Made by an ability, and no part of the army or of what the enemy counts. */
  Temporary = 1 << 7,
  TownHall = 1 << 8,
  GasMine = 1 << 9,
  PowerSource = 1 << 10,
  NeedsPower = 1 << 11,
  /** Makes warp-ins fast at a Pylon whose field covers it. */
  SpeedsWarpIn = 1 << 12,
  WarpsIn = 1 << 13,
  TechLab = 1 << 14,
  Reactor = 1 << 15,
  /** Still trains, researches and hatches into what the earlier types of its family do. */
  KeepsProduction = 1 << 16,
  /** Is built only while a worker stands beside it. */
  NeedsBuilder = 1 << 17,
  /** The worker turns into it. */
  ConsumesBuilder = 1 << 18,
  /** Loses health by itself once it has under a third. */
  Burns = 1 << 19,
  /** Mines minerals beside a worker, as a MULE does, and starts as soon as it arrives. */
  SharesPatch = 1 << 20,
  PassengersFire = 1 << 21,
  EndsWithCreator = 1 << 22,
  /** When its time is up, its creator takes its place. */
  TeleportsCreator = 1 << 23,
  NeedsCreep = 1 << 24,
  /** May be built on or off creep. */
  IgnoresCreep = 1 << 25,
  /** A neutral building that lends its sight to the one player who has a ground unit beside it. */
  Watchtower = 1 << 26,
  Invulnerable = 1 << 27,
  /** Enemies rank it with those that are attacking them. */
  AlwaysThreatens = 1 << 28,
  JumpsCliffs = 1 << 29,
  /** Its passengers may leave by any other of its owner's that has this trait. */
  SharesCargo = 1 << 30,
}

/** What holds of one entity now, by its type or by its buffs. Bits of `Entity.conditions`. */
export enum Condition {
  /** It neither moves, attacks nor casts. */
  Stunned = 1 << 0,
  Disarmed = 1 << 1,
  /** It casts nothing. */
  Silenced = 1 << 2,
  /** It neither teleports nor boards. */
  Pinned = 1 << 3,
  /** Its weapons reach only what it touches. */
  Blinded = 1 << 4,
  /** It counts as an air unit. */
  Lifted = 1 << 5,
  Invulnerable = 1 << 6,
  Cloaked = 1 << 7,
  /** Neither a cloak nor burrowing hides it. */
  Decloaked = 1 << 8,
  /** The enemy sees it through the fog. */
  Revealed = 1 << 9,
  /** An unarmed building does no work. */
  Halted = 1 << 10,
  /** It attacks only what it is ordered to. */
  HoldsFire = 1 << 11,
  /** It is attacked only by order. */
  Disguised = 1 << 12,
  /** It keeps up a spell, which any new order ends. */
  Channelling = 1 << 13,
  /** It stays where it is unless it is told to move. */
  LockedOn = 1 << 14,
  Unloading = 1 << 15,
  /** A unit that spreads creep while it stands still. */
  SpreadsCreep = 1 << 16,
  /** Nothing slows it. */
  Frenzied = 1 << 17,
  /** A larva, an egg or a cocoon: it does not move, is no part of the army, and is attacked last. */
  Immature = 1 << 18,
  /** It is kept inside its maker, and takes no orders. */
  Ammunition = 1 << 19,
  Hallucination = 1 << 20,
  /** It stands in for an enemy unit that is under its owner's control. */
  Controlled = 1 << 21,
  /** It has a buff that the engine must attend to as time passes. No row names this one. */
  Tracked = 1 << 22,

  /** These have no price, take no supply, and count for no requirement. */
  Uncounted = Hallucination | Controlled,
}

export enum Attribute {
  Light = 1 << 0,
  Armored = 1 << 1,
  Biological = 1 << 2,
  Mechanical = 1 << 3,
  Psionic = 1 << 4,
  Massive = 1 << 5,
  Structure = 1 << 6,
  Heroic = 1 << 7,
}

export enum Plane {
  Ground = 1,
  Air = 2,
}

/** The lists that a player's entities are filed in. Any other type has the list `Other + family`. */
export enum List {
  Army,
  Workers,
  TownHalls,
  Other,
}

export enum WeaponTrait {
  /** Its splash hits friends too. */
  FriendlyFire = 1 << 0,
  IgnoresArmor = 1 << 1,
  /** Neither aims at nor splashes buildings. */
  SparesStructures = 1 << 2,
  /** A shot at a large target has no splash, unless that is a lowered building. */
  NoSplashOnLargeTargets = 1 << 3,
  /** Otherwise splash stays in the target's plane. */
  SplashesAllPlanes = 1 << 4,
  SparesOwnFamily = 1 << 5,
  UncloaksToReload = 1 << 6,
  /** It fires without an order and on the move, at whatever is in range. */
  FiresInPassing = 1 << 12,
  /** Firing kills the bearer. Its death, by any damage, hits the enemies within the splash radius of itself. */
  Bursts = 1 << 15,
  /** It does no damage, but sends its bearer's ammunition at the target. */
  Launches = 1 << 16,
}

/** How a product is ordered. */
export enum Making {
  /** Only an ability makes it. */
  none,
  train,
  build,
  addOn,
  morph,
  research,
}

export enum Aim {
  /** It takes no order. */
  none,
  self,
  point,
  unit,
}

export enum Timing {
  /** Takes effect as it is ordered, and leaves the caster's order as it was. */
  instant,
  /** Becomes the caster's order, and takes effect once it is in range. */
  inRange,
  /** The same, but takes effect again in every loop for as long as it can. */
  channelled,
}

/** When an ability is used without an order. Bits of `UnitType.triggers`. */
export enum Trigger {
  /** With nothing to fight, on the friend nearby that needs it most. */
  idle = 1 << 0,
  /** On a target that it is walking up to. */
  chasing = 1 << 1,
  /** On itself, after it takes a hit. */
  hurt = 1 << 2,
  /** On the target of each shot that lands. */
  hit = 1 << 3,
  /** On itself, whenever the cooldown is over. */
  ready = 1 << 4,
  /** The same, but the cooldown runs only while it could be cast. */
  charged = 1 << 5,
  /** On an enemy in range that it would attack, other than an unarmed building. */
  fighting = 1 << 6,
  /** On itself, when it sees an enemy in range that it accepts. */
  enemyNear = 1 << 7,
  /** Where it dies, if it was finished. */
  death = 1 << 8,
}

/** Whom an ability or an area applies to. */
export enum Accepts {
  own = 1 << 0,
  enemy = 1 << 1,
  self = 1 << 2,
  unfinished = 1 << 3,
  unarmedStructures = 1 << 4,
}

/** What else a target must be, or have. */
export enum Needs {
  ground = 1 << 0,
  air = 1 << 1,
  energy = 1 << 2,
  wounds = 1 << 3,
  mobility = 1 << 4,
}

export enum EffectKind {
  damage,
  buff,
  area,
  spawn,
  dismiss,
  morph,
  teleport,
  restoreHealth,
  restoreShields,
  repair,
  merge,
  enter,
  unload,
  unloadNext,
  load,
  removeBuff,
  heal,
  energy,
  become,
  surface,
  pull,
  push,
  join,
  control,
  train,
  expend,
  addSupply,
  salvage,
  explode,
  expire,
}
