/** Turns one player's history into the orders that it implies. */

import { Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { RACES, type Race } from "../../catalog/races.js";
import { UNITS, type UnitType } from "../../catalog/units.js";
import { InputError } from "../../core/errors.js";
import type { GameMap } from "../../maps/game-map.js";
import type { History, Research, TrackedUnit } from "../replay/history.js";
import { addOnMoves, nameAt, parentOf } from "./add-ons.js";
import { centreOf, distance, layOut, minBy } from "./layout.js";

export interface Job {
  readonly product: Product;
  /** The earliest loop at which it can have started. It is exact for a building, add-on or warp-in. */
  readonly from: number;
  /** Undefined if it was never finished. */
  readonly doneAt: number | undefined;
  /** What it brings onto the map. */
  readonly tracked?: TrackedUnit;
  /** The second of a pair. */
  readonly twin?: TrackedUnit;
  /** The building that works on it, or the unit that turns into it. Buildings and warp-ins have none. */
  readonly producer?: TrackedUnit;
}

export interface ReplayPlan {
  readonly race: Race;
  readonly map: GameMap;
  readonly hall: TrackedUnit;
  readonly startWorkers: number;
  /** The last loop to play. */
  readonly end: number;
  /** The player's own, in order of appearance. */
  readonly units: readonly TrackedUnit[];
  /** In order of `from`. */
  readonly jobs: readonly Job[];
  readonly addOnMoves: ReturnType<typeof addOnMoves>;
}

/** Far above any real game's first minutes. */
const MAX_UNITS = 5000;
const HALL_FOOTPRINT = 5;
/** A game of an earlier expansion starts with this many, even in a later client. */
const EARLIER_START_WORKERS = 6;
const BY_NAME: ReadonlyMap<string, Product> = new Map(PRODUCTS.map((product) => [product.name, product]));

export function productNamed(name: string): Product | undefined {
  return BY_NAME.get(name.replace(/Rich$/, ""));
}

export function typeOfTracked(tracked: TrackedUnit): UnitType | undefined {
  return UNITS[productNamed(tracked.name)?.id ?? UNITS.length];
}

function isAlive(tracked: TrackedUnit, loop: number): boolean {
  return tracked.loop <= loop && loop <= (tracked.death?.loop ?? Infinity);
}

function startingHall(history: History, owner: number): TrackedUnit | undefined {
  const isHall = ({ name }: TrackedUnit) => /^(Nexus|CommandCenter|Hatchery)$/.test(name);
  return history.units.find((tracked) => tracked.owner === owner && tracked.loop === 0 && isHall(tracked));
}

function makersOf(product: Product, units: readonly TrackedUnit[], loop: number): TrackedUnit[] {
  const familyAt = (tracked: TrackedUnit) => UNITS[productNamed(nameAt(tracked, loop))?.id ?? UNITS.length]?.family;
  return units.filter((tracked) => isAlive(tracked, loop) && familyAt(tracked) === UNITS[product.maker].family);
}

function jobEndingAt(product: Product, doneAt: number, producer: TrackedUnit | undefined, tracked?: TrackedUnit): Job {
  return { product, from: doneAt - product.loops, doneAt, producer, tracked };
}

/** What comes from a larva, and a Baneling, are new units in a replay. Their source dies as they appear. */
function hatching(tracked: TrackedUnit, product: Product, units: readonly TrackedUnit[]): Job[] {
  const { creator } = tracked;
  if (creator?.name !== UNITS[product.maker].name) return [];
  const [first, twin] = product.count > 1 ? units.filter((each) => each.creator === creator) : [tracked];
  return first === tracked ? [{ ...jobEndingAt(product, tracked.loop, creator, tracked), twin }] : [];
}

function jobMaking(tracked: TrackedUnit, units: readonly TrackedUnit[]): Job[] {
  const product = productNamed(tracked.name);
  if (!product?.how || product.how === "research" || tracked.loop === 0) return [];
  // A Carrier builds its Interceptors by itself.
  if (UNITS[product.id].traits & Trait.Temporary) return [];
  if (product.how === "morph") return hatching(tracked, product, units);
  if (tracked.startsUnfinished) {
    const producer = product.how === "addOn" ? parentOf(tracked, tracked.name, tracked.loop, units) : undefined;
    return [{ product, from: tracked.loop, doneAt: tracked.doneAt, tracked, producer }];
  }
  if (product.how !== "train" || tracked.ability?.startsWith("Hallucination")) return [];
  // Replays of early builds do not name the creator.
  const makers = () => units.filter((each) => each.name === UNITS[product.maker].name && isAlive(each, tracked.loop));
  return [
    jobEndingAt(product, tracked.loop, tracked.creator ?? minBy(makers(), (each) => distance(each, tracked)), tracked),
  ];
}

/** Landing or unburrowing takes a unit back to a type that it had, so only the first change to a type is a morph. */
function morphsOf(tracked: TrackedUnit): Job[] {
  const had = new Set([tracked.name]);
  return tracked.changes.flatMap(({ name, loop }) => {
    const product = productNamed(name);
    if (product?.how !== "morph" || had.has(name)) return [];
    had.add(name);
    return [jobEndingAt(product, loop, tracked)];
  });
}

/** The loops between `from` and `until` that a building spends on these jobs. */
function busyLoops(building: TrackedUnit, from: number, until: number, jobs: readonly Job[]): number {
  return jobs
    .filter(({ producer }) => producer === building)
    .reduce((sum, job) => sum + Math.max(0, Math.min(until, job.doneAt ?? 0) - Math.max(from, job.from)), 0);
}

/** A replay does not say where research was done. It goes to a building that was idle, or else the least busy. */
function researchJobs(
  research: readonly Research[],
  units: readonly TrackedUnit[],
  others: readonly Job[],
  end: number,
): Job[] {
  const freeAt = new Map<TrackedUnit, number>();
  const seen = new Set<Product>();
  return research.flatMap(({ name, loop }) => {
    const product = productNamed(name);
    if (product?.how !== "research" || loop === 0 || seen.has(product)) return [];
    seen.add(product);
    // Of those that were free in time, the last to become so leaves the others for research that began earlier.
    const producer = minBy(makersOf(product, units, loop), (tracked) => {
      const joinedAt = tracked.changes.findLast((change) => change.loop <= loop)?.loop ?? 0;
      const readyAt = tracked.startsUnfinished ? (tracked.doneAt ?? Infinity) : tracked.loop;
      const idle = loop - product.loops - Math.max(joinedAt, freeAt.get(tracked) ?? readyAt);
      // A Hatchery also trains Queens.
      const shortfall = Math.max(-idle, busyLoops(tracked, loop - product.loops, loop, others));
      return shortfall <= 1 ? idle : end + shortfall;
    });
    if (producer) freeAt.set(producer, loop);
    return [jobEndingAt(product, loop, producer)];
  });
}

/** Chrono Boost shortens an order, which then cannot have started before the one ahead of it finished. */
function withoutOverlaps(jobs: Job[]): Job[] {
  const lastDone = new Map<TrackedUnit | undefined, number>();
  return jobs
    .toSorted((a, b) => (a.doneAt ?? 0) - (b.doneAt ?? 0))
    .map((job) => {
      if (!job.producer) return job;
      const from = Math.max(job.from, lastDone.get(job.producer) ?? 0);
      lastDone.set(job.producer, job.doneAt ?? 0);
      return { ...job, from };
    });
}

export function planFor(history: History, owner: number, end: number): ReplayPlan {
  const hall = startingHall(history, owner);
  if (!hall) throw new InputError(`not a melee game: player ${owner} starts without a town hall`);
  const race = Object.values(RACES).find(({ townHall }) => UNITS[townHall].name === hall.name) as Race;

  const longestJob = Math.max(...PRODUCTS.map(({ loops }) => loops));
  const units = history.units.filter((tracked) => tracked.owner === owner && tracked.loop <= end + longestJob);
  if (units.length > MAX_UNITS) throw new InputError(`more than the limit of ${MAX_UNITS} units for a player`);
  const startWorkers = units.filter((tracked) => tracked.loop === 0 && tracked.name === UNITS[race.worker].name).length;
  if (startWorkers === EARLIER_START_WORKERS) throw new InputError("an earlier expansion (a start with 6 workers)");
  if (startWorkers === 0 || startWorkers > 50)
    throw new InputError(`not a melee game: ${startWorkers} workers at a start`);

  const research = history.research.filter((each) => each.owner === owner && each.loop <= end + longestJob);
  const making = units.flatMap((tracked) => [...jobMaking(tracked, units), ...morphsOf(tracked)]);
  const jobs = [...making, ...researchJobs(research, units, making, end)];
  return {
    race,
    map: layOut(history, centreOf(hall, HALL_FOOTPRINT)),
    hall,
    startWorkers,
    end,
    units,
    jobs: (race.name === "protoss" ? withoutOverlaps(jobs) : jobs)
      .filter(({ from }) => from <= end)
      .sort((a, b) => a.from - b.from),
    addOnMoves: addOnMoves(units),
  };
}

export function isWorker(tracked: TrackedUnit): boolean {
  return ((typeOfTracked(tracked)?.traits ?? 0) & Trait.Worker) !== 0 && !tracked.ability?.startsWith("Hallucination");
}

/** A Zerg that has become a building or another unit dies with no killer when that is finished or destroyed. */
export function isUsedUp(tracked: TrackedUnit): boolean {
  const isZerg = typeOfTracked(tracked)?.race === RACES.zerg;
  return isZerg && !tracked.startsUnfinished && tracked.death !== undefined && tracked.death.killerOwner === undefined;
}

export interface Task {
  readonly job: Job;
  /** When the replay started it, as far as is known. */
  readonly dueAt: number;
  /** How long it took there, where a run on credit has shown that. */
  readonly loops?: number;
  startedAt?: number;
  finishedAt?: number;
  /** The slot of the worker that is on its way to the site. */
  builder?: number;
}
