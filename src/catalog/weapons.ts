/** The rows of weapons in simulation units. */
import { cells, normalSeconds, points, SUBLOOPS, speedPerLoop } from "../core/fixed.js";
import { bitsOf, UNIT_ROWS } from "./ids.js";
import { Attribute, Plane, WeaponTrait } from "./kinds.js";
import type { WeaponRow } from "./rows.js";

const USUAL_RANDOM_DELAY = [-0.0625, 0.125] as const;
const USUAL_BACKSWING = 0.5;
const USUAL_RANGE_SLOP = 1;

function compileWeapon(row: WeaponRow, id: number, unit: number) {
  const [shortestDelay, longestDelay] = (row.randomDelay ?? USUAL_RANDOM_DELAY).map((time) =>
    normalSeconds(time * SUBLOOPS),
  );
  return {
    /** Its index in `WEAPONS`. */
    id,
    /** The type that carries it. */
    unit,
    planes: { ground: Plane.Ground, air: Plane.Air, any: Plane.Ground | Plane.Air }[row.targets],
    traits: bitsOf(WeaponTrait, row.traits),
    damage: points(row.damage),
    hits: row.hits ?? 1,
    bonusAgainst: row.bonus ? Attribute[row.bonus[0]] : 0,
    bonus: points(row.bonus?.[1] ?? 0),
    shieldBonus: points(row.shieldBonus?.[0] ?? 0),
    splashShieldBonus: points(row.shieldBonus?.[1] ?? 0),
    upgrade: row.upgrade,
    range: cells(row.range),
    minRange: cells(row.minRange ?? 0),
    melee: row.range < 1,
    /** These three are in subloops. */
    cooldown: normalSeconds(row.cooldown * SUBLOOPS),
    shortestDelay,
    longestDelay,
    windUp: normalSeconds(row.damagePoint),
    backswing: normalSeconds(row.backswing ?? USUAL_BACKSWING),
    rangeSlop: cells(row.rangeSlop ?? USUAL_RANGE_SLOP),
    secondHitDelay: normalSeconds(row.secondHitDelay ?? 0),
    missileSpeed: speedPerLoop(row.missileSpeed ?? 0),
    splash: (row.splash ?? []).map(([radius, share]) => ({ radius: cells(radius), share })),
    beamLength: cells(row.beam?.length ?? 0),
    beamRadius: cells(row.beam?.radius ?? row.sweep?.radius ?? 0),
    sweepPoints: row.sweep?.points ?? 0,
    sweepSpacing: cells(row.sweep?.spacing ?? 0),
    /** In subloops. */
    sweepPeriod: normalSeconds((row.sweep?.period ?? 0) * SUBLOOPS),
    sweepDelay: normalSeconds(row.sweep?.delay ?? 0),
    coneRadius: cells(row.cone?.radius ?? 0),
    /** Of half its arc, in 1/4096. Rounding makes it the same on every machine. */
    coneCosine: cells(Math.cos(((row.cone?.arc ?? 0) * Math.PI) / 360)),
    coneShare: row.cone?.share ?? 0,
    bounceRange: cells(row.bounces?.range ?? 0),
    bounces: (row.bounces?.shares ?? []).map((share) => ({ radius: 0, share })),
    zoneRadius: cells(row.zoneRadius ?? 0),
  };
}

export type Weapon = Readonly<ReturnType<typeof compileWeapon>>;

/** A type's weapons follow each other. */
export const WEAPONS: readonly Weapon[] = UNIT_ROWS.flatMap(({ row }, unit) =>
  (row.weapons ?? []).map((weapon) => ({ weapon, unit })),
).map(({ weapon, unit }, id) => compileWeapon(weapon, id, unit));
