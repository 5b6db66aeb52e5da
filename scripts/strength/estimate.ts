/** How often the commander's estimate names the winner of a fight in the engine. */

import { Force, odds } from "../../src/bots/commander/fight-estimate.js";
import { Unit } from "../../src/catalog/ids.js";
import { RULE_SETS, type RuleSetName } from "../../src/catalog/rules.js";
import { type Army, drawFight, playFight } from "./random-fights.js";

/** Shares of the fights. A tie, in the engine or in the forecast, counts as a miss. */
export interface Accuracy {
  readonly estimate: number;
  /** The control, which names the dearer army. */
  readonly price: number;
}

function forceOf({ units }: Army): Force {
  const force = new Force();
  for (const [name, count] of units) force.add(Unit[name], count);
  return force;
}

/** The winner is the army that keeps the greater share of its price. No constant was fitted to these seeds. */
export function measureEstimate(fights: number, ruleSet: RuleSetName): Accuracy {
  const rules = RULE_SETS[ruleSet];
  let byEstimate = 0;
  let byPrice = 0;
  for (let i = 1; i <= fights; i++) {
    const seed = `check ${i}`;
    const armies = drawFight(seed);
    const [ours, theirs] = armies.map(forceOf);
    const [oursLeft, theirsLeft] = playFight(armies, rules, seed);
    if ((odds(ours, theirs, rules) - 1) * (oursLeft - theirsLeft) > 0) byEstimate++;
    if ((ours.price - theirs.price) * (oursLeft - theirsLeft) > 0) byPrice++;
  }
  return { estimate: byEstimate / fights, price: byPrice / fights };
}
