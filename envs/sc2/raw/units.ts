/** The players' units and buildings as the API describes them. */
import { BUFFS } from "../../../src/catalog/abilities.js";
import { MINERALS_PER_TRIP } from "../../../src/catalog/figures.js";
import { Buff, idOf, UNIT_ROWS, Upgrade } from "../../../src/catalog/ids.js";
import { Condition, List, Trait } from "../../../src/catalog/kinds.js";
import type { RaceName } from "../../../src/catalog/races.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, FULL_TURN, NEVER, NONE, POINT, SUBLOOPS } from "../../../src/core/fixed.js";
import {
  baseNear,
  buffLoopsLeft,
  buffsOf,
  completion,
  firstIn,
  type Game,
  hasUpgrade,
  isCloaked,
  isGuarded,
  isKnownHallucination,
  MAX_BUFFS,
  maxHp,
  Order,
  ownerOf,
  passengersOf,
  resolve,
  roomIn,
  Status,
  typeOf,
} from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";
import { apiTag, OTHER_BUFFS } from "./ids.js";
import { ordersOf } from "./orders.js";
import { type UnitMessage, unitMessage } from "./unit-message.js";
import type { Viewpoint } from "./viewpoint.js";

const HALL_REACH = 6 * CELL;
const WORKERS_PER_PATCH = 2;
const WORKERS_PER_GEYSER = 3;
const GAS_BUFFS: Record<RaceName, number> = {
  terran: OTHER_BUFFS.CarryHarvestableVespeneGeyserGas,
  protoss: OTHER_BUFFS.CarryHarvestableVespeneGeyserGasProtoss,
  zerg: OTHER_BUFFS.CarryHarvestableVespeneGeyserGasZerg,
};

const firstLevelOf = (line?: string) => idOf(Upgrade, line && `${line}Level1`);

/** By type: the first upgrade of each line that it has, or `NONE`. The next two levels follow it. */
const LINES = UNIT_ROWS.map(({ row }) => ({
  attack: firstLevelOf(row.weapons?.[0].upgrade?.[0]),
  armor: firstLevelOf(row.armorUpgrade),
  shield: row.shields ? Upgrade.ProtossShieldsLevel1 : NONE,
}));
const RADII = UNIT_ROWS.map(({ row }) => row.radius);

function levelOf(g: Game, player: number, first: number): number {
  let level = 0;
  while (first !== NONE && level < 3 && hasUpgrade(g, player, first + level)) level++;
  return level;
}

export function isBurrowed({ traits }: UnitType): boolean {
  return (traits & Trait.Cloaked) !== 0 && (traits & Trait.Underfoot) !== 0;
}

/** What is known of a type at a place, in any state of sight. */
export function outline(
  view: Viewpoint,
  display: Api.DisplayType,
  owner: number,
  type: UnitType,
  tag: number,
  x: number,
  y: number,
): UnitMessage {
  const id = owner === 0 ? view.firstPlayersTypeIds[type.id] : type.gameId;
  const z = view.heightAt(x, y);
  const unit = unitMessage(display, view.allianceOf(owner), owner + 1, id, tag && apiTag(tag), RADII[type.id], x, y, z);
  unit.is_flying = (type.traits & Trait.Flying) !== 0;
  unit.is_burrowed = isBurrowed(type);
  return unit;
}

const buffIds = new Int16Array(MAX_BUFFS);

function addBuff(unit: UnitMessage, id: number): void {
  unit.buff_ids ??= [];
  if (!unit.buff_ids.includes(id)) unit.buff_ids.push(id);
}

function addBuffs(g: Game, e: number, unit: UnitMessage): void {
  for (let i = 0, count = buffsOf(g, e, buffIds); i < count; i++) {
    const { id, gameId, duration } = BUFFS[buffIds[i]];
    if (gameId === undefined) continue;
    addBuff(unit, gameId);
    if (id === Buff.RavenShredderMissileArmorReduction) addBuff(unit, OTHER_BUFFS.RavenShredderMissileTint);
    if (duration === NEVER) continue;
    unit.buff_duration_remain = buffLoopsLeft(g, e, id);
    unit.buff_duration_max = duration;
  }
  if (g.areaCount > 0 && isGuarded(g, e)) addBuff(unit, OTHER_BUFFS.GuardianShield);
  if (g.carriedGas(e) > 0) addBuff(unit, GAS_BUFFS[typeOf(g, e).race?.name ?? "terran"]);
  if (g.carriedMinerals(e) > 0) {
    const isRich = g.carriedMinerals(e) > MINERALS_PER_TRIP && typeOf(g, e).traits & Trait.Worker;
    addBuff(unit, isRich ? OTHER_BUFFS.CarryHighYieldMineralFieldMinerals : OTHER_BUFFS.CarryMineralFieldMinerals);
  }
  const expiresAt = g.expiresAt(e);
  if (expiresAt > g.loop && expiresAt < NEVER) unit.buff_duration_remain = expiresAt - g.loop;
}

