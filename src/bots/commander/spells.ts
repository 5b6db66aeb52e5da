/** Goes through a caster's rules. */

import { ABILITIES } from "../../catalog/abilities.js";
import { Ability } from "../../catalog/ids.js";
import { hasAbility, UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { checkReady, Order, resolve, typeOf } from "../../game/index.js";
import { byVersion, VERSIONS } from "../version.js";
import type { Commander } from "./commander.js";
import { SPELL_RULES, type SpellRule } from "./spell-rules.js";

/** By version and type. */
function rulesWhere(applies: (rule: SpellRule) => boolean) {
  return byVersion((version) => {
    const known = SPELL_RULES.filter(
      (rule) => VERSIONS[version].roster.abilityByName.has(rule.ability) && applies(rule),
    );
    const rules = known.map(({ ability, when, aim }) => ({ ability: ABILITIES[Ability[ability]], when, aim }));
    return UNITS.map((type) => rules.filter(({ ability }) => hasAbility(type, ability.id)));
  });
}

const IN_FIGHT = rulesWhere(({ enemies }) => enemies !== "none");
const IN_PEACE = rulesWhere(({ enemies }) => enemies !== undefined);

export function castSpells(c: Commander, e: number): void {
  const { g } = c;
  const rules = (g.alert(e) ? IN_FIGHT : IN_PEACE)[c.version][g.type(e)];
  if (rules.length === 0 || g.order(e) === Order.Transform) return;
  const victim = resolve(g, g.attackTarget(e));
  const isFighter = victim !== NONE && (!typeOf(g, victim).footprint || typeOf(g, victim).weapon !== undefined);
  for (const { ability, when, aim } of rules) {
    if (checkReady(g, e, ability.id)) continue;
    const cast = { c, e, ability, enemy: isFighter ? victim : NONE };
    if (!when || when(cast)) aim(cast);
    if (g.order(e) === Order.Cast || g.order(e) === Order.Transform) return;
  }
}
