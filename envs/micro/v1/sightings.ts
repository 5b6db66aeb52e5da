/**
 * SMACv2's partial observability. The first agent to see an enemy may always see it, and each other agent draws once
 * whether it may. The draw is repeated when the first agent dies.
 */
import { NONE } from "../../../src/core/fixed.js";
import { RandomStream } from "../../../src/core/random.js";
import type { Game } from "../../../src/game/index.js";
import { ALLIES, ENEMIES, isAlive, slotOf } from "../battle.js";
import { shuffle, times } from "./distributions.js";
import type { Episode, Sightings } from "./episode.js";
import type { Senses } from "./senses.js";

export function noSightings(allies: number, enemies: number): Sightings {
  const filled = (count: number, value: number) => times(count, () => value);
  const [x, y] = [filled(enemies, 0), filled(enemies, 0)];
  return { spotters: filled(enemies, NONE), x, y, shared: filled(enemies * allies, 0), firstShown: filled(allies, 0) };
}

/** Call once after a reset and after each step. */
export function updateSightings(g: Game, { seed, facings, sightings }: Episode, senses: Senses, chance: number): void {
  if (!sightings) return;
  const { spotters, x, y, shared, firstShown } = sightings;
  const allies = firstShown.length;
  spotters.forEach((spotter, enemy) => {
    const e = slotOf(ENEMIES, enemy);
    if (isAlive(g, e)) [x[enemy], y[enemy]] = [g.x(e), g.y(e)];
    if (isAlive(g, e) && (spotter === NONE || isAlive(g, slotOf(ALLIES, spotter)))) return;
    spotters[enemy] = NONE;
    shared.fill(0, enemy * allies, (enemy + 1) * allies);
  });
  const random = new RandomStream(seed, `sightings ${g.loop}`);
  for (const agent of shuffle(times(allies, Number), random)) {
    const e = slotOf(ALLIES, agent);
    if (!isAlive(g, e)) continue;
    firstShown[agent] = 0;
    for (let enemy = 0; enemy < spotters.length; enemy++) {
      // As in SMACv2, a dead enemy is still spotted where it was last alive.
      if (spotters[enemy] === NONE && senses.sees(g, e, facings[agent], x[enemy] - g.x(e), y[enemy] - g.y(e))) {
        spotters[enemy] = agent;
        for (let other = 0; other < allies; other++)
          shared[enemy * allies + other] = Number(other === agent || random.next() < chance);
      }
      // SMACv2 clears all the enemies that it has written so far when it comes to one that the agent may not see.
      if (!shared[enemy * allies + agent]) firstShown[agent] = enemy + 1;
    }
  }
}
