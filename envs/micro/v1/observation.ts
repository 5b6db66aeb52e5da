/** Each agent's own observation, in the order and scale of SMAC and SMACv2. */
import { CELL, cells } from "../../../src/core/fixed.js";
import type { Game } from "../../../src/game/index.js";
import { type GameMap, Ground } from "../../../src/maps/game-map.js";
import type { ArraySpec, ObservationArray } from "../../core/spaces.js";
import { Act, MOVE_NAMES } from "../actions.js";
import { ALLIES, ENEMIES, isAlive, slotOf } from "../battle.js";
import { FIELD_SIDE } from "../scenarios/scenario.js";
import type { SmacActions } from "./actions.js";
import type { Episode } from "./episode.js";
import type { Options } from "./options.js";
import type { Scenario } from "./scenario.js";
import type { Senses } from "./senses.js";
import { cellAt } from "./terrain.js";
import {
  allyFields,
  type Field,
  HEALTH,
  namesOf,
  numbered,
  shieldFields,
  typeFields,
  when,
  writeFields,
  zeroUnless,
} from "./unit-fields.js";

/** The points round an agent whose ground it sees, in moves. */
// biome-ignore format: a list of pairs reads better on one line
const AROUND = [[0, 2], [0, -2], [2, 0], [-2, 0], [1, 1], [-1, -1], [1, -1], [-1, 1]];
/** By cliff level: the game's byte for the height of flat ground. */
export const HEIGHT_BYTES = [135, 191, 207, 223];
/** After a flag, these come first for every unit in sight. */
const BEARING = ["distance", "dx", "dy"];
const DETAILS_AT = 1 + BEARING.length;

function groundFields(map: GameMap, actions: SmacActions, options: Options): Field[] {
  const move = cells(options.moveAmount);
  /** Off the map, SMAC gives 1. */
  const sample = (prefix: string, offsets: number[][], read: (cell: number) => number) =>
    offsets.map(
      ([dx, dy], i): Field => ({
        name: `${prefix}${i}`,
        value(g, e) {
          const cell = cellAt(g.x(e) + dx * move, g.y(e) + dy * move);
          return cell < 0 ? 1 : read(cell);
        },
      }),
    );
  // SMAC reads the heights upside down.
  const mirrored = (cell: number) =>
    (FIELD_SIDE - 1 - Math.floor(cell / FIELD_SIDE)) * FIELD_SIDE + (cell % FIELD_SIDE);
  return [
    ...MOVE_NAMES.map(
      (name, i): Field => ({ name: `canMove.${name}`, value: (g, e) => Number(actions.canMove(g, e, Act.North + i)) }),
    ),
    ...when(
      options.obsPathingGrid,
      sample("walkable", AROUND, (cell) => Number(map.ground[cell] !== Ground.Blocked)),
    ),
    ...when(
      options.obsTerrainHeight,
      sample("height", [...AROUND, [0, 0]], (cell) => HEIGHT_BYTES[map.level[mirrored(cell)]] / 255),
    ),
  ];
}

export class AgentObservation {
  readonly spec: ArraySpec;
  private readonly ground: readonly Field[];
  private readonly enemy: readonly Field[];
  private readonly other: readonly Field[];
  private readonly own: readonly Field[];
  /** By player: each unit's details, worked out once for all the agents. */
  private readonly details: readonly Float32Array[];

  constructor(
    { sides: [allies, enemies], map }: Scenario,
    private readonly actions: SmacActions,
    private readonly senses: Senses,
    private readonly options: Options,
  ) {
    const { obsAllHealth, capabilityConfig: { attack, health, teamGen } = {} } = options;
    const ally = allyFields(options, senses, actions.names);
    this.ground = groundFields(map, actions, options);
    this.enemy = [...when(obsAllHealth, [HEALTH, ...shieldFields(enemies)]), ...typeFields(enemies)];
    this.other = [
      ...when(obsAllHealth, [...zeroUnless(health?.observe, [ally.health]), ...shieldFields(allies)]),
      ...zeroUnless(attack?.observe, ally.attackChance),
      ...zeroUnless(health?.observe, ally.healthLevel),
      ...zeroUnless(teamGen?.observe, typeFields(allies)),
      ...when(options.obsLastAction, ally.lastAction),
    ];
    this.own = [
      ...when(obsAllHealth || options.obsOwnHealth, [ally.health, ...shieldFields(allies)]),
      ...ally.attackChance,
      ...ally.healthLevel,
      ...when(options.obsOwnPos, [
        { name: "x", value: (g, e) => g.x(e) / (FIELD_SIDE * CELL) },
        { name: "y", value: (g, e) => g.y(e) / (FIELD_SIDE * CELL) },
      ]),
      ...ally.facing,
      ...typeFields(allies),
    ];
    this.details = [
      new Float32Array(allies.size * this.other.length),
      new Float32Array(enemies.size * this.enemy.length),
    ];
    const seen = [
      ...namesOf(this.ground),
      ...numbered("enemy", enemies.size, ["attackable", ...BEARING, ...namesOf(this.enemy)]),
      ...numbered("other", allies.size - 1, ["visible", ...BEARING, ...namesOf(this.other)]),
      ...this.own.map(({ name }) => `own.${name}`),
    ];
    const fields = [...(options.obsStarcraft ? seen : []), ...(options.obsTimestepNumber ? ["time"] : [])];
    // Distances are in sight ranges, and the shortest of those is one cell.
    const high = options.fullyObservable ? 2 * FIELD_SIDE : 1;
    const low = Math.min(-high, ally.lowestHealth);
    this.spec = { name: "agents", dtype: "float32", shape: [allies.size, fields.length], fields, low, high };
  }

