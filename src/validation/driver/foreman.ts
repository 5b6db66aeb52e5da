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
import type { Life } from "../replay/history.js";
import type { Crew } from "./crew.js";
import { centreOf, cheapest } from "./layout.js";
import { orderAddOn, orderBuilding, orderInQueue, orderWarpIn } from "./orders.js";
import type { Job, Task } from "./plan.js";
import { lend, lendEnergy } from "./powers.js";
import { PLAYER, type Stage } from "./stage.js";

const SUPPLY_DROP = 8;
/** A Terran order that has waited this long for supply shows a Supply Drop, which a replay does not record. */
const SUPPLY_PATIENCE = 16;
/** Times in a replay are out by this much without any Chrono Boost. */
const SLACK_LOOPS = 3;

function isQueued({ product, life }: Job): boolean {
  return product.how !== "build" && !life?.rises;
}

export class Foreman {
  /** How late the oldest order is that waits for money. */
  arrears = 0;
  readonly supplyDrops: number[] = [];
  private next = 0;
  private due: Task[] = [];
  private rising: Task[] = [];
  /** The tasks in each building's queue, in the engine's order. */
  private readonly queues = new Map<Life, Task[]>();

  constructor(
    private readonly stage: Stage,
    private readonly crew: Crew,
    private readonly tasks: readonly Task[],
    private readonly onCredit: boolean,
  ) {}

  dropSupply(): void {
    grantSupply(this.stage.g, PLAYER, SUPPLY_DROP);
    this.supplyDrops.push(this.stage.g.loop);
  }

