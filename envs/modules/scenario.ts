/** A user's scenario: what it adds to the start of a game, and when it ends one. */

import { z } from "zod";
import type { Commander } from "../../src/bots/commander/commander.js";
import { gatherIntel } from "../../src/bots/commander/intel.js";
import { Unit, type UnitName, Upgrade, type UpgradeName } from "../../src/catalog/ids.js";
import { Trait } from "../../src/catalog/kinds.js";
import type { Roster } from "../../src/catalog/rosters.js";
import { UNITS } from "../../src/catalog/units.js";
import { checkValue } from "../../src/core/document.js";
import { cells } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import {
  checkSite,
  decide,
  enemyOf,
  type Game,
  gameState,
  grantEntity,
  grantResources,
  grantUpgrade,
  hasFreeSlot,
  Outcome,
  onMap,
  refreshVision,
  snap,
  winOf,
} from "../../src/game/index.js";
import { runUserCode } from "./adapters.js";
import type { ScenarioDefinition } from "./module.js";

const amount = z.int().min(0).max(1_000_000).default(0);
const outcomeSchema = z.enum(["playing", "win", "loss", "draw"]);

function startSchemaOf({ types, products }: Roster) {
  // An add-on needs its building, and a temporary unit its caster.
  const placeable = types.filter(
    ({ race, traits }) => race && !(traits & (Trait.Temporary | Trait.TechLab | Trait.Reactor)),
  );
  const placement = z.strictObject({
    type: z.enum(placeable.map(({ name }) => name)),
    x: z.number().min(0).max(1000),
    y: z.number().min(0).max(1000),
    count: z.int().min(0).max(500).default(1),
  });
  const upgrade = z.enum(products.filter(({ how }) => how === "research").map(({ name }) => name as UpgradeName));
  const grant = z.strictObject({
    minerals: amount,
    gas: amount,
    upgrades: z.array(upgrade).default([]),
    units: z.array(placement).default([]),
  });
  return z.strictObject({ own: grant.prefault({}), enemy: grant.prefault({}) });
}

type StartSchema = ReturnType<typeof startSchemaOf>;

/** The games of a batch share one. */
const startSchemas = new Map<Roster, StartSchema>();

function place(g: Game, player: number, name: UnitName, x: number, y: number): void {
  const type = UNITS[Unit[name]];
  const { footprint } = type;
  const refuse = (reason: string) => new Error(`${name} cannot go at (${x}, ${y}): ${reason}`);
  if (type.race !== g.setup.races[player]) throw refuse(`its side is ${g.setup.races[player].name}`);
  if (!onMap(g, cells(x), cells(y))) throw refuse("OffMap");
  if (!hasFreeSlot(g, player)) throw refuse("TooManyEntities");
  const refusal = footprint && checkSite(g, player, type, snap(cells(x), footprint), snap(cells(y), footprint));
  if (refusal) throw refuse(refusal);
  grantEntity(g, player, type.id, cells(x), cells(y));
}

function give(g: Game, player: number, { minerals, gas, upgrades, units }: z.output<StartSchema>["own"]): void {
  grantResources(g, player, minerals, gas);
  for (const name of upgrades) grantUpgrade(g, player, Upgrade[name]);
  for (const { type, x, y, count } of units) for (let i = 0; i < count; i++) place(g, player, type, x, y);
}

export class ModuleScenario {
  private readonly startSchema: StartSchema;

  constructor(
    private readonly name: string,
    private readonly definition: ScenarioDefinition,
    roster: Roster,
  ) {
    this.startSchema = startSchemas.get(roster) ?? startSchemaOf(roster);
    startSchemas.set(roster, this.startSchema);
  }

  /** `seats` are those driven from outside, with the first player's first. */
  start(seats: readonly Commander[], seed: string): void {
    const [{ g, player }] = seats;
    const random = new RandomStream(seed, "scenario");
    runUserCode(`scenario "${this.name}"`, () => {
      const given = this.definition.start?.(gameState(g, player, true), () => random.next());
      const { own, enemy } = checkValue(given ?? {}, this.startSchema, "start");
      give(g, player, own);
      give(g, enemyOf(player), enemy);
    });
    refreshVision(g);
    for (const seat of seats) gatherIntel(seat);
  }

  /** Its decision goes into the game's state, so snapshots keep it. */
  checkOutcome({ g, player }: Commander): void {
    if (!this.definition.outcome || g.outcome !== Outcome.Playing) return;
    const outcome = runUserCode(`scenario "${this.name}"`, () =>
      checkValue(this.definition.outcome?.(gameState(g, player, true)), outcomeSchema, "outcome"),
    );
    if (outcome === "draw") decide(g, Outcome.Draw);
    else if (outcome !== "playing") decide(g, winOf(outcome === "win" ? player : enemyOf(player)));
  }
}
