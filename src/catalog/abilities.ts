/** The rows of abilities, buffs and areas in simulation units. docs/differences.md gives the source of each figure. */
import { cells, LOOPS_PER_NORMAL_SECOND, NEVER, NONE, normalSeconds, points, speedPerLoop } from "../core/fixed.js";
import type { BuffRow, EffectRow, TargetsRow, Upgraded } from "./ability-rows.js";
import { ABILITY_ROWS, Ability, AREA_ROWS, Area, BUFF_ROWS, Buff, bitsOf, idOf, Unit, Upgrade } from "./ids.js";
import { Accepts, Aim, Attribute, Condition, EffectKind, Needs, Timing, Trigger } from "./kinds.js";

const PASSIVE_TRIGGERS = ["hit", "death", "charged"];

function finite(value: number): number {
  return Math.max(-NEVER, Math.min(NEVER, value));
}

/** The upgrade's product follows the types'. */
function productIdOf(upgrade: string | undefined): number {
  return upgrade === undefined ? NONE : Object.keys(Unit).length + idOf(Upgrade, upgrade);
}

function compileTargets(row: TargetsRow = { accepts: [] }) {
  return {
    accepts: bitsOf(Accepts, row.accepts),
    requires: bitsOf(Attribute, row.requires),
    requiresOneOf: bitsOf(Attribute, row.requiresOneOf),
    excludes: bitsOf(Attribute, row.excludes),
    needs: bitsOf(Needs, row.needs),
    family: idOf(Unit, row.family),
    without: idOf(Buff, row.without),
    unless: bitsOf(Condition, row.unless),
  };
}

function subjectOf(row: EffectRow): number {
  if (row.kind === "buff" || row.kind === "removeBuff") return idOf(Buff, row.buff);
  if (row.kind === "area") return idOf(Area, row.area);
  return idOf(Unit, "unit" in row ? row.unit : undefined);
}

function amountOf(row: EffectRow): number {
  if (!("amount" in row)) return 0;
  if (row.kind === "addSupply") return row.amount;
  return finite(points("perEnergy" in row ? row.amount / LOOPS_PER_NORMAL_SECOND : row.amount));
}

function upgradeOf(row: EffectRow): Upgraded | undefined {
  if (row.kind === "morph") return row.upgradedLoops;
  return row.kind === "damage" && row.upgradedBonus ? [row.upgradedBonus[0], points(row.upgradedBonus[1])] : undefined;
}

function compileEffect(row: EffectRow, ability = NONE) {
  const noFigures = { perEnergy: 0, range: 0, loops: 0, lifetime: 0, limit: 0, count: 1, shieldBonus: 0 };
  const noFlags = { onCaster: false, isPaid: false, isHallucination: false };
  const all = { ...noFigures, ...noFlags, share: 0, energyShare: 0, ...row };
  const { onCaster, isPaid, isHallucination, perEnergy, loops, limit, count } = all;
  const bonus = row.kind === "damage" ? row.bonus : undefined;
  const upgrade = upgradeOf(row);
  return {
    kind: EffectKind[row.kind],
    subject: subjectOf(row),
    /** The ability whose effect it is, or `NONE`. */
    ability,
    amount: amountOf(row),
    bonusAgainst: bonus ? Attribute[bonus[0]] : 0,
    bonus: points(bonus?.[1] ?? 0),
    shieldBonus: points(all.shieldBonus),
    share: all.share + all.energyShare,
    range: finite(cells(all.range)),
    lifetime: normalSeconds(all.lifetime),
    buff: idOf(Buff, row.kind === "spawn" ? row.buff : undefined),
    /** A product, and what it adds to the bonus or to the loops. */
    upgrade: productIdOf(upgrade?.[0]),
    upgradeAdds: upgrade?.[1] ?? 0,
    ...{ onCaster, isPaid, isHallucination, perEnergy, loops, limit, count },
  };
}

function compileEffects(rows: readonly EffectRow[] = [], ability = NONE) {
  return rows.map((row) => compileEffect(row, ability));
}

