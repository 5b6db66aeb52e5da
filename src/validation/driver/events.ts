/** What a history has beside purchases: deaths, MULEs, Archons, injects, flights and swapped add-ons. */

import { Ability, Unit } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { cells, NONE } from "../../core/fixed.js";
import { detachAddOn, relocate, Status } from "../../game/index.js";
import type { TrackedUnit } from "../replay/history.js";
import { landingPlace, landings } from "./add-ons.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { injects } from "./larvae.js";
import { centreOf, distance, minBy } from "./layout.js";
import { isUsedUp, isWorker, productNamed, typeOfTracked } from "./plan.js";
import type { ReplayEvent, ReplayGame } from "./replay-game.js";
import { applyDeath, lendEnergy, moveAddOn } from "./scene-edits.js";
import type { WorkerManager } from "./worker-manager.js";

function death(game: ReplayGame, workers: WorkerManager, tracked: TrackedUnit): boolean {
  if (tracked.loop > 0 && !game.hasAppeared(tracked)) return false;
  if (isWorker(tracked)) workers.killWorker(tracked, tracked.death ?? tracked);
  else if (game.slotOf(tracked) !== NONE) applyDeath(game, tracked, game.slotOf(tracked));
  return true;
}

function mule(game: ReplayGame, tracked: TrackedUnit, onCredit: boolean): boolean {
  const { g } = game;
  const orbitals = game.all(Unit.OrbitalCommand).filter((e) => g.type(e) === Unit.OrbitalCommand);
  const caller = minBy(orbitals, (e) => -g.energy(e));
  if (caller === undefined) return false;
  if (onCredit) lendEnergy(g, caller, Ability.CallMule);
  return !game.submit({ kind: "cast", unit: g.tag(caller), ability: "CallMule", ...centreOf(tracked, 1) });
}

function archon(game: ReplayGame, tracked: TrackedUnit): boolean {
  game.grant(tracked, Unit.Archon);
  return true;
}

/** Only a hall's place matters. Where the replay gives no hint, it goes to the nearest base that has none. */
function landHall(game: ReplayGame, tracked: TrackedUnit, loop: number): boolean {
  const { g, plan } = game;
  const hall = game.slotOf(tracked);
  if (hall === NONE || g.status(hall) !== Status.Ready) return hall === NONE && game.hasAppeared(tracked);
  const others = game.all(Unit.CommandCenter).filter((e) => e !== hall && !game.lifted.has(g.tag(e)));
  const free = plan.map.bases.filter((base) => others.every((e) => game.distanceTo(e, base) > 1));
  const hint = landingPlace(tracked, loop, plan.units);
  const base = minBy(free, (each) => distance(each, hint ?? game.placeOf(hall)));
  const place = hint && (!base || distance(base, hint) > ASSUMPTIONS.landingReach) ? centreOf(hint, 1) : base;
  if (place) relocate(g, hall, cells(place.x), cells(place.y));
  game.lifted.delete(g.tag(hall));
  return true;
}

function liftsAndLandings(game: ReplayGame, tracked: TrackedUnit): ReplayEvent[] {
  const lift = () => {
    if (game.slotOf(tracked) !== NONE) game.lifted.add(game.g.tag(game.slotOf(tracked)));
    return game.hasAppeared(tracked);
  };
  return [
    ...tracked.changes.filter(({ name }) => name.endsWith("Flying")).map(({ loop }) => ({ loop, apply: lift })),
    ...landings(tracked).map((loop) => ({ loop, apply: () => landHall(game, tracked, loop) })),
  ];
}

function addOnSwaps(game: ReplayGame): ReplayEvent[] {
  const { g } = game;
  const isBehind = (tracked: TrackedUnit) =>
    !game.hasAppeared(tracked) || g.status(game.slotOf(tracked)) === Status.Unfinished;
  return game.plan.addOnMoves.map(({ loop, addOn, name, parent }) => ({
    loop,
    apply() {
      if (isBehind(addOn) || (parent && isBehind(parent))) return false;
      if (game.slotOf(addOn) === NONE) return true;
      const product = productNamed(name);
      if (product && game.slotOf(parent) !== NONE) moveAddOn(game, addOn, product.id, game.slotOf(parent));
      else detachAddOn(g, game.slotOf(addOn));
      return true;
    },
  }));
}

/** In order of their loops. */
export function eventsOf(game: ReplayGame, workers: WorkerManager, onCredit: boolean): ReplayEvent[] {
  const bought = new Set(game.plan.jobs.flatMap(({ tracked, twin }) => [tracked, twin]));
  const events = [...addOnSwaps(game), ...injects(game, onCredit)];
  for (const tracked of game.plan.units) {
    const type = typeOfTracked(tracked);
    const mergedAt = type?.id === Unit.Archon ? tracked.doneAt : undefined;
    if (mergedAt) events.push({ loop: mergedAt, apply: () => archon(game, tracked) });
    if (type?.id === Unit.MULE) events.push({ loop: tracked.loop, apply: () => mule(game, tracked, onCredit) });
    if (type && type.traits & Trait.TownHall) events.push(...liftsAndLandings(game, tracked));
    if (tracked.death && !isUsedUp(tracked) && (mergedAt || bought.has(tracked) || (type && tracked.loop === 0))) {
      events.push({ loop: tracked.death.loop, apply: () => death(game, workers, tracked) });
    }
  }
  return events.sort((a, b) => a.loop - b.loop);
}