function cloakOf(g: Game, e: number, isOwn: boolean): Api.CloakState {
  if (!isCloaked(g, e)) return Api.CloakState.NotCloaked;
  return isOwn ? Api.CloakState.CloakedAllied : Api.CloakState.CloakedDetected;
}

/** All that anyone who sees it may know. */
export function describeUnit(view: Viewpoint, e: number): UnitMessage {
  const { g, player } = view;
  const type = typeOf(g, e);
  const owner = ownerOf(e);
  const unit = outline(view, Api.DisplayType.Visible, owner, type, g.tag(e), g.x(e), g.y(e));
  unit.facing = (2 * Math.PI * g.facing(e)) / FULL_TURN;
  unit.build_progress = completion(g, e);
  unit.cloak = cloakOf(g, e, owner === player);
  unit.detect_range = type.detection / CELL;
  unit.radar_range = type.radar / CELL;
  unit.is_powered = (type.traits & Trait.NeedsPower) !== 0 && g.powered(e);
  unit.is_active = g.order(e) !== Order.Idle || g.attackTarget(e) !== 0 || g.queueLength(e) > 0;
  unit.attack_upgrade_level = levelOf(g, owner, LINES[type.id].attack);
  unit.armor_upgrade_level = levelOf(g, owner, LINES[type.id].armor);
  unit.shield_upgrade_level = levelOf(g, owner, LINES[type.id].shield);
  unit.health = g.hp(e) / POINT;
  unit.health_max = maxHp(g, e) / POINT;
  unit.shield = g.shields(e) / POINT;
  unit.shield_max = type.shields / POINT;
  unit.energy = g.energy(e) / POINT;
  unit.energy_max = type.maxEnergy / POINT;
  if (g.geyser(e) !== NONE) unit.vespene_contents = g.resourceLeft(g.geyser(e));
  if (g.conditions(e) & Condition.Lifted) unit.is_flying = true;
  unit.is_hallucination = isKnownHallucination(g, player, e);
  addBuffs(g, e, unit);
  return unit;
}

function describePassenger(g: Game, e: number): Draft<Api.PassengerUnit> {
  const type = typeOf(g, e);
  return {
    ...{ tag: apiTag(g.tag(e)), unit_type: type.gameId, health: g.hp(e) / POINT, health_max: maxHp(g, e) / POINT },
    ...{ shield: g.shields(e) / POINT, shield_max: type.shields / POINT },
    ...{ energy: g.energy(e) / POINT, energy_max: type.maxEnergy / POINT },
  };
}

function addCargo(g: Game, e: number, unit: UnitMessage): void {
  const passengers = passengersOf(g, e);
  const taken = passengers.reduce((sum, inside) => sum + typeOf(g, inside).cargoSize, 0);
  unit.passengers = passengers.map((inside) => describePassenger(g, inside));
  unit.cargo_space_taken = taken;
  unit.cargo_space_max = taken + roomIn(g, e);
}

function addHarvesters(g: Game, e: number, unit: UnitMessage): void {
  const isMine = g.geyser(e) !== NONE;
  const base = isMine ? NONE : baseNear(g, g.x(e), g.y(e), HALL_REACH);
  const patches = base === NONE ? [] : g.setup.map.bases[base].resources.filter((each) => !g.isGeyser(each));
  const sources = (isMine ? [g.geyser(e)] : patches).filter((each) => g.resourceLeft(each) > 0);
  let assigned = 0;
  for (let worker = firstIn(g, ownerOf(e), List.Workers); worker !== NONE; worker = g.listNext(worker)) {
    if (g.order(worker) === Order.Gather && sources.includes(g.subject(worker))) assigned++;
  }
  unit.assigned_harvesters = assigned;
  unit.ideal_harvesters = sources.length * (isMine ? WORKERS_PER_GEYSER : WORKERS_PER_PATCH);
}

/** With what only its owner knows. */
export function describeOwnUnit(view: Viewpoint, e: number): UnitMessage {
  const { g } = view;
  const type = UNITS[g.type(e)];
  const unit = describeUnit(view, e);
  const isReady = g.status(e) === Status.Ready;
  unit.orders = ordersOf(g, e);
  unit.weapon_cooldown = Math.max(0, g.weaponReadyAt(e) / SUBLOOPS - g.loop);
  if (g.attackTarget(e) !== 0) unit.engaged_target_tag = apiTag(g.attackTarget(e));
  if (g.attached(e) !== 0 && !(type.traits & (Trait.TechLab | Trait.Reactor))) {
    const addOn = resolve(g, g.attached(e));
    if (addOn !== NONE && g.status(addOn) === Status.Ready) unit.add_on_tag = apiTag(g.tag(addOn));
  }
  if (g.rallyX(e) !== 0) {
    const tag = g.rallyTarget(e) && apiTag(g.rallyTarget(e));
    unit.rally_targets = [{ point: { x: g.rallyX(e) / CELL, y: g.rallyY(e) / CELL, z: 0 }, tag }];
  }
  if (isReady && type.cargoCapacity > 0) addCargo(g, e, unit);
  if (isReady && type.traits & (Trait.TownHall | Trait.GasMine)) addHarvesters(g, e, unit);
  return unit;
}
