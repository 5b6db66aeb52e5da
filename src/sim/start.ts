/** Setting a game up. */

import { NONE, UNITS } from "../catalog/catalog.js";
import { START_MINERALS, START_WORKERS } from "../catalog/economy.js";
import { CELL, cells, length, NEVER } from "../core/fixed.js";
import { RandomStream } from "../core/random.js";
import { createEntity } from "./entities.js";
import { Game, MAX_SLOTS, PLAYERS, type Setup, Status } from "./game.js";
import { layTerrain, stampResource } from "./grid.js";
import { book, deposit, Ledger } from "./ledger.js";
import { isGeyser, startGathering } from "./mining.js";
import { grantEntity } from "./spawn.js";
import { refreshVision } from "./vision.js";

/** Gives a game its setup and the caches that follow from it. Its state is then for the caller to fill. */
export function adoptSetup(g: Game, setup: Setup, seed: string): void {
  g.setup = setup;
  g.random = ["game", "bot 0", "bot 1"].map((stream) => new RandomStream(seed, stream));
  g.resourceBase.fill(NONE);
  setup.map.resources.forEach((resource, i) => {
    g.resourceX[i] = cells(resource.x);
    g.resourceY[i] = cells(resource.y);
    g.resourceIsGas[i] = resource.kind === "gas" ? 1 : 0;
  });
  g.basePlaces = Int32Array.from(setup.map.bases.flatMap(({ x, y }) => [cells(x), cells(y)]));
  setup.map.bases.forEach((base, i) => {
    for (const resource of base.resources) g.resourceBase[resource] = i;
  });
  g.forgetCaches();
}

/** `reuse` if it has the right size, and otherwise a new game. */
function gameFor(setup: Setup, slots: number, reuse?: Game): Game {
  const { width, height } = setup.map;
  return reuse?.width === width && reuse.height === height && reuse.slots === slots
    ? reuse
    : new Game(width, height, slots);
}

/** A game with terrain and resources, and nobody on it. */
export function startEmptyGame(setup: Setup, seed: string, reuse?: Game, slots = MAX_SLOTS): Game {
  const g = gameFor(setup, slots, reuse);
  adoptSetup(g, setup, seed);
  new Uint8Array(g.buffer).fill(0);
  for (const heads of [g.listHead, g.sectorHead, g.bucketHead]) heads.fill(NONE);
  for (const loops of [g.sectorVisitedAt, g.enemySeenAt]) loops.fill(-NEVER);
  g.wake.fill(NEVER);
  layTerrain(g);
  setup.map.resources.forEach((resource, i) => {
    g.resourceLeft[i] = resource.amount;
    stampResource(g, i, true);
  });
  return g;
}

/** A town hall, and workers beside it that are already on their way to its patches, the nearest ones doubled. */
export function settleBase(g: Game, player: number, base: number, workers = START_WORKERS): void {
  const race = g.setup.races[player];
  const { x, y, resources } = g.setup.map.bases[base];
  const hall = grantEntity(g, player, race.townHall, cells(x), cells(y));
  const distanceTo = (resource: number) => length(g.resourceX[resource] - g.x[hall], g.resourceY[resource] - g.y[hall]);
  const patches = resources.filter((resource) => !isGeyser(g, resource)).sort((a, b) => distanceTo(a) - distanceTo(b));
  const worker = UNITS[race.worker];
  for (let i = 0; i < workers; i++) {
    const patch = patches[i % patches.length];
    const dx = g.resourceX[patch] - g.x[hall];
    const dy = g.resourceY[patch] - g.y[hall];
    const share = (3 * CELL) / Math.max(Math.abs(dx), Math.abs(dy));
    const e = createEntity(
      g,
      player,
      worker.id,
      g.x[hall] + ((dx * share) | 0),
      g.y[hall] + ((dy * share) | 0),
      Status.Ready,
    );
    book(g, player, Ledger.Granted, worker.minerals, worker.gas);
    startGathering(g, e, patch);
  }
  deposit(g, player, Ledger.Granted, START_MINERALS, 0);
}

/** The usual start for both players. Player `p` takes the map's start `p`. */
export function startMelee(setup: Setup, seed: string, reuse?: Game): Game {
  const g = startEmptyGame(setup, seed, reuse);
  for (let player = 0; player < PLAYERS; player++) settleBase(g, player, setup.map.starts[player]);
  refreshVision(g);
  return g;
}
