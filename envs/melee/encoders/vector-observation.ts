/** The default observation: a flat vector of named fields, each from 0 to 1. */

import { macroActions } from "../../../src/bots/commander/actions.js";
import { type Commander, Note } from "../../../src/bots/commander/commander.js";
import { knownEnemyArmyValue } from "../../../src/bots/commander/intel.js";
import { plannedSupply } from "../../../src/bots/commander/purchasing.js";
import {
  baseOf,
  gasWorkers,
  loopsSinceVisit,
  mineralWorkers,
  patchesLeft,
} from "../../../src/bots/commander/territory.js";
import { MAX_SUPPLY } from "../../../src/catalog/figures.js";
import { List } from "../../../src/catalog/kinds.js";
import type { Race } from "../../../src/catalog/races.js";
import { typeNamed, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import {
  cellAt,
  finishedCount,
  firstIn,
  type Game,
  isWarpGate,
  Ledger,
  laneCount,
  ledgerTotal,
  maxHp,
  pendingCount,
  resolve,
  Status,
  supplyCap,
  typeOf,
  warpGateIsReady,
} from "../../../src/game/index.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { MatchLayout } from "../layout.js";
import { IS_ARMY } from "./army.js";
import type { ObservationEncoder, Section as SeatSection } from "./encoder.js";
import { enemyRace, enemyTypes, enemyUpgrades } from "./enemy-fields.js";
import { age, HALF, halfCount, squash } from "./scales.js";

type Section = SeatSection<Commander>;

const rushDistance: Section = {
  fields: ["rushDistance"],
  write({ g, terrain }, out, at) {
    const { x, y } = terrain.halls[terrain.enemyStart];
    out[at] = squash(terrain.depth[cellAt(g, x, y)] / 2, HALF.rushDistance);
  },
};

const economy: Section = {
  fields: ["time", "minerals", "gas", "supplyUsed", "supplyCap", "supplyFree", "supplyFreeSoon", "gathered", "lost"],
  write(c, out, at) {
    const { g, player } = c;
    const used = g.supplyUsed(player);
    out[at] = squash(g.loop, HALF.time);
    out[at + 1] = squash(g.minerals(player), HALF.minerals);
    out[at + 2] = squash(g.gas(player), HALF.gas);
    out[at + 3] = Math.min(1, used / MAX_SUPPLY);
    out[at + 4] = supplyCap(g, player) / MAX_SUPPLY;
    out[at + 5] = squash(Math.max(0, supplyCap(g, player) - used), HALF.supplyFree);
    out[at + 6] = squash(Math.max(0, Math.min(MAX_SUPPLY, plannedSupply(c)) - used), HALF.supplyFree);
    out[at + 7] = squash(ledgerTotal(g, player, Ledger.Gathered), HALF.gathered);
    out[at + 8] = squash(ledgerTotal(g, player, Ledger.Lost), HALF.lost);
  },
};

const mining: Section = {
  fields: ["patches", "mineralWorkers", "saturation", "gasWorkers", "gasIsOn", "mineralsLeft", "gasLeft"],
  write(c, out, at) {
    const { g } = c;
    let patches = 0;
    let workers = 0;
    let mineralsLeft = 0;
    let gasLeft = 0;
    for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
      const base = g.status(hall) === Status.Ready ? baseOf(c, hall) : NONE;
      if (base === NONE) continue;
      patches += patchesLeft(c, base);
      workers += mineralWorkers(c, base);
      for (const i of g.setup.map.bases[base].resources) if (!g.isGeyser(i)) mineralsLeft += g.resourceLeft(i);
    }
    for (let mine = firstIn(g, c.player, UNITS[c.race.gasMine].list); mine !== NONE; mine = g.listNext(mine)) {
      gasLeft += g.resourceLeft(g.geyser(mine));
    }
    out[at] = squash(patches, HALF.patches);
    out[at + 1] = squash(workers, HALF.mineralWorkers);
    out[at + 2] = patches === 0 ? 1 : Math.min(1, workers / (3 * patches));
    out[at + 3] = squash(gasWorkers(c), HALF.gasWorkers);
    out[at + 4] = 1 - c.notes[Note.GasIsOff];
    out[at + 5] = squash(mineralsLeft, HALF.mineralsLeft);
    out[at + 6] = squash(gasLeft, HALF.gasLeft);
  },
};

