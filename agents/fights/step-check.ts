/**
 * Plays one step from each real state, and compares the result with the next real state. A state gives places, life and
 * the allies' cooldowns. The rest, such as the enemies' targets and cooldowns, carries over from the step before.
 */
import { Act, MOVE_NAMES } from "../../envs/micro/actions.js";
import { isAlive, lifeOf } from "../../envs/micro/battle.js";
import { cooldownLeft, REPORTED_EXTRA_LOOPS } from "../../envs/micro/v1/unit-fields.js";
import { InputError } from "../../src/core/errors.js";
import { CELL, cells, POINT, points } from "../../src/core/fixed.js";
import {
  destroy,
  type Game,
  maxHp,
  relocate,
  restore,
  setVitals,
  setWeaponCooldown,
  snapshot,
} from "../../src/game/index.js";
import type { PositionErrors, StepsResult } from "../../src/validation/fights/results.js";
import { quantile } from "../../src/validation/summary.js";
import { Arena, giveOrder, livingSlots, matchUnits, orderFor, STEP_LOOPS } from "./arena.js";
import { type RecordedState, type RecordedUnit, readSteps } from "./traces.js";

/** In cells. */
const LEAST_MOVE = 0.01;

type UnitName = Pick<RecordedUnit, "side" | "id">;
type SlotOf = (unit: UnitName) => number;

class Tally {
  steps = 0;
  readonly errors: number[] = [];
  readonly moving = { ally: [] as number[], enemy: [] as number[] };
  readonly damage = { ally: { real: 0, emulated: 0 }, enemy: { real: 0, emulated: 0 } };

  /** `after` is absent if the unit really died. A unit that died in either game has no position error. */
  add(g: Game, e: number, before: RecordedUnit, after?: RecordedUnit): void {
    const life = before.health + before.shield;
    this.damage[before.side].real += life - (after ? after.health + after.shield : 0);
    this.damage[before.side].emulated += life - lifeOf(g, e) / POINT;
    if (!after || !isAlive(g, e)) return;
    const error = Math.hypot(g.x(e) / CELL - after.x, g.y(e) / CELL - after.y);
    this.errors.push(error);
    if (Math.max(error, Math.hypot(after.x - before.x, after.y - before.y)) > LEAST_MOVE)
      this.moving[before.side].push(error);
  }
}

function slotsFor(g: Game, { episode, units }: RecordedState): SlotOf {
  const nameOf = ({ side, id }: UnitName) => `${side} ${id}`;
  const slots = new Map(matchUnits(g, units).map((e, i) => [nameOf(units[i]), e]));
  if (slots.size < units.length) throw new InputError(`episode ${episode}: two units of a side have the same id`);
  return (unit) => {
    const e = slots.get(nameOf(unit));
    if (e === undefined) throw new InputError(`episode ${episode}: ${nameOf(unit)} is not in its first state`);
    return e;
  };
}

function impose(g: Game, units: readonly RecordedUnit[], slotOf: SlotOf): void {
  const living = units.map(slotOf);
  for (const e of livingSlots(g)) if (!living.includes(e)) destroy(g, e);
  units.forEach(({ x, y, health, shield, cooldown }, i) => {
    const e = living[i];
    relocate(g, e, cells(x), cells(y));
    setVitals(g, e, { hp: points(health), shields: points(shield) });
    if (cooldown === undefined || g.strikeAt(e) !== 0) return;
    // A weapon that is ready in both games is left alone, since how long it has been ready can matter.
    if (cooldown > 0 || cooldownLeft(g, e) > 0) setWeaponCooldown(g, e, cooldown - REPORTED_EXTRA_LOOPS);
  });
}

function act(g: Game, units: readonly RecordedUnit[], slotOf: SlotOf): void {
  for (const each of units) {
    if (each.side !== "ally" || !each.action) continue;
    const unit = slotOf(each);
    const [order, id] = each.action.split(":");
    if (order === "attack" || order === "heal") {
      const target = slotOf({ side: order === "attack" ? "enemy" : "ally", id: Number(id) });
      giveOrder(g, { loop: 0, unit, order, target });
    } else {
      giveOrder(g, orderFor(g, unit, order === "stop" ? Act.Stop : Act.North + MOVE_NAMES.indexOf(order), 0));
    }
  }
}

function checkEpisode(arena: Arena, states: readonly RecordedState[], tally: Tally): void {
  const g = arena.task.game;
  const slotOf = slotsFor(g, states[0]);
  for (let i = 0; i + 1 < states.length; i++) {
    const [state, next] = [states[i], states[i + 1]];
    if (next.loop !== state.loop + STEP_LOOPS)
      throw new InputError(
        `episode ${state.episode}: loop ${next.loop} follows ${state.loop}, but a step is ${STEP_LOOPS} loops`,
      );
    if (arena.isOver || !state.units.every((unit) => isAlive(g, slotOf(unit)))) return;
    impose(g, state.units, slotOf);
    act(g, state.units, slotOf);
    const before = snapshot(g);
    arena.playOn();
    const survivors = next.units.map(slotOf);
    for (const unit of state.units) tally.add(g, slotOf(unit), unit, next.units[survivors.indexOf(slotOf(unit))]);
    tally.steps++;
    // The next step needs each real survivor, with its target and cooldown. This run is not measured.
    if (survivors.every((e) => isAlive(g, e))) continue;
    restore(g, before);
    for (const e of survivors) if (isAlive(g, e)) setVitals(g, e, { hp: maxHp(g, e) });
    arena.playOn();
  }
}

function positionErrors(errors: readonly number[]): PositionErrors {
  return { count: errors.length, p90: quantile(errors, 0.9) };
}

export function checkSteps(file: string, map: string, seed: string): StepsResult {
  const arena = new Arena(map);
  const episodes = readSteps(file);
  const tally = new Tally();
  episodes.forEach((states, i) => {
    arena.task.reset(`${seed}/steps/${i}`);
    checkEpisode(arena, states, tally);
  });
  const { steps, errors, moving, damage } = tally;
  if (steps === 0) throw new InputError("no episode has two states to compare");
  const position = {
    all: positionErrors(errors),
    moving: { ally: positionErrors(moving.ally), enemy: positionErrors(moving.enemy) },
  };
  return { file, map, episodes: episodes.length, steps, position, damage };
}