  /** One row for each ally. But for the time, a dead ally's is all zeros, as is the part for a unit out of sight. */
  write(g: Game, episode: Episode, time: number, out: ObservationArray, row: number): void {
    const [allies, width] = this.spec.shape;
    const first = row * allies * width;
    out.fill(0, first, first + allies * width);
    this.survey(g, episode, ALLIES, allies, this.other);
    this.survey(g, episode, ENEMIES, this.actions.enemies, this.enemy);
    for (let agent = 0, at = first; agent < allies; agent++, at += width) {
      if (this.options.obsStarcraft && isAlive(g, slotOf(ALLIES, agent))) this.writeAgent(g, episode, agent, out, at);
      if (this.options.obsTimestepNumber) out[at + width - 1] = time;
    }
  }

  private survey(g: Game, episode: Episode, player: number, count: number, fields: readonly Field[]): void {
    for (let i = 0; i < count; i++) {
      const e = slotOf(player, i);
      if (isAlive(g, e)) writeFields(fields, g, e, episode, this.details[player], i * fields.length);
    }
  }

  private writeAgent(g: Game, episode: Episode, agent: number, out: ObservationArray, start: number): void {
    const { allies, enemies } = this.actions;
    const e = slotOf(ALLIES, agent);
    const facing = episode.facings[agent];
    const firstShown = episode.sightings?.firstShown[agent] ?? 0;
    const hidesDetails = episode.hiddenDetails.length > 0;
    writeFields(this.ground, g, e, episode, out, start);
    let at = start + this.ground.length;
    for (let i = 0, width = this.enemy.length; i < enemies; i++, at += DETAILS_AT + width) {
      const enemy = slotOf(ENEMIES, i);
      if (i < firstShown || !g.seen(enemy) || !this.writeBearing(g, e, facing, enemy, out, at)) continue;
      // As in SMAC this is the mask's entry, so a healer's tells whether it can heal the ally with that number.
      out[at] = this.actions.reachesTarget(g, episode, e, i) ? 1 : 0;
      if (hidesDetails && episode.hiddenDetails[agent * enemies + i]) continue;
      for (let j = 0; j < width; j++) out[at + DETAILS_AT + j] = this.details[ENEMIES][i * width + j];
    }
    for (let i = 0, width = this.other.length; i < allies; i++) {
      if (i === agent) continue;
      if (this.writeBearing(g, e, facing, slotOf(ALLIES, i), out, at)) {
        out[at] = 1;
        for (let j = 0; j < width; j++) out[at + DETAILS_AT + j] = this.details[ALLIES][i * width + j];
      }
      at += DETAILS_AT + width;
    }
    writeFields(this.own, g, e, episode, out, at);
  }

  /** Writes nothing, and returns false, if `other` is dead or out of sight. */
  private writeBearing(g: Game, e: number, facing: number, other: number, out: ObservationArray, at: number): boolean {
    if (!isAlive(g, other)) return false;
    const dx = g.x(other) - g.x(e);
    const dy = g.y(other) - g.y(e);
    if (!this.options.fullyObservable && !this.senses.sees(g, e, facing, dx, dy)) return false;
    const sight = this.senses.sight[g.type(e)];
    out[at + 1] = Math.sqrt(dx * dx + dy * dy) / sight;
    out[at + 2] = dx / sight;
    out[at + 3] = dy / sight;
    return true;
  }
}