/** A place as its share of the way from the player's main to the enemy's, and as its distance off that line. */
function writePlace(c: Commander, x: number, y: number, known: boolean, out: ObservationArray, at: number): void {
  const home = c.terrain.halls[c.terrain.expansions[0]];
  const enemy = c.terrain.halls[c.terrain.enemyStart];
  const dx = enemy.x - home.x;
  const dy = enemy.y - home.y;
  const squared = dx * dx + dy * dy;
  const along = ((x - home.x) * dx + (y - home.y) * dy) / squared;
  const aside = Math.abs((x - home.x) * dy - (y - home.y) * dx) / squared;
  out[at] = known ? Math.max(0, Math.min(1, along)) : 0;
  out[at + 1] = known ? Math.min(1, aside) : 0;
}

function stance({ stances }: MatchLayout): Section {
  return {
    fields: stances.map((name) => `stance.${name}`),
    write(c, out, at) {
      for (let i = 0; i < stances.length; i++) out[at + i] = c.stance === i ? 1 : 0;
    },
  };
}

const army: Section = {
  fields: ["stanceAge", "army.value", "army.togetherness", "army.along", "army.aside", "army.toObjective", "scouting"],
  write(c, out, at) {
    const { notes } = c;
    const value = notes[Note.ArmyValue];
    const dx = notes[Note.CoreX] - notes[Note.ObjectiveX];
    const dy = notes[Note.CoreY] - notes[Note.ObjectiveY];
    out[at] = age(c.g.loop - notes[Note.StanceSince]);
    out[at + 1] = squash(value, HALF.army);
    out[at + 2] = value === 0 ? 0 : notes[Note.CoreValue] / value;
    writePlace(c, notes[Note.CoreX], notes[Note.CoreY], value > 0, out, at + 3);
    out[at + 5] = value === 0 ? 0 : squash(Math.sqrt(dx * dx + dy * dy), HALF.toObjective * CELL);
    out[at + 6] = resolve(c.g, notes[Note.Scout]) === NONE ? 0 : 1;
  },
};

const condition: Section = {
  fields: ["army.health", "army.energy"],
  write({ g, player }, out, at) {
    let life = 0;
    let fullLife = 0;
    let energy = 0;
    let fullEnergy = 0;
    for (let e = firstIn(g, player, List.Army); e !== NONE; e = g.listNext(e)) {
      if (!IS_ARMY[g.type(e)]) continue;
      const type = typeOf(g, e);
      life += g.hp(e) + g.shields(e);
      fullLife += maxHp(g, e) + type.shields;
      energy += g.energy(e);
      fullEnergy += type.maxEnergy;
    }
    out[at] = life / Math.max(1, fullLife);
    out[at + 1] = energy / Math.max(1, fullEnergy);
  },
};

const danger: Section = {
  fields: [
    ...["enemyArmy.value", "enemyArmy.lead", "enemyArmy.along", "enemyArmy.aside", "enemyArmy.age"],
    ...["fight.enemyValue", "fight.odds", "intruders.value", "intruders.age", "enemyMain.age"],
  ],
  write(c, out, at) {
    const { notes } = c;
    const known = knownEnemyArmyValue(c);
    out[at] = squash(known, HALF.army);
    out[at + 1] = squash(known, notes[Note.ArmyValue] + 100);
    writePlace(c, notes[Note.EnemyArmyX], notes[Note.EnemyArmyY], notes[Note.EnemyArmySeenAt] !== 0, out, at + 2);
    out[at + 4] = age(c.since(Note.EnemyArmySeenAt));
    out[at + 5] = squash(notes[Note.NearbyEnemyValue], HALF.fight);
    out[at + 6] = squash(notes[Note.NearbyEnemyValue], notes[Note.CoreValue] + 100);
    out[at + 7] = squash(notes[Note.ThreatValue], HALF.intruders);
    out[at + 8] = age(c.since(Note.ThreatAt));
    out[at + 9] = age(loopsSinceVisit(c, c.terrain.halls[c.terrain.enemyStart]));
  },
};

