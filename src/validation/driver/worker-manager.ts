/** Takes workers off mining as the replay implies: to build, to scout and to flee. */

import { UNITS } from "../../catalog/units.js";
import { cells, NONE } from "../../core/fixed.js";
import { destroy, needsBuilder, Order, PLAYERS, resolve, Status, WORK_PER_LOOP } from "../../game/index.js";
import type { Place, TrackedUnit } from "../replay/history.js";
import { type Absence, absencesOf, walkLoops } from "./absences.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { centreOf, distance, minBy } from "./layout.js";
import { isBetweenTrips, Miners } from "./miners.js";
import type { Task } from "./plan.js";
import { PLAYER, type ReplayGame } from "./replay-game.js";

export class WorkerManager {
  private readonly miners: Miners;
  private readonly absences: Absence[];
  /** The buildings that have not started, and the loop at which to check again whether each needs a builder yet. */
  private sites: Task[];
  private readonly reviewAt = new Map<Task, number>();
  /** The tag of each site's builder. */
  private readonly builders = new Map<Task, number>();
  /** By tag, the workers that do not mine until some loop. */
  private readonly absent = new Map<number, { readonly until: number; readonly worker?: TrackedUnit }>();
  private lastKillAt = -Infinity;

  constructor(
    private readonly game: ReplayGame,
    tasks: readonly Task[],
  ) {
    this.miners = new Miners(game, tasks);
    this.absences = absencesOf(game.plan);
    this.sites = tasks.filter(({ job }) => job.product.how === "build");
  }

  /** `lag` is how far behind the replay the orders are, which a builder allows for. */
  manage(lag: number): void {
    const { g, plan } = this.game;
    if (g.loop % ASSUMPTIONS.reviewLoops !== 0) return;
    for (const [tag, { until }] of this.absent) if (until < g.loop) this.absent.delete(tag);
    this.sendBuilders(lag);
    while (this.absences[0]?.from <= g.loop) this.startAbsence(this.absences.shift() as Absence);
    if (plan.race.builderStays) this.replaceBuilders();
    this.miners.manage(this.free());
  }

  /** `NONE` while the site has no builder, or its builder is still at another. */
  builderFor(task: Task): number {
    const e = resolve(this.game.g, this.builders.get(task) ?? 0);
    return e !== NONE && !this.isBuilding(e) ? e : NONE;
  }

  /** Workers at home are not bound to the replay's, so the one nearest to the death is killed. */
  killWorker(tracked: TrackedUnit, place: Place): void {
    const { g } = this.game;
    const absentee = this.workers().find((e) => this.absent.get(g.tag(e))?.worker === tracked);
    const victim = absentee ?? minBy(this.workers(), (e) => this.game.distanceTo(e, place));
    if (victim !== undefined) destroy(g, victim);
    if (absentee !== undefined) return;
    if (g.loop - this.lastKillAt < ASSUMPTIONS.harassGap) this.flee(place);
    this.lastKillAt = g.loop;
  }

  private workers(): number[] {
    return this.game.all(this.game.plan.race.worker);
  }

  private withoutSite(): number[] {
    const claimed = [...this.builders.values()];
    return this.workers().filter((e) => !claimed.includes(this.game.g.tag(e)));
  }

  private free(): number[] {
    return this.withoutSite().filter((e) => !this.isBuilding(e) && !this.isAbsent(e));
  }

  private isAbsent(e: number): boolean {
    return this.absent.has(this.game.g.tag(e));
  }

  private isBuilding(e: number): boolean {
    const order = this.game.g.order(e);
    return order === Order.Build || order === Order.Construct || order === Order.Cast;
  }

  /** Loops until an SCV has finished its building. Infinite for any other worker. */
  private busyFor(e: number): number {
    const { g } = this.game;
    const site = g.order(e) === Order.Construct ? resolve(g, g.target(e)) : NONE;
    return site === NONE ? Infinity : g.workLeft(site) / WORK_PER_LOOP;
  }

