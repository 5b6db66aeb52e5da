/**
 * Who would win a fight on open ground, by Lanchester's square law over the types present. It knows of no upgrades and
 * takes detection for granted. `npm run strength` checks it against the engine.
 */

import { Trait } from "../../catalog/kinds.js";
import type { RuleSet } from "../../catalog/rules.js";
import { priceOf, UNIT_COUNT, UNITS } from "../../catalog/units.js";
import { CELL, clamp, NONE } from "../../core/fixed.js";
import { Figure, healingOf, healthOf, type MatchUps, matchUpsFor, pairAt } from "./match-ups.js";

const MOST_ODDS = 16;
const REFINEMENTS = 3;
/** The seconds for which a unit that cannot be hit goes on firing. */
const LONGEST_FIGHT = 60;
// These are fitted, as those of `match-ups.ts` are.
/** The room from which an army can fire is this many times the enemy's width, by its range and a little more. */
const FRONT_WIDTH = 10;
const FIRST_RANK_DEPTH = 0.25;
/** Splash has half its effect with this many enemies for each that it could hit. */
const CROWD_SIZE = 4.5;
/** How much fire a point of health draws, if its owner cannot hurt the enemy, and if it shelters those who do. */
const HARMLESS_PRIORITY = 0.5;
const SHELTER_PRIORITY = 3;

const PRICES = Float64Array.from(UNITS, priceOf);
const HEALTHS = Float64Array.from(UNITS, healthOf);
const HEALING = Float64Array.from(UNITS, healingOf);
const IS_SHELTER = Uint8Array.from(UNITS, ({ traits }) => Number((traits & Trait.PassengersFire) !== 0));
const GROUND_AREAS = Float64Array.from(UNITS, ({ traits, radius }) =>
  traits & Trait.Flying ? 0 : (4 * radius * radius) / (CELL * CELL),
);

/** One side of a fight. It is meant to be cleared and filled again. */
export class Force {
  /** The first `size` are the types present. */
  readonly types = new Int32Array(UNIT_COUNT);
  /** By type: how many there are, and their shares of full health added up. */
  readonly counts = new Float64Array(UNIT_COUNT);
  readonly healths = new Float64Array(UNIT_COUNT);
  size = 0;

  /** Of all, times their health. */
  get price(): number {
    let price = 0;
    for (let i = 0; i < this.size; i++) price += this.healths[this.types[i]] * PRICES[this.types[i]];
    return price;
  }

  clear(): void {
    while (this.size > 0) {
      const type = this.types[--this.size];
      this.counts[type] = 0;
      this.healths[type] = 0;
    }
  }

  /** `health` is a share of full health and shields. */
  add(type: number, count: number, health = 1): void {
    if (!(count > 0 && health > 0)) return;
    if (this.counts[type] === 0) this.types[this.size++] = type;
    this.counts[type] += count;
    this.healths[type] += count * health;
  }

  /** Becomes the same as `other`. */
  copy(other: Force): void {
    if (other === this) return;
    this.clear();
    for (; this.size < other.size; this.size++) {
      const type = other.types[this.size];
      this.types[this.size] = type;
      this.counts[type] = other.counts[type];
      this.healths[type] = other.healths[type];
    }
  }
}

/** A force in a fight. Its arrays go by the position in `Force.types`. */
class Side {
  private force = new Force();
  /** The factor by which the force is multiplied. */
  private scale = 1;
  private count = 0;
  private groundArea = 0;
  private healing = 0;
  /** The points of each type, times the fire that each draws. */
  private readonly exposure = new Float64Array(UNIT_COUNT);
  private readonly priority = new Float64Array(UNIT_COUNT);
  /** Each type's share of the side's price, weighted in the same way. */
  private readonly worth = new Float64Array(UNIT_COUNT);
  /** The share of its health that each type loses in a second, and the points that all lose. */
  private readonly losses = new Float64Array(UNIT_COUNT);
  private damageTaken = 0;
  /** The share of the enemy that each type destroys in a second, and that all destroy before they are answered. */
  private readonly firepower = new Float64Array(UNIT_COUNT);
  private firstStrike = 0;

