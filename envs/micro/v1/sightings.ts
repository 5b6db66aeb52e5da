/**
 * SMACv2's partial observability. The first agent to see an enemy may always see it, and each other agent draws once
 * whether it may. The draw is repeated when the first agent dies.
 */
import { NONE } from "../../../src/core/fixed.js";
import { botRandom, enemyOf, type Game } from "../../../src/game/index.js";
import { isAlive, slotOf } from "../battle.js";
import { times } from "./distributions.js";
import type { Episode, Sightings } from "./episode.js";
import type { Senses } from "./senses.js";

export function noSightings(allies: number, enemies: number): Sightings {
  const filled = (count: number, value: number) => times(count, () => value);
  const [x, y] = [filled(enemies, 0), filled(enemies, 0)];
  return { spotters: filled(enemies, NONE), x, y, shared: filled(enemies * allies, 0), firstShown: filled(allies, 0) };
}

/** Frees the enemies that are dead, or whose spotter is, and returns all that have no spotter. */
function findUnspotted(g: Game, player: number, { spotters, x, y, shared, firstShown }: Sightings): number[] {
  const allies = firstShown.length;
  const unspotted: number[] = [];
  for (let enemy = 0; enemy < spotters.length; enemy++) {
    const e = slotOf(enemyOf(player), enemy);
    const spotter = spotters[enemy];
    // As in SMACv2, a dead enemy is still spotted where it was last alive.
    if (isAlive(g, e)) {
      x[enemy] = g.x(e);
      y[enemy] = g.y(e);
      if (spotter !== NONE && isAlive(g, slotOf(player, spotter))) continue;
    }
    unspotted.push(enemy);
    if (spotter === NONE) continue;
    spotters[enemy] = NONE;
    for (let agent = 0; agent < allies; agent++) shared[enemy * allies + agent] = 0;
  }
  return unspotted;
}

function livingInRandomOrder(g: Game, player: number, allies: number): number[] {
  const order: number[] = [];
  for (let agent = 0; agent < allies; agent++) {
    if (!isAlive(g, slotOf(player, agent))) continue;
    const place = Math.floor(botRandom(g, player) * (order.length + 1));
    order.push(agent);
    order[order.length - 1] = order[place];
    order[place] = agent;
  }
  return order;
}

/** Call once after a reset and after each step. */
export function updateSightings(g: Game, { facings, sightings }: Episode, senses: Senses, chance: number): void {
  if (!sightings) return;
  const { spotters, x, y, shared, firstShown } = sightings;
  const { player } = senses;
  const allies = firstShown.length;
  const unspotted = findUnspotted(g, player, sightings);
  for (const agent of livingInRandomOrder(g, player, allies)) {
    const e = slotOf(player, agent);
    const [agentX, agentY] = [g.x(e), g.y(e)];
    for (const enemy of unspotted) {
      if (spotters[enemy] !== NONE || !senses.sees(g, e, facings[agent], x[enemy] - agentX, y[enemy] - agentY))
        continue;
      spotters[enemy] = agent;
      for (let other = 0; other < allies; other++) {
        shared[enemy * allies + other] = Number(other === agent || chance === 1 || botRandom(g, player) < chance);
      }
    }
    // SMACv2 clears all the enemies that it has written so far when it comes to one that the agent may not see.
    let first = spotters.length;
    while (first > 0 && shared[(first - 1) * allies + agent]) first--;
    firstShown[agent] = first;
  }
}
