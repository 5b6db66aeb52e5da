/** A one-base script of the kind that a learner finds first. It reads nothing, never expands and never retreats. */

import { ACTION_FOR_PRODUCT, actionsOf, Command, performAction } from "../../src/bots/commander/actions.js";
import { commandArmy } from "../../src/bots/commander/army.js";
import { manageBuildings } from "../../src/bots/commander/buildings.js";
import { AGENT_SKILLS, Commander, Note } from "../../src/bots/commander/commander.js";
import { gatherIntel } from "../../src/bots/commander/intel.js";
import { listed } from "../../src/bots/commander/lists.js";
import { checkCanProduce, pickProducer, plannedSupply } from "../../src/bots/commander/purchasing.js";
import { isUnitMorph } from "../../src/bots/commander/roles.js";
import { AGENT_UPKEEP_LOOPS, manageWorkers } from "../../src/bots/commander/upkeep.js";
import { keepWorkersMining } from "../../src/bots/commander/workers.js";
import type { Bot } from "../../src/bots/enemy/enemy-ai.js";
import { MAX_SUPPLY } from "../../src/catalog/figures.js";
import { List, Trait } from "../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../src/catalog/products.js";
import { UNITS } from "../../src/catalog/units.js";
import { NONE } from "../../src/core/fixed.js";
import {
  checkPrice,
  checkRequirements,
  checkSupply,
  type Game,
  isWarpGate,
  laneCount,
  nextMultiple,
  Order,
  pendingCount,
  totalCount,
} from "../../src/game/index.js";
import { ProxySite } from "./proxy.js";
import { type Goal, planOf, type Script, type ScriptPlan } from "./script-plan.js";

const GAS_SURPLUS = 200;
/** These stay at home when the workers join the attack. */
const LAST_MINERS = 4;

export class ScriptPlayer implements Bot {
  readonly build = "script";
  readonly commander: Commander;
  private readonly plan: ScriptPlan;
  private readonly proxy: ProxySite | undefined;
  private hasSentWorkers = false;
  /** Minerals held back in this turn, for something that it cannot pay for yet. */
  private reserved = 0;

  constructor(
    private readonly g: Game,
    private readonly player: number,
    private readonly script: Script,
  ) {
    this.plan = planOf(script);
    this.proxy = script.proxy ? new ProxySite(g, player) : undefined;
    this.commander = this.proxy?.commander ?? new Commander(g, player, AGENT_SKILLS);
  }

  nextTurn(): number {
    return nextMultiple(this.g.loop, AGENT_UPKEEP_LOOPS);
  }

  act(): void {
    const { commander: c, g } = this;
    if (g.loop % AGENT_UPKEEP_LOOPS !== 0) return;
    gatherIntel(c);
    this.chooseStance();
    this.proxy?.guideBuilder(this.plan.producers.every((goal) => this.has(goal)));
    if (this.hasSentWorkers) this.leadWorkers();
    else manageWorkers(c);
    manageBuildings(c);
    commandArmy(c);
    c.notes[Note.LookedAt] = g.loop;
    this.spend();
  }

  private perform(action: number): boolean {
    return !performAction(this.commander, actionsOf(this.commander)[action]);
  }

  private chooseStance(): void {
    const { commander: c, script } = this;
    const size = c.notes[Note.ArmySize];
    if (c.isAttacking && script.waves && 4 * size < script.attackAt) this.perform(Command.Defend);
    if (c.isAttacking || size < script.attackAt) return;
    this.perform(Command.Attack);
    if (!script.withWorkers || this.hasSentWorkers) return;
    this.hasSentWorkers = true;
    const { x, y } = c.terrain.halls[c.terrain.enemyStart];
    for (const e of listed(c, List.Workers).slice(LAST_MINERS)) c.send(e, "attackMove", x, y);
  }

  private leadWorkers(): void {
    const { commander: c, g } = this;
    const goal = c.isAttacking ? { x: c.notes[Note.ObjectiveX], y: c.notes[Note.ObjectiveY] } : undefined;
    for (const e of listed(c, List.Workers)) {
      if (goal && g.order(e) === Order.AttackMove && g.attackTarget(e) === 0) c.send(e, "attackMove", goal.x, goal.y);
    }
    keepWorkersMining(c, true);
  }

  private has({ product, count }: Goal): boolean {
    return totalCount(this.g, this.player, product.id) >= count;
  }

  private isIdle(product: Product): boolean {
    const e = pickProducer(this.commander, product);
    return (
      e !== NONE && (isUnitMorph(product) || isWarpGate(this.g, e) || this.g.queueLength(e) < laneCount(this.g, e))
    );
  }

  private buy(product: Product): void {
    const { commander: c, g, player } = this;
    if (checkRequirements(g, player, product) || checkSupply(g, player, product) || g.gas(player) < product.gas) return;
    if (product.how !== "build" && !this.isIdle(product)) return;
    const isPaidFor = g.minerals(player) - this.reserved >= product.minerals && !checkPrice(g, player, product);
    if (this.proxy?.takes(product)) {
      if (!isPaidFor || !this.proxy.place(product)) this.reserved += this.proxy.isReady ? product.minerals : 0;
    } else if (isPaidFor) {
      const lacksPower = checkCanProduce(c, product) === "NoSite" && UNITS[product.id].traits & Trait.NeedsPower;
      if (!lacksPower) this.perform(ACTION_FOR_PRODUCT.v1[product.id]);
      else if (pendingCount(g, player, c.race.supply) === 0) this.perform(ACTION_FOR_PRODUCT.v1[c.race.supply]);
    } else {
      this.reserved += product.minerals;
    }
  }

  private buyNext(goals: readonly Goal[]): void {
    const { g, player } = this;
    const next = goals.find((goal) => !this.has(goal) && !checkRequirements(g, player, goal.product));
    if (next) this.buy(next.product);
  }

  private spend(): void {
    const { commander: c, g, player, plan, script } = this;
    this.reserved = 0;
    const used = g.supplyUsed(player);
    const isFull = plannedSupply(c) - used <= (used < 20 ? 1 : 2 + script.producers);
    if (isFull && plannedSupply(c) < MAX_SUPPLY) this.buy(PRODUCTS[c.race.supply]);
    this.buyNext(plan.atOnce);
    if (totalCount(g, player, c.race.worker) < script.workers) this.buy(PRODUCTS[c.race.worker]);
    this.buyNext(plan.tech);
    const fill = ({ product, count }: Goal) => (totalCount(g, player, product.id) + 0.5) / count;
    const [neediest, ...others] = plan.army.toSorted((a, b) => fill(a) - fill(b));
    for (const { product } of [neediest, ...others.filter((other) => fill(other) < 2 * fill(neediest) + 1)]) {
      const lacksSource = isUnitMorph(product) && totalCount(g, player, product.maker) === 0;
      this.buy(lacksSource && PRODUCTS[product.maker].how ? PRODUCTS[product.maker] : product);
    }
    this.buyNext(plan.producers);
    this.buyNext(plan.research);
    this.perform(g.gas(player) > g.minerals(player) + GAS_SURPLUS ? Command.StopGas : Command.StartGas);
  }
}
