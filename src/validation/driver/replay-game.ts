/** One player's game in the engine, and the entity that stands for each of the replay's units. */

import { WHOLE_ROSTER } from "../../catalog/rosters.js";
import type { RuleSet } from "../../catalog/rules.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, cells, NONE } from "../../core/fixed.js";
import {
  type CheckResult,
  firstIn,
  type Game,
  grantEntity,
  hasFreeSlot,
  type Intent,
  resolve,
  settleBase,
  startEmptyGame,
  submit,
} from "../../game/index.js";
import type { Place, TrackedUnit } from "../replay/history.js";
import { centreOf, distance } from "./layout.js";
import type { ReplayPlan } from "./plan.js";

/** The other seat stays empty: fights are not replayed, only their deaths. */
export const PLAYER = 0;

export interface ReplayEvent {
  readonly loop: number;
  /** False if the engine is not yet as far as the replay was, so that it must be tried again. */
  apply(): boolean;
}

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
    const overlord = plan.units.find(({ loop, name }) => loop === 0 && name === UNITS[race.supply].name);
    if (overlord) this.bindNewest(overlord, race.supply);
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
    const [e = NONE] = this.unbound(unit);
    if (e !== NONE) this.bind(tracked, e);
    return e;
  }

  bind(tracked: TrackedUnit | undefined, e: number): void {
    this.boundTags.add(this.g.tag(e));
    if (tracked) this.tags.set(tracked, this.g.tag(e));
  }

  unbound(unit: number): number[] {
    return this.all(unit).filter((e) => this.g.type(e) === unit && !this.boundTags.has(this.g.tag(e)));
  }

  /** Puts a finished entity of this type where the replay's appeared. */
  grant(tracked: TrackedUnit, unit: number): void {
    const { x, y } = centreOf(tracked, 1);
    if (hasFreeSlot(this.g, PLAYER)) this.bind(tracked, grantEntity(this.g, PLAYER, unit, cells(x), cells(y)));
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
