/** Adds an enemy to a known state: what is known of it as it is known, and the rest from a model, out of sight. */
import { START_WORKERS } from "../../catalog/figures.js";
import { Buff, Unit } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { priceOf, UNIT_COUNT, UNITS } from "../../catalog/units.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import type { RandomStream } from "../../core/random.js";
import { ADD_ON_X, ADD_ON_Y, Order, SLOT_BITS, Status } from "../../engine/state/enums.js";
import { EntityI16, EntityI32, PlayerI32 } from "../compiled/layouts.js";
import { needsBuilder, typeRecord } from "../economy.js";
import { enemyOf, finishedCount, totalCount, typeOf } from "../entities.js";
import type { Game } from "../game.js";
import { MirrorWriter } from "../mirror.js";
import { botNotes, sectorVisitedAt } from "../notes.js";
import { isCloaked, seesGround, visibilityGrid } from "../sight.js";
import { hasCreep, sectorAt, snap } from "../space.js";
import { attachAddOn, refreshVision, setVitals } from "../staging.js";
import { balanceLedger } from "./balance.js";
import { type Fit, type ModelEntity, nearestOf, type Remembered } from "./enemy-model.js";
import { fieldAt, livingSlots, playerFieldAt } from "./fields.js";
import { seesAmount } from "./known-state.js";
import type { Body, ObservedEnemy, Sighting } from "./observed-enemy.js";

const ADD_ON = Trait.TechLab | Trait.Reactor;
/** How far from its town hall a worker mines, or a larva lies. */
const HALL_REACH = 10 * CELL;
const PLACES_TO_TRY = 12;
const SITES_TO_TRY = 1000;

const isBuilding = ({ type }: Body) => UNITS[type].footprint > 0;

class EnemyPlacer {
  private readonly writer: MirrorWriter;
  private readonly enemy: number;
  /** By slot: the model's entity that stands for what does not show of it. */
  private readonly sources = new Map<number, ModelEntity>();

  constructor(
    private readonly g: Game,
    private readonly observed: ObservedEnemy,
    private readonly fit: Fit,
    private readonly random: RandomStream,
  ) {
    this.writer = new MirrorWriter(g);
    this.enemy = enemyOf(observed.player);
  }

  place(): void {
    const { g, observed, fit, writer, enemy } = this;
    for (const upgrade of [...fit.model.upgrades.filter((id) => !observed.lacks.includes(id)), ...observed.has]) {
      writer.finishResearch(enemy, upgrade - UNIT_COUNT);
    }
    for (const sighting of observed.sightings) this.placeSighted(sighting);
    for (const building of fit.remembered) this.placeRemembered(building);
    // Towers count for sight only from here on.
    refreshVision(g);
    this.takeFromResources();
    const rest = this.afterLosses();
    for (const entity of rest.filter(isBuilding)) this.placeHiddenBuilding(entity);
    this.ensureBuilding();
    for (const { family, twin } of fit.outOfSight) this.markKnown(this.placeHiddenUnit(twin ?? this.newUnit(family)));
    for (const entity of rest.filter((each) => !isBuilding(each))) this.placeHiddenUnit(entity);
    for (const e of livingSlots(g, enemy)) this.putToWork(e);
    for (const e of livingSlots(g, enemy)) this.link(e);
    this.completeSide();
    botNotes(g, enemy).set(fit.model.botNotes);
    balanceLedger(g, enemy, fit.model.gathered);
    refreshVision(g);
  }

  private setField(e: number, field: EntityI32, value: number): void {
    this.g.i32[fieldAt(this.g, e, field)] = value;
  }

  /** The player counts it already, so seeing it adds nothing. */
  private markKnown(e: number): void {
    if (e !== NONE && !(typeOf(this.g, e).traits & Trait.Temporary))
      this.setField(e, EntityI32.knownAs, this.g.type(e));
  }

  private placeKnown({ tag, type, x, y }: Remembered, { workLeft, fullWork }: Body): number {
    const e = this.g.engine.placeWithTag(tag, typeRecord(this.g, type), x, y, workLeft, fullWork);
    const twin = this.fit.twins.get(tag);
    if (twin?.type === type) this.sources.set(e, twin);
    this.markKnown(e);
    return e;
  }

  private placeSighted(sighting: Sighting): void {
    const { g, writer } = this;
    const e = this.placeKnown(sighting, sighting);
    g.engine.keepInSight(g.entity(e), sighting.uncounted);
    for (const buff of sighting.buffs) writer.setBuff(e, buff, true);
    setVitals(g, e, sighting);
    g.i16[(g.entity(e) >> 1) + EntityI16.facing] = sighting.facing;
    for (const field of ["expiresAt", "weaponReadyAt", "original"] as const)
      this.setField(e, EntityI32[field], sighting[field]);
    if (sighting.standIn) writer.putInside(e, sighting.standIn);
  }

