/** The two views of the whole field: SMAC's global state, and a table of unscaled figures. */
import { CELL, POINT, SUBLOOPS } from "../../../src/core/fixed.js";
import { type Game, maxHp, typeOf } from "../../../src/game/index.js";
import type { ArraySpec, ObservationArray } from "../../core/spaces.js";
import { isAlive, slotOf } from "../battle.js";
import { FIELD_CENTRE } from "../scenarios/scenario.js";
import type { SmacActions } from "./actions.js";
import type { Episode } from "./episode.js";
import type { Options } from "./options.js";
import { COOLDOWN_LOOPS } from "./roster.js";
import type { Scenario } from "./scenario.js";
import type { Senses } from "./senses.js";
import { PLAYABLE_SIDE } from "./terrain.js";
import {
  allyFields,
  cooldownLeft,
  type Field,
  HEALTH,
  namesOf,
  numbered,
  shieldFields,
  typeFields,
  writeFields,
} from "./unit-fields.js";

/** SMAC's divisors are less than some weapons' periods, so a cooldown's share can pass 1. */
const HIGHEST_COOLDOWN = 2;

const COOLDOWN: Field = {
  name: "cooldown",
  value(g, e) {
    const { name, weapon, maxEnergy } = typeOf(g, e);
    if (!weapon) return maxEnergy && g.energy(e) / maxEnergy;
    return Math.min(HIGHEST_COOLDOWN, cooldownLeft(g, e) / (COOLDOWN_LOOPS[name] ?? weapon.cooldown / SUBLOOPS));
  },
};

const placeFields = ({ mirror }: Senses): readonly Field[] => [
  { name: "x", value: (g, e) => ((mirror * (g.x(e) - FIELD_CENTRE)) | 0) / (PLAYABLE_SIDE * CELL) },
  { name: "y", value: (g, e) => (g.y(e) - FIELD_CENTRE) / (PLAYABLE_SIDE * CELL) },
];

/** The allies and then the enemies, each with its side's fields. The dead are left as they are. Returns the end. */
function writeUnits(
  g: Game,
  episode: Episode,
  { sides, player }: Scenario,
  fields: readonly (readonly Field[])[],
  out: ObservationArray,
  start: number,
): number {
  let at = start;
  fields.forEach((own, side) => {
    for (let i = 0; i < sides[side].size; i++, at += own.length) {
      const e = slotOf(player ^ side, i);
      if (isAlive(g, e)) writeFields(own, g, e, episode, out, at);
    }
  });
  return at;
}

export class GlobalState {
  readonly spec: ArraySpec;
  /** The allies', and the enemies'. */
  private readonly fields: readonly (readonly Field[])[];

  constructor(
    private readonly scenario: Scenario,
    private readonly actions: SmacActions,
    senses: Senses,
    private readonly options: Options,
  ) {
    const [allies, enemies] = scenario.sides;
    const { health, lowestHealth, attackChance, healthLevel, facing } = allyFields(options, senses, []);
    this.fields = [
      [
        health,
        COOLDOWN,
        ...placeFields(senses),
        ...shieldFields(allies),
        ...attackChance,
        ...healthLevel,
        ...facing,
        ...typeFields(allies),
      ],
      [HEALTH, ...placeFields(senses), ...shieldFields(enemies), ...typeFields(enemies)],
    ];
    const fields = [
      ...numbered("ally", allies.size, namesOf(this.fields[0])),
      ...numbered("enemy", enemies.size, namesOf(this.fields[1])),
      ...(options.stateLastAction ? actions.spec.names.map((name) => `last.${name}`) : []),
      ...(options.stateTimestepNumber ? ["time"] : []),
    ];
    const bounds = { low: Math.min(-1, lowestHealth), high: HIGHEST_COOLDOWN };
    this.spec = { name: "state", dtype: "float32", shape: [fields.length], fields, ...bounds };
  }

  write(g: Game, episode: Episode, time: number, out: ObservationArray, row: number): void {
    const [width] = this.spec.shape;
    out.fill(0, row * width, (row + 1) * width);
    const at = writeUnits(g, episode, this.scenario, this.fields, out, row * width);
    if (this.options.stateLastAction) {
      episode.lastActions.forEach((action, ally) => {
        if (action >= 0) out[at + ally * this.actions.names.length + action] = 1;
      });
    }
    if (this.options.stateTimestepNumber) out[(row + 1) * width - 1] = time;
  }
}

/** More than any figure in the table. */
const HIGHEST_FIGURE = 10_000;

/** A row for each ally and then each enemy, in points, cells and loops. A dead unit's is all zeros. */
export class UnitTable {
  readonly spec: ArraySpec;
  private readonly fields: readonly Field[];

  constructor(
    private readonly scenario: Scenario,
    senses: Senses,
  ) {
    this.fields = [
      { name: "type", value: (g, e) => typeOf(g, e).gameId },
      { name: "x", value: (g, e) => g.x(e) / CELL },
      { name: "y", value: (g, e) => g.y(e) / CELL },
      { name: "radius", value: (g, e) => g.radius(e) / CELL },
      { name: "health", value: (g, e) => g.hp(e) / POINT },
      { name: "maxHealth", value: (g, e) => maxHp(g, e) / POINT },
      { name: "shields", value: (g, e) => g.shields(e) / POINT },
      { name: "maxShields", value: (g, e) => typeOf(g, e).shields / POINT },
      { name: "energy", value: (g, e) => g.energy(e) / POINT },
      { name: "maxEnergy", value: (g, e) => typeOf(g, e).maxEnergy / POINT },
      { name: "cooldown", value: cooldownLeft },
      { name: "sightRange", value: (g, e) => senses.sight[g.type(e)] / CELL },
      { name: "shootRange", value: (g, e) => senses.reach[g.type(e)] / CELL },
    ];
    const shape = [scenario.sides[0].size + scenario.sides[1].size, this.fields.length];
    this.spec = {
      name: "unitTable",
      dtype: "float32",
      shape,
      fields: namesOf(this.fields),
      low: 0,
      high: HIGHEST_FIGURE,
    };
  }

  write(g: Game, episode: Episode, _time: number, out: ObservationArray, row: number): void {
    const size = this.spec.shape[0] * this.spec.shape[1];
    out.fill(0, row * size, (row + 1) * size);
    writeUnits(g, episode, this.scenario, [this.fields, this.fields], out, row * size);
  }
}
