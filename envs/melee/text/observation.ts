/** The `text` observation: the game in a few lines for a language model, as the seat's fog allows. */
import { type Commander, Note } from "../../../src/bots/commander/commander.js";
import { Unit } from "../../../src/catalog/ids.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { priceOf, typeNamed, UNITS } from "../../../src/catalog/units.js";
import { CELL, length } from "../../../src/core/fixed.js";
import {
  enemyOf,
  finishedCount,
  type GameState,
  gameState,
  knownCount,
  lastSeenAt,
  pendingCount,
} from "../../../src/game/index.js";
import { maskSize } from "../../core/spaces.js";
import type { ActionEncoder, Knowledge, ObservationEncoder } from "../encoders/encoder.js";
import { idleLanes } from "../encoders/vector-observation.js";
import type { MatchLayout } from "../layout.js";
import { updateJournal } from "./journal.js";
import { clock, listCounts, nameOf, shortName, tally } from "./wording.js";

/** More than the longest text, which has nearly all of a race's raw orders. */
const CAPACITY = 8192;
/** By the fifth of the way from the player's main to the enemy's. */
const PLACES = ["at your base", "near your base", "mid-map", "near the enemy base", "at the enemy base"];
const AT_BASE = 15 * CELL;

type Line = readonly [label: string, text: string];

function placeOf({ terrain }: Commander, x: number, y: number): string {
  const [home, enemy] = [terrain.expansions[0], terrain.enemyStart].map((base) =>
    Math.max(0, length(x - terrain.halls[base].x, y - terrain.halls[base].y) - AT_BASE),
  );
  return PLACES[Math.min(PLACES.length - 1, Math.floor((PLACES.length * home) / Math.max(1, home + enemy)))];
}

function economyLines(c: Commander, state: GameState, { producers }: MatchLayout): Line[] {
  const { g, player, race } = c;
  const workers = state.units.filter(({ type }) => typeNamed(type).traits & Trait.Worker);
  const onGas = state.resources.reduce(
    (sum, { kind }, i) => sum + (kind === "gas" && hasMineAt(state, i) ? g.resourceWorkers(i) : 0),
    0,
  );
  const idle = workers.filter(({ order }) => order === "Idle").length;
  const pending = g.setup.roster.products.map(({ id, name, how }) => [name, how ? pendingCount(g, player, id) : 0]);
  const free = producers.map(typeNamed).map((type) => [type.name, type.race === race ? idleLanes(g, player, type) : 0]);
  return [
    ["Bank", `${state.minerals} minerals, ${state.gas} gas, supply ${state.supplyUsed}/${state.supplyCap}`],
    ["Workers", `${workers.length} ${UNITS[race.worker].name} (${onGas} on gas, ${idle} idle)`],
    ["Buildings", listCounts(tally(state.buildings.filter(({ progress }) => progress === 1).map(nameOf)))],
    ["Upgrades", withoutLowerLevels(state.upgrades).map(shortName).join(", ")],
    ["Making", listCounts(Object.fromEntries(pending)) || "nothing"],
    ["Idle", listCounts({ ...Object.fromEntries(free), Larva: finishedCount(g, player, Unit.Larva) })],
  ];
}

function hasMineAt({ buildings, resources }: GameState, resource: number): boolean {
  return buildings.some(({ x, y }) => x === resources[resource].x && y === resources[resource].y);
}

function withoutLowerLevels(upgrades: readonly string[]): string[] {
  const nextLevel = (name: string) => name.replace(/(?<=Level)\d$/, (level) => String(Number(level) + 1));
  return upgrades.filter((name) => nextLevel(name) === name || !upgrades.includes(nextLevel(name)));
}

function armyLine(c: Commander, { units }: GameState, { stances }: MatchLayout): Line {
  const army = units.filter(({ type: name, progress, isHallucination }) => {
    const { traits, conditions } = typeNamed(name);
    const isOther =
      traits & (Trait.Worker | Trait.Temporary) || conditions & (Condition.Immature | Condition.Ammunition);
    return progress === 1 && !isOther && !isHallucination;
  });
  const place = placeOf(c, c.notes[Note.CoreX], c.notes[Note.CoreY]);
  const whereabouts = c.notes[Note.ArmyValue] > 0 ? `, ${place}, worth ${c.notes[Note.ArmyValue]}` : "";
  return [`Army (${stances[c.stance]}${whereabouts})`, listCounts(tally(army.map(nameOf))) || "none"];
}

