/** The player's own side of the mirror. */
import { GAS_PER_TRIP, MINERALS_PER_TRIP } from "../../../src/catalog/figures.js";
import { Unit } from "../../../src/catalog/ids.js";
import { List, Trait } from "../../../src/catalog/kinds.js";
import { length, NEVER, NONE } from "../../../src/core/fixed.js";
import {
  ADD_ON_X,
  ADD_ON_Y,
  firstIn,
  inRange,
  Order,
  resolve,
  setWeaponCooldown,
  typeOf,
} from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";
import { OTHER_BUFFS } from "../raw/ids.js";
import { type Bodies, livingSlots } from "./bodies.js";
import { OWN } from "./links.js";
import { copyOrders, dropPlans } from "./orders.js";

const buffsNamed = (pattern: RegExp) =>
  Object.entries(OTHER_BUFFS).flatMap(([name, id]) => (pattern.test(name) ? [id] : []));
const CARRIES_MINERALS = buffsNamed(/^Carry.*Minerals/);
const CARRIES_GAS = buffsNamed(/^Carry.*Gas/);
/** The game does not list a worker that is in a gas mine. One that is missing for longer is gone. */
const LONGEST_IN_MINE = 128;

export class OwnMirror {
  private listed = new Map<number, Api.Unit>();
  /** By slot. */
  private readonly listedAt: Int32Array;

  constructor(private readonly bodies: Bodies) {
    this.listedAt = new Int32Array(bodies.g.slots);
  }

  update(units: readonly Api.Unit[]): void {
    const { bodies, listedAt } = this;
    const { g, writer } = bodies;
    dropPlans(bodies);
    this.removeMissing(units);
    this.listed = new Map();
    for (const unit of units) {
      const e = bodies.copy(OWN, unit);
      if (e === NONE) continue;
      this.listed.set(e, unit);
      listedAt[e] = g.loop;
      for (const passenger of unit.passengers) bodies.copyPassenger(e, passenger);
      const carries = (buffs: number[]) => unit.buff_ids.some((buff) => buffs.includes(buff));
      writer.setByte(e, "carriedMinerals", carries(CARRIES_MINERALS) ? MINERALS_PER_TRIP : 0);
      writer.setByte(e, "carriedGas", carries(CARRIES_GAS) ? GAS_PER_TRIP : 0);
      writer.setByte(e, "powered", Number(unit.is_powered || !(typeOf(g, e).traits & Trait.NeedsPower)));
      writer.setField(e, "attached", 0);
    }
    for (const e of this.listed.keys()) {
      if (typeOf(g, e).traits & (Trait.TechLab | Trait.Reactor)) this.attach(e);
      else if (g.type(e) === Unit.Larva) writer.setField(e, "creator", this.nearestHall(e));
    }
  }

  /** Call once all that an order can name is in the mirror. */
  updateOrders(): void {
    const { g, writer, links } = this.bodies;
    for (const [e, unit] of this.listed) {
      copyOrders(this.bodies, e, unit.orders);
      const { weapons } = typeOf(g, e);
      if (weapons.length === 0) continue;
      const tag = links.mirrorTag(unit.engaged_target_tag);
      const target = resolve(g, tag);
      writer.setField(e, "attackTarget", tag);
      if (unit.weapon_cooldown > 0) setWeaponCooldown(g, e, unit.weapon_cooldown);
      // The API does not show a wind-up, which a new order would cut short.
      const isLoaded = target !== NONE && unit.weapon_cooldown <= 0;
      writer.setField(e, "strikeAt", isLoaded && weapons.some((each) => inRange(g, e, each, target)) ? g.loop + 1 : 0);
    }
  }

  /** This also takes out what the agent's intents made in the mirror alone, before its counterpart takes the place. */
  private removeMissing(units: readonly Api.Unit[]): void {
    const { bodies, listedAt } = this;
    const { g, writer, links } = bodies;
    const present = new Set(units.flatMap((unit) => [unit, ...unit.passengers].map(({ tag }) => links.slotOf(tag))));
    const missing = livingSlots(g, OWN).filter((e) => !present.has(e));
    for (const e of missing) {
      // A transport takes its passengers with it.
      if (resolve(g, g.tag(e)) === NONE) continue;
      const minesGas = g.order(e) === Order.Gather && g.isGeyser(g.subject(e));
      if (minesGas && g.loop - listedAt[e] <= LONGEST_IN_MINE) writer.putInside(e);
      else bodies.remove(e);
    }
  }

  /** By place, since `add_on_tag` leaves out one that is being built. */
  private attach(addOn: number): void {
    const { g, writer } = this.bodies;
    const isBeside = (e: number) => g.x(e) + ADD_ON_X === g.x(addOn) && g.y(e) + ADD_ON_Y === g.y(addOn);
    const building = [...this.listed.keys()].find((e) => typeOf(g, e).footprint > 0 && isBeside(e));
    if (building === undefined) return;
    writer.setField(building, "attached", g.tag(addOn));
    writer.setField(addOn, "attached", g.tag(building));
  }

  private nearestHall(e: number): number {
    const { g } = this.bodies;
    let nearest = 0;
    let least = NEVER;
    for (let hall = firstIn(g, OWN, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
      const distance = length(g.x(hall) - g.x(e), g.y(hall) - g.y(e));
      if (distance < least) [nearest, least] = [g.tag(hall), distance];
    }
    return nearest;
  }
}
