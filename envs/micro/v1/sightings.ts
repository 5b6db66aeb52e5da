/**
 * SMACv2's partial observability. The first agent to see an enemy may always see it, and each other agent draws once
 * whether it may. The draw is repeated when the first agent dies.
 */
import { NONE } from "../../../src/core/fixed.js";
import { RandomStream } from "../../../src/core/random.js";
import { enemyOf, type Game } from "../../../src/game/index.js";
import { isAlive, slotOf } from "../battle.js";
import { shuffle, times } from "./distributions.js";
import type { Episode, Sightings } from "./episode.js";
import type { Senses } from "./senses.js";

export function noSightings(allies: number, enemies: number): Sightings {
  const filled = (count: number, value: number) => times(count, () => value);
  const [x, y] = [filled(enemies, 0), filled(enemies, 0)];
  return { spotters: filled(enemies, NONE), x, y, shared: filled(enemies * allies, 0), firstShown: filled(allies, 0) };
}

/** Call once after a reset and after each step. */
export function updateSightings(g: Game, { luck, facings, sightings }: Episode, senses: Senses, chance: number): void {
  if (!sightings) return;
  const { spotters, x, y, shared, firstShown } = sightings;
  const allies = firstShown.length;
  // As in SMACv2, a dead enemy is still spotted where it was last alive.
  const spots = (agent: number, enemy: number) => {
    const e = slotOf(senses.player, agent);
    return senses.sees(g, e, facings[agent], x[enemy] - g.x(e), y[enemy] - g.y(e));
  };
  let isAnySpotted = false;
  for (let enemy = 0; enemy < spotters.length; enemy++) {
    const e = slotOf(enemyOf(senses.player), enemy);
    const spotter = spotters[enemy];
    if (isAlive(g, e)) {
      x[enemy] = g.x(e);
      y[enemy] = g.y(e);
      if (spotter !== NONE && isAlive(g, slotOf(senses.player, spotter))) continue;
    }
    spotters[enemy] = NONE;
    for (let agent = 0; agent < allies; agent++) {
      shared[enemy * allies + agent] = 0;
      isAnySpotted ||= isAlive(g, slotOf(senses.player, agent)) && spots(agent, enemy);
    }
  }
  // The agents' order matters only in a step in which one of them spots an enemy.
  const random = isAnySpotted ? new RandomStream(luck, `sightings ${g.loop}`) : undefined;
  const order = times(allies, Number);
  for (const agent of random ? shuffle(order, random) : order) {
    if (!isAlive(g, slotOf(senses.player, agent))) continue;
    firstShown[agent] = 0;
    for (let enemy = 0; enemy < spotters.length; enemy++) {
      if (random && spotters[enemy] === NONE && spots(agent, enemy)) {
        spotters[enemy] = agent;
        for (let other = 0; other < allies; other++)
          shared[enemy * allies + other] = Number(other === agent || random.next() < chance);
      }
      // SMACv2 clears all the enemies that it has written so far when it comes to one that the agent may not see.
      if (!shared[enemy * allies + agent]) firstShown[agent] = enemy + 1;
    }
  }
}