  private nearest(workers: readonly number[], place: Place): number {
    const { g } = this.game;
    const penalty = (e: number) => {
      if (g.order(e) !== Order.Gather) return 0;
      return (
        (g.isGeyser(g.subject(e)) ? ASSUMPTIONS.gasPenalty : 0) + (isBetweenTrips(g, e) ? 0 : ASSUMPTIONS.tripPenalty)
      );
    };
    return minBy(workers, (e) => this.game.distanceTo(e, place) + penalty(e)) ?? NONE;
  }

  private send(e: number, { x, y }: Place): void {
    const { g } = this.game;
    const isSent = g.order(e) !== Order.Gather && g.goalX(e) === cells(x) && g.goalY(e) === cells(y);
    if (!isSent) this.game.submit({ kind: "move", unit: g.tag(e), x, y });
  }

  private flee(place: Place): void {
    const { g } = this.game;
    for (const e of this.workers()) {
      if (g.order(e) !== Order.Gather || this.game.distanceTo(e, place) > ASSUMPTIONS.fleeRadius) continue;
      this.absent.set(g.tag(e), { until: g.loop + ASSUMPTIONS.fleeLoops });
      this.game.submit({ kind: "stop", unit: g.tag(e) });
    }
  }

  private startAbsence({ place, until, worker }: Absence): void {
    const { g, plan } = this.game;
    const free = this.free();
    // A builder that is already most of the way there, as at a proxy, is the one that was seen.
    const isOut = (e: number) =>
      !this.isAbsent(e) && this.game.distanceTo(e, place) < distance(plan.hall, place) * ASSUMPTIONS.proxyShare;
    const e = this.nearest([...free, ...this.workers().filter(isOut)], place);
    if (e === NONE) return;
    this.absent.set(g.tag(e), { until, worker });
    if (free.includes(e)) this.send(e, place);
  }

  private sendBuilders(lag: number): void {
    const { g } = this.game;
    for (const [task, tag] of this.builders) {
      if (task.startedAt !== undefined || resolve(g, tag) === NONE) this.builders.delete(task);
    }
    this.sites = this.sites.filter(({ startedAt }) => startedAt === undefined);
    for (const task of this.sites) {
      const loopsLeft = task.dueAt + lag - g.loop;
      if (loopsLeft > ASSUMPTIONS.longestWalk) break;
      if ((this.reviewAt.get(task) ?? 0) > g.loop) continue;
      const site = centreOf(task.job.tracked as TrackedUnit, UNITS[task.job.product.id].footprint);
      if (!this.builders.has(task)) this.chooseBuilder(task, site, loopsLeft);
      if (this.builderFor(task) !== NONE) this.send(this.builderFor(task), site);
    }
  }

  /** Waits until the nearest worker must set out. An SCV that will be done and there in time goes in its place. */
  private chooseBuilder(task: Task, site: Place, loopsLeft: number): void {
    const { g } = this.game;
    const walk = (e: number) => walkLoops(this.game.distanceTo(e, site));
    const workers = this.withoutSite();
    const ready = workers.filter((e) => !this.isBuilding(e));
    const nearest = this.nearest(ready, site);
    if (nearest === NONE) return;
    const spare = loopsLeft - walk(nearest) - ASSUMPTIONS.builderWait;
    this.reviewAt.set(task, g.loop + spare / 2);
    if (spare > 0) return;
    this.builders.set(task, g.tag(workers.find((e) => this.busyFor(e) + walk(e) < loopsLeft) ?? nearest));
  }

  private replaceBuilders(): void {
    const { g } = this.game;
    for (let site = PLAYER; site < g.slotEnd; site += PLAYERS) {
      if (g.status(site) !== Status.Unfinished || g.builder(site) !== 0 || !needsBuilder(g, site)) continue;
      const target = g.tag(site);
      if (this.workers().some((e) => g.target(e) === target)) continue;
      const e = this.nearest(this.free(), this.game.placeOf(site));
      if (e !== NONE) this.game.submit({ kind: "cast", unit: g.tag(e), ability: "Repair", target });
    }
  }
}
