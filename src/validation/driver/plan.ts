/** Turns one player's history into the orders that it implies. */

import { Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { RACES, type Race } from "../../catalog/races.js";
import { UNITS, type UnitType } from "../../catalog/units.js";
import { InputError } from "../../core/errors.js";
import type { GameMap } from "../../maps/game-map.js";
import type { History, Life, Research } from "../replay/history.js";
import { addOnMoves, nameAt, parentOf } from "./add-ons.js";
import { centreOf, cheapest, distance, layOut } from "./layout.js";

export interface Job {
  readonly product: Product;
  /** The earliest loop at which it can have started. For what rises on the map, it is the very loop. */
  readonly from: number;
  /** Undefined if it was never finished. */
  readonly doneAt: number | undefined;
  /** What it brings onto the map. */
  readonly life?: Life;
  /** The building that works on it. Buildings and warp-ins have none. */
  readonly producer?: Life;
}

export interface ReplayPlan {
  readonly race: Race;
  readonly map: GameMap;
  readonly hall: Life;
  readonly startWorkers: number;
  /** The last loop to play. */
  readonly end: number;
  /** The player's own, in order of appearance. */
  readonly lives: readonly Life[];
  /** In order of `from`. */
  readonly jobs: readonly Job[];
  readonly addOnMoves: ReturnType<typeof addOnMoves>;
}

/** Far above any real game's first minutes. */
const MAX_LIVES = 5000;
const HALL_FOOTPRINT = 5;
/** A game of an earlier expansion starts with this many, even in a later client. */
const EARLIER_START_WORKERS = 6;
const BY_NAME: ReadonlyMap<string, Product> = new Map(PRODUCTS.map((product) => [product.name, product]));

export function productNamed(name: string): Product | undefined {
  return BY_NAME.get(name.replace(/Rich$/, ""));
}

export function typeOfLife(life: Life): UnitType | undefined {
  return UNITS[productNamed(life.name)?.id ?? UNITS.length];
}

function isAlive(life: Life, loop: number): boolean {
  return life.loop <= loop && loop <= (life.death?.loop ?? Infinity);
}

function startingHall(history: History, owner: number): Life | undefined {
  const isHall = ({ name }: Life) => /^(Nexus|CommandCenter|Hatchery)$/.test(name);
  return history.lives.find((life) => life.owner === owner && life.loop === 0 && isHall(life));
}

function makersOf(product: Product, lives: readonly Life[], loop: number): Life[] {
  return lives.filter((life) => isAlive(life, loop) && nameAt(life, loop) === UNITS[product.maker].name);
}

function finishing(product: Product, doneAt: number, producer: Life | undefined, life?: Life): Job {
  return { product, from: doneAt - product.loops, doneAt, producer, life };
}

function jobMaking(life: Life, lives: readonly Life[]): Job[] {
  const product = productNamed(life.name);
  if (!product?.how || product.how === "research" || product.how === "morph" || life.loop === 0) return [];
  if (life.rises) {
    const producer = product.how === "addOn" ? parentOf(life, life.name, life.loop, lives) : undefined;
    return [{ product, from: life.loop, doneAt: life.doneAt, life, producer }];
  }
  if (product.how !== "train" || life.ability?.startsWith("Hallucination")) return [];
  // Replays of early builds do not name the creator.
  const makers = () => lives.filter((each) => each.name === UNITS[product.maker].name && isAlive(each, life.loop));
  return [finishing(product, life.loop, life.creator ?? cheapest(makers(), (each) => distance(each, life)), life)];
}

/** Landing takes a building back to its morphed type, so only the first change to a type is a morph. */
function morphsOf(life: Life): Job[] {
  const first = life.changes.find(({ name }) => productNamed(name)?.how === "morph");
  return first ? [finishing(productNamed(first.name) as Product, first.loop, life)] : [];
}

/** A replay does not say where research was done. It goes to a building that was free for it, or else to the nearest to free. */
function researchJobs(research: readonly Research[], lives: readonly Life[], end: number): Job[] {
  const freeAt = new Map<Life, number>();
  const seen = new Set<Product>();
  return research.flatMap(({ name, loop }) => {
    const product = productNamed(name);
    if (product?.how !== "research" || loop === 0 || seen.has(product)) return [];
    seen.add(product);
    // Of those that were free in time, the last to become so leaves the others for research that began earlier.
    const producer = cheapest(makersOf(product, lives, loop), (life) => {
      const joinedAt = life.changes.findLast((change) => change.loop <= loop)?.loop ?? 0;
      const idle = loop - product.loops - Math.max(joinedAt, freeAt.get(life) ?? life.doneAt ?? Infinity);
      return idle >= -1 ? idle : end - idle;
    });
    if (producer) freeAt.set(producer, loop);
    return [finishing(product, loop, producer)];
  });
}

/** Chrono Boost shortens an order, which then cannot have started before the one ahead of it finished. */
function inTurn(jobs: Job[]): Job[] {
  const lastDone = new Map<Life | undefined, number>();
  return jobs
    .toSorted((a, b) => (a.doneAt ?? 0) - (b.doneAt ?? 0))
    .map((job) => {
      if (!job.producer) return job;
      const from = Math.max(job.from, lastDone.get(job.producer) ?? 0);
      lastDone.set(job.producer, job.doneAt ?? 0);
      return { ...job, from };
    });
}

/** Undefined for a race that the engine lacks. */
export function planFor(history: History, owner: number, end: number): ReplayPlan | undefined {
  const hall = startingHall(history, owner);
  if (!hall) throw new InputError(`not a melee game: player ${owner} starts without a town hall`);
  const race = Object.values(RACES).find(({ townHall }) => UNITS[townHall].name === hall.name);
  if (!race) return undefined;

  const longestJob = Math.max(...PRODUCTS.map(({ loops }) => loops));
  const lives = history.lives.filter((life) => life.owner === owner && life.loop <= end + longestJob);
  if (lives.length > MAX_LIVES) throw new InputError(`more than the limit of ${MAX_LIVES} units for a player`);
  const startWorkers = lives.filter((life) => life.loop === 0 && life.name === UNITS[race.worker].name).length;
  if (startWorkers === EARLIER_START_WORKERS) throw new InputError("an earlier expansion (a start with 6 workers)");
  if (startWorkers === 0 || startWorkers > 50)
    throw new InputError(`not a melee game: ${startWorkers} workers at a start`);

  const research = history.research.filter((each) => each.owner === owner && each.loop <= end + longestJob);
  const jobs = [
    ...lives.flatMap((life) => [...jobMaking(life, lives), ...morphsOf(life)]),
    ...researchJobs(research, lives, end),
  ];
  return {
    race,
    map: layOut(history, centreOf(hall, HALL_FOOTPRINT)),
    hall,
    startWorkers,
    end,
    lives,
    jobs: (race.name === "protoss" ? inTurn(jobs) : jobs)
      .filter(({ from }) => from <= end)
      .sort((a, b) => a.from - b.from),
    addOnMoves: addOnMoves(lives),
  };
}

export function isWorker(life: Life): boolean {
  return ((typeOfLife(life)?.traits ?? 0) & Trait.Worker) !== 0 && !life.ability?.startsWith("Hallucination");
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
