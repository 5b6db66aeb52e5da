/** One player's macro layer. Its memory is in the game's state; this object holds only settings and caches. */

import type { AbilityName } from "../../catalog/ids.js";
import type { Race } from "../../catalog/races.js";
import { UNIT_COUNT } from "../../catalog/units.js";
import { CELL, NEVER, NONE } from "../../core/fixed.js";
import { type CheckResult, commanderNotes, type Game, type Intent, submit } from "../../game/index.js";
import { type Version, versionOf } from "../version.js";
import { analysesFor, type MapAnalysis } from "./map-analysis.js";

export enum Stance {
  Defend,
  Retreat,
  /** The nearest enemy building that it knows of. */
  Attack,
  AttackMain,
  AttackExpansion,
  /** In these two, a party raids the enemy's workers while the rest defend. */
  Drop,
  Harass,
}

/** Positions in `Commander.notes`. All start at 0. In a note that holds a loop, 0 means never. */
export enum Note {
  Stance,
  StanceSince,
  ObjectiveX,
  ObjectiveY,
  /** The middle and the price of the core, which is the army's largest group. Then the whole army's price and count. */
  CoreX,
  CoreY,
  CoreValue,
  ArmyValue,
  ArmySize,
  /** The price of the enemy fighters in sight near the core. */
  NearbyEnemyValue,
  EnemyArmyX,
  EnemyArmyY,
  EnemyArmySeenAt,
  /** The intruder nearest to one of the player's town halls, and the price of all of them. */
  ThreatX,
  ThreatY,
  ThreatValue,
  ThreatAt,
  Scout,
  ScoutWaypoint,
  ScoutedAt,
  EnemyMainSeen,
  GasIsOff,
  /** One bit for each base that the player has seen run out. */
  DepletedBases,
  /** The destination of each search party. */
  SearchX,
  SearchY = SearchX + 4,

  // `v0` leaves the rest at 0.
  /** Whether the core is mostly flyers, and whether the nearest intruder flies. */
  CoreFlies = SearchY + 4,
  ThreatFlies,
  /** How many looks found something being hurt with no enemy near it in sight. */
  UnseenHits,
  /** By the index in `Commander.terrains`: the start that it assumes, and a bit for each that it saw empty. */
  EnemyStart,
  EmptyStarts,
  EnemyStartIsKnown,
  /** The loop of its last upkeep. */
  LookedAt,
  /** Where it last saw a building in the air, which the fog's memory does not keep. */
  FlyingBuildingX,
  FlyingBuildingY,
  RaidPhase,
  RaidPhaseSince,
  RaidBase,
  /** The loop of its last reading of the enemy, and the loops at which that had their main and their natural in sight. */
  ReadAt,
  MainLookedAt,
  NaturalLookedAt,
  /** As of that reading: the enemy's town halls, and the price of its defences and of its seen and unseen fighters. */
  EnemyBases,
  KnownDefences,
  KnownArmy,
  UnseenArmy,
  /** Whether it saw a building for fighters that was begun early, or fighters that came early. */
  SawRush,
  /** Whether it awaits a rush by its workers, and not at its ramp. */
  GuardsHall,
  /** The tags of the raiders. */
  Party,
  /** The macro action that it saves up for, or 0, and the loop at which it gives up. */
  SavingFor = Party + 20,
  SavingUntil,
}

export const SEARCH_PARTIES = Note.SearchY - Note.SearchX;
export const PARTY_SIZE = Note.SavingFor - Note.Party;
const TURN_STAGGER = 8;

