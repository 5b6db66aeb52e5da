/** All in a history that is not bought: deaths, MULEs, Archons, flights and swapped add-ons. */

import { Ability, Unit } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { cells, NONE } from "../../core/fixed.js";
import { detachAddOn, grantEntity, hasFreeSlot, relocate, Status } from "../../game/index.js";
import type { Life } from "../replay/history.js";
import { landingPlace, landings } from "./add-ons.js";
import type { Crew } from "./crew.js";
import { centreOf, cheapest, distance } from "./layout.js";
import { isWorker, productNamed, typeOfLife } from "./plan.js";
import { attach, end, lendEnergy } from "./powers.js";
import { PLAYER, type Stage } from "./stage.js";

export interface Incident {
  readonly loop: number;
  /** False if the engine is not yet as far as the replay was, so that it must be tried again. */
  happen(): boolean;
}

/** A hall that lands within this many cells of a base's place is taken to be on it. */
const LANDING_REACH = 7;

function death(stage: Stage, crew: Crew, life: Life): boolean {
  if (life.loop > 0 && !stage.hasAppeared(life)) return false;
  if (isWorker(life)) crew.lose(life, life.death ?? life);
  else if (stage.slotOf(life) !== NONE) end(stage, life, stage.slotOf(life));
  return true;
}

function mule(stage: Stage, life: Life, onCredit: boolean): boolean {
  const { g } = stage;
  const orbitals = stage.all(Unit.OrbitalCommand).filter((e) => g.type(e) === Unit.OrbitalCommand);
  const caller = cheapest(orbitals, (e) => -g.energy(e));
  if (caller === undefined) return false;
  if (onCredit) lendEnergy(g, caller, Ability.CallMule);
  return !stage.submit({ kind: "cast", unit: g.tag(caller), ability: "CallMule", ...centreOf(life, 1) });
}

function archon(stage: Stage, life: Life): boolean {
  const { x, y } = centreOf(life, 1);
  if (hasFreeSlot(stage.g, PLAYER)) grantEntity(stage.g, PLAYER, Unit.Archon, cells(x), cells(y));
  stage.castNewest(life, Unit.Archon);
  return true;
}

/** Only a hall's place matters. Where the replay gives no hint, it goes to the nearest base that has none. */
function landHall(stage: Stage, life: Life, loop: number): boolean {
  const { g, plan } = stage;
  const hall = stage.slotOf(life);
  if (hall === NONE || g.status(hall) !== Status.Ready) return hall === NONE && stage.hasAppeared(life);
  const others = stage.all(Unit.CommandCenter).filter((e) => e !== hall && !stage.aloft.has(g.tag(e)));
  const free = plan.map.bases.filter((base) => others.every((e) => stage.distanceTo(e, base) > 1));
  const hint = landingPlace(life, loop, plan.lives);
  const base = cheapest(free, (each) => distance(each, hint ?? stage.placeOf(hall)));
  const place = hint && (!base || distance(base, hint) > LANDING_REACH) ? centreOf(hint, 1) : base;
  if (place) relocate(g, hall, cells(place.x), cells(place.y));
  stage.aloft.delete(g.tag(hall));
  return true;
}

function flights(stage: Stage, life: Life): Incident[] {
  const lift = () => {
    if (stage.slotOf(life) !== NONE) stage.aloft.add(stage.g.tag(stage.slotOf(life)));
    return stage.hasAppeared(life);
  };
  return [
    ...life.changes.filter(({ name }) => name.endsWith("Flying")).map(({ loop }) => ({ loop, happen: lift })),
    ...landings(life).map((loop) => ({ loop, happen: () => landHall(stage, life, loop) })),
  ];
}

function swaps(stage: Stage): Incident[] {
  const { g } = stage;
  const isBehind = (life: Life) => !stage.hasAppeared(life) || g.status(stage.slotOf(life)) === Status.Unfinished;
  return stage.plan.addOnMoves.map(({ loop, addOn, name, parent }) => ({
    loop,
    happen() {
      if (isBehind(addOn) || (parent && isBehind(parent))) return false;
      if (stage.slotOf(addOn) === NONE) return true;
      const product = productNamed(name);
      if (product && stage.slotOf(parent) !== NONE) attach(stage, addOn, product.id, stage.slotOf(parent));
      else detachAddOn(g, stage.slotOf(addOn));
      return true;
    },
  }));
}

/** In order of their loops. */
export function incidentsOf(stage: Stage, crew: Crew, onCredit: boolean): Incident[] {
  const bought = new Set(stage.plan.jobs.map(({ life }) => life));
  const incidents = swaps(stage);
  for (const life of stage.plan.lives) {
    const type = typeOfLife(life);
    const mergedAt = type?.id === Unit.Archon ? life.doneAt : undefined;
    if (mergedAt) incidents.push({ loop: mergedAt, happen: () => archon(stage, life) });
    if (type?.id === Unit.MULE) incidents.push({ loop: life.loop, happen: () => mule(stage, life, onCredit) });
    if (type && type.traits & Trait.TownHall) incidents.push(...flights(stage, life));
    if (life.death && (mergedAt || bought.has(life) || (type && life.loop === 0))) {
      incidents.push({ loop: life.death.loop, happen: () => death(stage, crew, life) });
    }
  }
  return incidents.sort((a, b) => a.loop - b.loop);
}
