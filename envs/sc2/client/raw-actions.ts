/** From an intent that the mirror has just accepted to the raw action that orders the same of the game. */
import type { AbilityType } from "../../../src/catalog/abilities.js";
import { Ability } from "../../../src/catalog/ids.js";
import { Aim, EffectKind, Trait } from "../../../src/catalog/kinds.js";
import type { Product } from "../../../src/catalog/products.js";
import { UNITS } from "../../../src/catalog/units.js";
import { CELL, cells, NONE } from "../../../src/core/fixed.js";
import {
  firstIn,
  type Game,
  type Intent,
  Order,
  resolve,
  resourceOf,
  Status,
  snap,
  typeOf,
} from "../../../src/game/index.js";
import type { Api, Draft } from "../protocol/messages.js";
import { commandsFor } from "../raw/commands.js";
import { AbilityId, GATHER_IDS, genericId, MAKING_IDS, warpInId } from "../raw/ids.js";
import { rallyIdsOf } from "../raw/rally.js";
import { livingSlots } from "./bodies.js";
import { OWN } from "./links.js";
import type { Place } from "./map-document.js";
import type { Mirror } from "./mirror.js";

type Command = Draft<Api.ActionRawUnitCommand>;
type Of<Kind> = Extract<Intent, { kind: Kind }>;

const GATHER = GATHER_IDS.SCV ?? 0;
/** Each is sent as its generic ability, since a Battlecruiser or a Drone has specific ones of its own. */
const BASIC_IDS = {
  move: AbilityId.Move,
  follow: AbilityId.Move,
  attack: AbilityId.Attack,
  attackMove: AbilityId.Attack,
  patrol: AbilityId.Patrol,
  hold: AbilityId.HoldPosition,
  stop: AbilityId.Stop,
  gather: GATHER,
  returnCargo: GATHER + 1,
};

export function actorOf(intent: Intent): number {
  return "unit" in intent ? intent.unit : intent.building;
}

function atPoint({ links }: Mirror, place: Place): Command {
  return { target_world_space_pos: links.apiPlace(place) };
}

function atEntity(mirror: Mirror, e: number): Command {
  return atPoint(mirror, { x: mirror.game.x(e) / CELL, y: mirror.game.y(e) / CELL });
}

/** Gas is gathered from the building, and not from the geyser. */
function atResource({ game: g, links }: Mirror, resource: number): Command {
  const mine = g.isGeyser(resource) ? livingSlots(g, OWN).find((e) => g.geyser(e) === resource) : undefined;
  return { target_unit_tag: mine === undefined ? links.resourceTags[resource] : links.apiTag(g.tag(mine)) };
}

function aimOf(mirror: Mirror, intent: Intent): Command {
  if ("resource" in intent && intent.resource !== undefined) return atResource(mirror, intent.resource);
  if ("target" in intent && intent.target) return { target_unit_tag: mirror.links.apiTag(intent.target) };
  return "x" in intent && intent.x !== undefined && intent.y !== undefined ? atPoint(mirror, intent as Place) : {};
}

function productOf(g: Game, { type }: { type: string }): Product {
  return g.setup.roster.productByName.get(type) as Product;
}

/** `type` is the caster's as it was before the intent, which may have changed its mode at once. */
function abilityOf(type: number, name: string): AbilityType | undefined {
  const id = Ability[name as keyof typeof Ability];
  return UNITS[type].abilities.find((own) => own.id === id || own.general === id);
}

function build(mirror: Mirror, intent: Of<"build">): Command {
  const g = mirror.game;
  const { id } = productOf(g, intent);
  const { footprint, traits } = UNITS[id];
  const site = { x: snap(cells(intent.x), footprint) / CELL, y: snap(cells(intent.y), footprint) / CELL };
  const geyser = g.setup.map.resources.findIndex(({ x, y }) => x === site.x && y === site.y);
  const aim = traits & Trait.GasMine ? { target_unit_tag: mirror.links.resourceTags[geyser] } : atPoint(mirror, site);
  return { ability_id: MAKING_IDS[id]?.id, ...aim };
}

