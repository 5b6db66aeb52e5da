/** What Economy asks for, and how near a player is to it. */

import { z } from "zod";
import { MAX_SUPPLY } from "../../src/catalog/figures.js";
import type { UnitName } from "../../src/catalog/ids.js";
import { List } from "../../src/catalog/kinds.js";
import type { Race } from "../../src/catalog/races.js";
import { priceOf, typeNamed, type UnitType } from "../../src/catalog/units.js";
import { InputError } from "../../src/core/errors.js";
import { NONE } from "../../src/core/fixed.js";
import {
  botNotes,
  decide,
  finishedCount,
  firstIn,
  type Game,
  Ledger,
  ledgerTotal,
  Status,
  typeOf,
  winOf,
} from "../../src/game/index.js";
import { IS_ARMY } from "../melee/encoders/army.js";

const DEFAULT_ARMY_VALUE = 2000;
/** Income is what was gathered over the last 42 samples, which span a minute. */
const SAMPLE_LOOPS = 32;
const SAMPLES = 42;

export function goalOptions(goalUnits: readonly UnitName[]) {
  const counts = z.partialRecord(z.enum(goalUnits), z.int().min(1).max(MAX_SUPPLY));
  return {
    army: z
      .union([z.int().min(1).max(50_000), counts])
      .optional()
      .describe(`The army to reach: its price, or a count for each type; ${DEFAULT_ARMY_VALUE} if no goal is given`),
    income: z.int().min(1).max(10_000).optional().describe("The minerals plus gas to gather within one minute"),
  };
}

type GoalOptions = z.output<z.ZodObject<ReturnType<typeof goalOptions>>>;

/** Every part must hold at once. */
export interface Goal {
  readonly race: Race;
  readonly units: readonly { readonly type: UnitType; readonly count: number }[];
  readonly supply: number;
  readonly armyValue: number;
  readonly income: number;
}

export function readGoal(goalUnits: readonly UnitName[], { army, income = 0 }: GoalOptions, race: Race): Goal {
  const wanted = typeof army === "object" ? army : {};
  const units = goalUnits
    .map((name) => ({ type: typeNamed(name), count: wanted[name] ?? 0 }))
    .filter(({ count }) => count > 0);
  const foreign = units.find(({ type }) => type.race !== race);
  if (foreign) throw new InputError(`army: ${foreign.type.name} is not of the agent's race, which is ${race.name}`);
  if (typeof army === "object" && units.length === 0) throw new InputError("army: it names no unit");
  const supply = units.reduce((sum, { type, count }) => sum + count * type.supply, 0);
  if (supply > MAX_SUPPLY) throw new InputError(`army: it needs ${supply} supply, and the most is ${MAX_SUPPLY}`);
  const armyValue = typeof army === "number" ? army : army || income ? 0 : DEFAULT_ARMY_VALUE;
  return { race, units, supply, armyValue, income };
}

/** Ends the game in the very loop that the goal is met, whatever the length of a step. */
export class GoalTracker {
  /** A ring of totals gathered, and then the income. It uses the seat's bot notes, so snapshots keep it. */
  private readonly notes: Int32Array;

  constructor(
    private readonly g: Game,
    private readonly player: number,
    private readonly goal: Goal,
  ) {
    this.notes = botNotes(g, player);
  }

  get income(): number {
    return this.notes[SAMPLES];
  }

  /** From 0 to 1: the progress of the least complete part of the goal. */
  get progress(): number {
    const { g, player, goal } = this;
    let least = goal.income ? Math.min(1, this.income / goal.income) : 1;
    for (const { type, count } of goal.units) least = Math.min(least, finishedCount(g, player, type.id) / count);
    if (goal.armyValue === 0) return least;
    let value = 0;
    for (let e = firstIn(g, player, List.Army); e !== NONE; e = g.listNext(e)) {
      if (IS_ARMY[g.type(e)] && g.status(e) !== Status.Unfinished) value += priceOf(typeOf(g, e));
    }
    return Math.min(least, value / goal.armyValue);
  }

  check(): void {
    const { g, player, notes } = this;
    if (g.loop % SAMPLE_LOOPS === 0) {
      const oldest = (g.loop / SAMPLE_LOOPS) % SAMPLES;
      const gathered = ledgerTotal(g, player, Ledger.Gathered);
      notes[SAMPLES] = gathered - notes[oldest];
      notes[oldest] = gathered;
    }
    if (this.progress === 1) decide(g, winOf(player));
  }
}
