/** The expert under `raw` actions: what the macro expert and its commander would order, one intent at a time. */

import { actionsOf, Command, performAction } from "../../../src/bots/commander/actions.js";
import { manageBuildings } from "../../../src/bots/commander/buildings.js";
import { Commander, Note, Stance } from "../../../src/bots/commander/commander.js";
import { listed } from "../../../src/bots/commander/lists.js";
import type { Point } from "../../../src/bots/commander/map-analysis.js";
import { chooseObjective, nextPlaceToSearch } from "../../../src/bots/commander/objective.js";
import { loopsSinceVisit } from "../../../src/bots/commander/territory.js";
import { manageWorkers } from "../../../src/bots/commander/upkeep.js";
import { List } from "../../../src/catalog/kinds.js";
import { CELL, NEVER, within } from "../../../src/core/fixed.js";
import {
  type CheckResult,
  COMMANDER_NOTES,
  cellAt,
  checkFree,
  checkIntent,
  type Intent,
  Order,
} from "../../../src/game/index.js";
import { IS_ARMY } from "./army.js";
import type { MacroPolicy } from "./macro-actions.js";
import type { IntentExpert, Suggestion } from "./raw-actions.js";

/** A unit this near the objective, or going somewhere this near it, needs no new order. */
const NEAR_ENOUGH = 5 * CELL;
/** The enemy's main, once found empty, is left alone for this long. */
const REVISIT_LOOPS = 8000;

/** Collects its intents instead of submitting them. Its notes are a copy, so it changes nothing in the game. */
class DryRunCommander extends Commander {
  override readonly notes = new Int32Array(COMMANDER_NOTES);
  private intents: Intent[] = [];

  override submit(intent: Intent): CheckResult {
    const refusal = checkIntent(this.g, this.player, intent);
    if (!refusal) this.intents.push(intent);
    return refusal;
  }

  collectIntents(run: (c: Commander) => unknown): Suggestion[] {
    this.intents = [];
    run(this);
    return this.intents.map((intent) => ({ intent, toArmy: false }));
  }
}

function armyOf(c: Commander): number[] {
  return listed(c, List.Army).filter((e) => IS_ARMY[c.g.type(e)]);
}

/** No stance is kept between steps, so an army that is mostly heading for the enemy's half counts as attacking. */
function isArmyAttacking(c: Commander): boolean {
  const { g, terrain } = c;
  let balance = 0;
  for (const e of armyOf(c)) {
    const cell = cellAt(g, g.goalX(e), g.goalY(e));
    balance += terrain.enemyDepth[cell] < terrain.depth[cell] ? 1 : -1;
  }
  return balance > 0;
}

function armyOrders(c: Commander): Suggestion[] {
  const { g, notes, terrain } = c;
  const army = armyOf(c);
  if (army.length === 0) return [];
  notes[Note.EnemyMainSeen] = Number(loopsSinceVisit(c, terrain.halls[terrain.enemyStart]) < REVISIT_LOOPS);
  const { x, y }: Point = chooseObjective(c)
    ? { x: notes[Note.ObjectiveX], y: notes[Note.ObjectiveY] }
    : nextPlaceToSearch(c, army[0]);
  for (const e of army) {
    const canRedirect = g.order(e) === Order.Idle || g.order(e) === Order.AttackMove;
    if (!canRedirect || checkFree(g, e) || within(g.goalX(e) - x, g.goalY(e) - y, NEAR_ENOUGH)) continue;
    return [{ intent: { kind: "attackMove", unit: g.tag(e), x: x / CELL, y: y / CELL }, toArmy: true }];
  }
  return [];
}

export class RawExpert implements IntentExpert<Commander> {
  private dryRun: DryRunCommander | undefined;

  constructor(private readonly policy: MacroPolicy) {}

  suggestions(seat: Commander): Suggestion[] {
    if (this.dryRun?.terrain !== seat.terrain || this.dryRun.g !== seat.g || this.dryRun.race !== seat.race) {
      this.dryRun = new DryRunCommander(seat.g, seat.player, { ...seat.skills, workerDefence: false });
    }
    const c = this.dryRun;
    c.notes.set(seat.notes);
    c.siteFoundAt.fill(NEVER);
    // It sends no scout, and must not wait for one.
    c.notes[Note.ScoutedAt] = c.g.loop;
    c.notes[Note.Stance] = isArmyAttacking(c) ? Stance.Attack : Stance.Defend;
    const mining = c.collectIntents(manageWorkers);
    const perform = (choice: number) => performAction(c, actionsOf(c)[choice]);
    const purchases = c.collectIntents(() => {
      const choice = this.policy(c);
      perform(choice);
      // A change of stance costs no order, and leaves the turn free for a purchase.
      if (choice !== Command.Wait && choice < Command.Scout) perform(this.policy(c));
    });
    return [...purchases, ...armyOrders(c), ...mining, ...c.collectIntents(manageBuildings)];
  }
}