  /** One whose slot or site another has taken since is gone, though it is still remembered. */
  private placeRemembered(building: Remembered): void {
    const { g } = this;
    const { tag, type, x, y } = building;
    const slot = tag & ((1 << SLOT_BITS) - 1);
    if (g.status(slot) !== Status.Free || !g.engine.siteIsFree(this.enemy, typeRecord(g, type), x, y)) return;
    const twin = this.fit.twins.get(tag);
    const e = this.placeKnown(building, twin?.type === type ? twin : building);
    // If its place is in sight and it is not, then a Mothership hides it.
    if (!isCloaked(g, e) && seesGround(g, this.observed.player, x, y, UNITS[type].radius)) {
      this.writer.setBuff(e, Buff.CloakFieldEffect, true);
    }
  }

  private takeFromResources(): void {
    const { g } = this;
    this.fit.model.left.forEach((left, i) => {
      if (left < g.resourceLeft(i) && !seesAmount(g, this.observed.player, i)) this.writer.setResource(i, left);
    });
  }

  /** The model lost nothing, so its bank, army and workers pay in turn for what was seen to die or is unexplained. */
  private afterLosses(): ModelEntity[] {
    const { g, fit, enemy } = this;
    const owed = g.i32[playerFieldAt(g, enemy, PlayerI32.lostInSight)] + fit.unexplained;
    const [minerals, gas] = fit.model.bank;
    const kept = Math.max(0, 1 - owed / Math.max(1, minerals + gas));
    this.writer.setBank(enemy, Math.floor(kept * minerals), Math.floor(kept * gas));
    const dead = new Set<ModelEntity>();
    let debt = owed - minerals - gas;
    for (const list of [List.Army, List.Workers]) {
      const units = fit.rest.filter(({ type }) => UNITS[type].list === list && UNITS[type].supplyProvided === 0);
      while (debt > 0 && units.length > (list === List.Workers ? START_WORKERS : 0)) {
        const [unit] = units.splice(this.random.between(0, units.length - 1), 1);
        dead.add(unit);
        debt -= priceOf(UNITS[unit.type]);
      }
    }
    return fit.rest.filter((entity) => !dead.has(entity));
  }

  private placeUnseen(entity: ModelEntity, x: number, y: number): number {
    const { g } = this;
    const e = g.engine.placeUnseen(this.enemy, typeRecord(g, entity.type), x, y, entity.workLeft, entity.fullWork);
    if (e === NONE) return NONE;
    this.sources.set(e, entity);
    setVitals(g, e, { energy: entity.energy });
    return e;
  }

  /** It cannot stand where the player has been since it was begun. An add-on goes where its building has gone. */
  private placeHiddenBuilding(entity: ModelEntity): void {
    const { g } = this;
    let { x, y } = entity;
    if (UNITS[entity.type].traits & ADD_ON) {
      const owner = [...this.sources].find(([, each]) => each.x + ADD_ON_X === x && each.y + ADD_ON_Y === y);
      if (owner) [x, y] = [g.x(owner[0]) + ADD_ON_X, g.y(owner[0]) + ADD_ON_Y];
    }
    if (sectorVisitedAt(g, sectorAt(g, this.observed.player, x, y)) < entity.since) this.placeUnseen(entity, x, y);
  }

  /** The game goes on, so the enemy has a building somewhere. */
  private ensureBuilding(): void {
    const { g, random } = this;
    const hall = this.newUnit(g.setup.races[this.enemy].townHall);
    const side = UNITS[hall.type].footprint;
    const anywhere = (size: number) => snap(random.between(side, size - side) * CELL, side);
    for (let i = 0; i < SITES_TO_TRY && g.i32[playerFieldAt(g, this.enemy, PlayerI32.structureCount)] === 0; i++) {
      this.placeUnseen(hall, anywhere(g.width), anywhere(g.height));
    }
  }

  /** One that the model lacks. It stands with the model's others of its kind, if there are any. */
  private newUnit(type: number): ModelEntity {
    const { entities } = this.fit.model;
    const others = entities.filter((each) => UNITS[each.type].list === UNITS[type].list);
    const { x, y } = this.random.pick(others.length > 0 ? others : entities);
    return { type, x, y, workLeft: 0, fullWork: 0, since: 0 };
  }

