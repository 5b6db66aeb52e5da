/** Checks the form of a step's intents. Whether the game accepts one is the engine's answer, and no error. */
import { z } from "zod";
import { Ability, Unit, Upgrade } from "../../src/catalog/ids.js";
import { checkValue } from "../../src/core/document.js";
import type { Intent } from "../../src/game/index.js";

/** With two players, `player` says whose it is; by default the first's. */
export type PlayerIntent = Intent & { readonly player?: number };

const tag = z.int32();
const point = { x: z.number(), y: z.number() };
const anyPoint = { x: z.number().optional(), y: z.number().optional() };
const ability = z.enum(Object.keys(Ability));
const type = z.enum(Object.keys(Unit));
const index = z.int().min(0).optional();
const order = { unit: tag, queue: z.boolean().optional() };
const making = { building: tag, type };

const FIELDS: Readonly<Record<Intent["kind"], z.ZodRawShape>> = {
  move: { ...order, ...point },
  attackMove: { ...order, ...point },
  patrol: { ...order, ...point },
  attack: { ...order, target: tag },
  follow: { ...order, target: tag },
  hold: order,
  returnCargo: order,
  gather: { ...order, resource: index, target: tag.optional() },
  build: { ...order, type, ...point },
  cast: { ...order, ability, target: tag.optional(), ...anyPoint },
  stop: { unit: tag },
  autocast: { unit: tag, ability, on: z.boolean() },
  train: making,
  morph: making,
  addOn: making,
  research: { building: tag, type: z.enum(Object.keys(Upgrade)) },
  warpIn: { ...making, ...point },
  cancel: { building: tag, position: index },
  rally: { building: tag, resource: index, target: tag.optional(), ...anyPoint },
};

const kindSchema = z.object({ kind: z.enum(Object.keys(FIELDS)) });

function schemasFor(players: number): Map<unknown, z.ZodType> {
  const player = z
    .int()
    .min(0)
    .max(players - 1)
    .optional();
  return new Map(
    Object.entries(FIELDS).map(([kind, fields]) => [kind, z.strictObject({ kind: z.enum([kind]), player, ...fields })]),
  );
}

const schemasByPlayers = new Map<number, Map<unknown, z.ZodType>>();

export function checkIntents(given: readonly unknown[], players: number): PlayerIntent[] {
  const schemas = schemasByPlayers.get(players) ?? schemasFor(players);
  schemasByPlayers.set(players, schemas);
  return given.map((intent, i) => {
    // Most are spelt exactly, and the lenient check is much slower.
    const exact = schemas.get((intent as Partial<Intent> | null)?.kind)?.safeParse(intent).data;
    if (exact) return exact as PlayerIntent;
    const { kind } = checkValue(intent, kindSchema, `Intent ${i}`);
    return checkValue(intent, schemas.get(kind) as z.ZodType, `Intent ${i}`) as PlayerIntent;
  });
}
