/** A game set up by hand. Positions are in cells, and entities go by their tags. */

import { type AbilityName, Unit, type UnitName, Upgrade, type UpgradeName } from "../../src/catalog/ids.js";
import { RACES } from "../../src/catalog/races.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SETS, type RuleSetName } from "../../src/catalog/rules.js";
import { cells, NONE, points } from "../../src/core/fixed.js";
import {
  type BuildingState,
  brokenInvariants,
  type CheckResult,
  type Game,
  gameState,
  grantEntity,
  grantResources,
  grantUpgrade,
  type Intent,
  ownerOf,
  queuedOrderCount,
  refreshVision,
  resolve,
  type Setup,
  setVitals,
  startEmptyGame,
  submit,
  tick,
  typeOf,
  type UnitState,
} from "../../src/game/index.js";
import { type GameMap, Ground, type Resource } from "../../src/maps/game-map.js";

export const PROTOSS = 0;
export const TERRAN = 1;

const LEGEND: Record<string, readonly [Ground, number]> = {
  ".": [Ground.Buildable, 0],
  ",": [Ground.Walkable, 0],
  "^": [Ground.Buildable, 1],
  "/": [Ground.Walkable, 1],
  "#": [Ground.Blocked, 0],
};

/**
 * `.` is low ground, `^` high ground, `,` and `/` the same but unbuildable, and `#` a wall. The first row is y = 0,
 * each character covers `scale` × `scale` cells, and the outermost cells become walls.
 */
export function drawnMap(rows: readonly string[], scale = 1, extras: Partial<GameMap> = {}): GameMap {
  const width = rows[0].length * scale;
  const height = rows.length * scale;
  const drawn = Array.from({ length: width * height }, (_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const onEdge = x === 0 || y === 0 || x === width - 1 || y === height - 1;
    return LEGEND[onEdge ? "#" : rows[Math.floor(y / scale)][Math.floor(x / scale)]];
  });
  const ground = Uint8Array.from(drawn, ([kind]) => kind);
  const level = Uint8Array.from(drawn, ([, height]) => height);
  return { name: "arena", width, height, ground, level, resources: [], bases: [], starts: [], ...extras };
}

export function flatMap(side = 64, extras: Partial<GameMap> = {}): GameMap {
  return drawnMap(["."], side, extras);
}

/** A base for a hall at (16.5, 16.5). Resources 0 to 3 are patches to its west, and 4 is a geyser at (16.5, 9.5). */
export const ONE_BASE: Partial<GameMap> = {
  resources: [
    ...[14.5, 15.5, 16.5, 17.5].map((y): Resource => ({ kind: "minerals", x: 10, y, amount: 1800 })),
    { kind: "gas", x: 16.5, y: 9.5, amount: 2250 },
  ],
  bases: [{ x: 16.5, y: 16.5, resources: [0, 1, 2, 3, 4] }],
};

export interface ArenaOptions extends Partial<Omit<Setup, "rules">> {
  readonly rules?: RuleSetName;
  readonly seed?: string;
  /** Of both minerals and gas, for each player. */
  readonly bank?: number;
}

/** Unless told otherwise: a flat map, ladder rules, no fog, no defeat, and 10,000 of each resource. */
export class Arena {
  readonly g: Game;

  constructor({ rules = "ladder", seed = "arena", bank = 10_000, ...rest }: ArenaOptions = {}) {
    const setup: Setup = {
      map: flatMap(),
      rules: RULE_SETS[rules],
      roster: V0_ROSTER,
      races: [RACES.protoss, RACES.terran],
      fog: false,
      defeat: "never",
      autoAttack: [true, true],
      ...rest,
    };
    this.g = startEmptyGame(setup, seed);
    for (const player of [PROTOSS, TERRAN]) grantResources(this.g, player, bank, bank);
  }

  /** Returns the tag of a new, finished entity. */
  put(player: number, type: UnitName, x: number, y: number): number {
    const e = grantEntity(this.g, player, Unit[type], cells(x), cells(y));
    refreshVision(this.g);
    return this.g.tag(e);
  }

