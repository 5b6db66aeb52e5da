/** When workers were away from their bases, as far as sightings and deaths show it. */

import { Unit } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL } from "../../core/fixed.js";
import type { Life, Moment, Place } from "../replay/history.js";
import { HABITS } from "./habits.js";
import { centreOf, distance } from "./layout.js";
import { isWorker, type ReplayPlan, typeOfLife } from "./plan.js";

export interface Errand {
  readonly worker: Life;
  readonly place: Place;
  readonly from: number;
  until: number;
}

export function walkLoops(cells: number): number {
  return (cells * HABITS.detour * CELL) / UNITS[Unit.Probe].speed;
}

/** In order of setting out. */
export function errandsOf({ lives, end }: ReplayPlan): Errand[] {
  const halls = lives.filter((life) => (typeOfLife(life)?.traits ?? 0) & Trait.TownHall);
  const distanceFromHome = (moment: Moment) =>
    Math.min(...halls.filter(({ loop }) => loop <= moment.loop).map((hall) => distance(hall, moment)));
  const errands: Errand[] = [];
  for (const worker of lives.filter(isWorker)) {
    let errand: Errand | undefined;
    for (const moment of worker.death ? [...worker.sightings, worker.death] : worker.sightings) {
      if (moment.loop > end) break;
      const away = distanceFromHome(moment);
      if (away <= HABITS.homeReach) {
        errand = undefined;
      } else if (errand && moment.loop - errand.until < HABITS.errandGap) {
        errand.until = moment.loop;
      } else {
        const from = Math.max(worker.loop, moment.loop - walkLoops(away) - HABITS.errandStay);
        errand = { worker, place: centreOf(moment, 1), from, until: moment.loop };
        errands.push(errand);
      }
    }
  }
  return errands.sort((a, b) => a.from - b.from);
}
