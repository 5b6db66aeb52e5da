/** The rows of abilities, buffs and areas in simulation units. docs/figures.md gives the source of each figure. */
import { cells, LOOPS_PER_NORMAL_SECOND, NEVER, normalSeconds, points } from "../core/fixed.js";
import { ABILITY_ROWS, Ability, AREA_ROWS, Area, BUFF_ROWS, Buff, bitsOf, idOf, Unit, Upgrade } from "./ids.js";
import { Accepts, Aim, Attribute, EffectKind, Timing, Trigger } from "./kinds.js";
import type { EffectRow, TargetsRow } from "./rows.js";

function compileTargets(row: TargetsRow = { accepts: [] }) {
  return {
    accepts: bitsOf(Accepts, row.accepts),
    requires: bitsOf(Attribute, row.requires),
    excludes: bitsOf(Attribute, row.excludes),
    without: idOf(Buff, row.without),
  };
}

function subjectOf(row: EffectRow): number {
  if (row.kind === "buff") return idOf(Buff, row.buff);
  if (row.kind === "area") return idOf(Area, row.area);
  return idOf(Unit, "unit" in row ? row.unit : undefined);
}

function compileEffect(row: EffectRow) {
  const absent = { onCaster: false, amount: 0, perEnergy: 0, range: 0, loops: 0, lifetime: 0, limit: 0 };
  const { onCaster, amount, perEnergy, range, loops, lifetime, limit } = { ...absent, ...row };
  return {
    kind: EffectKind[row.kind],
    subject: subjectOf(row),
    amount: points(row.kind === "damage" ? amount : amount / LOOPS_PER_NORMAL_SECOND),
    range: cells(range),
    lifetime: normalSeconds(lifetime),
    ...{ onCaster, perEnergy, loops, limit },
  };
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
  energy: points(row.energy ?? 0),
  health: points(row.health ?? 0),
  range: Math.min(NEVER, cells(row.range ?? 0)),
  cooldown: normalSeconds(row.cooldown ?? 0),
  worksInside: row.worksInside ?? false,
  trigger: row.autocast ? Trigger[row.autocast.when] : 0,
  autocastStartsOn: row.autocast !== undefined && !row.autocast.startsOff,
  autocastMinRange: cells(row.autocast?.minRange ?? 0),
  autocastRange: Math.min(NEVER, cells(row.autocast?.range ?? row.range ?? 0)),
  autocastEnergy: points(row.autocast?.energy ?? 0),
  effects: row.effects.map(compileEffect),
}));

export type AbilityType = (typeof ABILITIES)[number];

export const ABILITY_BY_NAME: ReadonlyMap<string, AbilityType> = new Map(ABILITIES.map((each) => [each.name, each]));

export const BUFFS = BUFF_ROWS.map(({ name, row }, id) => ({
  id,
  name,
  gameId: row.gameId,
  duration: normalSeconds(row.duration),
  isHarmful: row.isHarmful ?? false,
  speedFactor: row.speedFactor ?? 1,
  attackRateFactor: row.attackRateFactor ?? 1,
  workRateFactor: row.workRateFactor ?? 1,
  armor: points(row.armor ?? 0),
  absorbs: points(row.absorbs ?? 0),
  nextAttackDamage: points(row.nextAttackDamage ?? 0),
}));

export const AREAS = AREA_ROWS.map(({ name, row }, id) => {
  const period = normalSeconds(row.pulses?.[1] ?? 0);
  return {
    id,
    name,
    gameId: row.gameId,
    radius: cells(row.radius),
    duration: row.pulses ? (row.pulses[0] - 1) * period : normalSeconds(row.duration ?? 0),
    period,
    targets: compileTargets(row.targets),
    effects: (row.effects ?? []).map(compileEffect),
    followsCaster: row.followsCaster ?? false,
    rangedDamageReduction: points(row.rangedDamageReduction ?? 0),
    blocks: row.blocks ?? false,
    reveals: row.reveals ?? false,
  };
});