  /** If its own place is in sight, it goes beside a building that is not. */
  private placeHiddenUnit(entity: ModelEntity): number {
    const { g } = this;
    let e = this.placeUnseen(entity, entity.x, entity.y);
    if (e !== NONE || entity.type === Unit.Larva) return e;
    const buildings = livingSlots(g, this.enemy).filter((each) => typeOf(g, each).footprint > 0 && !g.seen(each));
    for (let i = 0; i < PLACES_TO_TRY && e === NONE && buildings.length > 0; i++) {
      const building = this.random.pick(buildings);
      e = this.placeUnseen(entity, g.x(building), g.y(building));
    }
    return e;
  }

  private nearest(e: number, test: (other: number) => boolean): number {
    const { g } = this;
    const others = livingSlots(g, this.enemy).filter(test);
    return (
      nearestOf(
        others.map((slot) => ({ slot, x: g.x(slot), y: g.y(slot) })),
        g.x(e),
        g.y(e),
      )?.slot ?? NONE
    );
  }

  private hallBeside(e: number): number {
    const { g } = this;
    return this.nearest(
      e,
      (other) =>
        typeOf(g, other).list === List.TownHalls && within(g.x(other) - g.x(e), g.y(other) - g.y(e), HALL_REACH),
    );
  }

  private mayMake({ how, id, requiresResearch }: Product): boolean {
    if (how !== "research") return true;
    const isNext = requiresResearch === NONE || finishedCount(this.g, this.enemy, requiresResearch) > 0;
    return isNext && totalCount(this.g, this.enemy, id) === 0;
  }

  private putToWork(e: number): void {
    const { g, writer } = this;
    if (g.status(e) !== Status.Ready) return;
    const { making, resource } = this.sources.get(e) ?? {};
    const hatchings = g.setup.roster.products.filter(({ via }) => via === g.type(e));
    if (making && this.mayMake(PRODUCTS[making.product])) writer.enqueue(e, PRODUCTS[making.product], making.progress);
    else if (hatchings.length > 0) {
      const hatching = hatchings.find(({ id }) => id === g.setup.races[this.enemy].worker) ?? hatchings[0];
      writer.enqueue(e, hatching, 1 - this.random.next());
    }
    if (!(typeOf(g, e).traits & (Trait.Worker | Trait.SharesPatch)) || this.hallBeside(e) === NONE) return;
    const isNear =
      resource !== undefined && within(g.resourceX(resource) - g.x(e), g.resourceY(resource) - g.y(e), HALL_REACH);
    if (isNear) writer.setOrder(e, { order: Order.Gather, target: 0, subject: resource, x: 0, y: 0 });
    else g.engine.gatherNearby(g.entity(e));
  }

  /** Finds it the builder, the building or the maker that it belongs with. */
  private link(e: number): void {
    const { g } = this;
    const { traits } = typeOf(g, e);
    if (g.status(e) === Status.Unfinished && needsBuilder(g, e)) {
      const isFree = (other: number) => g.status(other) === Status.Ready && g.order(other) !== Order.Construct;
      const worker = this.nearest(e, (other) => typeOf(g, other).list === List.Workers && isFree(other));
      const order = { order: Order.Construct, target: g.tag(e), subject: NONE, x: g.x(e), y: g.y(e) };
      if (worker !== NONE) this.writer.setOrder(worker, order);
    }
    if (traits & ADD_ON) {
      const building = this.nearest(e, (other) => g.x(other) + ADD_ON_X === g.x(e) && g.y(other) + ADD_ON_Y === g.y(e));
      if (building !== NONE && typeOf(g, building).footprint > 0) attachAddOn(g, building, e);
    }
    const family = this.observed.sightings.find(({ tag }) => tag === g.tag(e))?.creatorFamily ?? NONE;
    let creator = family === NONE ? NONE : this.nearest(e, (other) => typeOf(g, other).family === family);
    if (g.type(e) === Unit.Larva) creator = this.hallBeside(e);
    if (creator !== NONE) this.setField(e, EntityI32.creator, g.tag(creator));
  }

  /** The creep that the player sees stays as it is, whatever the drawn sources would spread. */
  private completeSide(): void {
    const { g } = this;
    const creep = () =>
      Array.from({ length: g.width * g.height }, (_, i) =>
        hasCreep(g, (i % g.width) * CELL, Math.floor(i / g.width) * CELL),
      );
    const spreads = UNITS[g.setup.races[this.enemy].townHall].creepRadius > 0;
    const before = spreads ? creep() : [];
    g.engine.completeSide(this.enemy);
    if (!spreads) return;
    const [visible, after] = [visibilityGrid(g, this.observed.player), creep()];
    this.writer.setCreep((column, row) => (visible[row * g.width + column] ? before : after)[row * g.width + column]);
  }
}

/** `g` holds a known state, and `fit` is of that. */
export function placeEnemy(g: Game, observed: ObservedEnemy, fit: Fit, random: RandomStream): void {
  new EnemyPlacer(g, observed, fit, random).place();
}