/** What a commander does automatically. An agent's is fixed; an opponent's depends on its level. */
export interface Skills {
  /** Uses its units' abilities and modes in a fight. */
  readonly abilities: boolean;
  /** Uses Chrono Boost, MULEs, injects and creep tumours. */
  readonly boosts: boolean;
  /** The front of the army waits for the rest. */
  readonly regroup: boolean;
  /** Workers fight intruders that the army cannot handle, and repair. */
  readonly workerDefence: boolean;
  readonly focusFire: boolean;
  /** Ranged units keep their distance: while defending, and while attacking. */
  readonly kiteAtHome: boolean;
  readonly kite: boolean;
  /** A Terran's first buildings close the main's ramp, and workers repair those and Bunkers under fire. */
  readonly wall: boolean;
  /** It keeps an estimate of what the enemy has unseen, which `wall`, `read` and `guard` need. */
  readonly estimate: boolean;
  /** Its scout keeps watch on the enemy's natural. */
  readonly read: boolean;
  /** It holds its post against a stronger enemy, and sends each base only the defenders that it needs. */
  readonly guard: boolean;
  /** In place of `workerDefence`'s fixed rule, the fight estimate says how many workers fight. */
  readonly pullWorkers: boolean;
  /** New fighters join an attack in groups. */
  readonly reinforce: boolean;
  /** Ranged units also back away from what they outrange, and when they are badly hurt. */
  readonly dodge: boolean;
}

export const AGENT_SKILLS: Skills = {
  abilities: true,
  boosts: true,
  regroup: true,
  workerDefence: true,
  focusFire: true,
  kiteAtHome: true,
  kite: true,
  wall: false,
  estimate: false,
  read: false,
  guard: false,
  pullWorkers: false,
  reinforce: false,
  dodge: false,
};

export class Commander {
  readonly notes: Int32Array;
  /** One for each start that the enemy may have. */
  readonly terrains: readonly MapAnalysis[];
  readonly race: Race;
  readonly enemyRace: Race;
  readonly version: Version;
  /** By type: its next site, and the `siteVersion` at which that was found. */
  readonly siteX = new Int32Array(UNIT_COUNT);
  readonly siteY = new Int32Array(UNIT_COUNT);
  readonly siteFoundAt = new Int32Array(UNIT_COUNT).fill(NEVER);

  constructor(
    readonly g: Game,
    readonly player: number,
    readonly skills: Skills,
  ) {
    this.notes = commanderNotes(g, player);
    this.terrains = analysesFor(g, player);
    this.race = g.setup.races[player];
    this.enemyRace = g.setup.races[1 - player];
    this.version = versionOf(g);
  }

  get terrain(): MapAnalysis {
    return this.terrains[this.notes[Note.EnemyStart]];
  }

  get stance(): Stance {
    return this.notes[Note.Stance];
  }

  get isAttacking(): boolean {
    return this.stance >= Stance.Attack && this.stance < Stance.Drop;
  }

  get isRaiding(): boolean {
    return this.stance >= Stance.Drop;
  }

  /** During a raid, the rest of the army defends too. */
  get isDefending(): boolean {
    return this.stance === Stance.Defend || this.isRaiding;
  }

  /** How long ago the loop in a note was. */
  since(note: Note): number {
    return this.notes[note] === 0 ? NEVER : this.g.loop - this.notes[note];
  }

  /** True at one look in every `period` loops, and at different looks for different entities. */
  isTurnOf(e: number, period: number): boolean {
    const turnAt = (loop: number) => Math.floor((loop + TURN_STAGGER * e) / period);
    return turnAt(this.g.loop) !== turnAt(this.notes[Note.LookedAt]);
  }

  submit(intent: Intent): CheckResult {
    return submit(this.g, this.player, intent);
  }

  // The rest take slots and fixed-point positions, as the macro layer has them.

  send(e: number, kind: "move" | "attackMove", x: number, y: number): CheckResult {
    return this.submit({ kind, unit: this.g.tag(e), x: x / CELL, y: y / CELL });
  }

  stop(e: number): CheckResult {
    return this.submit({ kind: "stop", unit: this.g.tag(e) });
  }

  gather(e: number, resource: number): CheckResult {
    return this.submit({ kind: "gather", unit: this.g.tag(e), resource });
  }

  cast(e: number, ability: AbilityName, target = NONE): CheckResult {
    return this.submit({
      kind: "cast",
      unit: this.g.tag(e),
      ability,
      target: target === NONE ? 0 : this.g.tag(target),
    });
  }

  castAt(e: number, ability: AbilityName, x: number, y: number): CheckResult {
    return this.submit({ kind: "cast", unit: this.g.tag(e), ability, x: x / CELL, y: y / CELL });
  }
}
