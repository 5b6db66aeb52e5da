/** Replays the allies' recorded orders, and compares the time of each side's first death. */
import { type BySide, type FirstDeaths, type OrdersResult, SIDES } from "../../src/validation/fights/results.js";
import { Arena, checkKinds, giveOrder, kindOf, matchUnits, type PlacedUnit, renumber } from "./arena.js";
import { DeathClock, medianLoop } from "./first-deaths.js";
import { type RecordedEpisode, type RecordedOrder, readOrders } from "./traces.js";

/** Runs of each real episode, since every attack draws a delay. */
const RUNS = 3;
/** Starts vary a little. A replay takes the one of this many that is most like its episode's. */
const START_DRAWS = 4;

/** An episode as it can be replayed. Orders name units by their place in `units`. */
export interface OrderedEpisode {
  /** In the order of their creation. Only the cell of each counts. */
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
    units: units.map(({ side, type, cell }) => ({ side, type, x: cell[0], y: cell[1] })),
    orders: orders.map((order) => renumber(order, placeOf)),
    loops: [...orders, ...deaths].reduce((last, { loop }) => Math.max(last, loop), 0),
    firstDeath: { ally, enemy },
  };
}

/** The units of the start with this seed, in the order of `units`, and how many are in another cell. */
function startLike(arena: Arena, units: readonly PlacedUnit[], seed: string) {
  const created = arena.createdUnits(seed);
  const kinds: (string | undefined)[] = created.map(kindOf);
  checkKinds(units.map(kindOf), created.map(kindOf));
  const twins = units.map((unit) => {
    const next = kinds.indexOf(kindOf(unit));
    kinds[next] = undefined;
    return created[next];
  });
  const cellOf = ({ x, y }: PlacedUnit) => `${Math.floor(x)} ${Math.floor(y)}`;
  return { seed, twins, misplaced: units.filter((unit, i) => cellOf(unit) !== cellOf(twins[i])).length };
}

function replay(arena: Arena, { units, orders, loops }: OrderedEpisode, seed: string): BySide<number> {
  const starts = Array.from({ length: START_DRAWS }, (_, draw) => startLike(arena, units, `${seed}/${draw}`));
  const [start] = starts.sort((a, b) => a.misplaced - b.misplaced);
  arena.task.reset(start.seed);
  const g = arena.task.game;
  const slots = matchUnits(g, start.twins);
  const clock = new DeathClock(g);
  let next = 0;
  arena.task.advance = (_, end) => {
    for (; next < orders.length && clock.start + orders[next].loop < end; next++) {
      const order = renumber(orders[next], (place) => slots[place]);
      clock.runTo(clock.start + order.loop);
      giveOrder(g, order);
    }
    clock.runTo(end);
  };
  while (!clock.hasBoth && !arena.isOver && g.loop - clock.start < loops) arena.playOn();
  return clock.first;
}

/** Each episode's own first deaths, beside those of a replay of it. */
function replayAll(arena: Arena, episodes: readonly OrderedEpisode[], runs: number, seed: string) {
  return episodes.flatMap((episode, i) =>
    Array.from({ length: runs }, (_, run) => ({
      original: episode.firstDeath,
      replayed: replay(arena, episode, `${seed}/replay/${i}/${run}`),
    })),
  );
}

export function checkOrders(file: string, map: string, seed: string, policy?: PolicyPlay): OrdersResult {
  const arena = new Arena(map);
  const recorded = readOrders(file);
  const episodes = recorded.map(orderedEpisode);
  const real = replayAll(arena, episodes, RUNS, seed);
  const own = replayAll(arena, policy?.played ?? [], 1, seed);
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
