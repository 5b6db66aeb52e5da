/** The debug commands that change the game, as scene commands. */
import type { UpgradeName } from "../../../src/catalog/ids.js";
import { Trait } from "../../../src/catalog/kinds.js";
import { UNIT_COUNT } from "../../../src/catalog/units.js";
import { InputError } from "../../../src/core/errors.js";
import { clamp, NONE } from "../../../src/core/fixed.js";
import {
  Cheat,
  checkCreate,
  finishedCount,
  type Game,
  NEUTRAL,
  PLAYERS,
  resolve,
  resourceOf,
  setScene,
  totalCount,
} from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";
import type { CustomType } from "../server/scenario.js";
import { pointInPlay } from "./actions.js";
import { engineTag, NEUTRAL_OWNER, TYPE_BY_ID } from "./ids.js";

const State = Api.DebugGameState;

const RESOURCE_GRANT = 5000;
const LARGEST_FIGURE = 1_000_000;
/** How far from the point that it was asked for something new may end up, in cells. */
const SEARCH_RADIUS = 24;

const CHEATS: Partial<Record<Api.DebugGameState, keyof typeof Cheat>> = {
  [State.show_map]: "showMap",
  [State.god]: "god",
  [State.food]: "ignoreSupply",
  [State.free]: "ignorePrices",
  [State.cooldown]: "ignoreCooldowns",
  [State.tech_tree]: "ignoreRequirements",
  [State.fast_build]: "fastBuild",
};

/** Nearest first. */
const OFFSETS = Array.from({ length: (2 * SEARCH_RADIUS + 1) ** 2 }, (_, i) => [
  (i % (2 * SEARCH_RADIUS + 1)) - SEARCH_RADIUS,
  Math.floor(i / (2 * SEARCH_RADIUS + 1)) - SEARCH_RADIUS,
]).sort(([ax, ay], [bx, by]) => ax * ax + ay * ay - bx * bx - by * by);

/** Like the game, it puts each where there is room, and gives up silently once there is none. */
export function createUnits(g: Game, request: Api.DebugCreateUnit, custom: readonly CustomType[]): void {
  const { unit_type, owner, pos, quantity } = request;
  const type = custom.find(({ id }) => id === unit_type)?.type ?? TYPE_BY_ID.get(unit_type);
  if (!type || !g.setup.roster.productByName.has(type.name)) {
    throw new InputError(`create_unit: this game cannot create the unit type ${unit_type}.`);
  }
  if (type.race ? owner < 1 || owner > PLAYERS : ![0, 1, 2, NEUTRAL_OWNER].includes(owner)) {
    throw new InputError(`create_unit: a ${type.name} cannot have the owner ${owner}.`);
  }
  const centre = pos && pointInPlay(g, pos);
  if (!centre) throw new InputError("create_unit needs a position.");
  const player = type.race ? owner - 1 : undefined;
  const offsets = type.traits & Trait.GasMine ? OFFSETS.slice(0, 9) : OFFSETS;
  let made = 0;
  for (const [dx, dy] of offsets) {
    const [x, y] = [centre.x + dx, centre.y + dy];
    while (made < quantity) {
      const refusal = checkCreate(g, player ?? NEUTRAL, type.id, x, y);
      if (refusal === "TooManyEntities") return;
      if (refusal) break;
      setScene(g, { kind: "create", player, type: type.name, x, y });
      made++;
    }
    if (made === quantity) return;
  }
}

/** A tag of something that is dead already is no error. */
export function killUnits(g: Game, { tag: tags }: Api.DebugKillUnit): void {
  for (const unit of tags.map(engineTag)) {
    if (resolve(g, unit) !== NONE) setScene(g, { kind: "kill", unit });
    else if (resourceOf(g, 0, unit) !== NONE) throw new InputError("kill_unit: a resource cannot be removed.");
  }
}

export function setUnitValue(g: Game, { unit_value, value, unit_tag }: Api.DebugSetUnitValue): void {
  const unit = engineTag(unit_tag);
  if (Number.isNaN(value)) throw new InputError("unit_value: the value is not a number.");
  if (resolve(g, unit) === NONE) return;
  const { Life, Shields } = Api.DebugSetUnitValueUnitValue;
  const field = unit_value === Life ? "health" : unit_value === Shields ? "shields" : "energy";
  const kills = field === "health" && value <= 0;
  setScene(g, kills ? { kind: "kill", unit } : { kind: "set", unit, [field]: clamp(value, 0, LARGEST_FIGURE) });
}

/** One more level of each line, and every other upgrade, of all races. */
function grantNextUpgrades(g: Game, player: number): void {
  const next = g.setup.roster.products.filter(
    ({ id, how, requiresResearch }) =>
      how === "research" &&
      totalCount(g, player, id) === 0 &&
      (requiresResearch === NONE || finishedCount(g, player, UNIT_COUNT + requiresResearch) > 0),
  );
  for (const { name } of next) setScene(g, { kind: "grantUpgrade", player, type: name as UpgradeName });
}

/** Each applies to the player who asks, and a switch is turned off by asking again. Returns the minerals and gas given. */
export function changeGameState(g: Game, player: number, state: Api.DebugGameState): [number, number] {
  const cheat = CHEATS[state];
  const minerals = state === State.minerals || state === State.all_resources ? RESOURCE_GRANT : 0;
  const gas = state === State.gas || state === State.all_resources ? RESOURCE_GRANT : 0;
  if (cheat) setScene(g, { kind: "cheat", player, cheat, on: !(g.cheats(player) & Cheat[cheat]) });
  else if (state === State.upgrade) grantNextUpgrades(g, player);
  else if (minerals + gas > 0) setScene(g, { kind: "grantResources", player, minerals, gas });
  else throw new InputError(`game_state: ${state} is no known switch.`);
  return [minerals, gas];
}