/** Such as `4 Marine (now); 20 SCV (5:10)`, from the latest. */
function bySighting(sightings: readonly { name: string; count: number; loop: number }[], now: number): string {
  const groups = new Map<string, Record<string, number>>();
  for (const { name, count, loop } of sightings.toSorted((a, b) => b.loop - a.loop)) {
    const when = clock(loop) === clock(now) ? "now" : clock(loop);
    groups.set(when, { ...groups.get(when), [name]: count });
  }
  return [...groups].map(([when, counts]) => `${listCounts(counts)} (${when})`).join("; ");
}

function enemyLines(c: Commander, state: GameState): Line[] {
  const { g, player, notes } = c;
  const units = g.setup.roster.types
    .filter(
      (type) => type.family === type.id && !type.footprint && priceOf(type) > 0 && knownCount(g, player, type.id) > 0,
    )
    .map(({ id, name }) => ({ name, count: knownCount(g, player, id), loop: lastSeenAt(g, player, id) }));
  const buildings = Object.entries(tally(state.enemyBuildings.map(nameOf))).map(([name, count]) => {
    const loops = state.enemyBuildings
      .filter((each) => nameOf(each) === name)
      .map((each) => ("lastSeenLoop" in each ? each.lastSeenLoop : g.loop));
    return { name, count, loop: Math.max(...loops) };
  });
  const seenAt = notes[Note.EnemyArmySeenAt];
  const lastSeen = seenAt > 0 ? `${placeOf(c, notes[Note.EnemyArmyX], notes[Note.EnemyArmyY])} (${clock(seenAt)})` : "";
  return [
    ["Enemy units", bySighting(units, g.loop) || "none known"],
    ["Enemy buildings", bySighting(buildings, g.loop) || "none known"],
    ["Enemy army", lastSeen],
    ["Alert", notes[Note.ThreatValue] > 0 ? `enemies worth ${notes[Note.ThreatValue]} are at your base` : ""],
  ];
}

export function textObservation(layout: MatchLayout, actions: ActionEncoder<Commander>): ObservationEncoder<Commander> {
  const mask = new Uint8Array(maskSize(actions.spec));
  const names = actions.spec.names.slice(0, actions.spec.sizes[0]);
  const utf8 = new TextEncoder();

  function linesOf(c: Commander, knowledge: Knowledge): Line[] {
    const { g, player } = c;
    const state = gameState(g, player);
    const { events, known } = updateJournal(c, knowledge);
    knowledge.knowsRace ||= Object.keys(known).length > 0;
    const hasEnemy = g.setup.defeat !== "never";
    const enemyRace = knowledge.knowsRace ? g.setup.races[enemyOf(player)].name : "an unknown race";
    actions.writeMask(c, mask, 0);
    return [
      ["Time", `${clock(g.loop)}, ${state.race}${hasEnemy ? ` against ${enemyRace}` : ""}`],
      ...economyLines(c, state, layout),
      armyLine(c, state, layout),
      ...(hasEnemy ? enemyLines(c, state) : []),
      ["Events", events.map(([loop, text]) => `${clock(loop)} ${text}`).join("; ")],
      state.outcome === "playing" ? ["Actions", names.filter((_, i) => mask[i]).join(" ")] : ["Outcome", state.outcome],
    ];
  }

  return {
    spec: { name: "text", dtype: "uint8", shape: [CAPACITY], low: 0, high: 255, fields: [], isText: true },
    write(seat, out, offset, knowledge) {
      const lines = linesOf(seat, knowledge).flatMap(([label, text]) => (text ? `${label}: ${text}` : []));
      const row = out.subarray(offset, offset + CAPACITY) as Uint8Array;
      utf8.encodeInto(lines.join("\n"), row.fill(0));
    },
  };
}
