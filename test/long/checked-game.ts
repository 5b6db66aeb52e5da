/** Plays two bots against each other, and watches for broken invariants and stuck units. */

import { EnemyAI, planFor } from "../../src/bots/enemy/enemy-ai.js";
import { VERSIONS, type Version } from "../../src/bots/version.js";
import { Trait } from "../../src/catalog/kinds.js";
import { RACES, type RaceName } from "../../src/catalog/races.js";
import { RULE_SETS } from "../../src/catalog/rules.js";
import { CELL, within } from "../../src/core/fixed.js";
import {
  brokenInvariants,
  type Game,
  Order,
  Outcome,
  Status,
  startMelee,
  Trip,
  tick,
  typeOf,
} from "../../src/game/index.js";
import type { GameMap } from "../../src/maps/game-map.js";

const LIMIT = 60 * 1344;
const CHECK_LOOPS = 112;
/** A unit that has somewhere to go, and no enemy near, is stuck if it stays this near one spot for 30 seconds. */
const STUCK_RADIUS = 2 * CELL;
const STUCK_LOOPS = 672;
const IDLE_SLACK = 16 * CELL;

/** Sieged Tanks that are firing close a ramp to their own side, as they do in the retail game. */
function isBehindAFight(g: Game, e: number): boolean {
  for (let friend = e % 2; friend < g.slotEnd; friend += 2) {
    const fires = g.status(friend) === Status.Ready && g.standsFirm(friend) && g.attackTarget(friend) !== 0;
    if (fires && within(g.x(friend) - g.x(e), g.y(friend) - g.y(e), 10 * CELL)) return true;
  }
  return false;
}

function wantsToWalk(g: Game, e: number): boolean {
  if (g.status(e) !== Status.Ready || g.alert(e) || g.standsFirm(e) || typeOf(g, e).speed === 0) return false;
  if (g.order(e) === Order.Gather) return g.trip(e) === Trip.Outbound;
  // An idle Medivac moves between the units that it heals.
  const isHealing = g.order(e) === Order.Idle && (typeOf(g, e).traits & Trait.Flying) !== 0;
  if (isHealing || isBehindAFight(g, e)) return false;
  // A unit that gave up counts too: it stands idle, far from the goal that it keeps.
  const slack = g.order(e) === Order.Idle ? IDLE_SLACK : 6 * CELL;
  return g.order(e) !== Order.Construct && !within(g.goalX(e) - g.x(e), g.goalY(e) - g.y(e), slack);
}

export function playCheckedGame(
  map: GameMap,
  seed: string,
  races: RaceName[],
  levels: number[],
  rules: "classic" | "ladder",
  version: Version = "v0",
  { mayStick, mayRunDry, swapsBuilds }: { mayStick?: RegExp; mayRunDry?: boolean; swapsBuilds?: boolean } = {},
) {
  const { roster } = VERSIONS[version];
  const setup = { map, roster, rules: RULE_SETS[rules], races: races.map((race) => RACES[race]), fog: true };
  const g = startMelee({ ...setup, defeat: "buildings", autoAttack: [true, true] }, seed);
  const bots = levels.map(
    (level, player) =>
      new EnemyAI(
        g,
        player,
        planFor({ level }, setup.races[player], `${seed}/${swapsBuilds ? 1 - player : player}`, version),
      ),
  );
  const faults: string[] = [];
  const lastMoves = new Map<number, { x: number; y: number; loop: number }>();
  /** By tag, the last goal that a unit came near. An idle unit that then chases an enemy away from it has not given up. */
  const goalsReached = new Map<number, string>();
  while (g.outcome === Outcome.Playing && g.loop < LIMIT && faults.length === 0) {
    for (const bot of bots) bot.act();
    tick(g);
    if (g.loop % CHECK_LOOPS !== 0) continue;
    if (g.loop % (4 * CHECK_LOOPS) === 0) faults.push(...brokenInvariants(g));
    for (let e = 0; e < g.slotEnd; e++) {
      const lastMove = lastMoves.get(g.tag(e));
      const goal = `${g.goalX(e)} ${g.goalY(e)}`;
      if (within(g.goalX(e) - g.x(e), g.goalY(e) - g.y(e), IDLE_SLACK)) goalsReached.set(g.tag(e), goal);
      if (!wantsToWalk(g, e) || (g.order(e) === Order.Idle && goalsReached.get(g.tag(e)) === goal)) {
        lastMoves.delete(g.tag(e));
      } else if (!lastMove || !within(lastMove.x - g.x(e), lastMove.y - g.y(e), STUCK_RADIUS)) {
        lastMoves.set(g.tag(e), { x: g.x(e), y: g.y(e), loop: g.loop });
      } else if (g.loop - lastMove.loop >= STUCK_LOOPS && !mayStick?.test(`${typeOf(g, e).name} ${e}`)) {
        const [x, y, toX, toY] = [g.x(e), g.y(e), g.goalX(e), g.goalY(e)].map((each) => (each / CELL).toFixed(1));
        faults.push(
          `loop ${g.loop}: ${typeOf(g, e).name} ${e} (${Order[g.order(e)]}) is stuck at ${x}, ${y}, bound for ${toX}, ${toY}`,
        );
      }
    }
  }
  const hasRunDry = mayRunDry && g.minerals(0) < 50 && g.minerals(1) < 50;
  if (faults.length === 0 && g.outcome === Outcome.Playing && !hasRunDry) faults.push("the game did not finish");
  return { g, bots, faults: faults.map((fault) => `seed ${seed}, ${fault}`) };
}

/** Game `index` of a series that goes through the matchups, the rule sets and the upper levels. */
export function scriptedGame(map: GameMap, index: number, mayStick?: RegExp) {
  const races = (
    [
      ["protoss", "terran"],
      ["terran", "protoss"],
      ["terran", "terran"],
      ["protoss", "protoss"],
      ["protoss", "terran"],
    ] as RaceName[][]
  )[index % 5];
  const level = 4 + (index % 7);
  return playCheckedGame(
    map,
    `${index}`,
    races,
    [level, Math.min(10, level + (index % 3))],
    index % 2 ? "ladder" : "classic",
    "v0",
    { mayStick },
  );
}
