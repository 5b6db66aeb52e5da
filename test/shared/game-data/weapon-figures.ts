/** What the game's data says of a type's weapons, in the fields of a catalog row. */
import { effects, linked, weapons, withConsequences } from "./catalogs.js";
import { lineChanging } from "./unit-figures.js";
import type { Entry } from "./xml.js";

/** These show another animation at close quarters, or only aim a turret. The type's other weapon stands for them. */
const DUPLICATES = [
  "Talons",
  "RoachMelee",
  "HydraliskMelee",
  "LocustMPMelee",
  "90mmCannonsFake",
  "VolatileBurstBuilding",
];
/** These do no damage. They launch or land units. */
const LAUNCHERS = ["InterceptorLaunch", "LocustMPFlyingSwoopWeapon"];

/** Weapons whose damage is not in the effect that they display. Each effect is a weapon in the catalog. */
const DAMAGE_EFFECTS: Record<string, readonly { effect: string; targets?: string }[]> = {
  VolatileBurst: [{ effect: "VolatileBurstU" }, { effect: "VolatileBurstU2" }],
  CrucioShockCannon: [{ effect: "CrucioShockCannonBlast" }],
  BattlecruiserWeaponSwitch: [
    { effect: "ATSLaserBatteryU", targets: "ground" },
    { effect: "ATALaserBatteryU", targets: "air" },
  ],
};

export function weaponsOf(unit: Entry) {
  return linked(unit, "WeaponArray", weapons)
    .filter(({ id }) => !DUPLICATES.includes(id) && !LAUNCHERS.includes(id))
    .flatMap((weapon) =>
      (DAMAGE_EFFECTS[weapon.id] ?? [{ effect: weapon.text("DisplayEffect") as string }]).map(
        ({ effect, targets }) => ({
          weapon,
          damage: effects.get(effect),
          targets:
            targets ??
            weapon
              .text("TargetFilters")
              ?.split(";")[0]
              .match(/Ground|Air/)?.[0]
              .toLowerCase() ??
            "any",
        }),
      ),
    );
}

/** For each share of the damage, the widest ring that gets it. */
function splashOf(damage: Entry): number[][] | undefined {
  const rings = damage
    .list("AreaArray")
    .filter((area) => !area.text("Arc"))
    .map((area) => [area.number("Radius"), area.number("Fraction")]);
  const widest = new Map(rings.toSorted(([a], [b]) => a - b).map(([radius, share]) => [share, radius]));
  return rings.length > 0 ? [...widest].map(([share, radius]) => [radius, share]) : undefined;
}

/** The widest arc that a weapon searches, where it is not a whole circle. */
function coneOf(weapon: Entry) {
  const areas = withConsequences(weapon).flatMap((effect) => effect.list("AreaArray"));
  const [area] = areas.filter((each) => each.text("Arc")).sort((a, b) => b.number("Arc") - a.number("Arc"));
  return area && { radius: area.number("Radius"), arc: area.number("Arc"), share: area.number("Fraction") || 1 };
}

export function weaponFigures({ weapon, damage, targets }: ReturnType<typeof weaponsOf>[number]) {
  const bonuses = damage.indexed("AttributeBonus").map(([attribute, { value }]) => [attribute, Number(value)] as const);
  const bonus = bonuses.find(([, amount]) => amount !== 0);
  const line = lineChanging(`Effect,${damage.id},Amount`);
  const bonusLine = bonuses.map(([name]) => lineChanging(`Effect,${damage.id},AttributeBonus[${name}]`)).find(Boolean);
  return {
    targets,
    damage: damage.number("Amount"),
    hits: weapon.number("DisplayAttackCount") || 1,
    bonus,
    upgrade: line && [line.line, line.adds, bonusLine?.adds ?? 0],
    range: weapon.number("Range"),
    // A duplicate covers the nearer targets.
    minRange: weapon.id === "CrucioShockCannon" ? weapon.number("MinimumRange") : 0,
    cooldown: weapon.number("Period"),
    randomDelay: [weapon.number("RandomDelayMin"), weapon.number("RandomDelayMax")],
    damagePoint: weapon.number("DamagePoint"),
    backswing: weapon.number("Backswing"),
    rangeSlop: weapon.number("RangeSlop"),
    splash: splashOf(damage),
    cone: coneOf(weapon),
    ignoresArmor: damage.number("ArmorReduction") === 0,
    hasMissile: withConsequences(weapon).some(({ kind }) => kind === "CEffectLaunchMissile"),
  };
}
