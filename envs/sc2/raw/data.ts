/** The answer to `data`: the catalog in the game's tables, where a row's index is its id. */
import { ABILITIES, AREAS, BUFFS } from "../../../src/catalog/abilities.js";
import { Ability, UNIT_ROWS, Unit } from "../../../src/catalog/ids.js";
import { Condition, EffectKind, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import type { WeaponRow } from "../../../src/catalog/rows.js";
import { UNIT_COUNT, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, NEVER, NONE } from "../../../src/core/fixed.js";
import { Api, type Draft } from "../protocol/messages.js";
import type { CustomType } from "../server/scenario.js";
import type { Command } from "./command.js";
import { allCommands } from "./commands.js";
import * as ids from "./ids.js";

/** The game's `data` lists no weapon for these, and clients make up for that. */
const LISTED_UNARMED = [
  Unit.Oracle,
  Unit.Carrier,
  Unit.WidowMineBurrowed,
  Unit.Battlecruiser,
  Unit.Baneling,
  Unit.LocustMPFlying,
];
/** For an add-on, the game gives a radius that also covers its building. */
const ADD_ON_RADIUS = 3.5;
const TARGET_TYPES = {
  ground: Api.WeaponTargetType.Ground,
  air: Api.WeaponTargetType.Air,
  any: Api.WeaponTargetType.Any,
};
const VERBS = { build: "Build", addOn: "Build", train: "Train", morph: "Morph", research: "Research" };

function dense<Row>(count: number, rows: Iterable<readonly [number, Row]>, blank: (id: number) => Row): Row[] {
  const table = Array.from({ length: count }, (_, id) => blank(id));
  for (const [id, row] of rows) table[id] = row;
  return table;
}

const isConstruction = ({ kind, loops }: { kind: EffectKind; loops: number }) => kind === EffectKind.spawn && loops > 0;

function describeCommand({ id, link, index, button, target, places, ability }: Command): Draft<Api.AbilityData> {
  const how = PRODUCTS.find(({ name }) => name === button && ability === undefined)?.how;
  const range = ability === undefined ? 0 : ABILITIES[ability].range;
  // The game gives no footprint for a landing, or for what appears at once.
  const isBuilt = places !== undefined && (ability === undefined || ABILITIES[ability].effects.some(isConstruction));
  const side = isBuilt ? places.footprint : 0;
  return {
    ...{ ability_id: id, link_name: link, link_index: index, button_name: button, available: true, target },
    friendly_name: how ? `${VERBS[how]} ${button}` : button,
    allow_autocast: ability !== undefined && ABILITIES[ability].isSwitchable,
    is_building: side > 0,
    footprint_radius: how === "addOn" ? ADD_ON_RADIUS : side / 2,
    is_instant_placement: how === "addOn",
    cast_range: range === NEVER ? 500 : range / CELL,
  };
}

function abilityTable(): Draft<Api.AbilityData>[] {
  const table = dense<Draft<Api.AbilityData>>(
    ids.ABILITY_ID_COUNT,
    [...allCommands()].map(([id, command]) => [id, describeCommand(command)]),
    (ability_id) => ({ ability_id }),
  );
  const tumour = table[ABILITIES[Ability.CreepTumorBuild].gameId as number];
  table[ids.AbilityId.BuildCreepTumor] = {
    ...tumour,
    ability_id: ids.AbilityId.BuildCreepTumor,
    link_name: "ZergBuild",
  };
  for (const [key, [name, target, specific]] of Object.entries(ids.GENERIC_ABILITIES)) {
    const id = Number(key);
    const like = specific.map((each) => table[each]).find(({ available }) => available);
    const names = { link_name: name, link_index: 0, button_name: name, friendly_name: name };
    table[id] = { ...like, ...names, ability_id: id, target, available: like !== undefined };
    for (const each of specific) {
      table[each] = {
        ...(table[each].available ? table[each] : table[id]),
        ability_id: each,
        remaps_to_ability_id: id,
      };
    }
  }
  return table;
}

function describeWeapon({ targets, damage, bonus, hits = 1, range, cooldown }: WeaponRow): Draft<Api.Weapon> {
  const damage_bonus = bonus?.[1] ? [{ attribute: Api.Attribute[bonus[0]], bonus: bonus[1] }] : [];
  return { type: TARGET_TYPES[targets], damage, damage_bonus, attacks: hits, range, speed: cooldown };
}

/** For a type that nobody buys: the ability that summons it or changes another into it. */
function abilityInto(type: UnitType) {
  const gives = ({ kind, subject, isHallucination }: (typeof ABILITIES)[number]["effects"][number]) =>
    (kind === EffectKind.spawn || kind === EffectKind.morph) && subject === type.id && !isHallucination;
  const ability = ABILITIES.find(({ gameId, effects }) => gameId !== undefined && effects.some(gives));
  return ability && { id: ability.gameId, loops: ability.effects.find(gives)?.loops };
}

/** The types that it counts as. python-sc2 also takes a morph's price from them. */
function aliasesOf(type: UnitType): number[] {
  const { how, maker } = PRODUCTS[type.id];
  const source = how === "morph" && UNITS[maker].supplyProvided > 0 ? maker : NONE;
  const others = new Set([type.family, type.earlierStage, type.detached, source]);
  return [...others].filter((id) => id !== NONE && id !== type.id).map((id) => UNITS[id].gameId);
}

/** A Zerg building's price includes its Drone, and an egg has none. */
function priceOf(type: UnitType): Draft<Api.UnitTypeData> {
  if (type.conditions & Condition.Immature) return { food_required: type.supply };
  const { traits, race } = UNITS[type.family];
  const worker = traits & Trait.ConsumesBuilder && race ? UNITS[race.worker].minerals : 0;
  return { mineral_cost: type.minerals + worker, vespene_cost: type.gas, food_required: type.supply };
}

function describeType(type: UnitType): Draft<Api.UnitTypeData> {
  const { row } = UNIT_ROWS[type.id];
  const { how, requires, requiresTechLab } = PRODUCTS[type.id];
  const summoning = how ? undefined : abilityInto(type);
  return {
    ...{ unit_id: type.gameId, name: type.name, available: true, race: type.race && ids.API_RACES[type.race.name] },
    ...priceOf(type),
    ...{ cargo_size: type.cargoSize, food_provided: type.supplyProvided, sight_range: row.sight },
    ...{ movement_speed: row.speed, armor: row.armor, has_vespene: (type.traits & Trait.GasMine) !== 0 },
    ability_id: ids.MAKING_IDS[type.id]?.id ?? summoning?.id,
    build_time: row.buildLoops ?? summoning?.loops,
    tech_alias: aliasesOf(type),
    unit_alias: how || type.family === type.id ? undefined : UNITS[type.family].gameId,
    tech_requirement: UNITS[requires === NONE && requiresTechLab ? Unit.TechLab : requires]?.gameId,
    require_attached: requiresTechLab,
    attributes: row.attributes.map((name) => Api.Attribute[name]).sort((a, b) => a - b),
    weapons: LISTED_UNARMED.includes(type.id) ? [] : row.weapons?.map(describeWeapon),
  };
}

function describeOtherType([name, unit_id]: [string, number]): Draft<Api.UnitTypeData> {
  const [has_minerals, has_vespene] = [name.includes("Mineral"), name.includes("Vespene")];
  const attributes = has_minerals || has_vespene ? [Api.Attribute.Structure] : [];
  return { unit_id, name, available: true, has_minerals, has_vespene, attributes };
}

function typeTable(custom: readonly CustomType[]): Draft<Api.UnitTypeData>[] {
  const rows = [
    ...[...ids.TYPE_BY_ID.values()].map(describeType),
    ...Object.entries(ids.OTHER_TYPES).map(describeOtherType),
    ...custom.map(({ id, name, type }) => ({ ...describeType(type), unit_id: id, name, ability_id: 0 })),
  ];
  const count = Math.max(ids.FIRST_CUSTOM_TYPE, ...custom.map(({ id }) => id + 1));
  return dense(
    count,
    rows.map((row) => [row.unit_id as number, row]),
    (unit_id) => ({ unit_id }),
  );
}

function upgradeTable(): Draft<Api.UpgradeData>[] {
  const rows = PRODUCTS.slice(UNIT_COUNT).map((product) => ({
    ...{ upgrade_id: ids.upgradeId(product), name: product.name, ability_id: ids.MAKING_IDS[product.id]?.id },
    ...{ mineral_cost: product.minerals, vespene_cost: product.gas, research_time: product.loops },
  }));
  return dense<Draft<Api.UpgradeData>>(
    ids.UPGRADE_ID_COUNT,
    rows.map((row) => [row.upgrade_id, row]),
    (upgrade_id) => ({ upgrade_id }),
  );
}

function buffTable(): Draft<Api.BuffData>[] {
  const named = [...BUFFS.map(({ name, gameId }) => [name, gameId] as const), ...Object.entries(ids.OTHER_BUFFS)];
  const rows = named.flatMap(([name, buff_id]) => (buff_id ? [[buff_id, { buff_id, name }] as const] : []));
  return dense<Draft<Api.BuffData>>(ids.BUFF_ID_COUNT, rows, (buff_id) => ({ buff_id }));
}

function effectTable(): Draft<Api.EffectData>[] {
  const radius = UNITS[Unit.LiberatorAG].weapons[0].zoneRadius;
  const zones = Object.values(ids.LIBERATOR_ZONE).map((gameId) => ({ gameId, name: "LiberatorDefenderZone", radius }));
  const rows = [...AREAS, ...zones].flatMap(({ gameId: effect_id, name, radius }) =>
    effect_id ? [[effect_id, { effect_id, name, friendly_name: name, radius: radius / CELL }] as const] : [],
  );
  return dense<Draft<Api.EffectData>>(ids.EFFECT_ID_COUNT, rows, (effect_id) => ({ effect_id }));
}

export function gameData(request: Draft<Api.RequestData>, custom: readonly CustomType[] = []): Draft<Api.ResponseData> {
  return {
    abilities: request.ability_id ? abilityTable() : [],
    units: request.unit_type_id ? typeTable(custom) : [],
    upgrades: request.upgrade_id ? upgradeTable() : [],
    buffs: request.buff_id ? buffTable() : [],
    effects: request.effect_id ? effectTable() : [],
  };
}
