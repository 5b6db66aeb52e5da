/** Hits are collected through a tick and applied together, so two units can kill each other. */
import { Entity } from "../state/entity.js";
import { MAX_SLOTS } from "../state/enums.js";
import { scratchTable } from "../state/memory.js";

export enum HitKind {
  Melee,
  Ranged,
  /** Ignores armour. */
  Spell,
  /** The first part of a shot. What a hit triggers waits for the rest. */
  ShieldsOnly,
}

@unmanaged
export class Hit {
  target: Entity;
  damage: i32;
  kind: HitKind;
  /** The attacker's tag, or 0. */
  source: i32;
}

/** One shot or one pulse of a spell may add this many: eight on every entity. */
const MOST_AT_ONCE = 8 * MAX_SLOTS;

export const hits = scratchTable<Hit>(2 * MOST_AT_ONCE);
export let hitCount = 0;

export function clearHits(): void {
  hitCount = 0;
}

export function hitsAreNearlyFull(): boolean {
  return hitCount > MOST_AT_ONCE;
}

export function addHit(target: Entity, damage: i32, kind: HitKind, source: i32): void {
  if (hitCount === hits.length) throw new Error("One shot made more hits than there is room for");
  const hit = hits.at(hitCount++);
  hit.target = target;
  hit.damage = damage;
  hit.kind = kind;
  hit.source = source;
}