function ownTypes(layout: MatchLayout, race: Race): Section {
  const types = layout.countedTypes.map(typeNamed).filter((type) => type.race === race);
  const ids = Int32Array.from(types, ({ id }) => id);
  const halves = Int32Array.from(types, halfCount);
  return {
    fields: types.flatMap(({ name }) => [`own.${name}`, `pending.${name}`]),
    write({ g, player }, out, at) {
      for (let i = 0; i < ids.length; i++) {
        out[at + 2 * i] = squash(finishedCount(g, player, ids[i]), halves[i]);
        out[at + 2 * i + 1] = squash(pendingCount(g, player, ids[i]), HALF.pending);
      }
    },
  };
}

/** The free production slots in buildings of that type. */
export function idleLanes(g: Game, player: number, type: UnitType): number {
  let idle = 0;
  for (let e = firstIn(g, player, type.list); e !== NONE; e = g.listNext(e)) {
    if (g.status(e) !== Status.Ready || !g.powered(e)) continue;
    idle += isWarpGate(g, e) ? Number(warpGateIsReady(g, e)) : Math.max(0, laneCount(g, e) - g.queueLength(e));
  }
  return idle;
}

function idleProducers(layout: MatchLayout, race: Race): Section {
  const types = layout.producers.map(typeNamed).filter((type) => type.race === race);
  return {
    fields: types.map(({ name }) => `idle.${name}`),
    write({ g, player }, out, at) {
      for (let i = 0; i < types.length; i++) {
        out[at + i] = squash(idleLanes(g, player, types[i]), HALF.idle);
      }
    },
  };
}

/** The share of an upgrade's levels that are done, with one under way counting as half. */
function upgrades({ version }: MatchLayout, race: Race): Section {
  const lines = macroActions(version, race.name).filter(({ products }) => products[0]?.how === "research");
  return {
    fields: lines.map(({ name }) => name.replace("research", "upgrade.")),
    write({ g, player }, out, at) {
      for (let i = 0; i < lines.length; i++) {
        const { products } = lines[i];
        let done = 0;
        for (const { id } of products) done += finishedCount(g, player, id) + pendingCount(g, player, id) / 2;
        out[at + i] = done / products.length;
      }
    },
  };
}

function encoderFor(layout: MatchLayout, race: Race): ObservationEncoder<Commander> {
  const sections = [
    ...[enemyRace(layout), rushDistance, economy, mining, stance(layout), army, condition, danger],
    ...[
      ownTypes(layout, race),
      idleProducers(layout, race),
      upgrades(layout, race),
      enemyTypes(layout),
      enemyUpgrades(layout),
    ],
  ].filter(({ fields }) => fields.length > 0);
  const fields = sections.flatMap((section) => section.fields);
  return {
    spec: { name: "vector", dtype: "float32", shape: [fields.length], low: 0, high: 1, fields },
    write(seat, out, offset, knowledge) {
      let at = offset;
      for (const section of sections) {
        section.write(seat, out, at, knowledge);
        at += section.fields.length;
      }
    },
  };
}

const encoders = new Map<MatchLayout, Map<Race, ObservationEncoder>>();

/** All games share one, which then stays in the processor's cache through a batch. */
export function vectorObservation(layout: MatchLayout, race: Race): ObservationEncoder<Commander> {
  const byRace = encoders.get(layout) ?? new Map<Race, ObservationEncoder>();
  const encoder = byRace.get(race) ?? encoderFor(layout, race);
  encoders.set(layout, byRace.set(race, encoder));
  return encoder;
}