  enter(force: Force, scale: number, enemy: Force, matchUps: MatchUps): void {
    this.force = force;
    this.scale = scale;
    this.count = this.groundArea = this.healing = this.damageTaken = this.firstStrike = 0;
    let worth = 0;
    for (let i = 0; i < force.size; i++) {
      const type = force.types[i];
      const count = scale * force.counts[type];
      this.count += count;
      this.groundArea += count * GROUND_AREAS[type];
      this.healing += count * HEALING[type];
      let matters = HEALING[type] > 0;
      for (let j = 0; j < enemy.size; j++) matters ||= matchUps[pairAt(type, enemy.types[j]) + Figure.Damage] > 0;
      this.priority[i] = IS_SHELTER[type] ? SHELTER_PRIORITY : matters ? 1 : HARMLESS_PRIORITY;
      this.exposure[i] = this.priority[i] * scale * force.healths[type] * HEALTHS[type];
      // What is summoned has no price.
      this.worth[i] = this.priority[i] * force.healths[type] * (PRICES[type] || HEALTHS[type]);
      worth += this.worth[i];
      this.losses[i] = this.firepower[i] = 0;
    }
    for (let i = 0; i < force.size; i++) this.worth[i] /= worth;
  }

  /** Each type spreads its fire over all that it can hit. */
  fireAt(enemy: Side, matchUps: MatchUps): void {
    const { types, size } = enemy.force;
    const crowding = this.groundArea / (FRONT_WIDTH * (Math.sqrt(enemy.groundArea) + 1));
    const bystanders = Math.max(0, enemy.count - 1);
    for (let i = 0; i < this.force.size; i++) {
      const type = this.force.types[i];
      let exposed = 0;
      for (let j = 0; j < size; j++)
        if (matchUps[pairAt(type, types[j]) + Figure.Damage] > 0) exposed += enemy.exposure[j];
      let range = NONE;
      let firing = 0;
      for (let j = 0; j < size; j++) {
        const at = pairAt(type, types[j]);
        const damage = matchUps[at + Figure.Damage];
        if (damage === 0) continue;
        if (matchUps[at + Figure.Range] !== range) {
          range = matchUps[at + Figure.Range];
          // In a deep army on the ground, those with a short range wait behind the others.
          const ranks = GROUND_AREAS[type] > 0 ? crowding / (range + FIRST_RANK_DEPTH) : 0;
          firing = (this.scale * this.force.counts[type]) / Math.sqrt(1 + ranks * ranks);
        }
        const splash = matchUps[at + Figure.Splash];
        const victims = splash === 0 ? 1 : 1 + (splash * bystanders) / (bystanders + CROWD_SIZE * (1 + splash));
        const perPoint = (firing * victims * damage) / exposed;
        const loss = perPoint * enemy.priority[j];
        enemy.losses[j] += loss;
        enemy.damageTaken += perPoint * enemy.exposure[j];
        this.firepower[i] += loss * enemy.worth[j];
        this.firstStrike += loss * enemy.worth[j] * matchUps[at + Figure.HeadStart];
      }
    }
  }

  /** The share of the enemy that it destroys for as long as it lasts. */
  harm(): number {
    const unhealed = this.healing > 0 ? this.damageTaken / (this.damageTaken + this.healing) : 1;
    let harm = this.firstStrike;
    for (let i = 0; i < this.force.size; i++)
      harm += this.firepower[i] / (unhealed * this.losses[i] + 1 / LONGEST_FIGHT);
    return harm;
  }
}

const us = new Side();
const them = new Side();

/**
 * The factor by which `theirs` could be multiplied for an even fight: above 1, `ours` wins. From 1/16 to 16.
 * From a close `guess`, one refinement is enough.
 */
export function odds(ours: Force, theirs: Force, rules: RuleSet, guess?: number): number {
  if (ours.size === 0 || theirs.size === 0) return ours.size > 0 ? MOST_ODDS : theirs.size > 0 ? 1 / MOST_ODDS : 1;
  const matchUps = matchUpsFor(rules);
  let factor = guess ?? 1;
  for (let left = guess ? 1 : REFINEMENTS; left > 0; left--) {
    us.enter(ours, 1, theirs, matchUps);
    them.enter(theirs, factor, ours, matchUps);
    us.fireAt(them, matchUps);
    them.fireAt(us, matchUps);
    const dealt = us.harm();
    const taken = them.harm();
    if (dealt === taken) break;
    // Under the square law, each of the two goes with the square of the factor.
    factor = clamp(factor * Math.sqrt(Math.sqrt(dealt / taken)), 1 / MOST_ODDS, MOST_ODDS);
  }
  return factor;
}
