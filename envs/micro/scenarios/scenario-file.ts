/** A scenario as a user writes it, in YAML or JSON. */

import { z } from "zod";
import { Unit, type UnitName } from "../../../src/catalog/ids.js";
import { V0_UPGRADES } from "../../../src/catalog/roster-v0.js";
import { UNITS } from "../../../src/catalog/units.js";
import { parseDocument } from "../../../src/core/document.js";
import { FIELD_UNITS } from "../v0.js";
import { MAX_ARMY, TERRAINS } from "./scenario.js";

type Amounts = Partial<Record<UnitName, number>>;

export function isArmed(name: UnitName): boolean {
  return UNITS[Unit[name]].weapon !== undefined;
}

/** By name, so that the order of a file's lines does not matter. */
export function entriesOf(amounts: Amounts = {}): [UnitName, number][] {
  const entries = Object.entries(amounts) as [UnitName, number][];
  return entries.filter(([, amount]) => amount > 0).sort(([a], [b]) => (a < b ? -1 : 1));
}

export function totalOf(amounts: Amounts = {}): number {
  return entriesOf(amounts).reduce((sum, [, amount]) => sum + amount, 0);
}

const amountsSchema = (amount: z.ZodNumber) =>
  z
    .partialRecord(z.enum(FIELD_UNITS), amount)
    .refine((amounts) => entriesOf(amounts).some(([name]) => isArmed(name)), "expected a unit with a weapon");

const armySchema = z
  .strictObject({
    units: amountsSchema(z.int().min(0))
      .refine((units) => totalOf(units) <= MAX_ARMY, `expected at most ${MAX_ARMY} units`)
      .optional(),
    size: z.int().min(1).max(MAX_ARMY).optional(),
    weights: amountsSchema(z.number().min(0).max(1e6)).optional(),
    at: z.tuple([z.number(), z.number()]).optional(),
    upgrades: z.array(z.enum(V0_UPGRADES)).max(V0_UPGRADES.length).default([]),
  })
  .refine(
    ({ units, size, weights }) => (units ? !size && !weights : size),
    'expected either "units", or "size" for a random army',
  );

export const scenarioFileSchema = z
  .strictObject({
    allies: armySchema,
    enemies: armySchema,
    positions: z.enum(["fixed", "reflected", "surrounded", "mixed"]).default("fixed"),
    terrain: z.enum(["lane", "open"]).default("lane"),
    stepLimit: z.int().min(1).max(100_000).default(200),
  })
  .superRefine((file, context) => {
    const refuse = (path: string[], message: string) => context.addIssue({ code: "custom", path, message });
    const { x, y } = TERRAINS[file.terrain];
    for (const side of ["allies", "enemies"] as const) {
      const { at, size, weights } = file[side];
      if (size && !weights && !file.allies.weights) refuse([side, "size"], 'a random army needs "weights"');
      if (!at) continue;
      if (file.positions !== "fixed") refuse([side, "at"], `${file.positions} positions are drawn, not given`);
      if (at[0] < x[0] || at[0] >= x[1] || at[1] < y[0] || at[1] >= y[1]) {
        refuse([side, "at"], `expected x from ${x[0]} to below ${x[1]}, and y from ${y[0]} to below ${y[1]}`);
      }
    }
  });

export type ScenarioFile = z.output<typeof scenarioFileSchema>;

export function parseScenarioFile(text: string, fileName: string): ScenarioFile {
  return parseDocument(text, fileName, scenarioFileSchema);
}
