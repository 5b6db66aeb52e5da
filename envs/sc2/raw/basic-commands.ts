/** Moving, attacking, mining, rallying, cancelling, and the right click. */
import { Ability } from "../../../src/catalog/ids.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { hasAbility, type UnitType } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import {
  type CheckResult,
  checkIntent,
  enemyOf,
  type Game,
  type Intent,
  Order,
  ownerOf,
  queuedOrderCount,
  queuedProduct,
  resolve,
  resourceOf,
  Status,
  typeOf,
} from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";
import type { Call, Command } from "./command.js";
import { AbilityId, GATHER_IDS, genericId } from "./ids.js";
import { hasWorkerRally, rally, rallyIdsOf, rallyWorkers } from "./rally.js";

const { None, Unit, PointOrUnit } = Api.AbilityDataTarget;

function checking(intent: (unit: number, x: number, y: number) => Intent): Command["check"] {
  return (g, e) => checkIntent(g, ownerOf(e), intent(g.tag(e), g.x(e) / CELL, g.y(e) / CELL));
}

const checkMove = checking((unit, x, y) => ({ kind: "move", unit, x, y }));
const checkFinished: Command["check"] = (g, e) => (g.status(e) === Status.Unfinished ? "Unfinished" : null);

function walk({ give, unit, point }: Call, kind: "move" | "attackMove" | "patrol"): CheckResult {
  return point ? give({ kind, unit, ...point }) : "InvalidTarget";
}

function move(call: Call): CheckResult {
  const { g, give, unit, target } = call;
  const leader = resolve(g, target);
  const leads = leader >= 0 && typeOf(g, leader).footprint === 0;
  return leads && !give({ kind: "follow", unit, target }) ? null : walk(call, "move");
}

/** A unit goes to a building that is only remembered, and a healer follows its target. */
function attack(call: Call): CheckResult {
  const { give, unit, target, point } = call;
  if (target === 0) return walk(call, "attackMove");
  const refusal = give({ kind: "attack", unit, target });
  if (refusal === "NotCapable") return move(call);
  return refusal === "TargetNotVisible" && point ? walk(call, "attackMove") : refusal;
}

function gather(call: Call): CheckResult {
  const { g, player, e, unit, target } = call;
  const resource = resourceOf(g, player, target);
  if (resource === NONE) return "InvalidTarget";
  // Bots repeat this order at every step, which in the game costs no mining time.
  if (g.order(e) === Order.Gather && g.subject(e) === resource && queuedOrderCount(g, e) === 0) return null;
  const intent = { kind: "gather", unit, resource } as const;
  if (!awaitsMine(g, player, resource)) return call.give(intent);
  const refusal = walk(call, "move");
  if (!refusal) call.giveLater(intent);
  return refusal;
}

/** Whether the player's building on a geyser is unfinished. */
export function awaitsMine(g: Game, player: number, resource: number): boolean {
  const mine = resolve(g, g.resourceMine(resource));
  return mine !== NONE && ownerOf(mine) === player && g.status(mine) === Status.Unfinished;
}

/** What a right click on one of the player's own entities may mean, the likeliest first. */
function clicksOnOwn({ g, e, unit, target }: Call, other: number): Intent[] {
  const intents: Intent[] = [{ kind: "cast", unit, ability: "Repair", target }];
  const type = typeOf(g, other);
  if (type.traits & Trait.TownHall) return [{ kind: "returnCargo", unit }, ...intents];
  intents.push({ kind: "cast", unit, ability: "EnterBunker", target });
  if (hasAbility(type, Ability.Load)) intents.push({ kind: "cast", unit: target, ability: "Load", target: unit });
  if (hasAbility(typeOf(g, e), Ability.Load)) intents.push({ kind: "cast", unit, ability: "Load", target });
  return intents;
}

function smart(call: Call): CheckResult {
  const { g, player, e, unit, target, give } = call;
  const other = resolve(g, target);
  const isOwn = other !== NONE && ownerOf(other) === player;
  const resource = resourceOf(g, player, target);
  if (typeOf(g, e).footprint > 0 || typeOf(g, e).conditions & Condition.Immature) {
    if (resource !== NONE && hasWorkerRally(typeOf(g, e))) return rallyWorkers(call);
    const isEnemy = other !== NONE && ownerOf(other) === enemyOf(player);
    return isEnemy && !give({ kind: "attack", unit, target }) ? null : rally(call);
  }
  const isSite = isOwn && g.status(other) === Status.Unfinished;
  if (isSite && !give({ kind: "cast", unit, ability: "Repair", target })) return null;
  if (resource !== NONE && !gather(call)) return null;
  if (isOwn && clicksOnOwn(call, other).some((intent) => !give(intent))) return null;
  return target !== 0 && !isOwn && resource === NONE && !attack(call) ? null : move(call);
}

