/** When units use their abilities in a fight. docs/macro.md states the rules. */

import { ABILITIES, AREAS } from "../../catalog/abilities.js";
import { Ability, Area } from "../../catalog/ids.js";
import { hasAbility } from "../../catalog/units.js";
import { CELL, NONE } from "../../core/fixed.js";
import {
  checkReady,
  enemyOf,
  findNear,
  hasAreaNear,
  hasHelpfulBuff,
  inReach,
  isGuarded,
  maxHp,
  resolve,
  slotBuffer,
  typeOf,
} from "../../game/index.js";
import type { Commander } from "./commander.js";
import { pointAwayFrom } from "./micro.js";
import { rallyPoint } from "./territory.js";

const RECENT_LOOPS = 24;
const STIM_RANGE = 7 * CELL;
const LEAST_STORM_VICTIMS = 3;
const FIELD_OFFSET = 2.5 * CELL;

const near = slotBuffer();
const inStorm = slotBuffer();

/** `enemy` is the fighter that the unit is shooting at, or `NONE`. */
type Rule = (c: Commander, e: number, enemy: number) => void;

function isTakingHullDamage(c: Commander, e: number): boolean {
  return c.g.shields(e) === 0 && c.g.loop - c.g.hurtAt(e) < RECENT_LOOPS;
}

function countInStorm(c: Commander, player: number, x: number, y: number): number {
  const count = findNear(c.g, player, x, y, AREAS[Area.Storm].radius, inStorm);
  let units = 0;
  for (let i = 0; i < count; i++) {
    if (!typeOf(c.g, inStorm[i]).footprint && (player === c.player || c.g.seen(inStorm[i]))) units++;
  }
  return units;
}

const storm: Rule = (c, e) => {
  const { g, player } = c;
  const { range } = ABILITIES[Ability.Storm];
  const { radius } = AREAS[Area.Storm];
  const count = findNear(g, enemyOf(player), g.x(e), g.y(e), range, near);
  let best = NONE;
  let bestGain = LEAST_STORM_VICTIMS - 1;
  for (let i = 0; i < count; i++) {
    const x = g.x(near[i]);
    const y = g.y(near[i]);
    if (!g.seen(near[i]) || hasAreaNear(g, player, Area.Storm, x, y, 2 * radius)) continue;
    const gain = countInStorm(c, enemyOf(player), x, y) - 2 * countInStorm(c, player, x, y);
    if (gain > bestGain) {
      best = near[i];
      bestGain = gain;
    }
  }
  if (best !== NONE) c.castAt(e, "Storm", g.x(best), g.y(best));
};

const stim: Rule = (c, e, enemy) => {
  const { g } = c;
  const isFit = !hasHelpfulBuff(g, e) && 3 * g.hp(e) > 2 * maxHp(g, e);
  if (enemy !== NONE && isFit && inReach(g, e, enemy, STIM_RANGE)) c.cast(e, "Stim");
};

const blink: Rule = (c, e, enemy) => {
  if (enemy === NONE || !isTakingHullDamage(c, e)) return;
  const away = pointAwayFrom(c, e, enemy, 5 * CELL);
  c.castAt(e, "Blink", away.x, away.y);
};

const shade: Rule = (c, e) => {
  if (isTakingHullDamage(c, e)) c.castAt(e, "Shade", rallyPoint(c).x, rallyPoint(c).y);
};

const guardianShield: Rule = (c, e, enemy) => {
  if (enemy !== NONE && !typeOf(c.g, enemy).weapon?.melee && !isGuarded(c.g, e)) c.cast(e, "GuardianShield");
};

/** Cast behind the enemy, to cut it off from the units that follow it. */
const forceField: Rule = (c, e, enemy) => {
  const { g } = c;
  if (enemy === NONE || !(isGuarded(g, e) || typeOf(g, enemy).weapon?.melee)) return;
  const away = pointAwayFrom(c, enemy, e, FIELD_OFFSET);
  const { radius } = AREAS[Area.ForceField];
  if (!hasAreaNear(g, c.player, Area.ForceField, away.x, away.y, 2 * radius)) {
    c.castAt(e, "ForceField", away.x, away.y);
  }
};

const RULES: readonly (readonly [number, Rule])[] = [
  [Ability.Stim, stim],
  [Ability.Blink, blink],
  [Ability.Shade, shade],
  [Ability.GuardianShield, guardianShield],
  [Ability.ForceField, forceField],
  [Ability.Storm, storm],
];

export function castSpells(c: Commander, e: number): void {
  const { g } = c;
  const victim = resolve(g, g.attackTarget(e));
  const isFighter = victim !== NONE && (!typeOf(g, victim).footprint || typeOf(g, victim).weapon !== undefined);
  const type = typeOf(g, e);
  for (let i = 0; i < RULES.length; i++) {
    const ability = RULES[i][0];
    if (hasAbility(type, ability) && !checkReady(g, e, ability)) RULES[i][1](c, e, isFighter ? victim : NONE);
  }
}
