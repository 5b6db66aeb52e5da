/** The figures that make up a one-base script, and what they ask it to buy. */

import { buildingsFor, productNamed, techLabOf } from "../../src/bots/enemy/build-order.js";
import type { UnitName } from "../../src/catalog/ids.js";
import { PRODUCTS, type Product } from "../../src/catalog/products.js";
import { RACES, type RaceName } from "../../src/catalog/races.js";
import { UNITS } from "../../src/catalog/units.js";

export interface Script {
  readonly race: RaceName;
  /** A type may stand several times, for a larger share. The first one's building is the producer. */
  readonly mix: readonly UnitName[];
  readonly workers: number;
  /** For the Zerg, each one after the first is a Queen. */
  readonly producers: number;
  /** Whether the producers stand near the enemy. Never for the Zerg, whose buildings need creep. */
  readonly proxy: boolean;
  /** The number of fighters with which it attacks. */
  readonly attackAt: number;
  /** Whether a beaten army gathers anew. Otherwise each new unit follows the rest. */
  readonly waves: boolean;
  /** Whether most workers join the first attack. */
  readonly withWorkers: boolean;
  /** Whether it buys an Orbital Command, and the usual research of its units. */
  readonly upgrades: boolean;
}

export interface Goal {
  readonly product: Product;
  /** How many there should be in all; in an army, the share. */
  readonly count: number;
}

export type ScriptPlan = Readonly<Record<"atOnce" | "tech" | "army" | "producers" | "research", readonly Goal[]>>;

/** Those that one base can pay for, by race. The first few are made by its first producer. */
// biome-ignore format: a list of names reads better with several to a line
export const SCRIPT_UNITS: Readonly<Record<RaceName, readonly UnitName[]>> = {
  protoss: ["Zealot", "Stalker", "Adept", "Immortal", "VoidRay", "DarkTemplar", "Sentry", "Colossus", "Oracle", "Carrier"],
  terran: ["Marine", "Marauder", "Reaper", "Hellion", "SiegeTank", "Cyclone", "Banshee", "Medivac", "Battlecruiser"],
  zerg: ["Zergling", "Roach", "Ravager", "Baneling", "Hydralisk", "Mutalisk"],
};

const RESEARCH: Partial<Record<UnitName, readonly Product["name"][]>> = {
  Zealot: ["WarpGateResearch", "Charge"],
  Stalker: ["WarpGateResearch", "BlinkTech"],
  Adept: ["WarpGateResearch", "AdeptPiercingAttack"],
  Marine: ["Stimpack", "ShieldWall"],
  Marauder: ["PunisherGrenades", "Stimpack"],
  Banshee: ["BansheeCloak"],
  Zergling: ["zerglingmovementspeed"],
};

/** An army whose gas is more than this share of its minerals needs both geysers. */
const TWO_GEYSERS = 0.22;

function once(products: readonly Product[]): Goal[] {
  return [...new Set(products)].map((product) => ({ product, count: 1 }));
}

function upTo(count: number, ...products: Product[]): Goal[] {
  return Array.from({ length: count }, (_, i) => products.map((product) => ({ product, count: i + 1 }))).flat();
}

export function planOf({ race, mix, producers, proxy, upgrades }: Script): ScriptPlan {
  const units = mix.map(productNamed);
  const [first, ...tech] = once(units.flatMap(buildingsFor));
  const research = upgrades ? (RESEARCH[mix[0]] ?? []).map(productNamed) : [];
  const price = (figure: "minerals" | "gas") => units.reduce((sum, { id }) => sum + UNITS[id][figure], 0);
  const needsGas = price("gas") > 0 || research.length > 0 || tech.some(({ product }) => product.gas > 0);
  const mines = upTo(
    price("gas") > TWO_GEYSERS * price("minerals") ? 2 : Number(needsGas),
    PRODUCTS[RACES[race].gasMine],
  );
  const labs = units[0].requiresTechLab ? [techLabOf(units[0].maker)] : [];
  const more =
    race === "zerg" ? upTo(producers - 1, productNamed("Queen")) : upTo(producers, PRODUCTS[units[0].maker], ...labs);
  const orbital = upgrades && race === "terran" ? once([productNamed("OrbitalCommand")]) : [];
  return {
    atOnce: [...(proxy ? [] : [first]), ...orbital, ...(race === "zerg" ? more.slice(0, 1) : [])],
    tech: [first, ...mines.slice(0, 1), ...tech.slice(0, 1), ...mines.slice(1), ...tech.slice(1)],
    army: [...new Set(units)].map((product) => ({ product, count: units.filter((each) => each === product).length })),
    producers: more,
    research: once(research.flatMap((product) => [...buildingsFor(product), product])),
  };
}

export function describeScript(script: Script): string {
  const { race, mix, workers, producers, attackAt } = script;
  const habits = (["proxy", "waves", "withWorkers", "upgrades"] as const).filter((habit) => script[habit]);
  const size = race === "zerg" ? `${producers - 1} Queens` : `${producers} producers`;
  return [mix.join("+"), `${workers} workers`, size, `attacks at ${attackAt}`, ...habits].join(", ");
}
