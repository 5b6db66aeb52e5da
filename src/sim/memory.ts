/** What each player remembers of the enemy: buildings where they were seen, and units not yet seen to die. */
import { UNIT_COUNT, UNITS } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { enemyOf, ownerOf, tagOf, typeOf } from "./entities.js";
import { type Game, PLAYERS } from "./game.js";

/** A player's remembered buildings are `memoryCount[player]` entries of the memory columns, from here. */
export function firstMemory(g: Game, player: number): number {
  return (player * g.slots) / PLAYERS;
}

export function knownCount(g: Game, player: number, family: number): number {
  return g.enemyKnown[player * UNIT_COUNT + family];
}

/** Notes that the enemy of its owner sees `e`. */
export function notice(g: Game, e: number): void {
  const player = enemyOf(ownerOf(e));
  const type = typeOf(g, e);
  g.enemySeenAt[player * UNIT_COUNT + type.family] = g.loop;
  if (g.known[e] || type.traits & Trait.Temporary) return;
  if (type.footprint) {
    if (g.memoryCount[player] === g.slots / PLAYERS) return;
    const i = firstMemory(g, player) + g.memoryCount[player]++;
    g.memoryTag[i] = tagOf(g, e);
    g.memoryType[i] = type.id;
    g.memoryX[i] = g.x[e];
    g.memoryY[i] = g.y[e];
    g.memorySeenAt[i] = g.loop;
    g.siteVersion[player]++;
  }
  g.known[e] = 1;
  g.enemyKnown[player * UNIT_COUNT + type.family]++;
}

export function forgetBuilding(g: Game, player: number, i: number): void {
  g.enemyKnown[player * UNIT_COUNT + UNITS[g.memoryType[i]].family]--;
  const last = firstMemory(g, player) + --g.memoryCount[player];
  g.memoryTag[i] = g.memoryTag[last];
  g.memoryType[i] = g.memoryType[last];
  g.memoryX[i] = g.memoryX[last];
  g.memoryY[i] = g.memoryY[last];
  g.memorySeenAt[i] = g.memorySeenAt[last];
  g.siteVersion[player]++;
}

/** Call as `e` leaves the game. Its enemy learns of that only if it is watching. */
export function noticeEnd(g: Game, e: number): void {
  if (!g.seen[e] || !g.known[e]) return;
  const player = enemyOf(ownerOf(e));
  const type = typeOf(g, e);
  if (type.footprint) forgetBuilding(g, player, g.memoryTag.indexOf(tagOf(g, e), firstMemory(g, player)));
  else g.enemyKnown[player * UNIT_COUNT + type.family]--;
}
