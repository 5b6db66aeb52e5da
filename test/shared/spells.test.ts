/** The figures of buffs, areas and effects against the game's own XML. */
import { it } from "vitest";
import type { EffectRow } from "../../src/catalog/ability-rows.js";
import { ABILITY_ROWS, AREA_ROWS, Area, BUFF_ROWS, Buff } from "../../src/catalog/ids.js";
import { abilityWithId } from "./game-data/ability-figures.js";
import { behaviors, valuesUnder, withConsequences } from "./game-data/catalogs.js";
import { differences, expectOnlyExceptions } from "./game-data/differences.js";

it.each(BUFF_ROWS.filter(({ name }) => behaviors.has(name)))(
  "the buff $name has the game's figures",
  ({ name, row }) => {
    const behavior = behaviors.get(name);
    const theirs = {
      duration: behavior.number("Duration") || Infinity,
      speedFactor: behavior.number("Modification.MoveSpeedMultiplier") || 1,
      attackRateFactor: behavior.number("Modification.AttackSpeedMultiplier") || 1,
      armor: behavior.number("Modification.LifeArmorBonus"),
    };
    expectOnlyExceptions(`buff ${name}`, differences({ speedFactor: 1, attackRateFactor: 1, ...row }, theirs));
  },
);

/** The fields of the game's effects and behaviours that may hold each of the catalog's figures. */
const HELD_IN = { damage: /^Amount$/, radius: /^(Reveal)?Radius$/, lifetime: /^Duration$/ };

function figuresOf(effects: readonly EffectRow[] = [], seen = new Set<EffectRow>()): [keyof typeof HELD_IN, number][] {
  return effects.flatMap((effect) => {
    if (seen.has(effect)) return [];
    seen.add(effect);
    if (effect.kind === "damage" && effect.amount) return [["damage", effect.amount]];
    if (effect.kind === "spawn" && effect.lifetime) return [["lifetime", effect.lifetime]];
    if (effect.kind === "buff") {
      const buff = BUFF_ROWS[Buff[effect.buff]].row;
      return figuresOf([...(buff.effects ?? []), ...(buff.atEnd ?? [])], seen);
    }
    if (effect.kind !== "area") return [];
    const area = AREA_ROWS[Area[effect.area]].row;
    return [["radius", area.radius], ...figuresOf(area.effects, seen)];
  });
}

// The two are built differently, so a figure need only be somewhere in what the game's ability sets off.
it.each(ABILITY_ROWS.filter(({ row }) => row.gameId && figuresOf(row.effects).length > 0))(
  "$name has the damage, radii and lifetimes of the game's",
  ({ name, row }) => {
    const values = withConsequences(abilityWithId(row.gameId).ability).flatMap((entry) => valuesUnder(entry));
    const strays = figuresOf(row.effects).flatMap(([kind, figure]) => {
      const theirs = values.filter(([field]) => HELD_IN[kind].test(field)).map(([, value]) => Number(value));
      return theirs.includes(figure) ? [] : [[kind, `${figure}, but the game has ${[...new Set(theirs)]}`]];
    });
    expectOnlyExceptions(`effects of ${name}`, Object.fromEntries(strays));
  },
);
