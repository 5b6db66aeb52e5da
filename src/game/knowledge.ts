/** What a player may know of spells, of hallucinations and from radar. */
import { Condition } from "../catalog/kinds.js";
import { UNITS } from "../catalog/units.js";
import { NONE, within } from "../core/fixed.js";
import { PLAYERS, Status } from "../engine/state/enums.js";
import { enemyOf, firstIn, ownerOf, typeOf } from "./entities.js";
import type { Game } from "./game.js";
import { isCloaked, seesGround } from "./sight.js";

const RADAR_TYPES = UNITS.filter(({ radar }) => radar > 0);

/** An area shows once its missile has landed: to its caster's side, and to an enemy that sees its centre. */
export function seesArea(g: Game, player: number, index: number): boolean {
  if (g.areaStartedAt(index) > g.loop) return false;
  return ownerOf(g.areaSource(index)) === player || seesGround(g, player, g.areaX(index), g.areaY(index));
}

/** Its owner knows, and so does an enemy that detects it. */
export function isKnownHallucination(g: Game, player: number, e: number): boolean {
  if (!(g.conditions(e) & Condition.Hallucination)) return false;
  return ownerOf(e) === player || g.engine.isDetected(g.entity(e)) === 1;
}

function radarsOf(g: Game, player: number): number[] {
  const radars: number[] = [];
  for (const { list } of RADAR_TYPES) {
    for (let e = firstIn(g, player, list); e !== NONE; e = g.listNext(e))
      if (g.status(e) === Status.Ready) radars.push(e);
  }
  return radars;
}

/** The slots of the unseen enemies that the player's radar shows. It may know their places, and nothing else. */
export function radarContacts(g: Game, player: number): number[] {
  const radars = radarsOf(g, player);
  const contacts: number[] = [];
  for (let e = enemyOf(player); e < g.slotEnd && radars.length > 0; e += PLAYERS) {
    if (g.status(e) === Status.Free || g.status(e) === Status.Inside || g.seen(e) || isCloaked(g, e)) continue;
    if (radars.some((radar) => within(g.x(e) - g.x(radar), g.y(e) - g.y(radar), typeOf(g, radar).radar)))
      contacts.push(e);
  }
  return contacts;
}
