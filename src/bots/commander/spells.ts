/** When units use their abilities in a fight. docs/macro.md states the rules. */

import { ABILITIES } from "../../catalog/abilities.js";
import { NONE } from "../../catalog/catalog.js";
import { Ability } from "../../catalog/ids.js";
import { CELL } from "../../core/fixed.js";
import { checkReady } from "../../sim/abilities/casting.js";
import { countEffects, isGuarded } from "../../sim/abilities/effects.js";
import { enemyOf, resolve, typeOf } from "../../sim/entities.js";
import { findNear, inReach, slotBuffer } from "../../sim/spatial.js";
import { maxHp } from "../../sim/stats.js";
import type { Commander } from "./commander.js";
import { away, lookAway } from "./micro.js";
import { rallyPoint } from "./territory.js";

const RECENT_LOOPS = 24;
const STIM_RANGE = 7 * CELL;
const LEAST_STORM_VICTIMS = 3;
const FIELD_OFFSET = 2.5 * CELL;

const near = slotBuffer();
const caught = slotBuffer();

/** `foe` is the fighter that the unit is shooting at, or `NONE`. */
type Rule = (c: Commander, e: number, foe: number) => void;

function isExposed(c: Commander, e: number): boolean {
  return c.g.shields[e] === 0 && c.g.loop - c.g.hurtAt[e] < RECENT_LOOPS;
}

function countCaught(c: Commander, player: number, x: number, y: number): number {
  const count = findNear(c.g, player, x, y, ABILITIES[Ability.Storm].radius, caught);
  let units = 0;
  for (let i = 0; i < count; i++) {
    if (!typeOf(c.g, caught[i]).footprint && (player === c.player || c.g.seen[caught[i]])) units++;
  }
  return units;
}

const storm: Rule = (c, e) => {
  const { g, player } = c;
  const { range, radius } = ABILITIES[Ability.Storm];
  const count = findNear(g, enemyOf(player), g.x[e], g.y[e], range, near);
  let best = NONE;
  let bestGain = LEAST_STORM_VICTIMS - 1;
  for (let i = 0; i < count; i++) {
    const x = g.x[near[i]];
    const y = g.y[near[i]];
    if (!g.seen[near[i]] || countEffects(g, player, Ability.Storm, x, y, 2 * radius) > 0) continue;
    const gain = countCaught(c, enemyOf(player), x, y) - 2 * countCaught(c, player, x, y);
    if (gain > bestGain) {
      best = near[i];
      bestGain = gain;
    }
  }
  if (best !== NONE) c.castAt(e, "Storm", g.x[best], g.y[best]);
};

const stim: Rule = (c, e, foe) => {
  const { g } = c;
  const isFit = g.boostUntil[e] <= g.loop && 3 * g.hp[e] > 2 * maxHp(g, e);
  if (foe !== NONE && isFit && inReach(g, e, foe, STIM_RANGE)) c.cast(e, "Stim");
};

const blink: Rule = (c, e, foe) => {
  if (foe === NONE || !isExposed(c, e)) return;
  lookAway(c, e, foe, 5 * CELL);
  c.castAt(e, "Blink", away.x, away.y);
};

const shade: Rule = (c, e) => {
  if (isExposed(c, e)) c.castAt(e, "Shade", rallyPoint(c).x, rallyPoint(c).y);
};

const guardianShield: Rule = (c, e, foe) => {
  if (foe !== NONE && !typeOf(c.g, foe).weapon?.melee && !isGuarded(c.g, e)) c.cast(e, "GuardianShield");
};

/** Behind the foe, which cuts it off from those that follow. */
const forceField: Rule = (c, e, foe) => {
  const { g } = c;
  if (foe === NONE || !(isGuarded(g, e) || typeOf(g, foe).weapon?.melee)) return;
  lookAway(c, foe, e, FIELD_OFFSET);
  const { radius } = ABILITIES[Ability.ForceField];
  if (countEffects(g, c.player, Ability.ForceField, away.x, away.y, 2 * radius) === 0) {
    c.castAt(e, "ForceField", away.x, away.y);
  }
};

const RULES: readonly (readonly [Ability, Rule])[] = [
  [Ability.Stim, stim],
  [Ability.Blink, blink],
  [Ability.Shade, shade],
  [Ability.GuardianShield, guardianShield],
  [Ability.ForceField, forceField],
  [Ability.Storm, storm],
];

export function castSpells(c: Commander, e: number): void {
  const { g } = c;
  const victim = resolve(g, g.victim[e]);
  const isFighter = victim !== NONE && (!typeOf(g, victim).footprint || typeOf(g, victim).weapon !== undefined);
  const { abilities } = typeOf(g, e);
  for (let i = 0; i < RULES.length; i++) {
    const ability = RULES[i][0];
    if (abilities & (1 << ability) && !checkReady(g, e, ABILITIES[ability]))
      RULES[i][1](c, e, isFighter ? victim : NONE);
  }
}
