/** From a shot to the hits that it makes: missiles in flight, splash and beams. */
import { Condition, Plane, Trait, Trigger, WeaponTrait } from "../../catalog/kinds.js";
import { CELL, NEVER, NONE, SUBLOOPS } from "../../core/fixed.js";
import { launchAmmunition } from "../abilities/ammunition.js";
import { autocastAtEvent } from "../abilities/autocast.js";
import { bonusFromBuffs, spendAttackBuffs } from "../state/buffs.js";
import { splashRings, unitTypes, Weapon, weapons } from "../state/catalog.js";
import { planesOf } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { OWNERS, REVEAL_LOOPS, Status } from "../state/enums.js";
import { enemyOf, game, missiles, ownerOfTag, resolve, typeOf } from "../state/game.js";
import { divideUp, length, round, scale, within } from "../state/math.js";
import { randomBetween } from "../state/random.js";
import { findNear } from "../state/spatial.js";
import { cooldownOf, weaponBonus } from "../state/stats.js";
import { selfDestruct } from "./bursts.js";
import { makeRoomForHits } from "./damage.js";
import { addHit, HitKind } from "./hits.js";
import { canHit } from "./reach.js";
import { halfSweep, loopsUntilSwept } from "./sweep.js";

/** A shot at a target this large spends its splash on it. */
const LARGE_RADIUS = (5 * CELL) / 4;

const near = scratchList();
const struck = scratchList();

// A shot's source may be dead by the time that it lands, so it goes by its tag.

function hit(weapon: Weapon, source: i32, target: Entity, share: f64): void {
  const bonus = weaponBonus(ownerOfTag(source), weapon);
  const extra = typeOf(target).attributes & weapon.bonusAgainst ? weapon.bonus + bonus.bonus : 0;
  const damage = round(f64(weapon.damage + bonus.damage + extra) * share);
  const toShields = share === 1 ? weapon.shieldBonus : weapon.splashShieldBonus;
  if (toShields > 0) addHit(target, toShields, HitKind.ShieldsOnly, source);
  const kind = weapon.traits & WeaponTrait.IgnoresArmor ? HitKind.Spell : weapon.melee ? HitKind.Melee : HitKind.Ranged;
  const landApart = (weapon.secondHitDelay | weapon.sweepPoints) !== 0;
  for (let i = landApart ? 1 : weapon.hits; i > 0; i--) addHit(target, damage, kind, source);
}

/** Whether the splash or the beam of a shot at `target` can hurt `other`. */
function isCaught(weapon: Weapon, source: i32, target: Entity, other: Entity): boolean {
  if (other === target || other.status === Status.Inside || other.tag === source) return false;
  const type = typeOf(other);
  const planes =
    weapon.traits & WeaponTrait.SplashesAllPlanes ? Plane.Ground | Plane.Air : weapon.planes & planesOf(target);
  if (weapon.traits & WeaponTrait.SparesStructures && type.traits & Trait.Structure) return false;
  const isOwnFamily = other.owner === ownerOfTag(source) && type.family === unitTypes.at(weapon.unit).family;
  return (planesOf(other) & planes) !== 0 && !(weapon.traits & WeaponTrait.SparesOwnFamily && isOwnFamily);
}

function splash(weapon: Weapon, source: i32, target: Entity): void {
  const widest = splashRings.at(weapon.firstRing + weapon.ringCount - 1).radius;
  for (let owner = 0; owner < OWNERS; owner++) {
    if (owner === ownerOfTag(source) && !(weapon.traits & WeaponTrait.FriendlyFire)) continue;
    findNear(owner, target.x, target.y, widest, near);
    for (let i = 0; i < near.count; i++) {
      const other = near.at(i);
      if (!isCaught(weapon, source, target, other)) continue;
      let ring = weapon.firstRing;
      while (!within(other.x - target.x, other.y - target.y, splashRings.at(ring).radius + other.radius)) ring++;
      hit(weapon, source, other, splashRings.at(ring).share);
    }
  }
}

function hitAlongBeam(e: Entity, weapon: Weapon, target: Entity): void {
  const dx = target.x - e.x;
  const dy = target.y - e.y;
  const distance = max(1, length(dx, dy));
  const half = weapon.beamLength >> 1;
  const alongX = f64(dx);
  const alongY = f64(dy);
  const middleX = e.x + scale(dx, half, distance);
  const middleY = e.y + scale(dy, half, distance);
  findNear(enemyOf(e.owner), middleX, middleY, half + weapon.beamRadius, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    const offX = f64(other.x - middleX);
    const offY = f64(other.y - middleY);
    const pastEnd = max(0, i32(abs(offX * alongX + offY * alongY) / f64(distance) - f64(half)));
    const aside = i32((offX * alongY - offY * alongX) / f64(distance));
    if (within(pastEnd, aside, weapon.beamRadius + other.radius) && isCaught(weapon, e.tag, target, other)) {
      hit(weapon, e.tag, other, 1);
    }
  }
}

function hitInCone(e: Entity, weapon: Weapon, target: Entity): void {
  const dx = f64(target.x - e.x);
  const dy = f64(target.y - e.y);
  findNear(enemyOf(e.owner), e.x, e.y, e.radius + weapon.coneRadius, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    const along = (f64(other.x - e.x) * dx + f64(other.y - e.y) * dy) / max(1.0, sqrt<f64>(dx * dx + dy * dy));
    const isInArc = along * f64(CELL) >= f64(length(other.x - e.x, other.y - e.y)) * f64(weapon.coneCosine);
    if (isInArc && isCaught(weapon, e.tag, target, other)) hit(weapon, e.tag, other, weapon.coneShare);
  }
}