/** The mirror has found room near the intent's point, where the retail game would refuse a point that is taken. */
function warpIn(mirror: Mirror, intent: Of<"warpIn">): Command {
  const product = productOf(mirror.game, intent);
  const newest = firstIn(mirror.game, OWN, UNITS[product.id].list);
  return { ability_id: warpInId(product).id, ...atEntity(mirror, newest) };
}

function cast(mirror: Mirror, intent: Of<"cast">, e: number, type: number): Command {
  const { game: g, links } = mirror;
  const ability = abilityOf(type, intent.ability);
  const effect = ability?.effects[0]?.kind;
  const target = links.apiTag(intent.target ?? 0);
  if (effect === EffectKind.merge)
    return { ability_id: AbilityId.MorphArchon, unit_tags: [links.apiTag(intent.unit), target] };
  if (effect === EffectKind.enter || g.order(e) === Order.Construct)
    return { ability_id: AbilityId.Smart, target_unit_tag: target };
  // A transport that flies unloads where it is by aiming at itself.
  const unloadAt = effect === EffectKind.unloadNext && ability?.aim === Aim.self && abilityOf(type, "UnloadAllAt");
  if (unloadAt) return { ability_id: unloadAt.gameId, target_unit_tag: links.apiTag(intent.unit) };
  if (ability?.aim === Aim.unit) return { ability_id: ability.gameId, target_unit_tag: target };
  if (ability?.aim !== Aim.point) return { ability_id: ability?.gameId };
  const { x, y } = intent;
  return {
    ability_id: ability.gameId,
    ...(x === undefined || y === undefined ? atEntity(mirror, e) : atPoint(mirror, { x, y })),
  };
}

function commandOf(mirror: Mirror, intent: Exclude<Intent, Of<"autocast">>, type: number): Command {
  const g = mirror.game;
  const e = resolve(g, actorOf(intent));
  switch (intent.kind) {
    case "build":
      return build(mirror, intent);
    case "cast":
      return cast(mirror, intent, e, type);
    case "warpIn":
      return warpIn(mirror, intent);
    case "train":
    case "morph":
    case "addOn":
    case "research":
      return { ability_id: MAKING_IDS[productOf(g, intent).id]?.id };
    case "cancel": {
      const hadQueue = e !== NONE && g.status(e) === Status.Ready && typeOf(g, e).footprint > 0;
      return { ability_id: genericId(hadQueue ? AbilityId.CancelLast : AbilityId.CancelBuilding) };
    }
    case "rally": {
      const [forAll, forWorkers = forAll] = rallyIdsOf(UNITS[type]);
      const isOnResource = intent.resource !== undefined || resourceOf(g, OWN, intent.target ?? 0) !== NONE;
      return { ability_id: isOnResource ? forWorkers : forAll, ...aimOf(mirror, intent) };
    }
    default:
      return { ability_id: genericId(BASIC_IDS[intent.kind]), ...aimOf(mirror, intent) };
  }
}

/** The engine takes these from a Larva, an egg or a building in flight, to which the game gives no such ability. */
const NOT_FOR_ALL: readonly Intent["kind"][] = ["stop", "hold", "rally"];

/** Undefined if it names something that the game does not have yet, such as a unit that was warped in this very step. */
export function rawActionOf(mirror: Mirror, intent: Intent, actorType: number): Draft<Api.ActionRaw> | undefined {
  const tag = mirror.links.apiTag(actorOf(intent));
  if (tag === 0) return undefined;
  if (intent.kind === "autocast") {
    return { toggle_autocast: { ability_id: abilityOf(actorType, intent.ability)?.gameId, unit_tags: [tag] } };
  }
  const command = { unit_tags: [tag], ...commandOf(mirror, intent, actorType) };
  if (command.ability_id === undefined || command.target_unit_tag === 0) return undefined;
  if (NOT_FOR_ALL.includes(intent.kind) && commandsFor(UNITS[actorType], command.ability_id).length === 0)
    return undefined;
  return { unit_command: { ...command, queue_command: "queue" in intent && intent.queue } };
}
