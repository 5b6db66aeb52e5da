/** Issues a plan's jobs when they are due, and notes when the engine starts and finishes each. */

import { Ability, Unit } from "../../catalog/ids.js";
import { UNITS } from "../../catalog/units.js";
import { cells, NONE } from "../../core/fixed.js";
import {
  type CheckResult,
  finishedCount,
  grantSupply,
  LANES,
  laneCount,
  loopsFor,
  Order,
  queuedProduct,
  queuedWork,
  Status,
  supplyCap,
  WORK_PER_LOOP,
  workSinceSettled,
} from "../../game/index.js";
import type { TrackedUnit } from "../replay/history.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { claimLarva } from "./larvae.js";
import { centreOf, minBy } from "./layout.js";
import { orderAddOn, orderBuilding, orderInQueue, orderWarpIn } from "./orders.js";
import type { Job, Task } from "./plan.js";
import { PLAYER, type ReplayGame } from "./replay-game.js";
import { lend, lendEnergy } from "./scene-edits.js";
import type { WorkerManager } from "./worker-manager.js";

const SUPPLY_DROP = 8;

function isQueued({ product, tracked }: Job): boolean {
  return product.how !== "build" && !tracked?.startsUnfinished;
}

export class Scheduler {
  /** How late the oldest order is that waits for money. */
  lag = 0;
  readonly supplyDrops: number[] = [];
  private next = 0;
  private due: Task[] = [];
  private underConstruction: Task[] = [];
  /** The tasks in each building's queue, in the engine's order. */
  private readonly queues = new Map<TrackedUnit, Task[]>();

  constructor(
    private readonly game: ReplayGame,
    private readonly workers: WorkerManager,
    private readonly tasks: readonly Task[],
    private readonly onCredit: boolean,
  ) {}

  dropSupply(): void {
    grantSupply(this.game.g, PLAYER, SUPPLY_DROP);
    this.supplyDrops.push(this.game.g.loop);
  }

  /** Older orders come first. One that waits for money reserves its price. */
  issueOrders(): void {
    const { g } = this.game;
    while (this.tasks[this.next]?.dueAt <= g.loop + 1) this.due.push(this.tasks[this.next++]);
    for (const [producer, queue] of this.queues)
      if (queue.length > 0) this.manageQueue(this.game.slotOf(producer), queue);
    this.lag = 0;
    if (this.due.length === 0) return;
    const held = { minerals: 0, gas: 0 };
    const waiting = new Set<TrackedUnit | undefined>();
    this.due = this.due.filter((task) => {
      const { product, producer } = task.job;
      if (producer && this.game.hasAppeared(producer) && this.game.slotOf(producer) === NONE) return false;
      if (!(producer && waiting.has(producer)) && this.isReady(task)) {
        if (this.onCredit) lend(g, product);
        const isShort = (kind: "minerals" | "gas") => product[kind] > Math.max(0, g[kind](PLAYER) - held[kind]);
        if (isShort("minerals") || isShort("gas")) {
          // An order that lacks gas leaves the minerals to others.
          if (!isShort("gas")) held.minerals += product.minerals;
          held.gas += product.gas;
          this.lag = Math.max(this.lag, g.loop - task.dueAt);
        } else if (!this.issue(task)) {
          return false;
        }
      }
      waiting.add(producer);
      return true;
    });
  }

  /** The work that a lane has left now. */
  private workLeft(e: number, lane: number): number {
    return queuedWork(this.game.g, e, lane) - workSinceSettled(this.game.g, e);
  }

  private isReady({ job, dueAt, loops }: Task): boolean {
    const { g } = this.game;
    if (!isQueued(job)) return g.loop >= dueAt;
    if (job.producer?.name === "Larva" && !this.game.hasAppeared(job.producer))
      claimLarva(this.game, job.producer, this.onCredit);
    const e = this.game.slotOf(job.producer);
    if (e === NONE || g.status(e) !== Status.Ready) return false;
    const lanes = laneCount(g, e);
    const isFull = g.queueLength(e) >= lanes;
    const isEnding = (lane: number) => queuedWork(g, e, lane) > 0 && this.workLeft(e, lane) <= 0;
    if (isFull && (g.queueLength(e) > lanes || !(isEnding(0) || (lanes > 1 && isEnding(1))))) return false;
    if (loops !== undefined) return g.loop >= dueAt;
    return g.loop + loopsFor(g, e, job.product.loops * WORK_PER_LOOP) >= (job.doneAt ?? 0);
  }

