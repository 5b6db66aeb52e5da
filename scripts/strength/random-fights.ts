/** Seeded fights on open ground between two armies that the commander runs. */

import { commandArmy, setStance } from "../../src/bots/commander/army.js";
import { manageBunker } from "../../src/bots/commander/buildings.js";
import { AGENT_SKILLS, Commander, Note, Stance } from "../../src/bots/commander/commander.js";
import { gatherIntel } from "../../src/bots/commander/intel.js";
import { STAYS_HOME } from "../../src/bots/commander/roles.js";
import { AGENT_UPKEEP_LOOPS } from "../../src/bots/commander/upkeep.js";
import { Unit, type UnitName } from "../../src/catalog/ids.js";
import { RACES, type RaceName } from "../../src/catalog/races.js";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import type { RuleSet } from "../../src/catalog/rules.js";
import { priceOf, typeNamed } from "../../src/catalog/units.js";
import { cells, NONE } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { type Game, grantEntity, refreshVision, resolve, runTo, startEmptyGame, typeOf } from "../../src/game/index.js";
import { type GameMap, Ground } from "../../src/maps/game-map.js";

export interface Army {
  readonly race: RaceName;
  readonly units: readonly (readonly [type: UnitName, count: number])[];
}

interface Choices {
  /** A type that is named twice is drawn twice as often. */
  readonly fighters: readonly UnitName[];
  /** These are never the first type of an army. */
  readonly extras: readonly UnitName[];
  readonly defences: readonly UnitName[];
}

// biome-ignore format: a list of names reads better with several to a line
const CHOICES: Record<RaceName, Choices> = {
  terran: {
    fighters: ["Marine", "Marine", "Marine", "Marauder", "Marauder", "SiegeTank", "SiegeTank", "Hellion", "Reaper",
      "Cyclone", "Banshee", "Thor"],
    extras: ["Medivac", "Medivac", "SCV", "VikingFighter", "WidowMine", "Liberator", "Battlecruiser"],
    defences: ["Bunker", "Bunker", "MissileTurret"],
  },
  protoss: {
    fighters: ["Zealot", "Zealot", "Stalker", "Stalker", "Stalker", "Adept", "Adept", "Immortal", "Immortal", "VoidRay",
      "Archon", "Colossus"],
    extras: ["Sentry", "Probe", "Phoenix", "HighTemplar", "Disruptor"],
    defences: ["PhotonCannon", "PhotonCannon", "ShieldBattery"],
  },
  zerg: {
    fighters: ["Zergling", "Zergling", "Zergling", "Roach", "Roach", "Roach", "Ravager", "Hydralisk", "Hydralisk",
      "Mutalisk", "Queen", "Baneling"],
    extras: ["Drone", "Baneling", "LurkerMP", "Corruptor", "Infestor", "Ultralisk"],
    defences: ["SpineCrawler", "SpineCrawler", "SporeCrawler"],
  },
};

const DEFENDED_SHARE = 0.2;
const MOST_DEFENCES = 4;
const TIME_LIMIT = 1344;
const WIDTH = 72;
const HEIGHT = 48;
const HALLS = [8.5, WIDTH - 8.5];

const FIELD: GameMap = {
  name: "field",
  width: WIDTH,
  height: HEIGHT,
  ground: Uint8Array.from({ length: WIDTH * HEIGHT }, (_, cell) => {
    const [x, y] = [cell % WIDTH, Math.floor(cell / WIDTH)];
    return x === 0 || y === 0 || x === WIDTH - 1 || y === HEIGHT - 1 ? Ground.Blocked : Ground.Buildable;
  }),
  level: new Uint8Array(WIDTH * HEIGHT),
  resources: [],
  bases: HALLS.map((x) => ({ x, y: HEIGHT / 2 + 0.5, resources: [] })),
  starts: [0, 1],
};

function drawArmy(random: RandomStream, price: number, isDefended: boolean): Army {
  const race = random.pick(["terran", "protoss", "zerg"] as const);
  const { fighters, extras, defences } = CHOICES[race];
  const shares = new Map([[random.pick(fighters), 1]]);
  for (let more = random.pick([0, 0, 1, 1, 2, 3]); more > 0; more--) {
    const isExtra = random.next() < 0.35;
    shares.set(random.pick(isExtra ? extras : fighters), (0.2 + random.next()) / (isExtra ? 2 : 1));
  }
  if (isDefended) shares.set(random.pick(defences), 0.2 + random.next());
  const total = [...shares.values()].reduce((sum, share) => sum + share);
  const units = [...shares].map(([name, share]) => {
    const type = typeNamed(name);
    const count = Math.max(1, Math.round((price * share) / total / priceOf(type)));
    return [name, type.footprint ? Math.min(count, MOST_DEFENCES) : count] as const;
  });
  return { race, units };
}

