/** When workers were away from their bases, as far as sightings and deaths show it. */

import { Unit } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL } from "../../core/fixed.js";
import type { Place, TimedPlace, TrackedUnit } from "../replay/history.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { centreOf, distance } from "./layout.js";
import { isUsedUp, isWorker, type ReplayPlan, typeOfTracked } from "./plan.js";

export interface Absence {
  readonly worker: TrackedUnit;
  readonly place: Place;
  readonly from: number;
  until: number;
}

export function walkLoops(cells: number): number {
  return (cells * ASSUMPTIONS.detour * CELL) / UNITS[Unit.Probe].speed;
}

/** In order of setting out. */
export function absencesOf({ units, end }: ReplayPlan): Absence[] {
  const halls = units.filter((tracked) => (typeOfTracked(tracked)?.traits ?? 0) & Trait.TownHall);
  const distanceFromHome = (seen: TimedPlace) =>
    Math.min(...halls.filter(({ loop }) => loop <= seen.loop).map((hall) => distance(hall, seen)));
  const absences: Absence[] = [];
  for (const worker of units.filter(isWorker)) {
    let absence: Absence | undefined;
    for (const seen of worker.death && !isUsedUp(worker) ? [...worker.sightings, worker.death] : worker.sightings) {
      if (seen.loop > end) break;
      const away = distanceFromHome(seen);
      if (away <= ASSUMPTIONS.homeRadius) {
        absence = undefined;
      } else if (absence && seen.loop - absence.until < ASSUMPTIONS.sightingGap) {
        absence.until = seen.loop;
      } else {
        const from = Math.max(worker.loop, seen.loop - walkLoops(away));
        absence = { worker, place: centreOf(seen, 1), from, until: seen.loop };
        absences.push(absence);
      }
    }
  }
  return absences.sort((a, b) => a.from - b.from);
}
