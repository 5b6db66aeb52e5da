/** The answers to `query`, by what the player knows. */
import { Unit } from "../../../src/catalog/ids.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, cells, HALF_CELL, NONE } from "../../../src/core/fixed.js";
import {
  ADD_ON_X,
  ADD_ON_Y,
  Cell,
  type CheckResult,
  cellAt,
  cellBits,
  checkPrice,
  checkSite,
  enemyOf,
  findNear,
  type Game,
  isPowered,
  onMap,
  ownerOf,
  resolve,
  Status,
  seesGround,
  slotBuffer,
  snap,
  speedOf,
  typeOf,
} from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";
import { type Actor, pointInPlay } from "./actions.js";
import { allCommands, commandsOf } from "./commands.js";
import type { PathingGrid } from "./grids.js";
import { AbilityId, engineTag, GENERIC_ABILITIES } from "./ids.js";
import type { PathFinder } from "./paths.js";
import { actionResult } from "./results.js";

/** What `ignore_resource_requirements` ignores. */
const SHORTAGES: readonly CheckResult[] = [
  "NotEnoughMinerals",
  "NotEnoughGas",
  "NotEnoughSupply",
  "NotEnoughEnergy",
  "OnCooldown",
];

const near = slotBuffer();

export interface Questioner extends Actor {
  readonly pathing: PathingGrid;
  readonly paths: PathFinder;
}

/** The slot of an entity that the player owns or sees, or `NONE`. */
function knownSlot({ g, player }: Questioner, tag: number): number {
  const e = resolve(g, engineTag(tag));
  return e >= 0 && (ownerOf(e) === player || g.seen(e)) ? e : NONE;
}

function pathLength(asker: Questioner, { start_pos, unit_tag, end_pos }: Api.RequestQueryPathing): number {
  const { g, pathing, paths } = asker;
  const e = knownSlot(asker, unit_tag);
  const from = e === NONE ? start_pos && pointInPlay(g, start_pos) : { x: g.x(e) / CELL, y: g.y(e) / CELL };
  const to = end_pos && pointInPlay(g, end_pos);
  if (!from || !to) return 0;
  if (e !== NONE && typeOf(g, e).traits & Trait.Flying) return Math.hypot(to.x - from.x, to.y - from.y);
  return paths.distance(pathing.refresh().open, from, to);
}

function availableAbilities(asker: Questioner, unit_tag: number, ignoresShortages: boolean) {
  const { g, player, controlsEnemy } = asker;
  const e = knownSlot(asker, unit_tag);
  if (e === NONE) return { unit_tag };
  const commands = controlsEnemy || ownerOf(e) === player ? commandsOf(typeOf(g, e)) : [];
  const usable = commands.filter(({ check }) => {
    const refusal = check(g, e);
    return !refusal || (ignoresShortages && SHORTAGES.includes(refusal));
  });
  const abilities = usable.map(({ id, target }) => ({
    ability_id: id,
    requires_point: target !== Api.AbilityDataTarget.None && target !== Api.AbilityDataTarget.PointOrNone,
  }));
  return { unit_tag, unit_type_id: typeOf(g, e).gameId, abilities };
}

/** An enemy that the player sees is in the way, and so is a unit of its own that cannot step aside. */
function isOccupied(g: Game, player: number, x: number, y: number, side: number, except: number): boolean {
  return [player, enemyOf(player)].some((owner) =>
    near.subarray(0, findNear(g, owner, x, y, side * CELL, near)).some((e) => {
      const { traits, conditions, footprint } = typeOf(g, e);
      if (e === except || g.status(e) === Status.Inside || traits & (Trait.Flying | Trait.Intangible)) return false;
      const staysPut = speedOf(g, e) === 0 && !(traits & Trait.Underfoot) && !(conditions & Condition.Immature);
      const reach = side * HALF_CELL + (footprint > 0 ? footprint * HALF_CELL : g.radius(e));
      return (owner === player ? staysPut : g.seen(e)) && Math.abs(g.x(e) - x) < reach && Math.abs(g.y(e) - y) < reach;
    }),
  );
}

function checkBuilding(g: Game, player: number, type: UnitType, x: number, y: number, except: number): CheckResult {
  if (!onMap(g, x, y)) return "SiteBlocked";
  if (type.traits & Trait.Temporary && !seesGround(g, player, x, y)) return "SiteBlocked";
  return (
    checkSite(g, player, type, x, y) || (isOccupied(g, player, x, y, type.footprint, except) ? "SiteBlocked" : null)
  );
}

function checkWarpIn({ g, player, pathing }: Questioner, x: number, y: number): CheckResult {
  if (!isPowered(g, player, x, y)) return "Unpowered";
  const cell = cellAt(g, x, y);
  return pathing.refresh().open[cell] && !(cellBits(g, cell) & Cell.Cliff) ? null : "SiteBlocked";
}

function placedBy(id: number): UnitType | undefined {
  if (id === AbilityId.BuildCreepTumor) return UNITS[Unit.CreepTumor];
  return allCommands().get(GENERIC_ABILITIES[id]?.[2][0] ?? id)?.places;
}

function checkPlacement(
  asker: Questioner,
  query: Api.RequestQueryBuildingPlacement,
  ignoresPrice: boolean,
): CheckResult {
  const { g, player } = asker;
  const type = placedBy(query.ability_id);
  if (!type) return "NotCapable";
  const [x, y] = [cells(query.target_pos?.x ?? 0), cells(query.target_pos?.y ?? 0)];
  if (!onMap(g, x, y)) return "SiteBlocked";
  const product = PRODUCTS[type.id];
  const isBought =
    allCommands().get(GENERIC_ABILITIES[query.ability_id]?.[2][0] ?? query.ability_id)?.ability === undefined;
  const refusal = ignoresPrice || !isBought ? null : checkPrice(g, player, product);
  if (refusal || type.footprint === 0) return refusal || checkWarpIn(asker, x, y);
  const placer = knownSlot(asker, query.placing_unit_tag);
  // An add-on is asked for at the place of its building.
  const isAddOn = product.how === "addOn";
  const side = isAddOn ? UNITS[product.maker].footprint : type.footprint;
  const [dx, dy] = isAddOn ? [ADD_ON_X, ADD_ON_Y] : [0, 0];
  return checkBuilding(g, player, type, snap(x, side) + dx, snap(y, side) + dy, placer);
}

export function answerQuery(asker: Questioner, query: Api.RequestQuery): Draft<Api.ResponseQuery> {
  const ignores = query.ignore_resource_requirements;
  return {
    pathing: query.pathing.map((each) => ({ distance: pathLength(asker, each) })),
    abilities: query.abilities.map(({ unit_tag }) => availableAbilities(asker, unit_tag, ignores)),
    placements: query.placements.map((each) => ({ result: actionResult(checkPlacement(asker, each, ignores)) })),
  };
}
