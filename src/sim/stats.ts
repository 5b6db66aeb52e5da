/** An entity's figures as they stand now, with its owner's upgrades and its own boosts. */

import { BUNKER_RANGE_BONUS, CHARGE_SPEED_FACTOR, CONCUSSIVE_SPEED_FACTOR, STIM_FACTOR } from "../catalog/abilities.js";
import { hasAbility, speedPerLoop, UNIT_COUNT, UNITS, UPGRADE_EFFECTS, type Weapon } from "../catalog/catalog.js";
import { Ability, type Upgrade } from "../catalog/ids.js";
import { cells, points } from "../core/fixed.js";
import { type Game, PLAYERS, STAT_COUNT, Status } from "./game.js";

export enum Stat {
  Damage,
  Bonus,
  Armor,
  ShieldArmor,
  Range,
  Speed,
  Hp,
  /** In hundredths. */
  AttackRate,
}

export function upgradeStat(g: Game, player: number, unit: number, stat: Stat): number {
  return g.upgradeStats[(player * UNIT_COUNT + unit) * STAT_COUNT + stat];
}

export function statOf(g: Game, e: number, stat: Stat): number {
  return upgradeStat(g, e & 1, g.type[e], stat);
}

export function maxHp(g: Game, e: number): number {
  return UNITS[g.type[e]].hp + statOf(g, e, Stat.Hp);
}

export function speedOf(g: Game, e: number): number {
  const type = UNITS[g.type[e]];
  let speed = type.speed + statOf(g, e, Stat.Speed);
  if (g.boostUntil[e] > g.loop) {
    if (hasAbility(type, Ability.Stim)) speed = (speed * STIM_FACTOR) | 0;
    else if (hasAbility(type, Ability.Charge)) speed = (speed * CHARGE_SPEED_FACTOR) | 0;
  }
  return g.slowUntil[e] > g.loop ? (speed * CONCUSSIVE_SPEED_FACTOR) | 0 : speed;
}

export function rangeOf(g: Game, e: number, weapon: Weapon): number {
  return weapon.range + statOf(g, e, Stat.Range) + (g.status[e] === Status.Inside ? BUNKER_RANGE_BONUS : 0);
}

/** In subloops. */
export function cooldownOf(g: Game, e: number, weapon: Weapon): number {
  const stimmed = g.boostUntil[e] > g.loop && hasAbility(UNITS[g.type[e]], Ability.Stim);
  return ((weapon.cooldown * 100) / ((100 + statOf(g, e, Stat.AttackRate)) * (stimmed ? STIM_FACTOR : 1))) | 0;
}

export function applyUpgradeEffects(g: Game, player: number, upgrade: Upgrade): void {
  for (const effect of UPGRADE_EFFECTS[upgrade]) {
    for (const unit of effect.units) {
      const first = (player * UNIT_COUNT + unit) * STAT_COUNT;
      g.upgradeStats[first + Stat.Damage] += points(effect.damage ?? 0);
      g.upgradeStats[first + Stat.Bonus] += points(effect.bonus ?? 0);
      g.upgradeStats[first + Stat.Armor] += points(effect.armor ?? 0);
      g.upgradeStats[first + Stat.ShieldArmor] += points(effect.shieldArmor ?? 0);
      g.upgradeStats[first + Stat.Range] += cells(effect.range ?? 0);
      g.upgradeStats[first + Stat.Speed] += speedPerLoop(effect.speed ?? 0);
      g.upgradeStats[first + Stat.Hp] += points(effect.hp ?? 0);
      g.upgradeStats[first + Stat.AttackRate] += Math.round((effect.attackRate ?? 0) * 100);
      for (let e = player; effect.hp && e < g.slotEnd[0]; e += PLAYERS) {
        if (g.status[e] !== Status.Free && g.type[e] === unit) g.hp[e] += points(effect.hp);
      }
    }
  }
}
