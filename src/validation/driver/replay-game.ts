/** One player's game in the engine, and the entity that stands for each of the replay's units. */

import { WHOLE_ROSTER } from "../../catalog/rosters.js";
import type { RuleSet } from "../../catalog/rules.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, NONE } from "../../core/fixed.js";
import {
  type CheckResult,
  firstIn,
  type Game,
  type Intent,
  resolve,
  settleBase,
  startEmptyGame,
  submit,
} from "../../game/index.js";
import type { Place, TrackedUnit } from "../replay/history.js";
import { distance } from "./layout.js";
import type { ReplayPlan } from "./plan.js";

/** The other seat stays empty: fights are not replayed, only their deaths. */
export const PLAYER = 0;

export class ReplayGame {
  readonly g: Game;
  /** The tags of halls that are in the air. */
  readonly lifted = new Set<number>();
  private readonly tags = new Map<TrackedUnit, number>();
  private readonly boundTags = new Set<number>();

  constructor(
    readonly plan: ReplayPlan,
    rules: RuleSet,
  ) {
    const { map, race } = plan;
    const autoAttack = [false, false];
    this.g = startEmptyGame(
      { map, rules, roster: WHOLE_ROSTER, races: [race, race], fog: false, defeat: "never", autoAttack },
      "",
    );
    settleBase(this.g, PLAYER, map.starts[0], plan.startWorkers);
    this.bindNewest(plan.hall, race.townHall);
    for (const worker of this.all(race.worker)) this.boundTags.add(this.g.tag(worker));
  }

  submit(intent: Intent): CheckResult {
    return submit(this.g, PLAYER, intent);
  }

  /** The entities in the same list as this type. */
  all(unit: number): number[] {
    const slots = [];
    for (let e = firstIn(this.g, PLAYER, UNITS[unit].list); e !== NONE; e = this.g.listNext(e)) slots.push(e);
    return slots;
  }

  /** Binds `tracked` to an entity of this type that is not yet bound, and returns its slot or `NONE`. */
  bindNewest(tracked: TrackedUnit | undefined, unit: number): number {
    const e = this.all(unit).find((each) => this.g.type(each) === unit && !this.boundTags.has(this.g.tag(each)));
    if (e === undefined) return NONE;
    this.boundTags.add(this.g.tag(e));
    if (tracked) this.tags.set(tracked, this.g.tag(e));
    return e;
  }

  hasAppeared(tracked: TrackedUnit): boolean {
    return this.tags.has(tracked);
  }

  /** `NONE` before it has appeared and after it has gone. */
  slotOf(tracked: TrackedUnit | undefined): number {
    const tag = tracked && this.tags.get(tracked);
    return tag ? resolve(this.g, tag) : NONE;
  }

  /** In cells. */
  distanceTo(e: number, place: Place): number {
    return distance(this.placeOf(e), place);
  }

  placeOf(e: number): Place {
    return { x: this.g.x(e) / CELL, y: this.g.y(e) / CELL };
  }
}
