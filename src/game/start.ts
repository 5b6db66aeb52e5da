/** Setting a game up. */
import { GAS_PER_TRIP, MINERALS_PER_TRIP, START_MINERALS, START_WORKERS } from "../catalog/figures.js";
import { Unit } from "../catalog/ids.js";
import { RICH_GAS_PER_TRIP, RICH_MINERALS_PER_TRIP } from "../catalog/neutral/resources.js";
import { CELL, cells, length, NONE } from "../core/fixed.js";
import { aleaState } from "../core/random.js";
import { NEUTRAL, PLAYERS } from "../engine/state/enums.js";
import { BaseI32, RandomStreamI32, ResourceI32, ResourceU8 } from "./compiled/layouts.js";
import { Game } from "./game.js";
import { submit } from "./intents.js";
import type { Setup } from "./setup.js";
import { grantEntity, grantResources, grantStartUnits, grantUnitAt, refreshVision } from "./staging.js";

const STREAMS = ["game", "bot 0", "bot 1"];
const LOADS = { minerals: MINERALS_PER_TRIP, gas: GAS_PER_TRIP };
const RICH_LOADS = { minerals: RICH_MINERALS_PER_TRIP, gas: RICH_GAS_PER_TRIP };

function writeMap(g: Game): void {
  const { heap, engine, i32 } = g;
  const { ground, level, resources, bases } = g.setup.map;
  g.u8.set(ground, heap.addressOf(engine.ground));
  g.u8.set(level, heap.addressOf(engine.levels));
  resources.forEach(({ kind, x, y, amount, isRich }, i) => {
    const at = g.resourcesAt + i * ResourceI32.SIZE;
    i32[at + ResourceI32.x] = cells(x);
    i32[at + ResourceI32.y] = cells(y);
    i32[at + ResourceI32.left] = amount;
    i32[at + ResourceI32.base] = NONE;
    g.u8[4 * at + ResourceU8.isGas] = Number(kind === "gas");
    g.u8[4 * at + ResourceU8.load] = (isRich ? RICH_LOADS : LOADS)[kind];
  });
  let listed = 0;
  bases.forEach((base, i) => {
    const at = (heap.addressOf(engine.bases) >> 2) + i * BaseI32.SIZE;
    i32[at + BaseI32.x] = cells(base.x);
    i32[at + BaseI32.y] = cells(base.y);
    i32[at + BaseI32.firstResource] = listed;
    i32[at + BaseI32.resourceCount] = base.resources.length;
    i32.set(base.resources, (heap.addressOf(engine.baseResources) >> 2) + listed);
    listed += base.resources.length;
    for (const resource of base.resources) i32[g.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.base] = i;
  });
}

/** Starts the game's random stream, and each bot's, anew. */
export function seedStreams(g: Game, seed: string): void {
  STREAMS.forEach((stream, i) => {
    g.i32.set(aleaState(seed, stream), g.randomAt + i * RandomStreamI32.SIZE);
  });
}

/** A game with terrain, resources and rocks, and nobody on it. It takes the place of the game `reuse`, if one is given. */
export function startEmptyGame(setup: Setup, seed: string, reuse?: Game): Game {
  const g = reuse ?? new Game();
  g.layOut(setup);
  writeMap(g);
  seedStreams(g, seed);
  g.engine.startGame();
  for (const cell of setup.map.sightBlockers ?? []) g.engine.placeSightBlocker(cell);
  for (const { x, y, radius } of setup.map.slowZones ?? []) g.engine.placeSlowZone(cells(x), cells(y), cells(radius));
  for (const { type, x, y } of setup.map.neutrals ?? []) grantEntity(g, NEUTRAL, Unit[type], cells(x), cells(y));
  return g;
}

/** A town hall, and workers beside it that are already on their way to its patches, the nearest ones doubled. */
export function settleBase(g: Game, player: number, base: number, workers = START_WORKERS): void {
  const race = g.setup.races[player];
  const { x, y, resources } = g.setup.map.bases[base];
  const hall = grantEntity(g, player, race.townHall, cells(x), cells(y));
  const distanceTo = (resource: number) => length(g.resourceX(resource) - g.x(hall), g.resourceY(resource) - g.y(hall));
  const patches = resources.filter((resource) => !g.isGeyser(resource)).sort((a, b) => distanceTo(a) - distanceTo(b));
  for (let i = 0; i < workers; i++) {
    const resource = patches[i % patches.length];
    const dx = g.resourceX(resource) - g.x(hall);
    const dy = g.resourceY(resource) - g.y(hall);
    const share = (3 * CELL) / Math.max(Math.abs(dx), Math.abs(dy));
    const e = grantUnitAt(g, player, race.worker, g.x(hall) + ((dx * share) | 0), g.y(hall) + ((dy * share) | 0));
    submit(g, player, { kind: "gather", unit: g.tag(e), resource });
  }
  grantStartUnits(g, player, hall);
  grantResources(g, player, START_MINERALS, 0);
}

/** The usual start for both players. Player `p` takes the map's start `p`. */
export function startMelee(setup: Setup, seed: string, reuse?: Game): Game {
  const g = startEmptyGame(setup, seed, reuse);
  for (let player = 0; player < PLAYERS; player++) settleBase(g, player, setup.map.starts[player]);
  refreshVision(g);
  return g;
}