/** Before rounding to whole units, they cost 300 to 6,000, and one costs at most twice the other. */
export function drawFight(seed: string): Army[] {
  const random = new RandomStream(seed, "fight");
  const size = random.next();
  const cheaper = 300 + 2700 * size * size;
  const prices = [cheaper, cheaper * (1 + random.next())];
  if (random.next() < 0.5) prices.reverse();
  const defender = random.next() < DEFENDED_SHARE ? random.between(0, 1) : NONE;
  return prices.map((price, player) => drawArmy(random, price, player === defender));
}

/** An army with defences waits at them, before its town hall. Any other attacks. Returns the tags of the army. */
function deploy(c: Commander, { race, units }: Army, enemy: Army): number[] {
  const { g, player } = c;
  const put = (type: number, ahead: number, aside: number) =>
    grantEntity(g, player, type, cells(HALLS[player] + (player === 0 ? ahead : -ahead)), cells(HEIGHT / 2 + aside));
  const defends = units.some(([name]) => typeNamed(name).footprint);
  if (defends) put(c.race.townHall, 0, 0.5);
  if (defends && race === "protoss") put(Unit.Pylon, 4.5, 0);
  // The estimate takes detection for granted.
  if (enemy.units.some(([name]) => name === "WidowMine" || name === "LurkerMP")) put(Unit.Observer, 10, 0);
  setStance(c, defends ? Stance.Defend : Stance.Attack);
  return units
    .toSorted(([a], [b]) => typeNamed(b).footprint - typeNamed(a).footprint)
    .flatMap(([name, count]) =>
      Array.from({ length: count }, (_, i) =>
        g.tag(
          typeNamed(name).footprint ? put(Unit[name], 8.5, [2, -2, 5, -5][i]) : put(Unit[name], defends ? 9 : 14, 0),
        ),
      ),
    );
}

/** No stance moves workers or Queens, and the commander mans Bunkers along with the rest of its base. */
function commandTheRest(c: Commander, army: readonly number[], enemies: readonly number[]): void {
  const { g } = c;
  const target = enemies.find((e) => c.isAttacking || g.seen(e));
  for (const e of army) {
    if (g.type(e) === Unit.Bunker) manageBunker(c, e);
    if (target !== undefined && STAYS_HOME[g.type(e)] && typeOf(g, e).speed > 0 && g.attackTarget(e) === 0)
      c.send(e, "attackMove", g.x(target), g.y(target));
  }
}

function worthOf(g: Game, army: readonly number[]): number {
  const worth = (e: number) => {
    const type = typeOf(g, e);
    return (priceOf(type) * (g.hp(e) + g.shields(e))) / (type.hp + type.shields);
  };
  return army.reduce((sum, e) => sum + worth(e), 0);
}

let game: Game | undefined;

/** The share of its price, times health, that each army has left once one is dead or a minute has passed. */
export function playFight(armies: readonly Army[], rules: RuleSet, seed: string): number[] {
  const races = armies.map(({ race }) => RACES[race]);
  const setup = { map: FIELD, rules, roster: WHOLE_ROSTER, races, fog: true, autoAttack: [true, true] };
  const g = startEmptyGame({ ...setup, defeat: "never" }, seed, game);
  game = g;
  const commanders = armies.map((_, player) => new Commander(g, player, AGENT_SKILLS));
  const tags = commanders.map((c) => deploy(c, armies[c.player], armies[1 - c.player]));
  refreshVision(g);
  const survivors = () => tags.map((army) => army.map((tag) => resolve(g, tag)).filter((e) => e !== NONE));
  let alive = survivors();
  const atStart = alive.map((army) => worthOf(g, army));
  while (g.loop < TIME_LIMIT && alive.every((army) => army.length > 0)) {
    for (const c of commanders) {
      gatherIntel(c);
      commandTheRest(c, alive[c.player], alive[1 - c.player]);
      commandArmy(c);
      c.notes[Note.LookedAt] = g.loop;
    }
    runTo(g, g.loop + AGENT_UPKEEP_LOOPS);
    alive = survivors();
  }
  return alive.map((army, player) => worthOf(g, army) / atStart[player]);
}