function wasStruck(e: Entity): boolean {
  for (let i = 0; i < struck.count; i++) if (struck.at(i) === e) return true;
  return false;
}

function nextBounce(weapon: Weapon, source: i32, from: Entity): Entity | null {
  let nearest: Entity | null = null;
  let least = NEVER;
  findNear(enemyOf(ownerOfTag(source)), from.x, from.y, weapon.bounceRange, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    const distance = length(other.x - from.x, other.y - from.y);
    const isFair = other.seen && other.hp > 0 && !(other.conditions & Condition.Disguised) && canHit(weapon, other);
    if (distance >= least || !isFair || wasStruck(other)) continue;
    nearest = other;
    least = distance;
  }
  return nearest;
}

function bounce(weapon: Weapon, source: i32, target: Entity): void {
  struck.count = 0;
  struck.push(target);
  for (let i = 0; i < weapon.bounceCount; i++) {
    const next = nextBounce(weapon, source, struck.at(i));
    if (next === null) return;
    struck.push(next);
    hit(weapon, source, next, splashRings.at(weapon.firstBounce + i).share);
  }
}

export function land(weapon: Weapon, source: i32, target: Entity): void {
  makeRoomForHits();
  if (weapon.damage > 0) hit(weapon, source, target, 1);
  if (weapon.bounceCount > 0) bounce(weapon, source, target);
  const isLarge = target.radius >= LARGE_RADIUS && !(typeOf(target).traits & Trait.Underfoot);
  if (weapon.ringCount > 0 && !(weapon.traits & WeaponTrait.NoSplashOnLargeTargets && isLarge))
    splash(weapon, source, target);
  autocastAtEvent(Trigger.hit, unitTypes.at(weapon.unit), source, target);
}

function reload(e: Entity, weapon: Weapon): void {
  const startedAt = (game.loop - weapon.windUp) * SUBLOOPS;
  // An attack that started as soon as it could keeps the fraction of a loop that it had to wait.
  const from = startedAt - e.weaponReadyAt < SUBLOOPS ? e.weaponReadyAt : startedAt;
  e.weaponReadyAt = from + cooldownOf(e, weapon) + randomBetween(weapon.shortestDelay, weapon.longestDelay);
}

function flightLoops(e: Entity, weapon: Weapon, target: Entity): i32 {
  if (weapon.missileSpeed === 0) return 0;
  return divideUp(length(target.x - e.x, target.y - e.y), weapon.missileSpeed);
}

/** False if the hit is to land at once. */
function launch(e: Entity, weapon: Weapon, target: Entity, flight: i32): boolean {
  if (flight <= 0 || game.missileCount === missiles.length) return false;
  const missile = missiles.at(game.missileCount);
  game.missileCount++;
  missile.landsAt = game.loop + flight;
  missile.source = e.tag;
  missile.weapon = weapon.id;
  missile.target = target.tag;
  return true;
}

/** Each of the weapon's hits is a beam, and they start from opposite ends. */
function launchSweeps(e: Entity, weapon: Weapon, target: Entity): void {
  findNear(enemyOf(e.owner), target.x, target.y, halfSweep(weapon) + weapon.beamRadius, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    if (isCaught(weapon, e.tag, target, other)) sweepOver(e, weapon, target, other);
  }
  sweepOver(e, weapon, target, target);
}

function sweepOver(e: Entity, weapon: Weapon, target: Entity, other: Entity): void {
  for (let beam = 0; beam < weapon.hits; beam++) {
    const loops = loopsUntilSwept(e, weapon, target, beam & 1 ? -1 : 1, other);
    if (loops !== NONE && !launch(e, weapon, other, loops)) hit(weapon, e.tag, other, 1);
  }
}

export function fire(e: Entity, weapon: Weapon, target: Entity): void {
  reload(e, weapon);
  const shown = e.status === Status.Inside ? resolve(e.carrier) : e;
  if (shown !== null) shown.revealedUntil = game.loop + REVEAL_LOOPS;
  if (e.conditions & Condition.Hallucination) {
    // It does no harm, but its target turns on it.
    e.secondHitAt = 0;
    addHit(target, 0, HitKind.ShieldsOnly, e.tag);
    return;
  }
  if (weapon.traits & WeaponTrait.Launches) {
    launchAmmunition(e, target);
    return;
  }
  if (weapon.traits & WeaponTrait.Bursts) {
    selfDestruct(e);
    return;
  }
  const extra = spendAttackBuffs(e);
  if (extra > 0) addHit(target, extra, HitKind.Melee, e.tag);
  const bonus = bonusFromBuffs(e, typeOf(target).attributes);
  if (bonus > 0) addHit(target, bonus, HitKind.Spell, e.tag);
  if (weapon.sweepPoints > 0) {
    launchSweeps(e, weapon, target);
  } else if (!launch(e, weapon, target, flightLoops(e, weapon, target))) {
    land(weapon, e.tag, target);
    if (weapon.beamLength > 0) hitAlongBeam(e, weapon, target);
    if (weapon.coneRadius > 0) hitInCone(e, weapon, target);
  }
}

/** A missile follows its target, and is wasted if that dies first. */
export function landMissiles(): void {
  for (let i = game.missileCount - 1; i >= 0; i--) {
    const missile = missiles.at(i);
    if (missile.landsAt > game.loop) continue;
    const target = resolve(missile.target);
    if (target !== null && target.status !== Status.Inside) land(weapons.at(missile.weapon), missile.source, target);
    game.missileCount--;
    missiles.copy(i, game.missileCount);
  }
}
