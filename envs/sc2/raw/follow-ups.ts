/** What the game's units do by themselves for a player, and the engine leaves to an intent. */
import { Unit, Upgrade } from "../../../src/catalog/ids.js";
import { UNITS } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import {
  firstIn,
  type Game,
  hasUpgrade,
  type Intent,
  Order,
  ownerOf,
  queuedOrderCount,
  resolve,
  submit,
} from "../../../src/game/index.js";
import { awaitsMine } from "./basic-commands.js";
import { rallyWorkerEggs, type WorkerRallies } from "./rally.js";

/** It is plain data, so that a quick save can copy it. */
export interface FollowUps {
  /** By tag: what the entity does once it is idle. */
  readonly intents: Map<number, Intent>;
  /** The tags of the Gateways that do not turn into Warp Gates by themselves. */
  readonly keptGateways: Set<number>;
  readonly workerRallies: WorkerRallies;
}

export function noFollowUps(): FollowUps {
  return { intents: new Map(), keptGateways: new Set(), workerRallies: new Map() };
}

function isDone(g: Game, e: number, intent: Intent): boolean {
  if (g.order(e) !== Order.Idle || queuedOrderCount(g, e) > 0) return false;
  if (intent.kind === "gather" && awaitsMine(g, ownerOf(e), intent.resource ?? NONE)) return false;
  return submit(g, ownerOf(e), intent) !== "Busy";
}

function transformGateways(g: Game, player: number, kept: ReadonlySet<number>): void {
  if (!hasUpgrade(g, player, Upgrade.WarpGateResearch)) return;
  for (let e = firstIn(g, player, UNITS[Unit.Gateway].list); e !== NONE; e = g.listNext(e)) {
    if (g.type(e) !== Unit.Gateway || g.queueLength(e) > 0 || kept.has(g.tag(e))) continue;
    submit(g, player, { kind: "morph", building: g.tag(e), type: "WarpGate" });
  }
}

export function runFollowUps(
  g: Game,
  { intents, keptGateways, workerRallies }: FollowUps,
  clients: readonly number[],
): void {
  for (const [tag, intent] of intents) {
    const e = resolve(g, tag);
    if (e === NONE || isDone(g, e, intent)) intents.delete(tag);
  }
  for (const player of clients) {
    transformGateways(g, player, keptGateways);
    if (workerRallies.size > 0) rallyWorkerEggs(g, player, workerRallies);
  }
}
