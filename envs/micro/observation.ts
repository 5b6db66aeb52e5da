/** SMAC's local observations and global state, in its order and scale. */

import { Unit } from "../../src/catalog/ids.js";
import { UNIT_COUNT, UNITS } from "../../src/catalog/units.js";
import { CELL, cells, NONE, SUBLOOPS } from "../../src/core/fixed.js";
import { type Game, maxHp, ownerOf, typeOf } from "../../src/game/index.js";
import type { ArraySpec, ObservationArray } from "../core/spaces.js";
import { canAimAt, type MicroActions, MOVE_NAMES } from "./actions.js";
import { ALLIES, ENEMIES, indexOf, isAlive, slotOf } from "./battle.js";
import { FIELD_CENTRE, MAX_ARMY, type Scenario, type Side } from "./scenarios/scenario.js";

/** The width of SMAC's playable area. */
const POSITION_SCALE = 28 * CELL;
/** The loops by which SMAC divides a cooldown. Other types divide by their weapon's period. */
const COOLDOWN_LOOPS: Partial<Record<number, number>> = {
  [Unit.Marine]: 15,
  [Unit.Marauder]: 25,
  [Unit.Stalker]: 35,
  [Unit.Zealot]: 22,
  [Unit.Colossus]: 24,
};

// Worked out once for all agents: the living units that are not cloaked from them, and each slot's figures.
const shownSlots = new Int16Array(2 * MAX_ARMY);
const shownX = new Int32Array(2 * MAX_ARMY);
const shownY = new Int32Array(2 * MAX_ARMY);
const typeAt = new Int8Array(2 * MAX_ARMY);
const healthShare = new Float32Array(2 * MAX_ARMY);
const shieldShare = new Float32Array(2 * MAX_ARMY);

function numbered(prefix: string, count: number, fields: readonly string[]): string[] {
  return Array.from({ length: count }, (_, i) => fields.map((field) => `${prefix}${i}.${field}`)).flat();
}

function cooldownShare(g: Game, e: number): number {
  const { id, weapon, maxEnergy } = typeOf(g, e);
  if (!weapon) return maxEnergy && g.energy(e) / maxEnergy;
  const left = Math.max(0, g.weaponReadyAt(e) - g.loop * SUBLOOPS);
  return Math.min(1, left / ((COOLDOWN_LOOPS[id] ?? 0) * SUBLOOPS || weapon.cooldown));
}

export class MicroObservation {
  readonly agentsSpec: ArraySpec;
  readonly stateSpec: ArraySpec;
  private readonly sight: number;
  /** By player: 1 if the side has a field for shields. */
  private readonly shieldFields: readonly number[];
  private readonly typeFields: number;
  private readonly typeIndex = new Uint8Array(UNIT_COUNT);

  constructor(
    { allies, enemies }: Scenario,
    private readonly actions: MicroActions,
    sightRange: number,
  ) {
    this.sight = cells(sightRange);
    const isMixed = allies.types.length > 1 || enemies.types.length > 1;
    const types = isMixed ? [...new Set([...allies.types, ...enemies.types])].sort() : [];
    types.forEach((name, index) => {
      this.typeIndex[Unit[name]] = index;
    });
    this.typeFields = types.length;
    const shields = (side: Side) => (side.types.some((name) => UNITS[Unit[name]].shields > 0) ? ["shields"] : []);
    this.shieldFields = [shields(allies).length, shields(enemies).length];
    const kind = (side: Side) => [...shields(side), ...types.map((name) => `is${name}`)];
    const seen = ["distance", "dx", "dy", "health"];
    const local = [
      ...MOVE_NAMES.map((name) => `canMove.${name}`),
      ...numbered("enemy", enemies.size, ["attackable", ...seen, ...kind(enemies)]),
      ...numbered("other", allies.size - 1, ["visible", ...seen, ...kind(allies)]),
      ...["health", ...kind(allies)].map((field) => `own.${field}`),
    ];
    const whole = [
      ...numbered("ally", allies.size, ["health", "cooldown", "x", "y", ...kind(allies)]),
      ...numbered("enemy", enemies.size, ["health", "x", "y", ...kind(enemies)]),
      ...actions.spec.names.map((name) => `last.${name}`),
    ];
    const range = { dtype: "float32", low: -1, high: 1 } as const;
    this.agentsSpec = { name: "agents", shape: [allies.size, local.length], fields: local, ...range };
    this.stateSpec = { name: "state", shape: [whole.length], fields: whole, ...range };
  }

