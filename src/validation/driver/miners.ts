/** Spreads the workers that have nothing else to do over geysers and bases, which a replay does not record. */

import { WORKERS_PER_GEYSER, WORKERS_PER_PATCH } from "../../bots/commander/workers.js";
import { cells, NONE } from "../../core/fixed.js";
import {
  baseNear,
  emptiestPatch,
  type Game,
  Ledger,
  ledgerGas,
  Order,
  Status,
  Trip,
  WORK_PER_LOOP,
} from "../../game/index.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { minBy } from "./layout.js";
import type { Task } from "./plan.js";
import { PLAYER, type ReplayGame } from "./replay-game.js";

/** In cells: farther than any base with room. */
const FULL_PENALTY = 1000;

/** A player takes a worker that has delivered its load, so that no trip is lost. */
export function isBetweenTrips(g: Game, e: number): boolean {
  return g.trip(e) === Trip.Outbound || g.trip(e) === Trip.OutboundLeg || g.trip(e) === Trip.Waiting;
}

export class Miners {
  constructor(
    private readonly game: ReplayGame,
    private readonly tasks: readonly Task[],
  ) {}

  manage(workers: readonly number[]): void {
    const { g } = this.game;
    const bases = this.workingBases();
    this.staffGas(workers, bases);
    for (const e of workers) {
      if (g.order(e) !== Order.Gather || !bases.includes(g.resourceBase(g.subject(e)))) this.sendToMinerals(e, bases);
    }
    const crowded = bases.find((base) => this.room(base) < 0);
    if (crowded === undefined || !bases.some((base) => this.room(base) > 0)) return;
    const spare = workers.filter((e) => this.canLeaveMinerals(e) && g.resourceBase(g.subject(e)) === crowded);
    const e = minBy(spare, (each) => -g.resourceWorkers(g.subject(each)));
    if (e !== undefined) this.sendToMinerals(e, bases);
  }

  private canLeaveMinerals(e: number): boolean {
    const { g } = this.game;
    return g.order(e) === Order.Gather && !g.isGeyser(g.subject(e)) && isBetweenTrips(g, e);
  }

  private workingBases(): number[] {
    const { g, plan, lifted } = this.game;
    const isNearlyDone = (e: number) => g.workLeft(e) < ASSUMPTIONS.transferLead * WORK_PER_LOOP;
    return this.game
      .all(plan.race.townHall)
      .filter((e) => (g.status(e) === Status.Ready || isNearlyDone(e)) && !lifted.has(g.tag(e)))
      .map((e) => baseNear(g, g.x(e), g.y(e), cells(ASSUMPTIONS.hallReach)))
      .filter((base) => base !== NONE && emptiestPatch(g, base, 0, 0) !== NONE);
  }

  /** How many more workers a base takes before its patches have two each. */
  private room(base: number): number {
    const { g, plan } = this.game;
    let room = 0;
    for (const i of plan.map.bases[base].resources) {
      if (!g.isGeyser(i) && g.resourceLeft(i) > 0) room += WORKERS_PER_PATCH - g.resourceWorkers(i);
    }
    return room;
  }

  /** To the nearest base with room, or else to the least crowded. */
  private sendToMinerals(e: number, bases: readonly number[]): void {
    const { g, plan } = this.game;
    const unit = g.tag(e);
    const penalty = (room: number) => (room > 0 ? 0 : FULL_PENALTY - ASSUMPTIONS.excessPenalty * room);
    const base = minBy(bases, (each) => this.game.distanceTo(e, plan.map.bases[each]) + penalty(this.room(each)));
    if (base === undefined) this.game.submit({ kind: "stop", unit });
    else this.game.submit({ kind: "gather", unit, resource: emptiestPatch(g, base, g.x(e), g.y(e)) });
  }

  private hasGasToSpare(): boolean {
    const { g, plan } = this.game;
    const horizon = g.loop + ASSUMPTIONS.gasLookahead;
    let needed: number = ASSUMPTIONS.gasReserve;
    for (const { job, dueAt } of this.tasks) if (dueAt <= horizon) needed += job.product.gas;
    return horizon <= plan.end && ledgerGas(g, PLAYER, Ledger.Gathered) > needed;
  }

  private staffGas(workers: readonly number[], bases: readonly number[]): void {
    const { g, plan } = this.game;
    const wanted = this.hasGasToSpare() ? ASSUMPTIONS.spareGasWorkers : WORKERS_PER_GEYSER;
    for (const mine of this.game.all(plan.race.gasMine)) {
      const resource = g.geyser(mine);
      const isWorking = g.status(mine) === Status.Ready && g.resourceLeft(resource) > 0;
      if (!isWorking || !bases.includes(g.resourceBase(resource))) continue;
      if (g.resourceWorkers(resource) > wanted) {
        const minesHere = (e: number) => g.order(e) === Order.Gather && g.subject(e) === resource;
        const e = workers.find((each) => minesHere(each) && isBetweenTrips(g, each));
        if (e !== undefined) this.sendToMinerals(e, bases);
      } else if (g.resourceWorkers(resource) < wanted && workers.length > ASSUMPTIONS.mineralsOnlyWorkers) {
        const spare = workers.filter((e) => g.order(e) !== Order.Gather || this.canLeaveMinerals(e));
        const e = minBy(spare, (each) => this.game.distanceTo(each, plan.map.resources[resource]));
        if (e !== undefined) this.game.submit({ kind: "gather", unit: g.tag(e), resource });
      }
    }
  }
}
