/** A replay names the larva of each unit and the hall of each larva, but not the injects. */

import { Ability, Unit } from "../../catalog/ids.js";
import { NONE } from "../../core/fixed.js";
import { Order, relocate, Status } from "../../game/index.js";
import type { TrackedUnit } from "../replay/history.js";
import { minBy } from "./layout.js";
import type { ReplayEvent, ReplayGame } from "./replay-game.js";
import { lendEnergy } from "./scene-edits.js";

/** An inject's first larva comes this long after the order, and the others at this interval. */
const INJECT_LOOPS = 644;
const INJECTED_LARVA_GAP = 4;

/** Binds a replay's larva to a free one of the same hall. If that has none, it is lent one, or else takes any. */
export function claimLarva(game: ReplayGame, tracked: TrackedUnit, onCredit: boolean): void {
  const { g } = game;
  const hall = game.slotOf(tracked.creator);
  const free = game.unbound(Unit.Larva);
  const own = free.find((e) => hall !== NONE && g.creator(e) === g.tag(hall));
  if (own === undefined && onCredit) game.grant(tracked, Unit.Larva);
  else if (free.length > 0) game.bind(tracked, own ?? free[0]);
}

/** Queens do not follow the replay's, so the one with the most energy is put beside the hall. */
function inject(game: ReplayGame, tracked: TrackedUnit, onCredit: boolean): boolean {
  const { g } = game;
  const hall = game.slotOf(tracked);
  if (hall === NONE || g.status(hall) !== Status.Ready) return hall === NONE && game.hasAppeared(tracked);
  const queens = game.all(Unit.Queen).filter((e) => g.type(e) === Unit.Queen && g.order(e) !== Order.Cast);
  const queen = minBy(queens, (e) => -g.energy(e));
  if (queen === undefined) return false;
  if (onCredit) lendEnergy(g, queen, Ability.SpawnLarva);
  relocate(g, queen, g.x(hall), g.y(hall) - g.radius(hall) - g.radius(queen));
  return !game.submit({ kind: "cast", unit: g.tag(queen), ability: "SpawnLarva", target: g.tag(hall) });
}

export function injects(game: ReplayGame, onCredit: boolean): ReplayEvent[] {
  const births = new Map<TrackedUnit, Set<number>>();
  for (const { name, creator, loop } of game.plan.units) {
    if (name === "Larva" && creator) births.set(creator, (births.get(creator) ?? new Set<number>()).add(loop));
  }
  return [...births].flatMap(([hall, loops]) =>
    [...loops]
      .filter((loop) => loops.has(loop + INJECTED_LARVA_GAP) && !loops.has(loop - INJECTED_LARVA_GAP))
      .map((loop) => ({ loop: loop - INJECT_LOOPS, apply: () => inject(game, hall, onCredit) })),
  );
}
