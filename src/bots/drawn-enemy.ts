/** Draws a plausible enemy for a known state: EnemyAI plays that seat alone up to now, and stays at home. */

import { priceOf, UNITS } from "../catalog/units.js";
import { cells, length, NEVER } from "../core/fixed.js";
import { RandomStream } from "../core/random.js";
import {
  type EnemyModel,
  enemyOf,
  type Fit,
  fitModel,
  type Game,
  modelOf,
  type ObservedEnemy,
  PLAYERS,
  placeEnemy,
  runTo,
  settleBase,
  spareGame,
} from "../game/index.js";
import { actionsOf, Command, performAction } from "./commander/actions.js";
import { AGENT_SKILLS, Commander, Note } from "./commander/commander.js";
import { gatherIntel } from "./commander/intel.js";
import { isCombatant } from "./commander/roles.js";
import { AttackStrategy } from "./enemy/attack-strategy.js";
import type { CheckedEnemyConfig } from "./enemy/config.js";
import { EnemyAI, planFor } from "./enemy/enemy-ai.js";
import { versionOf } from "./version.js";

/** The most builds that are tried for one that explains all that was seen. */
const MOST_MODELS = 4;
/** With this share of its army on the player's half of the map, the enemy is attacking. */
const ATTACKING_SHARE = 0.25;

function playModel(real: Game, player: number, config: CheckedEnemyConfig, seed: string): EnemyModel {
  const { setup, loop } = real;
  const g = spareGame({ ...setup, defeat: "never" }, seed);
  settleBase(g, player, setup.map.starts[player]);
  const plan = planFor(config, setup.races[player], seed, versionOf(g));
  const bot = new EnemyAI(g, player, { ...plan, attack: AttackStrategy.Timer(NEVER), attackIsExact: true, raids: [] });
  const since = new Map<number, number>();
  while (g.loop < loop) {
    for (let e = player; e < g.slotEnd; e += PLAYERS) if (!since.has(g.tag(e))) since.set(g.tag(e), g.loop);
    bot.act();
    runTo(g, Math.min(loop, bot.nextTurn()));
  }
  return modelOf(g, player, since);
}

function takeStance(g: Game, { player, sightings }: ObservedEnemy): void {
  const { bases, starts } = g.setup.map;
  const c = new Commander(g, enemyOf(player), AGENT_SKILLS);
  const distance = (seat: number, x: number, y: number) =>
    length(cells(bases[starts[seat]].x) - x, cells(bases[starts[seat]].y) - y);
  const advanced = sightings
    .filter(({ type, x, y }) => isCombatant(UNITS[type]) && distance(player, x, y) < distance(c.player, x, y))
    .reduce((total, { type }) => total + priceOf(UNITS[type]), 0);
  gatherIntel(c);
  if (advanced > ATTACKING_SHARE * c.notes[Note.ArmyValue]) performAction(c, actionsOf(c)[Command.Attack]);
}

/** `g` holds a known state. Returns the seed from which EnemyAI has the build that was drawn. */
export function drawEnemy(g: Game, observed: ObservedEnemy, config: CheckedEnemyConfig, seed: string): string {
  const tryModel = (i: number): { seed: string; fit: Fit } => {
    const modelSeed = `${seed}:model ${i}`;
    return { seed: modelSeed, fit: fitModel(g, observed, playModel(g, enemyOf(observed.player), config, modelSeed)) };
  };
  let best = tryModel(0);
  for (let i = 1; i < MOST_MODELS && best.fit.unexplained > 0; i++) {
    const next = tryModel(i);
    if (next.fit.unexplained < best.fit.unexplained) best = next;
  }
  placeEnemy(g, observed, best.fit, new RandomStream(seed, "placement"));
  takeStance(g, observed);
  return best.seed;
}
