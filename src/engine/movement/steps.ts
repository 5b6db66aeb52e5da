/** The steps that units ask for in a tick. `walking.ts` takes them. */
import { Entity } from "../state/entity.js";
import { MAX_SLOTS } from "../state/enums.js";
import { HEADER, StaticTable } from "../state/memory.js";

/** How far inside its reach a unit aims, so that rounding never leaves it just short. */
const OVERSHOOT = 24;

@unmanaged
export class StepRequest {
  entity: Entity;
  /** Where it heads: to `other` wherever that is by then, or else to the point. */
  other: Entity | null;
  x: i32;
  y: i32;
  /** Without it, a unit that is blocked stands where it is. */
  mayDetour: boolean;
  reach: i32;
}

export const requests = changetype<StaticTable<StepRequest>>(
  memory.data(HEADER + MAX_SLOTS * i32(offsetof<StepRequest>())),
);
requests.length = MAX_SLOTS;
export let requestCount = 0;

export function clearStepRequests(): void {
  requestCount = 0;
}

function request(e: Entity, other: Entity | null, x: i32, y: i32, reach: i32, mayDetour: boolean): void {
  const next = requests.at(requestCount++);
  next.entity = e;
  next.other = other;
  next.x = x;
  next.y = y;
  next.reach = reach;
  next.mayDetour = mayDetour;
}

export function requestStep(e: Entity, x: i32, y: i32, mayDetour: boolean): void {
  request(e, null, x, y, 0, mayDetour);
}

/** Asks for a step towards `other`, until the centres are `reach` apart. */
export function requestStepTowards(e: Entity, other: Entity, reach: i32, mayDetour: boolean): void {
  request(e, other, 0, 0, reach - OVERSHOOT, mayDetour);
}
