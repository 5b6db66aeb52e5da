/** Each agent's own observation, in the order and scale of SMAC and SMACv2. */
import { CELL, cells, NONE } from "../../../src/core/fixed.js";
import { enemyOf, type Game } from "../../../src/game/index.js";
import { type GameMap, Ground } from "../../../src/maps/game-map.js";
import type { ArraySpec, ObservationArray } from "../../core/spaces.js";
import { Act, MOVE_NAMES } from "../actions.js";
import { slotOf } from "../battle.js";
import { FIELD_CENTRE, FIELD_SIDE } from "../scenarios/scenario.js";
import type { SmacActions } from "./actions.js";
import { IS_HEALER, mirrorOf } from "./battle.js";
import type { Episode } from "./episode.js";
import type { Options } from "./options.js";
import { Positions, WHOLE_FIELD } from "./positions.js";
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

/** One agent's point of view. A unit's flag is set within `squaredFlagRange`. */
class View {
  x = 0;
  y = 0;
  scale = 0;
  squaredSight = 0;
  squaredFlagRange = 0;
}

function groundFields(map: GameMap, actions: SmacActions, options: Options): Field[] {
  const move = cells(options.moveAmount);
  const mirror = mirrorOf(actions.player);
  /** Off the map, SMAC gives 1. */
  const sample = (prefix: string, offsets: number[][], read: (cell: number) => number) =>
    offsets.map(
      ([dx, dy], i): Field => ({
        name: `${prefix}${i}`,
        value(g, e) {
          const cell = cellAt(g.x(e) + mirror * dx * move, g.y(e) + dy * move);
          return cell < 0 ? 1 : read(cell);
        },
      }),
    );
  // SMAC reads the heights upside down.
  const mirrored = (cell: number) =>
    (FIELD_SIDE - 1 - Math.floor(cell / FIELD_SIDE)) * FIELD_SIDE + (cell % FIELD_SIDE);
  return [
    ...MOVE_NAMES.map(
      (name, i): Field => ({
        name: `canMove.${name}`,
        value: (g, e) => Number(actions.canMove(g, e, actions.mirrored(Act.North + i))),
      }),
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

/** What the agents are told of one side's units. It is worked out once for all of them. */
class Survey {
  readonly positions: Positions;
  /** Of one unit's part of a row. */
  readonly width: number;
  private readonly details: Float32Array;

  constructor(
    player: number,
    count: number,
    isEnemy: boolean,
    private readonly fields: readonly Field[],
    private readonly mirror: number,
  ) {
    this.positions = new Positions(player, count, isEnemy);
    this.width = DETAILS_AT + fields.length;
    this.details = new Float32Array(count * fields.length);
  }

  read(g: Game, episode: Episode): void {
    const { positions, fields } = this;
    positions.read(g);
    for (let i = 0; i < positions.count; i++) {
      if (positions.isPresent(i))
        writeFields(fields, g, slotOf(positions.player, i), episode, this.details, i * fields.length);
    }
  }

  /** Writes the parts of the units in view, but for `skipped`, which has none. Returns the end of the parts. */
  write(view: View, skipped: number, out: ObservationArray, start: number): number {
    const { details, width, mirror } = this;
    const { x: xs, y: ys, count } = this.positions;
    const { x, y, scale, squaredSight, squaredFlagRange } = view;
    const detailCount = width - DETAILS_AT;
    let at = start;
    for (let i = 0; i < count; i++) {
      if (i === skipped) continue;
      const dx = xs[i] - x;
      const dy = ys[i] - y;
      const squared = dx * dx + dy * dy;
      if (squared < squaredSight) {
        out[at] = +(squared <= squaredFlagRange);
        out[at + 1] = Math.sqrt(squared) * scale;
        // Adding 0 turns -0 into 0.
        out[at + 2] = mirror * dx * scale + 0;
        out[at + 3] = dy * scale;
        for (let j = 0; j < detailCount; j++) out[at + DETAILS_AT + j] = details[i * detailCount + j];
      }
      at += width;
    }
    return at;
  }
}

export class AgentObservation {
  readonly spec: ArraySpec;
  private readonly ground: readonly Field[];
  private readonly enemy: readonly Field[];
  private readonly other: readonly Field[];
  private readonly own: readonly Field[];
  private readonly allies: Survey;
  private readonly enemies: Survey;
  private readonly view = new View();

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
        { name: "x", value: (g, e) => (FIELD_CENTRE + senses.mirror * (g.x(e) - FIELD_CENTRE)) / (FIELD_SIDE * CELL) },
        { name: "y", value: (g, e) => g.y(e) / (FIELD_SIDE * CELL) },
      ]),
      ...ally.facing,
      ...typeFields(allies),
    ];
    this.allies = new Survey(senses.player, allies.size, false, this.other, senses.mirror);
    this.enemies = new Survey(enemyOf(senses.player), enemies.size, true, this.enemy, senses.mirror);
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
    this.allies.read(g, episode);
    this.enemies.read(g, episode);
    const { obsStarcraft, obsTimestepNumber } = this.options;
    for (let agent = 0, at = first; agent < allies; agent++, at += width) {
      if (obsStarcraft && this.allies.positions.isPresent(agent)) this.writeAgent(g, episode, agent, out, at);
      if (obsTimestepNumber) out[at + width - 1] = time;
    }
  }

  private writeAgent(g: Game, episode: Episode, agent: number, out: ObservationArray, start: number): void {
    const { senses, view } = this;
    const e = slotOf(senses.player, agent);
    const type = g.type(e);
    view.x = g.x(e);
    view.y = g.y(e);
    view.scale = 1 / senses.sight[type];
    view.squaredSight = this.options.fullyObservable ? WHOLE_FIELD : senses.squaredSight(type);
    view.squaredFlagRange = senses.reach[type] * senses.reach[type];
    writeFields(this.ground, g, e, episode, out, start);
    const enemiesAt = start + this.ground.length;
    const alliesAt = this.enemies.write(view, NONE, out, enemiesAt);
    view.squaredFlagRange = WHOLE_FIELD;
    writeFields(this.own, g, e, episode, out, this.allies.write(view, agent, out, alliesAt));

    const firstShown = episode.sightings?.firstShown[agent] ?? 0;
    if (senses.hasCone || IS_HEALER[type] || episode.hiddenDetails.length > 0) {
      this.correctEnemies(g, episode, agent, out, enemiesAt);
    }
    if (firstShown > 0) out.fill(0, enemiesAt, enemiesAt + firstShown * this.enemies.width);
    if (senses.hasCone) this.hideAlliesOutsideCone(g, episode, agent, out, alliesAt);
  }

  private isInView(g: Game, episode: Episode, agent: number, { positions }: Survey, i: number): boolean {
    const { senses, view } = this;
    if (!positions.isPresent(i) || this.options.fullyObservable) return positions.isPresent(i);
    const e = slotOf(senses.player, agent);
    return senses.sees(g, e, episode.facings[agent], positions.x[i] - view.x, positions.y[i] - view.y);
  }

  /** For the agents whose view of an enemy depends on more than its distance. */
  private correctEnemies(g: Game, episode: Episode, agent: number, out: ObservationArray, start: number): void {
    const { width, positions } = this.enemies;
    for (let i = 0, at = start; i < positions.count; i++, at += width) {
      if (!this.isInView(g, episode, agent, this.enemies, i)) {
        out.fill(0, at, at + width);
        continue;
      }
      // As in SMAC this is the mask's entry, so a healer's tells whether it can heal the ally with that number.
      out[at] = Number(this.actions.reachesTarget(g, episode, slotOf(this.senses.player, agent), i));
      if (episode.hiddenDetails[agent * positions.count + i]) out.fill(0, at + DETAILS_AT, at + width);
    }
  }

  private hideAlliesOutsideCone(g: Game, episode: Episode, agent: number, out: ObservationArray, start: number): void {
    const { width, positions } = this.allies;
    for (let i = 0, at = start; i < positions.count; i++) {
      if (i === agent) continue;
      if (!this.isInView(g, episode, agent, this.allies, i)) out.fill(0, at, at + width);
      at += width;
    }
  }
}
