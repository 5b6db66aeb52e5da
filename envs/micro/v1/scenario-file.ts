/** A scenario of `Micro-v1` as a user writes it, in YAML or JSON. Every file of `Micro-v0` is one. */
import { z } from "zod";
import type { UnitName } from "../../../src/catalog/ids.js";
import { V0_UPGRADES } from "../../../src/catalog/roster-v0.js";
import { parseDocument } from "../../../src/core/document.js";
import { FIELD_SIDE, MAX_ARMY } from "../scenarios/scenario.js";
import { entriesOf, isArmed, totalOf } from "../scenarios/scenario-file.js";
import { FIELD_UNITS_V1, LIBERTY_TYPES } from "./roster.js";
import { BORDER, terrainFault } from "./terrain.js";

export const typeSchema = z.enum(FIELD_UNITS_V1);
export const typesSchema = z.array(typeSchema).max(FIELD_UNITS_V1.length);
export const sizeSchema = z.int().min(1).max(MAX_ARMY);

const coordinate = z
  .number()
  .min(BORDER)
  .max(FIELD_SIDE - BORDER);
const point = z.tuple([coordinate, coordinate]);
const amounts = (amount: z.ZodNumber) => z.partialRecord(typeSchema, amount);

const army = z.strictObject({
  units: amounts(z.int().min(0)).optional(),
  groups: z
    .array(z.strictObject({ type: typeSchema, count: sizeSchema.default(1), at: point.optional() }))
    .max(MAX_ARMY)
    .optional(),
  size: sizeSchema.optional(),
  weights: amounts(z.number().min(0).max(1e6)).optional(),
  notOnly: typesSchema.optional(),
  at: point.optional(),
  upgrades: z.array(z.enum(V0_UPGRADES)).max(V0_UPGRADES.length).default([]),
  typeFields: typesSchema.optional(),
});

export type Army = z.output<typeof army>;

/** A fixed army's groups, in the order in which they are placed. */
export function groupsOf({ groups, units }: Army): NonNullable<Army["groups"]> {
  return groups ?? entriesOf(units).map(([type, count]) => ({ type: type as z.output<typeof typeSchema>, count }));
}

export function sizeOf(army: Army): number {
  return army.size ?? (army.groups ? army.groups.reduce((sum, { count }) => sum + count, 0) : totalOf(army.units));
}

/** Every type that the army can have. A random one without weights takes the allies'. */
export function typesOf(army: Army, allies: Army): UnitName[] {
  if (army.size) return entriesOf(army.weights ?? allies.weights).map(([name]) => name);
  return [...new Set(groupsOf(army).map(({ type }) => type))];
}

/** The key at fault, and why. */
function armyFault(own: Army, allies: Army, positions: string): [string[], string] | undefined {
  const { units, groups, size, weights, notOnly, at, typeFields } = own;
  if ([units, groups, size].filter(Boolean).length !== 1 || (!size && (weights || notOnly))) {
    return [[], 'expected one of "units", "groups", or "size" for a random army'];
  }
  if (size && !weights && !allies.weights) return [["size"], 'a random army needs "weights"'];
  const key = units ? "units" : groups ? "groups" : "weights";
  const types = typesOf(own, allies);
  if (sizeOf(own) > MAX_ARMY) return [[key], `expected at most ${MAX_ARMY} units`];
  if (!types.some(isArmed)) return [[key], "expected a unit with a weapon"];
  const excluded: readonly UnitName[] = (weights ? notOnly : (notOnly ?? allies.notOnly)) ?? [];
  if (size && !types.some((name) => isArmed(name) && !excluded.includes(name))) {
    return [["notOnly"], "it leaves no type with a weapon"];
  }
  if (positions !== "fixed" && (at || groups?.some((group) => group.at))) {
    return [[at ? "at" : "groups"], `${positions} positions are drawn, not given`];
  }
  const missing = typeFields?.length && types.find((name) => !typeFields.some((field) => field === name));
  if (missing) return [["typeFields"], `it lacks ${missing}`];
  return typeFields && new Set(typeFields).size < typeFields.length
    ? [["typeFields"], "it names a type twice"]
    : undefined;
}

export function balanceFault(balance: string, own: Army, allies: Army): [string[], string] | undefined {
  if (balance !== "liberty") return undefined;
  if (own.upgrades.length > 0) return [["upgrades"], "the liberty balance has no upgrades"];
  const stranger = typesOf(own, allies).find((name) => !LIBERTY_TYPES[name]);
  return stranger && [[], `the liberty balance has no ${stranger}, only ${Object.keys(LIBERTY_TYPES).join(", ")}`];
}

export const scenarioFileSchema = z
  .strictObject({
    allies: army,
    enemies: army,
    positions: z.enum(["fixed", "reflected", "surrounded", "mixed"]).default("fixed"),
    terrain: z.string().max(10_000).default("lane"),
    enemyOrder: z
      .union([z.enum(["advance", "nearest", "none"]), point, z.strictObject({ between: z.tuple([point, point]) })])
      .optional(),
    balance: z.enum(["4.10.4", "liberty"]).default("4.10.4"),
    smacVersion: z.int().min(1).max(2).default(1),
    stepLimit: z.int().min(1).max(100_000).default(200),
  })
  .superRefine((file, context) => {
    const refuse = (path: string[], message: string) => context.addIssue({ code: "custom", path, message });
    const terrain = terrainFault(file.terrain);
    if (terrain) refuse(["terrain"], terrain);
    for (const side of ["allies", "enemies"] as const) {
      const fault =
        armyFault(file[side], file.allies, file.positions) ?? balanceFault(file.balance, file[side], file.allies);
      if (fault) refuse([side, ...fault[0]], fault[1]);
    }
  });

export type ScenarioFile = z.output<typeof scenarioFileSchema>;

export function parseScenarioFile(text: string, fileName: string): ScenarioFile {
  return parseDocument(text, fileName, scenarioFileSchema);
}