  private issue(task: Task): CheckResult {
    const { game } = this;
    const { product, tracked, producer } = task.job;
    const building = game.slotOf(producer);
    let refusal: CheckResult = "NoProducer";
    if (isQueued(task.job) && producer) {
      refusal = orderInQueue(game, building, product);
      if (!refusal) this.queues.set(producer, [...(this.queues.get(producer) ?? []), task]);
    } else if (product.how === "build" && tracked) {
      const builder = this.workers.builderFor(task);
      if (builder !== NONE)
        refusal = orderBuilding(game, builder, product, centreOf(tracked, UNITS[product.id].footprint));
      if (!refusal) task.builder = builder;
    } else if (tracked) {
      if (product.how === "train") refusal = orderWarpIn(game, product, centreOf(tracked, 1), this.onCredit);
      else if (building !== NONE) refusal = orderAddOn(game, building, product);
      if (!refusal) task.startedAt = game.g.loop;
      if (!refusal) game.bindNewest(tracked, product.id);
    }
    if (!refusal && !isQueued(task.job)) this.underConstruction.push(task);
    if (refusal === "NotEnoughSupply") this.noteSupplyBlock(task);
    return refusal;
  }

  private noteSupplyBlock({ dueAt, job }: Task): void {
    const { g } = this.game;
    const isBlocked = g.supplyUsed(PLAYER) + job.product.supply > supplyCap(g, PLAYER);
    const canDrop = this.onCredit && finishedCount(g, PLAYER, Unit.OrbitalCommand) > 0;
    if (
      isBlocked &&
      canDrop &&
      g.loop - dueAt >= ASSUMPTIONS.supplyBlockLoops &&
      g.supplyProvided(PLAYER) === supplyCap(g, PLAYER)
    ) {
      this.dropSupply();
    }
  }

  /** Casts a Chrono Boost at the last moment that still finishes an order in the replay's time. */
  private manageQueue(e: number, [task]: Task[]): void {
    const { g } = this.game;
    if (e === NONE) return;
    if (task.startedAt === undefined) this.noteSupplyBlock(task);
    if (task.startedAt === undefined || this.game.plan.race.name !== "protoss" || g.extraWorkUntil(e) > g.loop) return;
    const loopsLeft = (task.loops === undefined ? (task.job.doneAt ?? 0) : task.startedAt + task.loops) - g.loop;
    const excess = this.workLeft(e, 0) - loopsLeft * WORK_PER_LOOP;
    if (excess < loopsLeft || excess <= ASSUMPTIONS.chronoSlack * WORK_PER_LOOP) return;
    const halls = this.game.all(Unit.Nexus).filter((hall) => g.status(hall) === Status.Ready);
    const caster = minBy(halls, (hall) => -g.energy(hall));
    if (caster === undefined) return;
    if (this.onCredit) lendEnergy(g, caster, Ability.ChronoBoost);
    this.game.submit({ kind: "cast", unit: g.tag(caster), ability: "ChronoBoost", target: g.tag(e) });
  }

  /** Call after each tick. */
  noteProgress(): void {
    const loop = this.game.g.loop - 1;
    for (const [producer, queue] of this.queues) if (queue.length > 0) this.followQueue(producer, queue, loop);
    if (this.underConstruction.length > 0)
      this.underConstruction = this.underConstruction.filter((task) => this.followConstruction(task, loop));
  }

  private followQueue(producer: TrackedUnit, queue: Task[], loop: number): void {
    const { g } = this.game;
    const e = this.game.slotOf(producer);
    if (e === NONE) {
      this.queues.delete(producer);
      return;
    }
    while (queue.length > g.queueLength(e)) {
      const isGone = (task: Task, i: number) => i >= g.queueLength(e) || queuedProduct(g, e, i) !== task.job.product;
      const gone = queue[queue.findIndex(isGone)].job.product;
      const [task] = queue.splice(
        queue.findIndex(({ job }) => job.product === gone),
        1,
      );
      task.finishedAt = loop;
      if (gone.how === "train") this.game.bindNewest(task.job.tracked, gone.id);
      if (gone.how === "morph") this.game.bind(task.job.tracked, e);
      if (task.job.twin) this.game.bindNewest(task.job.twin, gone.id);
    }
    for (let lane = 0; lane < Math.min(LANES, queue.length); lane++) {
      if (queuedWork(g, e, lane) !== 0) queue[lane].startedAt ??= loop;
    }
  }

  /** False once there is nothing more to follow. */
  private followConstruction(task: Task, loop: number): boolean {
    const { g } = this.game;
    const { tracked, product } = task.job;
    if (task.startedAt === undefined && tracked) {
      const builder = task.builder ?? NONE;
      const site = centreOf(tracked, UNITS[product.id].footprint);
      if (g.status(builder) !== Status.Free && g.order(builder) === Order.Build && g.goalX(builder) === cells(site.x))
        return true;
      if (this.game.bindNewest(tracked, product.id) === NONE) {
        // Its builder died or gave up on the way.
        this.due.unshift(task);
        return false;
      }
      task.startedAt = loop;
    }
    const e = this.game.slotOf(tracked);
    if (e !== NONE && g.status(e) !== Status.Unfinished) task.finishedAt = loop;
    return e !== NONE && task.finishedAt === undefined;
  }
}