  upgrade(player: number, ...upgrades: UpgradeName[]): void {
    for (const name of upgrades) grantUpgrade(this.g, player, Upgrade[name]);
  }

  /** Sets an entity's figures, in whole points. */
  set(tag: number, figures: { hp?: number; shields?: number; energy?: number }): void {
    const fixed = Object.entries(figures).map(([name, value]) => [name, points(value)]);
    setVitals(this.g, resolve(this.g, tag), Object.fromEntries(fixed));
  }

  /** Submits an intent for the owner of the entity that it names, and throws if it is refused. */
  order(intent: Intent): void {
    const verdict = this.attempt(intent);
    if (verdict) throw new Error(`${JSON.stringify(intent)} was refused: ${verdict}`);
  }

  /** Submits an intent for the owner of the entity that it names, and returns the refusal or null. */
  attempt(intent: Intent): CheckResult {
    return submit(this.g, ownerOf("unit" in intent ? intent.unit : intent.building), intent);
  }

  autocast(unit: number, ability: AbilityName, on: boolean): void {
    this.order({ kind: "autocast", unit, ability, on });
  }

  cast(unit: number, ability: AbilityName, aim: { target?: number; x?: number; y?: number } = {}): void {
    this.order({ kind: "cast", unit, ability, ...aim });
  }

  /** Throws if an invariant is broken at the end. */
  run(loops: number): void {
    for (let i = 0; i < loops; i++) tick(this.g);
    this.checkInvariants();
  }

  /** Returns how many loops it took. */
  runUntil(done: () => unknown, limit = 5000): number {
    let loops = 0;
    for (; !done(); loops++) {
      if (loops === limit) throw new Error(`Still waiting after ${limit} loops for ${done}`);
      tick(this.g);
    }
    this.checkInvariants();
    return loops;
  }

  state(player: number) {
    return gameState(this.g, player);
  }

  alive(tag: number): boolean {
    return resolve(this.g, tag) !== NONE;
  }

  /** How many orders wait behind its present one. */
  waiting(tag: number): number {
    return queuedOrderCount(this.g, resolve(this.g, tag));
  }

  /** From its centre, in cells. */
  distance(tag: number, to: { x: number; y: number }): number {
    const { x, y } = this.get(tag);
    return Math.hypot(x - to.x, y - to.y);
  }

  /** Health and shields together, or 0 once it is dead. */
  life(tag: number): number {
    const e = resolve(this.g, tag);
    return e === NONE ? 0 : (this.g.hp(e) + this.g.shields(e)) / points(1);
  }

  /** Orders one attack, stops the unit once its hits have landed, and returns how much they hurt the target. */
  strike(unit: number, target: number): number {
    const before = this.life(target);
    const e = resolve(this.g, unit);
    this.order({ kind: "attack", unit, target });
    this.runUntil(() => this.life(target) < before);
    // A Zealot's and a Colossus's second hit follow within this many loops.
    if (["Zealot", "Colossus"].includes(typeOf(this.g, e).name)) this.run(5);
    this.order({ kind: "stop", unit });
    return before - this.life(target);
  }

  /** A living entity as its owner sees it. */
  get(tag: number): UnitState & BuildingState {
    const { units, buildings } = this.state(ownerOf(tag));
    const found = [...units, ...buildings].find((each) => each.tag === tag);
    if (!found) throw new Error(`Entity ${tag} is gone at loop ${this.g.loop}`);
    return found;
  }

  /** A player's entities of one type, finished or not. */
  all(player: number, type: UnitName): (UnitState & BuildingState)[] {
    const { units, buildings } = this.state(player);
    return [...units, ...buildings].filter((each) => each.type === type);
  }

  private checkInvariants(): void {
    const faults = brokenInvariants(this.g);
    if (faults.length > 0) throw new Error(faults.join("\n"));
  }
}