  /** Older orders come first: what one waits to pay is not spent on a later one. */
  issueOrders(): void {
    const { g } = this.stage;
    while (this.tasks[this.next]?.dueAt <= g.loop + 1) this.due.push(this.tasks[this.next++]);
    for (const [producer, queue] of this.queues) if (queue.length > 0) this.attend(this.stage.slotOf(producer), queue);
    this.arrears = 0;
    if (this.due.length === 0) return;
    const held = { minerals: 0, gas: 0 };
    const waiting = new Set<Life | undefined>();
    this.due = this.due.filter((task) => {
      const { product, producer } = task.job;
      if (producer && this.stage.hasAppeared(producer) && this.stage.slotOf(producer) === NONE) return false;
      if (!(producer && waiting.has(producer)) && this.isReady(task)) {
        if (this.onCredit) lend(g, product);
        const isShort = (kind: "minerals" | "gas") => product[kind] > Math.max(0, g[kind](PLAYER) - held[kind]);
        if (isShort("minerals") || isShort("gas")) {
          // An order that lacks gas leaves the minerals to others.
          if (!isShort("gas")) held.minerals += product.minerals;
          held.gas += product.gas;
          this.arrears = Math.max(this.arrears, g.loop - task.dueAt);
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
    return queuedWork(this.stage.g, e, lane) - workSinceSettled(this.stage.g, e);
  }

  private isReady({ job, dueAt, loops }: Task): boolean {
    const { g } = this.stage;
    if (!isQueued(job)) return g.loop >= dueAt;
    const e = this.stage.slotOf(job.producer);
    if (e === NONE || g.status(e) !== Status.Ready) return false;
    const lanes = laneCount(g, e);
    const isFull = g.queueLength(e) >= lanes;
    const isEnding = (lane: number) => queuedWork(g, e, lane) > 0 && this.workLeft(e, lane) <= 0;
    if (isFull && (g.queueLength(e) > lanes || !(isEnding(0) || (lanes > 1 && isEnding(1))))) return false;
    if (loops !== undefined) return g.loop >= dueAt;
    return g.loop + loopsFor(g, e, job.product.loops * WORK_PER_LOOP) >= (job.doneAt ?? 0);
  }

  private issue(task: Task): CheckResult {
    const { stage } = this;
    const { product, life, producer } = task.job;
    const building = stage.slotOf(producer);
    let verdict: CheckResult = "NoProducer";
    if (isQueued(task.job) && producer) {
      verdict = orderInQueue(stage, building, product);
      if (!verdict) this.queues.set(producer, [...(this.queues.get(producer) ?? []), task]);
    } else if (product.how === "build" && life) {
      const builder = this.crew.builderFor(task);
      if (builder !== NONE)
        verdict = orderBuilding(stage, builder, product, centreOf(life, UNITS[product.id].footprint));
      if (!verdict) task.builder = builder;
    } else if (life) {
      if (product.how === "train") verdict = orderWarpIn(stage, product, centreOf(life, 1), this.onCredit);
      else if (building !== NONE) verdict = orderAddOn(stage, building, product);
      if (!verdict) task.startedAt = stage.g.loop;
      if (!verdict) stage.castNewest(life, product.id);
    }
    if (!verdict && !isQueued(task.job)) this.rising.push(task);
    if (verdict === "NotEnoughSupply") this.noteSupplyBlock(task);
    return verdict;
  }

  private noteSupplyBlock({ dueAt, job }: Task): void {
    const { g } = this.stage;
    const isBlocked = g.supplyUsed(PLAYER) + job.product.supply > supplyCap(g, PLAYER);
    const canDrop = this.onCredit && finishedCount(g, PLAYER, Unit.OrbitalCommand) > 0;
    if (
      isBlocked &&
      canDrop &&
      g.loop - dueAt >= SUPPLY_PATIENCE &&
      g.supplyProvided(PLAYER) === supplyCap(g, PLAYER)
    ) {
      this.dropSupply();
    }
  }

  /** Casts a Chrono Boost at the last moment that still finishes an order in the replay's time. */
  private attend(e: number, [task]: Task[]): void {
    const { g } = this.stage;
    if (e === NONE) return;
    if (task.startedAt === undefined) this.noteSupplyBlock(task);
    if (task.startedAt === undefined || this.stage.plan.race.name !== "protoss" || g.extraWorkUntil(e) > g.loop) return;
    const loopsLeft = (task.loops === undefined ? (task.job.doneAt ?? 0) : task.startedAt + task.loops) - g.loop;
    const excess = this.workLeft(e, 0) - loopsLeft * WORK_PER_LOOP;
    if (excess < loopsLeft || excess <= SLACK_LOOPS * WORK_PER_LOOP) return;
    const halls = this.stage.all(Unit.Nexus).filter((hall) => g.status(hall) === Status.Ready);
    const caster = cheapest(halls, (hall) => -g.energy(hall));
    if (caster === undefined) return;
    if (this.onCredit) lendEnergy(g, caster, Ability.ChronoBoost);
    this.stage.submit({ kind: "cast", unit: g.tag(caster), ability: "ChronoBoost", target: g.tag(e) });
  }

  /** Call after each tick. */
  noteProgress(): void {
    const loop = this.stage.g.loop - 1;
    for (const [producer, queue] of this.queues) if (queue.length > 0) this.followQueue(producer, queue, loop);
    if (this.rising.length > 0) this.rising = this.rising.filter((task) => this.followRise(task, loop));
  }

  private followQueue(producer: Life, queue: Task[], loop: number): void {
    const { g } = this.stage;
    const e = this.stage.slotOf(producer);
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
      if (gone.how === "train") this.stage.castNewest(task.job.life, gone.id);
    }
    for (let lane = 0; lane < Math.min(LANES, queue.length); lane++) {
      if (queuedWork(g, e, lane) !== 0) queue[lane].startedAt ??= loop;
    }
  }

  /** False once there is nothing more to follow. */
  private followRise(task: Task, loop: number): boolean {
    const { g } = this.stage;
    const { life, product } = task.job;
    if (task.startedAt === undefined && life) {
      const builder = task.builder ?? NONE;
      const site = centreOf(life, UNITS[product.id].footprint);
      if (g.status(builder) !== Status.Free && g.order(builder) === Order.Build && g.goalX(builder) === cells(site.x))
        return true;
      if (this.stage.castNewest(life, product.id) === NONE) {
        // Its builder died or gave up on the way.
        this.due.unshift(task);
        return false;
      }
      task.startedAt = loop;
    }
    const e = this.stage.slotOf(life);
    if (e !== NONE && g.status(e) !== Status.Unfinished) task.finishedAt = loop;
    return e !== NONE && task.finishedAt === undefined;
  }
}