/** The intent that ends its morph, its add-on's construction or its channelling. */
function cancellation(g: Game, e: number): Intent | undefined {
  const addOn = resolve(g, g.attached(e));
  if (g.queueLength(e) > 0 && queuedProduct(g, e, 0).how === "morph") return { kind: "cancel", building: g.tag(e) };
  if (addOn !== NONE && g.status(addOn) === Status.Unfinished) return { kind: "cancel", building: g.tag(addOn) };
  return g.conditions(e) & Condition.Channelling ? { kind: "stop", unit: g.tag(e) } : undefined;
}

/** A command without an aim, which is there only while `intentFor` gives an intent. */
function plain(
  id: number,
  link: string,
  button: string,
  intentFor: (g: Game, e: number) => Intent | undefined,
): Command {
  return {
    ...{ id, link, button, target: None },
    check(g, e) {
      const intent = intentFor(g, e);
      return intent ? checkIntent(g, ownerOf(e), intent) : "NothingToCancel";
    },
    run({ g, e, give }) {
      const intent = intentFor(g, e);
      return intent ? give(intent) : "NothingToCancel";
    },
  };
}

function aimed(id: number, link: string, button: string, run: Command["run"], check = checkMove): Command {
  return { id, link, button, target: PointOrUnit, check, run };
}

const SMART = aimed(AbilityId.Smart, "", "Smart", smart, () => null);
const STOP = plain(AbilityId.Stop, "stop", "Stop", (g, e) => ({ kind: "stop", unit: g.tag(e) }));
const ATTACK = aimed(AbilityId.Attack, "attack", "Attack", attack, checkFinished);
const SCAN_MOVE = { ...aimed(AbilityId.ScanMove, "move", "AcquireMove", attack), index: 3 };
const MOVES: Command[] = [
  aimed(AbilityId.Move, "move", "Move", move),
  { ...aimed(AbilityId.Patrol, "move", "MovePatrol", (call) => walk(call, "patrol")), index: 1 },
  {
    ...plain(AbilityId.HoldPosition, "move", "MoveHoldPosition", (g, e) => ({ kind: "hold", unit: g.tag(e) })),
    index: 2,
  },
];
const CANCEL = plain(genericId(AbilityId.CancelBuilding), "GeneralCancel", "Cancel", cancellation);
const CANCEL_BUILDING = plain(AbilityId.CancelBuilding, "BuildInProgress", "CancelBuilding", (g, e) =>
  g.status(e) === Status.Unfinished ? { kind: "cancel", building: g.tag(e) } : undefined,
);
const CANCEL_LAST = plain(AbilityId.CancelLast, "que5", "Cancel", (g, e) =>
  g.queueLength(e) > 0 ? { kind: "cancel", building: g.tag(e) } : undefined,
);
const HALT_BUILDING = plain(AbilityId.HaltBuilding, "BuildInProgress", "Halt", (g, e) =>
  g.builder(e) === 0 ? undefined : { kind: "stop", unit: g.builder(e) },
);
const HALT_BUILDER = plain(AbilityId.HaltBuilder, "TerranBuild", "Halt", (g, e) =>
  g.order(e) === Order.Construct ? { kind: "stop", unit: g.tag(e) } : undefined,
);

function miningCommands({ name }: UnitType): Command[] {
  const id = GATHER_IDS[name];
  if (id === undefined) return [];
  const link = `${name}Harvest`;
  return [
    { ...aimed(id, link, "Gather", gather), target: Unit },
    { ...plain(id + 1, link, "ReturnCargo", (g, e) => ({ kind: "returnCargo", unit: g.tag(e) })), index: 1 },
  ];
}

function rallyCommands(type: UnitType): Command[] {
  const check = checking((building) => ({ kind: "rally", building }));
  return rallyIdsOf(type).map((id, i) => aimed(id, "Rally", "Rally", i === 0 ? rally : rallyWorkers, check));
}

export function basicCommands(type: UnitType): Command[] {
  const isBuilding = type.footprint > 0;
  const isArmed = type.weapons.length > 0 || (type.traits & Trait.PassengersFire) !== 0;
  const mayMove = !isBuilding && !(type.conditions & Condition.Immature);
  const rallies = rallyCommands(type);
  return [
    ...(mayMove || isArmed || rallies.length > 0 ? [SMART] : []),
    ...(mayMove || isArmed || hasAbility(type, Ability.RestoreShields) ? [STOP] : []),
    ...(mayMove ? MOVES : []),
    ...(isArmed ? [ATTACK] : mayMove ? [SCAN_MOVE] : []),
    ...miningCommands(type),
    ...rallies,
    ...(isBuilding ? [CANCEL_BUILDING] : []),
    ...(type.traits & Trait.NeedsBuilder ? [HALT_BUILDING] : []),
    ...(type.id === type.race?.worker && type.race.builderStays ? [HALT_BUILDER] : []),
    CANCEL_LAST,
    CANCEL,
  ];
}
