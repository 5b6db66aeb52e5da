/** Building, training, warping in, morphing and research. */
import type { UnitName, UpgradeName } from "../../../src/catalog/ids.js";
import { Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../../src/catalog/products.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, cells } from "../../../src/core/fixed.js";
import {
  type CheckResult,
  checkFree,
  checkPrice,
  checkProducer,
  checkPurchase,
  checkRequirements,
  checkWarpGate,
  type Intent,
  ownerOf,
  snap,
  submit,
  typeOf,
} from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";
import type { Call, Command } from "./command.js";
import { MAKING_IDS, type MakingId, warpInId } from "./ids.js";

const { None, Point, Unit, PointOrNone } = Api.AbilityDataTarget;

type Behaviour = Pick<Command, "target" | "places" | "check" | "run">;

function building(product: Product): Behaviour {
  const places = UNITS[product.id];
  const isMine = (places.traits & Trait.GasMine) !== 0;
  return {
    ...{ places, target: isMine ? Unit : Point },
    check: (g, e) => checkFree(g, e) || checkPurchase(g, ownerOf(e), product),
    run({ g, unit, point, give, giveLater }) {
      if (!point) return "InvalidTarget";
      const refusal = give({ kind: "build", unit, type: places.name, ...point });
      if (refusal || !isMine || !places.race?.builderStays) return refusal;
      // Its builder mines there afterwards.
      const isUnder = ({ x, y }: { x: number; y: number }) => Math.hypot(x - point.x, y - point.y) < 1;
      giveLater({ kind: "gather", unit, resource: g.setup.map.resources.findIndex(isUnder) });
      return null;
    },
  };
}

function warpingIn(product: Product): Behaviour {
  const places = UNITS[product.id];
  return {
    ...{ places, target: Point },
    check: (g, e) =>
      checkRequirements(g, ownerOf(e), product) || checkWarpGate(g, e, product) || checkPrice(g, ownerOf(e), product),
    run: ({ unit, point, give }) =>
      point ? give({ kind: "warpIn", building: unit, type: places.name, ...point }) : "InvalidTarget",
  };
}

/** A building that is to have its add-on elsewhere flies there first. */
function moveForAddOn({ g, player, e, unit, point, give, giveLater }: Call, addOn: Intent): CheckResult {
  const isFlying = typeOf(g, e).footprint === 0;
  const { x, y } = point ?? { x: g.x(e) / CELL, y: g.y(e) / CELL };
  const land = { kind: "cast", unit, ability: "Land", x, y } as const;
  const refusal = isFlying
    ? give(land)
    : give({ kind: "cast", unit, ability: "Lift" }) || submit(g, player, { ...land, queue: true });
  if (!refusal) giveLater(addOn);
  return refusal;
}

function addingOn(product: Product): Behaviour {
  const places = UNITS[product.id];
  const side = UNITS[product.maker].footprint;
  return {
    ...{ places, target: PointOrNone },
    check(g, e) {
      const refusal = typeOf(g, e).footprint === 0 ? checkFree(g, e) : checkProducer(g, e, product);
      const mayGoElsewhere = refusal === "SiteBlocked" && g.attached(e) === 0;
      return (mayGoElsewhere ? null : refusal) || checkPurchase(g, ownerOf(e), product);
    },
    run(call) {
      const { g, e, unit, point } = call;
      const intent = { kind: "addOn", building: unit, type: places.name } as const;
      const isHere = !point || (snap(cells(point.x), side) === g.x(e) && snap(cells(point.y), side) === g.y(e));
      if (isHere && typeOf(g, e).footprint > 0) return call.give(intent);
      return checkPurchase(g, call.player, product) || moveForAddOn(call, intent);
    },
  };
}

function producing(product: Product): Behaviour {
  const { how, name } = product;
  return {
    target: None,
    check: (g, e) => checkProducer(g, e, product) || checkPurchase(g, ownerOf(e), product),
    run: ({ unit: building, give }) =>
      how === "research"
        ? give({ kind: how, building, type: name as UpgradeName })
        : give({ kind: how === "morph" ? how : "train", building, type: name as UnitName }),
  };
}

function behaviourFor(type: UnitType, product: Product): Behaviour | undefined {
  const { how, maker } = product;
  if (how === "addOn") return type.family === maker ? addingOn(product) : undefined;
  const isLaterStage = type.traits & Trait.KeepsProduction && [type.family, type.earlierStage].includes(maker);
  if (type.id !== maker && (!isLaterStage || type.id === product.id)) return undefined;
  return how === "build" ? building(product) : producing(product);
}

export function makingCommands(type: UnitType): Command[] {
  const command = (product: Product, id?: MakingId, behaviour?: Behaviour): Command[] =>
    id && behaviour ? [{ ...id, ...behaviour, button: product.name, isForOne: true }] : [];
  const warpsIn = ({ id, how }: Product) =>
    type.traits & Trait.WarpsIn && how === "train" && UNITS[id].warpCooldown > 0;
  return PRODUCTS.flatMap((product) =>
    warpsIn(product)
      ? command(product, warpInId(product), warpingIn(product))
      : command(product, MAKING_IDS[product.id], behaviourFor(type, product)),
  );
}
