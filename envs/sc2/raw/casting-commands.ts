/** The catalog's abilities, under the ids and with the aims that the API gives them. */
import { ABILITIES, type AbilityType } from "../../../src/catalog/abilities.js";
import { Ability } from "../../../src/catalog/ids.js";
import { Aim, EffectKind, List, Timing, Trait } from "../../../src/catalog/kinds.js";
import { hasAbility, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import {
  type CheckResult,
  checkFree,
  checkIntent,
  checkReady,
  firstIn,
  type Game,
  gap,
  ownerOf,
  roomIn,
  Status,
} from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";
import type { Call, Command } from "./command.js";
import { AbilityId, genericId } from "./ids.js";

const { None, Point, Unit, PointOrUnit } = Api.AbilityDataTarget;

const LOAD_ALL_RANGE = 8 * CELL;
const UNLOAD_ALL = genericId(ABILITIES[Ability.BunkerUnloadAll].gameId as number);
/** The game also takes a unit for these, which are aimed at a point here. */
const POINT_OR_UNIT = [Ability.CalldownMULE, Ability.KD8Charge];

function targetOf({ id, aim, general }: AbilityType): Api.AbilityDataTarget {
  if (general === Ability.UnloadAllAt || POINT_OR_UNIT.includes(id)) return PointOrUnit;
  return aim === Aim.point ? Point : aim === Aim.unit ? Unit : None;
}

function checkCast(g: Game, e: number, { id, name, aim }: AbilityType): CheckResult {
  if (aim === Aim.self) return checkIntent(g, ownerOf(e), { kind: "cast", unit: g.tag(e), ability: name });
  return checkFree(g, e) || checkReady(g, e, id);
}

function cast({ unit, target, point, give }: Call, { name: ability, aim, general }: AbilityType): CheckResult {
  if (aim === Aim.self) return give({ kind: "cast", unit, ability });
  if (aim === Aim.unit) return target === 0 ? "InvalidTarget" : give({ kind: "cast", unit, ability, target });
  // A transport that is aimed at itself unloads as it flies on.
  if (general === Ability.UnloadAllAt && target === unit) return give({ kind: "cast", unit, ability: "UnloadAll" });
  return point ? give({ kind: "cast", unit, ability, ...point }) : "InvalidTarget";
}

function casting(ability: AbilityType): Command {
  const [{ kind, subject }] = ability.effects;
  const made = kind === EffectKind.spawn || kind === EffectKind.morph ? UNITS[subject] : undefined;
  const isShared = [EffectKind.morph, EffectKind.teleport].includes(kind) || ability.timing === Timing.channelled;
  return {
    ...{ id: ability.gameId as number, link: ability.name, button: ability.name, target: targetOf(ability) },
    ability: ability.id,
    generic: ability.general === Ability.UnloadAll ? UNLOAD_ALL : undefined,
    isForOne: ability.aim === Aim.self ? kind === EffectKind.spawn : !isShared && kind !== EffectKind.unloadNext,
    places: ability.aim === Aim.point && made?.footprint ? made : undefined,
    check: (g, e) => checkCast(g, e, ability),
    run: (call) => cast(call, ability),
  };
}

const checkRoom: Command["check"] = (g, e) => checkFree(g, e) || (roomIn(g, e) > 0 ? null : "QueueFull");

/** Here it is the passenger's ability. */
const BUNKER_LOAD: Command = {
  ...casting(ABILITIES[Ability.BunkerLoad]),
  check: checkRoom,
  run: ({ unit, target, give }) => give({ kind: "cast", unit: target, ability: "EnterBunker", target: unit }),
};

const LOAD_ALL: Command = {
  ...{ id: AbilityId.LoadAll, link: "CommandCenterTransport", index: 4, button: "LoadAll", target: None },
  check: checkRoom,
  run({ g, player, e, unit, give }) {
    const workers: number[] = [];
    for (let worker = firstIn(g, player, List.Workers); worker !== NONE; worker = g.listNext(worker)) {
      if (g.status(worker) === Status.Ready && gap(g, e, worker) <= LOAD_ALL_RANGE) workers.push(worker);
    }
    const nearest = workers.sort((a, b) => gap(g, e, a) - gap(g, e, b)).slice(0, roomIn(g, e));
    const refusals = nearest.map((worker) => give({ kind: "cast", unit, ability: "Load", target: g.tag(worker) }));
    return refusals.includes(null) ? null : "InvalidTarget";
  },
};

/** `actions.ts` aims each Templar at another of the same command. */
const MORPH_ARCHON: Command = {
  ...casting(ABILITIES[Ability.ArchonWarp]),
  ...{ id: AbilityId.MorphArchon, target: None, isForOne: false },
};

export function castingCommands(type: UnitType): Command[] {
  const ordered = type.abilities.filter(
    ({ id, aim, gameId }) => gameId && aim !== Aim.none && id !== Ability.BunkerLoad,
  );
  return [
    ...ordered.map(casting),
    ...(type.traits & Trait.PassengersFire ? [BUNKER_LOAD] : []),
    ...(hasAbility(type, Ability.CommandCenterTransport) ? [LOAD_ALL] : []),
    ...(hasAbility(type, Ability.ArchonWarp) ? [MORPH_ARCHON] : []),
  ];
}
