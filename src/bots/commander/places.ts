/** The points at which rows of `spell-rules.ts` aim. Each gives undefined where the spell would be wasted. */

import { AREAS } from "../../catalog/abilities.js";
import { Area, Unit } from "../../catalog/ids.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import { checkIntent, enemyOf, hasAreaNear, totalCount } from "../../game/index.js";
import { type Cast, type Worth, worthAround } from "./aims.js";
import { Note, Stance } from "./commander.js";
import { type Point, ringAround } from "./map-analysis.js";
import { pointAwayFrom } from "./micro.js";
import { isInMainArmy } from "./party.js";
import { mineralLine, rallyPoint } from "./territory.js";
import { price } from "./worths.js";

type Place = (cast: Cast) => Point | undefined;

const BLINK_BACK = 5 * CELL;
const FIELD_OFFSET = 2.5 * CELL;
const TURRET_REACH = 7 * CELL;
/** Nothing teleports over a shorter way. */
const FAR = 30 * CELL;
const LEAST_RECALLED_VALUE = 800;

function isFar({ c: { g }, e }: Cast, { x, y }: Point): boolean {
  return !within(g.x(e) - x, g.y(e) - y, FAR);
}

function firstAccepted({ c, e, ability }: Cast, points: readonly Point[]): Point | undefined {
  const order = { kind: "cast", unit: c.g.tag(e), ability: ability.name } as const;
  return points.find(({ x, y }) => !checkIntent(c.g, c.player, { ...order, x: x / CELL, y: y / CELL }));
}

export const rally: Place = ({ c }) => rallyPoint(c);

export const awayFromEnemy: Place = ({ c, e, enemy }) =>
  enemy === NONE ? undefined : pointAwayFrom(c, e, enemy, BLINK_BACK);

/** It cuts the enemy off from the units that follow it. */
export const behindEnemy: Place = ({ c, e, enemy }) => {
  if (enemy === NONE) return undefined;
  const away = pointAwayFrom(c, enemy, e, FIELD_OFFSET);
  const { id, radius } = AREAS[Area.ForceField];
  return hasAreaNear(c.g, c.player, id, away.x, away.y, 2 * radius) ? undefined : away;
};

export const trapSite: Place = (cast) => {
  const { c } = cast;
  if (totalCount(c.g, c.player, Unit.OracleStasisTrap) > 0) return undefined;
  return firstAccepted(cast, ringAround(rallyPoint(c), 2 * CELL));
};

export const turretSite: Place = (cast) => {
  const { c, e } = cast;
  const here = { x: c.g.x(e), y: c.g.y(e) };
  if (worthAround(c, enemyOf(c.player), here, TURRET_REACH, price) === 0) return undefined;
  return firstAccepted(cast, ringAround(here, 2 * CELL));
};

export const distantHome: Place = (cast) => {
  const home = mineralLine(cast.c, cast.c.terrain.expansions[0]);
  return isFar(cast, home) ? home : undefined;
};

const armyPrice: Worth = (c, e) => (isInMainArmy(c, e) ? price(c, e) : 0);

function recalled(cast: Cast, from: Point, area: number): Point | undefined {
  const { c } = cast;
  const isWorthIt =
    isFar(cast, from) && worthAround(c, c.player, from, AREAS[area].radius, armyPrice) >= LEAST_RECALLED_VALUE;
  return isWorthIt ? from : undefined;
}

export const reinforcements: Place = (cast) => recalled(cast, rallyPoint(cast.c), Area.MassRecall);

export const trappedCore: Place = (cast) => {
  const { notes, stance } = cast.c;
  if (stance !== Stance.Retreat || notes[Note.NearbyEnemyValue] <= notes[Note.CoreValue]) return undefined;
  return recalled(cast, { x: notes[Note.CoreX], y: notes[Note.CoreY] }, Area.NexusMassRecall);
};
