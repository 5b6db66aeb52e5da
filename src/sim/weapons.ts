/** From a shot to the hits that it makes: missiles in flight, splash and beams. */

import { ABILITIES, CHARGE_DAMAGE } from "../catalog/abilities.js";
import { Attribute, hasAbility, NONE, Plane, SUBLOOPS, UNITS, type Weapon } from "../catalog/catalog.js";
import { Ability, Trait } from "../catalog/ids.js";
import { cells, length, points, within } from "../core/fixed.js";
import { isResearched } from "./abilities/automatic.js";
import { addHit, HitKind } from "./damage.js";
import { enemyOf, ownerOf, resolve, tagOf, typeOf } from "./entities.js";
import { type Game, PLAYERS, Status } from "./game.js";
import { findNear, gap, slotBuffer } from "./spatial.js";
import { cooldownOf, Stat, upgradeStat } from "./stats.js";

/** The game adds a random delay in this range to every cooldown. In subloops. */
const SHORTEST_DELAY = -SUBLOOPS;
const LONGEST_DELAY = 2 * SUBLOOPS;
/** How long an attacker shows through the fog. */
const REVEAL_LOOPS = 40;

const near = slotBuffer();

/** The shot that is landing. Its source may be dead by now, so it carries the type and the tag. */
const shot = { unit: 0, source: 0 };

function hit(g: Game, weapon: Weapon, target: number, share: number): void {
  const player = ownerOf(shot.source);
  let damage = weapon.damage + upgradeStat(g, player, shot.unit, Stat.Damage);
  if (typeOf(g, target).attributes & weapon.bonusAgainst) {
    damage += weapon.bonus + upgradeStat(g, player, shot.unit, Stat.Bonus);
  }
  damage = Math.round(damage * share);
  if (weapon.mine) {
    const bonus = points(share === 1 ? weapon.mine.shieldBonus : weapon.mine.splashShieldBonus);
    addHit(g, target, bonus, HitKind.ShieldsOnly, shot.source);
    addHit(g, target, damage, HitKind.Spell, shot.source);
    return;
  }
  const kind = weapon.melee ? HitKind.Melee : HitKind.Ranged;
  for (let i = 0; i < weapon.hits; i++) addHit(g, target, damage, kind, shot.source);
}

function isCaught(g: Game, weapon: Weapon, target: number, other: number): boolean {
  if (other === target || g.status[other] === Status.Inside || tagOf(g, other) === shot.source) return false;
  const type = typeOf(g, other);
  const planes = weapon.mine ? Plane.Ground | Plane.Air : weapon.planes & typeOf(g, target).planes;
  const friendlyMine = ownerOf(other) === ownerOf(shot.source) && type.family === UNITS[shot.unit].family;
  return (type.planes & planes) !== 0 && !(weapon.mine && (type.footprint || friendlyMine));
}

function splash(g: Game, weapon: Weapon, target: number): void {
  const x = g.x[target];
  const y = g.y[target];
  const rings = weapon.splash;
  for (let player = 0; player < PLAYERS; player++) {
    if (player === ownerOf(shot.source) && !weapon.friendlyFire) continue;
    const count = findNear(g, player, x, y, rings[rings.length - 1].radius, near);
    for (let i = 0; i < count; i++) {
      const other = near[i];
      if (!isCaught(g, weapon, target, other)) continue;
      let ring = 0;
      while (!within(g.x[other] - x, g.y[other] - y, rings[ring].radius + g.radius[other])) ring++;
      hit(g, weapon, other, rings[ring].share);
    }
  }
}

function sweepBeam(g: Game, e: number, weapon: Weapon, beam: NonNullable<Weapon["beam"]>, target: number): void {
  const dx = g.x[target] - g.x[e];
  const dy = g.y[target] - g.y[e];
  const distance = Math.max(1, length(dx, dy));
  const half = cells(beam.length) >> 1;
  const alongX = beam.across ? -dy : dx;
  const alongY = beam.across ? dx : dy;
  const middleX = beam.across ? g.x[target] : g.x[e] + (((dx * half) / distance) | 0);
  const middleY = beam.across ? g.y[target] : g.y[e] + (((dy * half) / distance) | 0);
  const count = findNear(g, enemyOf(ownerOf(e)), middleX, middleY, half + cells(beam.radius), near);
  for (let i = 0; i < count; i++) {
    const other = near[i];
    const offX = g.x[other] - middleX;
    const offY = g.y[other] - middleY;
    const pastEnd = Math.max(0, (Math.abs(offX * alongX + offY * alongY) / distance - half) | 0);
    const aside = ((offX * alongY - offY * alongX) / distance) | 0;
    if (within(pastEnd, aside, cells(beam.radius) + g.radius[other]) && isCaught(g, weapon, target, other)) {
      hit(g, weapon, other, 1);
    }
  }
}

