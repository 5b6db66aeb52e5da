import { expect } from "vitest";
import { RandomStream } from "../../src/core/random.js";
import {
  brokenInvariants,
  enemyOf,
  fitModel,
  gameState,
  knownState,
  modelOf,
  observeEnemy,
  placeEnemy,
  refreshVision,
  restore,
  snapshot,
} from "../../src/game/index.js";
import type { Arena } from "./arena.js";

/** Rebuilds a game from what a player knows, with the real enemy as the model. It must look the same, and play on. */
export function checkRedrawn(a: Arena, player: number): void {
  const { g } = a;
  const shown = () => {
    // Only a scene command, which no environment gives, can add a rock.
    const { areas, radarContacts: _, neutrals: __, ...state } = gameState(g, player);
    return { ...state, areas: areas.map((area) => JSON.stringify(area)).sort() };
  };
  refreshVision(g);
  const before = shown();
  const model = modelOf(g, enemyOf(player), new Map());
  const observed = observeEnemy(g, player, { knowsRace: true, upgrades: [] });
  restore(g, snapshot(knownState(g, player)));
  placeEnemy(g, observed, fitModel(g, observed, model), new RandomStream("1", "placement"));
  expect(shown()).toEqual(before);
  expect(brokenInvariants(g)).toEqual([]);
  a.run(60);
}