  /** One row for each ally. A dead ally's is all zeros, as is the part for a unit out of sight. */
  writeAgents(g: Game, out: ObservationArray, row: number): void {
    const { actions, sight, shieldFields, typeFields } = this;
    const { allies, enemies, shootRange } = actions;
    const width = this.agentsSpec.fields.length;
    const enemyWidth = 5 + shieldFields[ENEMIES] + typeFields;
    const allyWidth = 5 + shieldFields[ALLIES] + typeFields;
    const alliesAt = MOVE_NAMES.length + enemies * enemyWidth;
    const first = row * allies * width;
    const scale = 1 / sight;
    out.fill(0, first, first + allies * width);
    const shown = this.survey(g);
    for (let i = 0; i < shown; i++) {
      const e = shownSlots[i];
      if (ownerOf(e) !== ALLIES) continue;
      const start = first + indexOf(e) * width;
      actions.writeMoves(g, e, out, start);
      for (let j = 0; j < shown; j++) {
        const dx = shownX[j] - shownX[i];
        const dy = shownY[j] - shownY[i];
        const distance = Math.sqrt(dx * dx + dy * dy);
        if (distance >= sight || j === i) continue;
        const other = shownSlots[j];
        const isAlly = ownerOf(other) === ALLIES;
        const at = isAlly
          ? start + alliesAt + (indexOf(other) - (other > e ? 1 : 0)) * allyWidth
          : start + MOVE_NAMES.length + indexOf(other) * enemyWidth;
        if (isAlly || (distance <= shootRange && canAimAt(g, e, other))) out[at] = 1;
        out[at + 1] = distance * scale;
        out[at + 2] = dx * scale;
        out[at + 3] = dy * scale;
        out[at + 4] = healthShare[other];
        writeKind(other, out, at + 5);
      }
      const own = start + alliesAt + (allies - 1) * allyWidth;
      out[own] = healthShare[e];
      writeKind(e, out, own + 1);
    }
  }

  /** `lastActions` has one for each ally, or `NONE` before the first step. */
  writeState(g: Game, lastActions: readonly number[], out: ObservationArray, row: number): void {
    const { allies, enemies, choices } = this.actions;
    let at = row * this.stateSpec.fields.length;
    out.fill(0, at, at + this.stateSpec.fields.length);
    this.survey(g);
    for (let player = ALLIES; player <= ENEMIES; player++) {
      const placeAt = player === ALLIES ? 2 : 1;
      const width = placeAt + 2 + this.shieldFields[player] + this.typeFields;
      for (let i = 0; i < (player === ALLIES ? allies : enemies); i++, at += width) {
        const e = slotOf(player, i);
        if (!isAlive(g, e)) continue;
        out[at] = healthShare[e];
        if (player === ALLIES) out[at + 1] = cooldownShare(g, e);
        out[at + placeAt] = (g.x(e) - FIELD_CENTRE) / POSITION_SCALE;
        out[at + placeAt + 1] = (g.y(e) - FIELD_CENTRE) / POSITION_SCALE;
        writeKind(e, out, at + placeAt + 2);
      }
    }
    for (let ally = 0; ally < allies; ally++, at += choices)
      if (lastActions[ally] >= 0) out[at + lastActions[ally]] = 1;
  }

  /** Returns how many are shown. */
  private survey(g: Game): number {
    let shown = 0;
    for (let e = 0; e < g.slotEnd; e++) {
      if (!isAlive(g, e)) continue;
      if (ownerOf(e) === ALLIES || g.seen(e)) {
        shownSlots[shown] = e;
        shownX[shown] = g.x(e);
        shownY[shown++] = g.y(e);
      }
      healthShare[e] = g.hp(e) / maxHp(g, e);
      shieldShare[e] = g.shields(e) > 0 ? g.shields(e) / typeOf(g, e).shields : 0;
      typeAt[e] = this.typeFields > 0 ? this.shieldFields[ownerOf(e)] + this.typeIndex[g.type(e)] : NONE;
    }
    return shown;
  }
}

/** Writes over zeros. */
function writeKind(e: number, out: ObservationArray, at: number): void {
  if (shieldShare[e] > 0) out[at] = shieldShare[e];
  if (typeAt[e] !== NONE) out[at + typeAt[e]] = 1;
}