function land(g: Game, weapon: Weapon, target: number): void {
  hit(g, weapon, target, 1);
  // A Tank's shell spends itself on a building, unless that is lowered.
  const standing = (typeOf(g, target).traits & (Trait.Structure | Trait.Underfoot)) === Trait.Structure;
  if (weapon.splash.length > 0 && !(weapon.friendlyFire && standing)) splash(g, weapon, target);
  if (!hasAbility(UNITS[shot.unit], Ability.ConcussiveShells)) return;
  const resists = typeOf(g, target).attributes & (Attribute.Massive | Attribute.Structure);
  if (!resists && isResearched(g, ownerOf(shot.source), Ability.ConcussiveShells)) {
    g.slowUntil[target] = g.loop + ABILITIES[Ability.ConcussiveShells].duration;
  }
}

function reload(g: Game, e: number, weapon: Weapon): void {
  const startedAt = (g.loop - weapon.windUp) * SUBLOOPS;
  // An attack that started as soon as it could keeps the fraction of a loop that it had to wait.
  const from = startedAt - g.weaponReadyAt[e] < SUBLOOPS ? g.weaponReadyAt[e] : startedAt;
  g.weaponReadyAt[e] = from + cooldownOf(g, e, weapon) + g.random[0].between(SHORTEST_DELAY, LONGEST_DELAY);
}

export function fire(g: Game, e: number, weapon: Weapon, target: number): void {
  reload(g, e, weapon);
  const shelter = g.status[e] === Status.Inside ? resolve(g, g.partner[e]) : e;
  if (shelter !== NONE) g.revealedUntil[shelter] = g.loop + REVEAL_LOOPS;
  shot.unit = g.type[e];
  shot.source = tagOf(g, e);
  if (g.boostUntil[e] > g.loop && hasAbility(typeOf(g, e), Ability.Charge)) {
    g.boostUntil[e] = 0;
    addHit(g, target, CHARGE_DAMAGE, HitKind.Melee, shot.source);
  }
  const flight = weapon.missileSpeed === 0 ? 0 : Math.round(gap(g, e, target) / weapon.missileSpeed);
  if (flight <= 0 || g.shotCount[0] === g.slots) {
    land(g, weapon, target);
    if (weapon.beam) sweepBeam(g, e, weapon, weapon.beam, target);
    return;
  }
  const i = g.shotCount[0]++;
  g.shotLandsAt[i] = g.loop + flight;
  g.shotSource[i] = shot.source;
  g.shotType[i] = shot.unit;
  g.shotTarget[i] = tagOf(g, target);
}

/** The loop of its last shot, or 0. A Bunker has its crew's. */
export function lastShotOf(g: Game, e: number): number {
  return Math.max(0, g.revealedUntil[e] - REVEAL_LOOPS);
}

/** A missile follows its target, and is wasted if that dies first. */
export function landMissiles(g: Game): void {
  for (let i = g.shotCount[0] - 1; i >= 0; i--) {
    if (g.shotLandsAt[i] > g.loop) continue;
    const target = resolve(g, g.shotTarget[i]);
    const { weapon } = UNITS[g.shotType[i]];
    shot.unit = g.shotType[i];
    shot.source = g.shotSource[i];
    if (weapon && target !== NONE && g.status[target] !== Status.Inside) land(g, weapon, target);
    const last = --g.shotCount[0];
    g.shotLandsAt[i] = g.shotLandsAt[last];
    g.shotSource[i] = g.shotSource[last];
    g.shotType[i] = g.shotType[last];
    g.shotTarget[i] = g.shotTarget[last];
  }
}
