/** Terran buildings fly and swap add-ons. A replay says when they lift and land, but not where. */
import type { Place, TrackedUnit } from "../replay/history.js";
import { ASSUMPTIONS } from "./assumptions.js";
import { distance, minBy } from "./layout.js";

const ADD_ON = /^(Barracks|Factory|Starport|)(TechLab|Reactor)$/;

export function nameAt(tracked: TrackedUnit, loop: number): string {
  return tracked.changes.findLast((change) => change.loop <= loop)?.name ?? tracked.name;
}

/** Each time that a building comes down. */
export function landings(tracked: TrackedUnit): number[] {
  return tracked.changes.filter((_, i) => tracked.changes[i - 1]?.name.endsWith("Flying")).map(({ loop }) => loop);
}

/** Roughly where a building came down, from the first unit that it trained there or else from where it died. */
export function landingPlace(
  building: TrackedUnit,
  landedAt: number,
  units: readonly TrackedUnit[],
): Place | undefined {
  const left = building.changes.find(({ loop, name }) => loop > landedAt && name.endsWith("Flying"))?.loop;
  const isTrainedThere = ({ creator, loop, name }: TrackedUnit) =>
    creator === building && name !== "MULE" && loop > landedAt && loop < (left ?? Infinity);
  return units.find(isTrainedThere) ?? (left === undefined ? building.death : undefined);
}

/** The building that an add-on belongs to when it takes the type `name`. */
export function parentOf(
  addOn: TrackedUnit,
  name: string,
  loop: number,
  units: readonly TrackedUnit[],
): TrackedUnit | undefined {
  const beside = { x: addOn.x - 3, y: addOn.y };
  const kind = ADD_ON.exec(name)?.[1];
  const candidates = units.filter((each) => each.name === kind && (each.doneAt ?? Infinity) <= loop);
  return minBy(candidates, (building) => {
    if ((building.death?.loop ?? Infinity) < loop) return Infinity;
    const landedAt = landings(building).findLast((each) => each <= loop + ASSUMPTIONS.landingLoops);
    if (landedAt === undefined) return distance(building, beside) < 1 ? 0 : Infinity;
    const place = landingPlace(building, landedAt, units);
    return (
      Math.min(Math.abs(loop - landedAt), ASSUMPTIONS.landingLoops) +
      (place ? distance(place, beside) : ASSUMPTIONS.unknownLandingDistance)
    );
  });
}

/** Each time that an add-on is left, which has no parent, or is joined. */
export function addOnMoves(units: readonly TrackedUnit[]) {
  return units
    .filter(({ name }) => ADD_ON.test(name))
    .flatMap((addOn) =>
      addOn.changes
        .filter(({ name }) => ADD_ON.test(name))
        .map(({ loop, name }) => ({ loop, addOn, name, parent: parentOf(addOn, name, loop, units) })),
    )
    .sort((a, b) => a.loop - b.loop);
}
