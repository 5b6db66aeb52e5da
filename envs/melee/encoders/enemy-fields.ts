/** The sections of `vector` about the enemy's race, types and upgrades. */

import { typeNamed, UNITS } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import { enemyOf, firstMemory, type Game, knownCount, lastSeenAt, PLAYERS } from "../../../src/game/index.js";
import type { MatchLayout } from "../layout.js";
import type { Section } from "./encoder.js";
import { age, halfCount, squash } from "./scales.js";
import { LEVEL_COUNT, levelOf, upgradeLine } from "./upgrade-lines.js";

function hasSeenAny(g: Game, player: number, families: readonly number[]): boolean {
  for (const family of families) if (lastSeenAt(g, player, family) >= 0) return true;
  return false;
}

export function enemyRace({ races, roster }: MatchLayout): Section {
  const families = [...new Set(roster.types.map(({ family }) => family))];
  return {
    fields: races.map((name) => `enemyRace.${name}`),
    write({ g, player }, out, at, knowledge) {
      knowledge.knowsRace ||= hasSeenAny(g, player, families);
      const { name } = g.setup.races[enemyOf(player)];
      for (let i = 0; i < races.length; i++) out[at + i] = knowledge.knowsRace && races[i] === name ? 1 : 0;
    },
  };
}

function rememberedCount(g: Game, player: number, type: number): number {
  const first = firstMemory(g, player);
  let count = 0;
  for (let i = first; i < first + g.memoryCount(player); i++) if (g.memoryType(i) === type) count++;
  return count;
}

/**
 * Only the types of the enemy's race are looked up, and the list has each race's together. The game counts by family, so
 * a building that another one morphs into is counted from those that are remembered.
 */
export function enemyTypes(layout: MatchLayout): Section {
  const types = layout.enemyTypes.map(typeNamed);
  const ids = Int32Array.from(types, ({ id }) => id);
  const halves = Int32Array.from(types, halfCount);
  const morphs = Int32Array.from(UNITS, ({ id, family }) => (id === family ? NONE : ids.indexOf(id)));
  const hasMorphs = morphs.some((index) => index !== NONE);
  const spans = Object.fromEntries(
    layout.races.map((name) => {
      const races = types.map(({ race }) => race?.name);
      return [name, { first: races.indexOf(name), last: races.lastIndexOf(name) }];
    }),
  );
  return {
    fields: types.flatMap(({ name }) => [`enemy.${name}`, `enemy.${name}.freshness`]),
    write({ g, player }, out, at) {
      const { first, last } = spans[g.setup.races[enemyOf(player)].name];
      out.fill(0, at, at + 2 * ids.length);
      for (let i = first; i <= last; i++) {
        const seenAt = lastSeenAt(g, player, ids[i]);
        if (seenAt < 0) continue;
        out[at + 2 * i] = squash(knownCount(g, player, ids[i]), halves[i]);
        out[at + 2 * i + 1] = 1 - age(g.loop - seenAt);
      }
      const memories = firstMemory(g, player);
      for (let memory = memories; hasMorphs && memory < memories + g.memoryCount(player); memory++) {
        const i = morphs[g.memoryType(memory)];
        if (i === NONE) continue;
        out[at + 2 * i] = squash(rememberedCount(g, player, ids[i]), halves[i]);
        out[at + 2 * i + 1] = Math.max(out[at + 2 * i + 1], 1 - age(g.loop - g.memorySeenAt(memory)));
      }
    },
  };
}

function seesOneOf(g: Game, player: number, types: Uint8Array): boolean {
  for (let e = enemyOf(player); e < g.slotEnd; e += PLAYERS) if (g.seen(e) && types[g.type(e)]) return true;
  return false;
}

/** Each level as it was when something that shows it was last in sight. */
export function enemyUpgrades(layout: MatchLayout): Section {
  const lines = layout.upgradeLines.map(upgradeLine);
  return {
    fields: lines.map(({ name }) => `enemyUpgrade.${name}`),
    write({ g, player }, out, at, { upgradeLevels }) {
      const enemy = enemyOf(player);
      const race = g.visibleEnemies(player) > 0 && g.setup.races[enemy];
      for (let i = 0; i < lines.length; i++) {
        const level = lines[i].race === race ? levelOf(g, enemy, lines[i]) : 0;
        if (level > upgradeLevels[i] && seesOneOf(g, player, lines[i].shownBy)) upgradeLevels[i] = level;
        out[at + i] = upgradeLevels[i] / LEVEL_COUNT;
      }
    },
  };
}
