/** A commander with its starting base on a generated map. The other player has a base too, and does nothing. */

import { actionsOf, checkAction, performAction } from "../../../src/bots/commander/actions.js";
import { AGENT_SKILLS, Commander, type Skills } from "../../../src/bots/commander/commander.js";
import type { Point } from "../../../src/bots/commander/map-analysis.js";
import { rallyPoint } from "../../../src/bots/commander/territory.js";
import { AGENT_UPKEEP_LOOPS, upkeep } from "../../../src/bots/commander/upkeep.js";
import type { UnitName } from "../../../src/catalog/ids.js";
import { RACES, type RaceName } from "../../../src/catalog/races.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import { CELL } from "../../../src/core/fixed.js";
import { type Intent, Outcome, refreshVision, settleBase } from "../../../src/game/index.js";
import { generateMap } from "../../../src/maps/generator.js";
import { Arena, type ArenaOptions } from "../../engine/arena.js";

export const OWN = 0;
export const FOE = 1;

const MAP = generateMap("small", "post");

export function inCells({ x, y }: Point): Point {
  return { x: x / CELL, y: y / CELL };
}

export function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Post extends Arena {
  readonly c: Commander;
  /** The commander's accepted intents. */
  readonly intents: Intent[] = [];

  constructor(race: RaceName, { skills, ...options }: ArenaOptions & { skills?: Partial<Skills> } = {}) {
    super({ map: MAP, races: [RACES[race], RACES[race === "terran" ? "protoss" : "terran"]], ...options });
    for (const player of [OWN, FOE]) settleBase(this.g, player, this.g.setup.map.starts[player]);
    refreshVision(this.g);
    this.c = new Commander(this.g, OWN, { ...AGENT_SKILLS, ...skills });
    const submit = this.c.submit.bind(this.c);
    this.c.submit = (intent) => {
      const verdict = submit(intent);
      if (!verdict) this.intents.push(intent);
      return verdict;
    };
  }

  get rally(): Point {
    return inCells(rallyPoint(this.c));
  }

  /** Where a player's main is, or with 1 its natural. */
  base(player: number, index = 0): Point {
    const { halls, expansions } = new Commander(this.g, player, AGENT_SKILLS).terrain;
    return inCells(halls[expansions[index]]);
  }

  /** A point on the line from the rally point to the main's town hall, that many cells along. */
  inward(distance: number): Point {
    const [from, to] = [this.rally, this.base(OWN)];
    const share = distance / apart(from, to);
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }

  place(player: number, type: UnitName, { x, y }: Point): number {
    return this.put(player, type, x, y);
  }

  check(name: string) {
    return checkAction(this.c, this.action(name));
  }

  /** Throws if it is refused. */
  perform(name: string): void {
    const verdict = performAction(this.c, this.action(name));
    if (verdict) throw new Error(`${name} was refused at loop ${this.g.loop}: ${verdict}`);
  }

  playUntil(done: () => unknown, limit = 5000): void {
    this.runUntil(() => {
      if (this.g.outcome !== Outcome.Playing) return done();
      if (this.g.loop % AGENT_UPKEEP_LOOPS !== 0) return false;
      if (done()) return true;
      upkeep(this.c);
      return false;
    }, limit);
  }

  play(loops: number): void {
    const end = this.g.loop + loops;
    this.playUntil(() => this.g.loop >= end, loops + AGENT_UPKEEP_LOOPS);
  }

  casts(ability: string): Extract<Intent, { kind: "cast" }>[] {
    return this.intents.filter((intent) => intent.kind === "cast").filter((intent) => intent.ability === ability);
  }

  private action(name: string) {
    const action = actionsOf(this.c).find((each) => each.name === name);
    if (!action) throw new Error(`There is no action ${name}`);
    return action;
  }
}

/** With the whole catalog, and so with the commander of `v1`. */
export function wholePost(race: RaceName, options: ConstructorParameters<typeof Post>[1] = {}): Post {
  return new Post(race, { roster: WHOLE_ROSTER, ...options });
}
