/** Crowded games with every type on both sides, and random intents and scene commands for them, most of them illegal. */

import type { UpgradeName } from "../../src/catalog/ids.js";
import { Trait } from "../../src/catalog/kinds.js";
import { PRODUCTS } from "../../src/catalog/products.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import type { RuleSetName } from "../../src/catalog/rules.js";
import { hasAbility, UNITS } from "../../src/catalog/units.js";
import { InputError } from "../../src/core/errors.js";
import { RandomStream } from "../../src/core/random.js";
import {
  checkIntent,
  type Game,
  type Intent,
  type SceneCommand,
  Status,
  setScene,
  tagOfResource,
} from "../../src/game/index.js";
import { Arena, drawnMap, ONE_BASE } from "./arena.js";

const SIDE = 64;
export const CHAOS_MAP = drawnMap(
  ["........", "........", "........", "...#....", "........", ".....#..", "^^#,,#..", "^^^//^^^"],
  SIDE / 8,
  ONE_BASE,
);
const UNIT_KINDS =
  "move attackMove patrol hold attack follow stop gather gather returnCargo autocast cancel rally".split(" ");
const JUNK = [undefined, null, Number.NaN, Infinity, -1, 0, 0.5, 1e12, "7", "toString", {}, [], true, 5n];

export function crowdedArena(seed: number, rules: RuleSetName, fog: boolean): Arena {
  const random = new RandomStream(`${seed}`, "arena");
  const a = new Arena({
    map: CHAOS_MAP,
    rules,
    fog,
    seed: `${seed}`,
    bank: random.pick([600, 30_000, 30_000]),
  });
  ["protoss", "terran"].forEach((race, player) => {
    const types = V0_ROSTER.types.filter((type) => type.race.name === race && !(type.traits & Trait.Temporary));
    const left = player === 0 ? 24 : 45;
    const buildings = types.filter((type) => type.footprint === 3 || type.footprint === 2);
    buildings
      .filter((type) => PRODUCTS[type.id].how !== "addOn" && !(type.traits & Trait.GasMine))
      .forEach((type, i) => {
        a.put(player, type.name, left + (i % 3) * 6, 3 + Math.floor(i / 3) * 4);
      });
    for (let i = 0; i < 8; i++) {
      a.put(player, player === 0 ? "Pylon" : "SupplyDepot", left + 3 + (i % 2) * 6, 6 + (i >> 1) * 4);
    }
    if (player === 0) a.put(player, "Nexus", 16.5, 16.5);
    else a.put(player, random.pick(["CommandCenter", "OrbitalCommand"] as const), 58.5, 28.5);
    for (const type of types.filter((each) => !each.footprint)) {
      for (let i = type.traits & Trait.Worker ? 6 : 2; i > 0; i--) {
        a.put(player, type.name, random.between(4, 20) + player * 34, random.between(27, 38));
      }
    }
    for (const product of V0_ROSTER.products) {
      if (product.how === "research" && random.between(0, 2) > 0) a.upgrade(player, product.name as UpgradeName);
    }
  });
  return a;
}

/** Neutral entities have the slots from -2 down. */
function livingIn(g: Game): number[] {
  const slots = Array.from({ length: g.neutralCount + 1 + g.slotEnd }, (_, i) => i - g.neutralCount - 1);
  return slots.filter((e) => g.status(e) !== Status.Free);
}

function withJunk<T>(fields: Record<string, unknown>, random: RandomStream): T {
  if (random.between(0, 7) === 0) fields[random.pick(Object.keys(fields))] = random.pick(JUNK);
  return fields as T;
}

export function randomSceneCommand(g: Game, random: RandomStream): SceneCommand {
  const { types, products } = g.setup.roster;
  const player = random.between(0, 1);
  const unit = g.tag(random.pick(livingIn(g)));
  const type = random.pick(types);
  const place = { x: random.between(0, 2 * g.width) / 2, y: random.between(0, 2 * g.height) / 2 };
  const command = random.pick([
    { kind: "create", player: type.race && player, type: type.name, ...place },
    { kind: "kill", unit },
    { kind: "set", unit, [random.pick(["health", "shields", "energy"])]: random.between(0, 300) },
    { kind: "grantUpgrade", player, type: random.pick(products.filter(({ how }) => how === "research")).name },
    { kind: "grantResources", player, minerals: random.between(0, 500), gas: random.between(0, 500) },
  ]);
  return withJunk(command, random);
}

/** False if it is refused. Any other error is a fault. */
export function tryScene(g: Game, command: SceneCommand): boolean {
  try {
    setScene(g, command);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Mostly of a kind and a type that suit the entity, so that many are accepted. One in eight has a junk field. */
export function randomIntent(g: Game, player: number, random: RandomStream): Intent {
  const living = livingIn(g);
  const own = living.filter((e) => e >= 0 && e % 2 === player);
  const e = random.pick(own.length > 0 && random.between(0, 19) > 0 ? own : living);
  const type = UNITS[g.type(e)];
  const suited = <T>(all: readonly T[], fits: (each: T) => boolean) =>
    random.pick(all.some(fits) && random.between(0, 7) > 0 ? all.filter(fits) : all);
  const product = suited(g.setup.roster.products, (each) => each.maker === type.id || each.maker === type.family);
  const other = random.pick(living);
  const nearby = (at: number) => at / 4096 + random.between(-24, 24) / 4;
  const isNear = (each: number) => Math.abs(g.x(each) - g.x(e)) + Math.abs(g.y(each) - g.y(e)) < 40_000;
  const bunker = suited(living, (each) => UNITS[g.type(each)].cargoCapacity > 0);
  const anchor = random.pick([e, e, other]);
  const onGeyser = product.how === "build" && UNITS[product.id].traits & Trait.GasMine;
  const kinds = type.footprint
    ? ["cancel", "cancel", "warpIn", "warpIn", "rally", "attack", "stop", "autocast"]
    : UNIT_KINDS;
  const intent: Record<string, unknown> = {
    kind: random.pick([random.pick(kinds), random.pick(kinds), "cast", "cast", product.how, product.how]),
    unit: g.tag(e),
    building: g.tag(e),
    target: g.tag(
      random.pick([
        bunker,
        suited(living, (each) => each % 2 !== player && isNear(each)),
        suited(living, isNear),
        suited(living, isNear),
        suited(living, isNear),
      ]),
    ),
    type: product.name,
    ability: suited([...g.setup.roster.abilityByName.values()], (each) => hasAbility(type, each.id)).name,
    x: onGeyser ? 16.5 : nearby(g.x(anchor)),
    y: onGeyser ? 9.5 : nearby(g.y(anchor)),
    resource: random.pick([undefined, random.between(0, 5)]),
    queue: random.between(0, 2) === 0,
    on: random.between(0, 1) === 0,
    position: random.pick([undefined, 0, 1, 7]),
  };
  if (intent.kind === "cast" && random.between(0, 1) === 0) {
    const takes = (each: number) => !checkIntent(g, player, { ...intent, target: g.tag(each), queue: false } as Intent);
    intent.target = g.tag(suited(living, takes));
  }
  if (intent.kind === "gather") intent.target = tagOfResource(random.between(0, 5));
  if (intent.kind === "rally" && random.between(0, 1) === 0) intent.target = undefined;
  // A worker seldom has a load by chance.
  if (g.carriedMinerals(e) + g.carriedGas(e) > 0 && random.between(0, 1) === 0) intent.kind = "returnCargo";
  return withJunk(intent, random);
}
