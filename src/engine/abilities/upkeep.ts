/** The parts of a tick in which abilities act by themselves. */
import { Condition, Trigger } from "../../catalog/kinds.js";
import { Entity } from "../state/entity.js";
import { EntityList } from "../state/entity-list.js";
import { Order, Status } from "../state/enums.js";
import { typeOf } from "../state/game.js";
import { awakeStructures, awakeUnfinished, awakeUnits } from "../state/schedule.js";
import {
  autocastNearEnemy,
  autocastWhenCharged,
  autocastWhenIdle,
  autocastWhenReady,
  autocastWhileFighting,
} from "./autocast.js";
import { runBuffs } from "./buff-upkeep.js";
import { checkExpiry } from "./lifetimes.js";

const TIMED_TRIGGERS = Trigger.ready | Trigger.charged | Trigger.fighting | Trigger.enemyNear;

function runTriggers(e: Entity): void {
  autocastWhenReady(e);
  autocastWhenCharged(e);
  autocastWhileFighting(e);
  autocastNearEnemy(e);
}

function runAll(awake: EntityList): void {
  for (let i = 0; i < awake.count; i++) {
    const e = awake.at(i);
    if (e.conditions & Condition.Tracked && e.status !== Status.Free) runBuffs(e);
    if (e.expiresAt !== 0 && e.status !== Status.Free) checkExpiry(e);
    if (typeOf(e).triggers & TIMED_TRIGGERS && e.status === Status.Ready) runTriggers(e);
  }
}

/** An idle unit's autocast runs with its order, since it may have to walk. */
export function runAutomaticAbilities(): void {
  for (let i = 0; i < awakeUnfinished.count; i++) {
    const e = awakeUnfinished.at(i);
    if (e.conditions & Condition.Tracked && e.status !== Status.Free) runBuffs(e);
  }
  runAll(awakeUnits);
  runAll(awakeStructures);
  for (let i = 0; i < awakeStructures.count; i++) {
    const e = awakeStructures.at(i);
    if (typeOf(e).triggers & Trigger.idle && e.order === Order.Idle) autocastWhenIdle(e);
  }
}
