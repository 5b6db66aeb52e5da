/** Replays the allies' recorded orders, and compares the time of each side's first death. */
import { type BySide, type FirstDeaths, type OrdersResult, SIDES } from "../../src/validation/fights/results.js";
import { type FightTask, fightOn, giveOrder, matchUnits, type PlacedUnit, renumber } from "./arena.js";
import { DeathClock, medianLoop } from "./first-deaths.js";
import { type RecordedEpisode, type RecordedOrder, readOrders } from "./traces.js";

/** Runs of each real episode, since every attack draws a delay. */
const RUNS = 3;

/** An episode as it can be replayed. Orders name units by their place in `units`. */
export interface OrderedEpisode {
  readonly units: readonly PlacedUnit[];
  readonly orders: readonly RecordedOrder[];
  readonly loops: number;
  /** `Infinity` for a side that lost nobody. */
  readonly firstDeath: BySide<number>;
}

/** A policy's episodes on the same map. */
export interface PolicyPlay {
  readonly file: string;
  readonly played: readonly OrderedEpisode[];
}

function orderedEpisode({ units, orders, deaths }: RecordedEpisode): OrderedEpisode {
  const places = new Map(units.map(({ id }, i) => [id, i]));
  const placeOf = (id: number) => places.get(id) as number;
  const [ally, enemy] = SIDES.map((side) =>
    deaths
      .filter(({ unit, reset }) => !reset && units[placeOf(unit)].side === side)
      .reduce((first, { loop }) => Math.min(first, loop), Infinity),
  );
  return {
    units: units.map(({ side, type, cell }) => ({ side, type, x: cell[0] + 0.5, y: cell[1] + 0.5 })),
    orders: orders.map((order) => renumber(order, placeOf)),
    loops: [...orders, ...deaths].reduce((last, { loop }) => Math.max(last, loop), 0),
    firstDeath: { ally, enemy },
  };
}

function replay(task: FightTask, { units, orders, loops }: OrderedEpisode, seed: string): BySide<number> {
  task.reset(seed, {});
  const g = task.game;
  const slots = matchUnits(g, units);
  const clock = new DeathClock(g);
  for (const order of orders) {
    clock.runTo(clock.start + order.loop);
    if (clock.hasBoth) return clock.first;
    giveOrder(
      g,
      renumber(order, (place) => slots[place]),
    );
  }
  clock.runTo(clock.start + loops);
  return clock.first;
}

/** Each episode's own first deaths, beside those of a replay of it. */
function replayAll(task: FightTask, episodes: readonly OrderedEpisode[], runs: number, seed: string) {
  return episodes.flatMap((episode, i) =>
    Array.from({ length: runs }, (_, run) => ({
      original: episode.firstDeath,
      replayed: replay(task, episode, `${seed}/replay/${i}/${run}`),
    })),
  );
}

export function checkOrders(file: string, map: string, seed: string, policy?: PolicyPlay): OrdersResult {
  const task = fightOn(map);
  const recorded = readOrders(file);
  const episodes = recorded.map(orderedEpisode);
  const real = replayAll(task, episodes, RUNS, seed);
  const own = replayAll(task, policy?.played ?? [], 1, seed);
  const [ally, enemy] = SIDES.map((side): FirstDeaths => {
    // Only the episodes in which the side lost a unit count, before and after the replay.
    const deathsIn = (some: readonly OrderedEpisode[]) =>
      some.map(({ firstDeath }) => firstDeath[side]).filter(Number.isFinite);
    const afterReplay = (runs: typeof real) =>
      medianLoop(runs.filter(({ original }) => original[side] < Infinity).map(({ replayed }) => replayed[side]));
    return {
      count: deathsIn(episodes).length,
      real: medianLoop(deathsIn(episodes)),
      realBySource: [...new Set(recorded.map(({ source }) => source))].map((source) => ({
        source,
        median: medianLoop(deathsIn(episodes.filter((_, i) => recorded[i].source === source))),
      })),
      replayed: afterReplay(real),
      policy: medianLoop(deathsIn(policy?.played ?? [])),
      control: afterReplay(own),
    };
  });
  return { file, map, episodes: episodes.length, policy: policy?.file ?? null, firstDeath: { ally, enemy } };
}