export const ABILITIES = ABILITY_ROWS.map(({ name, row }, id) => ({
  id,
  name,
  gameId: row.gameId,
  general: idOf(Ability, row.general),
  aim: Aim[row.aim],
  timing: Timing[row.timing ?? "instant"],
  targets: compileTargets(row.targets),
  research: idOf(Upgrade, row.research),
  requires: idOf(Unit, row.requires),
  energy: points(row.energy ?? 0),
  health: points(row.health ?? 0),
  range: finite(cells(row.range ?? 0)),
  /** Each upgrade is a product. */
  rangeUpgrade: productIdOf(row.upgradedRange?.[0]),
  rangeUpgradeAdds: cells(row.upgradedRange?.[1] ?? 0),
  cooldown: finite(normalSeconds(row.cooldown ?? 0)),
  cooldownUpgrade: productIdOf(row.upgradedCooldown?.[0]),
  cooldownUpgradeAdds: normalSeconds(row.upgradedCooldown?.[1] ?? 0),
  firstCooldown: normalSeconds(row.firstCooldown ?? 0),
  sharesCooldown: row.sharesCooldown ?? false,
  worksInside: row.worksInside ?? false,
  trigger: row.autocast ? Trigger[row.autocast.when] : 0,
  isSwitchable: !!row.autocast && !row.autocast.isPassive && !PASSIVE_TRIGGERS.includes(row.autocast.when),
  autocastStartsOn: row.autocast !== undefined && !row.autocast.startsOff,
  autocastMinRange: cells(row.autocast?.minRange ?? 0),
  autocastRange: finite(cells(row.autocast?.range ?? row.range ?? 0)),
  autocastEnergy: points(row.autocast?.energy ?? 0),
  effects: compileEffects(row.effects, id),
}));

export type AbilityType = (typeof ABILITIES)[number];

export const ABILITY_BY_NAME: ReadonlyMap<string, AbilityType> = new Map(ABILITIES.map((each) => [each.name, each]));

function conditionsOf(row: BuffRow): number {
  const isTracked = row.conditions ?? row.suspends ?? row.effects ?? row.atEnd ?? row.linkRange;
  return bitsOf(Condition, row.conditions) | (isTracked === undefined ? 0 : Condition.Tracked);
}

export const BUFFS = BUFF_ROWS.map(({ name, row }, id) => ({
  id,
  name,
  gameId: row.gameId,
  duration: finite(normalSeconds(row.duration)),
  stacks: row.stacks ?? false,
  isHarmful: row.isHarmful ?? false,
  speedFactor: row.speedFactor ?? 1,
  attackRateFactor: row.attackRateFactor ?? 1,
  workRateFactor: row.workRateFactor ?? 1,
  armor: points(row.armor ?? 0),
  shieldArmor: points(row.shieldArmor ?? 0),
  bonusAgainst: row.bonus ? Attribute[row.bonus[0]] : 0,
  bonus: points(row.bonus?.[1] ?? 0),
  absorbs: points(row.absorbs ?? 0),
  nextAttackDamage: points(row.nextAttackDamage ?? 0),
  conditions: conditionsOf(row),
  suspends: bitsOf(Condition, row.suspends),
  period: normalSeconds(row.period ?? 0),
  effects: compileEffects(row.effects),
  atEnd: compileEffects(row.atEnd),
  linkRange: finite(cells(row.linkRange ?? 0)),
  endsWhenHurt: row.endsWhenHurt ?? false,
  refund: points(row.refund ?? 0),
  restarts: idOf(Ability, row.restarts),
}));

export const AREAS = AREA_ROWS.map(({ name, row }, id) => {
  const period = normalSeconds(row.pulses?.[1] ?? 0);
  return {
    id,
    name,
    gameId: row.gameId,
    radius: cells(row.radius),
    /** A product. */
    radiusUpgrade: productIdOf(row.upgradedRadius?.[0]),
    radiusUpgradeAdds: cells(row.upgradedRadius?.[1] ?? 0),
    missileSpeed: speedPerLoop(row.missileSpeed ?? 0),
    delay: normalSeconds(row.delay ?? 0),
    channel: normalSeconds(row.channel ?? 0),
    duration: row.pulses ? (row.pulses[0] - 1) * period : normalSeconds(row.duration ?? 0),
    period,
    targets: compileTargets(row.targets),
    effects: compileEffects(row.effects),
    followsCaster: row.followsCaster ?? false,
    followsTarget: row.followsTarget ?? false,
    rangedDamageReduction: points(row.rangedDamageReduction ?? 0),
    blocks: row.blocks ?? false,
    breaksBlocks: row.breaksBlocks ?? false,
    reveals: row.reveals ?? false,
  };
});
