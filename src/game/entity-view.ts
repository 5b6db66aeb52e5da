import type { Order, Status, Trip } from "../engine/state/enums.js";
import { Block } from "./block.js";
import { SUPPLY_PARTS } from "./catalog-image.js";
import { EntityI16, EntityI32, EntityU8 } from "./compiled/layouts.js";

/** What may be read of the entity in the slot `e`. Each is spelt out, so that V8 turns it into a single load. */
export class EntityView extends Block {
  status(e: number): Status {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.status];
  }

  type(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.type];
  }

  /** It names one entity for good, where a slot passes to another after a death. It is never 0. */
  tag(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.tag];
  }

  x(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.x];
  }

  y(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.y];
  }

  radius(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.radius];
  }

  hp(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.hp];
  }

  shields(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.shields];
  }

  energy(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.energy];
  }

  /** `Condition` bits. The enemy does not know that a unit is a `Hallucination`: see `isKnownHallucination`. */
  conditions(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.conditions];
  }

  /** In 1/65536 of a turn from the east, anticlockwise. */
  facing(e: number): number {
    return this.i16[2 * this.entitiesAt + e * EntityI16.SIZE + EntityI16.facing] & 0xffff;
  }

  /** When a summoned unit's time is up. It is 0 or `NEVER` for others. */
  expiresAt(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.expiresAt];
  }

  /** It is 0 without a rally point. */
  rallyX(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.rallyX];
  }

  rallyY(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.rallyY];
  }

  rallyTarget(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.rallyTarget];
  }

  hurtAt(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.hurtAt];
  }

  healedAt(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.healedAt];
  }

  /** The next slot in the list that `firstIn` starts, or `NONE`. */
  listNext(e: number): number {
    return this.i16[2 * this.entitiesAt + e * EntityI16.SIZE + EntityI16.listNext];
  }

  /** Whether the enemy sees it now. */
  seen(e: number): boolean {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.seen] !== 0;
  }

  /** Whether a visible enemy is near. */
  alert(e: number): boolean {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.alert] !== 0;
  }

  /** Whether friends go round it instead of pushing it. */
  standsFirm(e: number): boolean {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.standsFirm] !== 0;
  }

  powered(e: number): boolean {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.powered] !== 0;
  }

  order(e: number): Order {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.order];
  }

  /** A tag, or 0, as are the other links to entities. */
  target(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.target];
  }

  /** The resource, building type or ability of its order. */
  subject(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.subject];
  }

  goalX(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.goalX];
  }

  goalY(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.goalY];
  }

  /** What it is shooting at, whatever its order. */
  attackTarget(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.attackTarget];
  }

  /** In subloops. */
  weaponReadyAt(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.weaponReadyAt];
  }

  /** Not 0 during a wind-up. */
  strikeAt(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.strikeAt];
  }

  revealedUntil(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.revealedUntil];
  }

  zoneX(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.zoneX];
  }

  zoneY(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.zoneY];
  }

  /** The friend that it heals or repairs without an order. */
  patient(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.patient];
  }

  trip(e: number): Trip {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.trip];
  }

  carriedMinerals(e: number): number {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.carriedMinerals];
  }

  carriedGas(e: number): number {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.carriedGas];
  }

  /** A building's add-on, or an add-on's building. */
  attached(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.attached];
  }

  carrier(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.carrier];
  }

  /** Whose ability made it: a larva's town hall, or a Locust's Swarm Host. */
  creator(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.creator];
  }

  /** What a Supply Drop has added to it. */
  extraSupply(e: number): number {
    return this.i16[2 * this.entitiesAt + e * EntityI16.SIZE + EntityI16.extraSupply] / SUPPLY_PARTS;
  }

  builder(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.builder];
  }

  /** The resource under a gas mine. */
  geyser(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.geyser];
  }

  queueLength(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.queueLength];
  }

  /** Of something unfinished, as of `settledAt`. */
  workLeft(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.workLeft];
  }

  /** What is left of a Warp Gate's cooldown, as of `settledAt`. */
  warpWork(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.warpWork];
  }

  settledAt(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.settledAt];
  }

  /** When Chrono Boost ends. */
  extraWorkUntil(e: number): number {
    return this.i32[this.entitiesAt + e * EntityI32.SIZE + EntityI32.extraWorkUntil];
  }

  sector(e: number): number {
    return this.i16[2 * this.entitiesAt + e * EntityI16.SIZE + EntityI16.sector];
  }

  collides(e: number): boolean {
    return this.u8[4 * this.entitiesAt + e * EntityU8.SIZE + EntityU8.collides] !== 0;
  }
}
