/** What an episode needs of a snapshot that holds only one player's knowledge. */

import { RandomStream } from "../../src/core/random.js";
import { type ObservedEnemy, observeEnemy } from "../../src/game/index.js";
import { upgradeLine } from "./encoders/upgrade-lines.js";
import type { MatchLayout } from "./layout.js";
import type { Player } from "./player.js";

export function observedBy(layout: MatchLayout, { seat, knowledge }: Player): ObservedEnemy {
  const upgrades = layout.upgradeLines.flatMap((name, i) =>
    upgradeLine(name).levels.slice(0, knowledge.upgradeLevels[i]),
  );
  return observeEnemy(seat.g, seat.player, { knowsRace: knowledge.knowsRace, upgrades });
}

/** The base at which each seat started. */
export function drawStarts({ player, ownStart, starts }: ObservedEnemy, seed: string): number[] {
  const enemyStart = new RandomStream(seed, "starts").pick(starts);
  return player === 0 ? [ownStart, enemyStart] : [enemyStart, ownStart];
}
