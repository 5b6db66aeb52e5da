/** Plays a plan in the engine. */

import type { RuleSet } from "../../catalog/rules.js";
import { Ledger, ledgerGas, ledgerMinerals, tick } from "../../game/index.js";
import { eventsOf } from "./events.js";
import type { ReplayPlan, Task } from "./plan.js";
import { PLAYER, type ReplayEvent, ReplayGame } from "./replay-game.js";
import { Scheduler } from "./scheduler.js";
import { WorkerManager } from "./worker-manager.js";

export interface Resources {
  readonly minerals: number;
  readonly gas: number;
}

interface Run {
  /** What the engine's workers have delivered, at every multiple of `SAMPLE_LOOPS`. */
  readonly gathered: readonly Resources[];
  readonly tasks: readonly Task[];
  readonly supplyDrops: readonly number[];
}

/** As often as a replay notes its players' statistics. */
export const SAMPLE_LOOPS = 160;

function play(plan: ReplayPlan, rules: RuleSet, tasks: Task[], earlier?: Run): Run {
  const game = new ReplayGame(plan, rules);
  const { g } = game;
  const workers = new WorkerManager(game, tasks);
  const scheduler = new Scheduler(game, workers, tasks, !earlier);
  const events = eventsOf(game, workers, !earlier);
  const gathered: Resources[] = [];
  let open: ReplayEvent[] = [];
  for (let next = 0; g.loop <= plan.end; ) {
    if (g.loop % SAMPLE_LOOPS === 0) {
      gathered.push({
        minerals: ledgerMinerals(g, PLAYER, Ledger.Gathered),
        gas: ledgerGas(g, PLAYER, Ledger.Gathered),
      });
    }
    while (events[next]?.loop <= g.loop) open.push(events[next++]);
    if (open.length > 0) open = open.filter((event) => !event.apply());
    if (earlier?.supplyDrops.includes(g.loop)) scheduler.dropSupply();
    workers.manage(scheduler.lag);
    scheduler.issueOrders();
    tick(g);
    scheduler.noteProgress();
  }
  return { gathered, tasks, supplyDrops: scheduler.supplyDrops };
}

/** Every order goes in at the replay's time. What the bank lacks is lent, so that one error does not cause others. */
export function playOnCredit(plan: ReplayPlan, rules: RuleSet): Run {
  return play(
    plan,
    rules,
    plan.jobs.map((job) => ({ job, dueAt: job.from })),
  );
}

/** Every order waits until the engine's own bank can pay. The run on credit gives the starts that Chrono Boost hides. */
export function playPaying(plan: ReplayPlan, rules: RuleSet, onCredit: Run): Run {
  const tasks = onCredit.tasks.map(({ job, startedAt, finishedAt }): Task => {
    if (job.tracked?.startsUnfinished || job.doneAt === undefined) return { job, dueAt: job.from };
    const loops = startedAt === undefined || finishedAt === undefined ? job.doneAt - job.from : finishedAt - startedAt;
    return { job, dueAt: job.doneAt - loops, loops };
  });
  return play(
    plan,
    rules,
    tasks.sort((a, b) => a.dueAt - b.dueAt),
    onCredit,
  );
}
