/** What the mirror copies of any unit or building in sight: its type, place, vitals and buffs. */
import { BUFFS } from "../../../src/catalog/abilities.js";
import type { Roster } from "../../../src/catalog/rosters.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { NONE, points } from "../../../src/core/fixed.js";
import {
  buffsOf,
  type Game,
  hasFreeSlot,
  MAX_BUFFS,
  type MirrorWriter,
  ownerOf,
  PLAYERS,
  Status,
  setVitals,
  typeOf,
} from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";
import { TYPE_BY_ID } from "../raw/ids.js";
import type { Links } from "./links.js";
import { type Place, placeOf } from "./map-document.js";

const BUFF_OF_GAME_ID = new Map(BUFFS.map(({ id, gameId }) => [gameId, id]));

/** By Blizzard's id. A type that the roster lacks counts as its family, if the roster has that. */
function typesFor({ types }: Roster): Map<number, UnitType> {
  return new Map(
    [...TYPE_BY_ID.values()].flatMap((type) => {
      const known = [type, UNITS[type.family]].find((each) => types.includes(each));
      return known ? [[type.gameId, known]] : [];
    }),
  );
}

export class Bodies {
  readonly types: ReadonlyMap<number, UnitType>;
  private readonly buffs = new Int16Array(MAX_BUFFS);

  constructor(
    readonly g: Game,
    readonly writer: MirrorWriter,
    readonly links: Links,
  ) {
    this.types = typesFor(g.setup.roster);
  }

  /** Updates the entity `known`, or makes one. It gives `NONE` for an unknown type, or if there is no room. */
  copy(owner: number, unit: Api.Unit, known = this.links.slotOf(unit.tag)): number {
    const { g, writer } = this;
    const type = this.types.get(unit.unit_type);
    if (!type) return NONE;
    const place = this.links.mirrorPlace(placeOf(unit));
    const e = this.entityFor(owner, unit.tag, known, type, place, unit.build_progress >= 1);
    if (e === NONE) return NONE;
    writer.setBody(e, type.id, place.x, place.y, unit.build_progress);
    if (unit.is_hallucination) writer.markHallucination(e);
    this.copyBuffs(e, unit.buff_ids);
    const before = g.hp(e) + g.shields(e);
    this.copyVitals(e, unit);
    if (e === known && g.hp(e) + g.shields(e) < before) writer.setField(e, "hurtAt", g.loop);
    return e;
  }

  copyPassenger(carrier: number, passenger: Api.PassengerUnit): number {
    const { g } = this;
    const type = this.types.get(passenger.unit_type);
    if (!type) return NONE;
    const place = { x: g.x(carrier), y: g.y(carrier) };
    const e = this.entityFor(ownerOf(carrier), passenger.tag, this.links.slotOf(passenger.tag), type, place, true);
    if (e === NONE) return NONE;
    this.writer.putInside(e, g.tag(carrier));
    this.copyVitals(e, passenger);
    return e;
  }

  remove(e: number, isNoticed = true): void {
    this.links.unlink(e);
    this.writer.remove(e, isNoticed);
  }

  private entityFor(owner: number, tag: number, known: number, type: UnitType, at: Place, isFinished: boolean): number {
    const { g } = this;
    const isKept = known !== NONE && ownerOf(known) === owner && this.canBecome(known, type, at, isFinished);
    if (known !== NONE && !isKept) this.remove(known);
    if (!isKept && !hasFreeSlot(g, owner)) return NONE;
    const e = isKept ? known : this.writer.create(owner, type.id, at.x, at.y, isFinished);
    if (this.links.mirrorTag(tag) !== g.tag(e)) this.links.link(tag, e);
    return e;
  }

  /** Not if a Drone has become a site, or a building has flown elsewhere and landed between two looks. */
  private canBecome(e: number, type: UnitType, at: Place, isFinished: boolean): boolean {
    const { g } = this;
    if (type.footprint === 0) return true;
    if (!isFinished && g.status(e) !== Status.Unfinished) return false;
    return typeOf(g, e).footprint === 0 || (g.x(e) === at.x && g.y(e) === at.y);
  }

  private copyVitals(e: number, { health, shield, energy }: Api.Unit | Api.PassengerUnit): void {
    // A building in the fog comes without them.
    if (health > 0) setVitals(this.g, e, { hp: points(health), shields: points(shield), energy: points(energy) });
  }

  /** A buff that no player is shown comes from the mirror's own cast, and runs its time. */
  private copyBuffs(e: number, listed: readonly number[]): void {
    const held = Array.from(this.buffs.subarray(0, buffsOf(this.g, e, this.buffs)), (buff) => BUFFS[buff]);
    for (const { id, gameId } of held) {
      if (gameId !== undefined && !listed.includes(gameId)) this.writer.setBuff(e, id, false);
    }
    for (const gameId of listed) {
      const buff = BUFF_OF_GAME_ID.get(gameId);
      if (buff !== undefined && !held.some((each) => each.gameId === gameId)) this.writer.setBuff(e, buff, true);
    }
  }
}

export function livingSlots(g: Game, player: number): number[] {
  const slots: number[] = [];
  for (let e = player; e < g.slotEnd; e += PLAYERS) if (g.status(e) !== Status.Free) slots.push(e);
  return slots;
}
