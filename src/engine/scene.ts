/** Setting a scene: changes that no player could order. They cost nothing, and the ledger records them as granted. */
import { Trait } from "../catalog/kinds.js";
import { NONE } from "../core/fixed.js";
import { deposit, record, recordPrice } from "./economy/ledger.js";
import { geyserAt } from "./economy/resources.js";
import { spawnFinished } from "./economy/spawning.js";
import { Product, UnitType } from "./state/catalog.js";
import { hasFreeSlot, totalCount } from "./state/counts.js";
import { claim, createEntity } from "./state/entities.js";
import { Entity } from "./state/entity.js";
import { Cell, Ledger, NEUTRAL, Refusal, Status } from "./state/enums.js";
import { game, setup, typeOf } from "./state/game.js";
import { footprintBits, onMap, snap, stamp } from "./state/grid.js";
import { clamp, Point } from "./state/math.js";
import { scratchRecord } from "./state/memory.js";
import { findSpot, moveTo } from "./state/spatial.js";
import { finishResearch, maxHp } from "./state/stats.js";

const spot = scratchRecord<Point>();

/** Only the ground counts for a building, and not power, creep or the distance from resources. */
export function checkCreate(owner: i32, type: UnitType, x: i32, y: i32): Refusal {
  if (!onMap(x, y)) return Refusal.OffMap;
  if (owner === NEUTRAL ? game.neutralCount === setup.neutralSlots : !hasFreeSlot(owner))
    return Refusal.TooManyEntities;
  const side = type.footprint;
  if (side === 0)
    return type.traits & Trait.Flying || findSpot(x, y, type.radius, null, spot) ? Refusal.None : Refusal.SiteBlocked;
  const bits = footprintBits(snap(x, side), snap(y, side), side, 0);
  const isGasMine = (type.traits & Trait.GasMine) !== 0;
  if (isGasMine && geyserAt(snap(x, side), snap(y, side)) === NONE) return Refusal.InvalidTarget;
  const taken = Cell.Claim | (Cell.Claim << 1) | (isGasMine ? 0 : Cell.Obstacle | Cell.Unbuildable);
  return bits & taken ? Refusal.SiteBlocked : Refusal.None;
}

/** As near (x, y) as there is room, or with `exactly`, right there. Returns its slot. */
export function create(owner: i32, type: UnitType, x: i32, y: i32, exactly: boolean): i32 {
  recordPrice(owner, Ledger.Granted, type);
  return (exactly ? createEntity(owner, type, x, y, Status.Ready) : spawnFinished(owner, type, x, y)).slot;
}

/** Each is cut to what the entity can have, and one that is `NONE` stays as it is. */
export function setVitals(e: Entity, hp: i32, shields: i32, energy: i32): void {
  if (hp !== NONE) e.hp = clamp(hp, 1, maxHp(e));
  if (shields !== NONE) e.shields = min(shields, typeOf(e).shields);
  if (energy !== NONE) e.energy = min(energy, typeOf(e).maxEnergy);
}

export function grantUpgrade(player: i32, upgrade: Product): Refusal {
  if (setup.isPlainFight) return Refusal.NotCapable;
  if (totalCount(player, upgrade.id) > 0) return Refusal.AlreadyResearched;
  record(player, Ledger.Granted, upgrade.minerals, upgrade.gas);
  finishResearch(player, upgrade);
  return Refusal.None;
}

export function grantResources(player: i32, minerals: i32, gas: i32): void {
  deposit(player, Ledger.Granted, minerals, gas);
}

/** Opens a site, whatever of the player's stands there. */
export function vacate(player: i32, type: UnitType, x: i32, y: i32): void {
  claim(player, type, x, y, false);
  stamp(x, y, type.footprint, type.footprint, Cell.Structure, false);
}

export function relocate(e: Entity, x: i32, y: i32): void {
  const side = typeOf(e).footprint;
  if (side > 0) vacate(e.owner, typeOf(e), e.x, e.y);
  moveTo(e, x, y);
  if (side > 0) stamp(x, y, side, side, Cell.Structure, true);
}
