/** What a recording holds: a header, and then frames. docs/recordings.md describes it. */
import { z } from "zod";
import { MAX_MAP_SIDE } from "../maps/game-map.js";
import { COLUMN_NAMES, MAX_PRODUCTS, MAX_RESOURCES, MAX_SLOTS, MAX_TYPES } from "./columns.js";

export const RECORDING_FORMAT = "pylon-gym recording";
export const FORMAT_VERSION = 2;

const count = z.int().min(0);
const name = z.string().max(200);
const side = z.int().min(1).max(MAX_MAP_SIDE);
const seat = z.int().min(0).max(1);
const cells = z.number().min(0).max(MAX_MAP_SIDE);
const outlineSide = z.int().min(0).max(32);
const digits = z.string().regex(/^[\da-z]*$/, "expected a digit for each cell");

/** Lengths are in cells. */
const typeSchema = z.strictObject({
  name,
  /** Larvae, eggs, Overlords and the like are `other`. */
  role: z.enum(["worker", "fighter", "building", "other"]),
  radius: cells,
  footprint: cells,
  /** Of a rock: its width and height, and the cuts off its top-left and top-right corners and their opposites. */
  outline: z.tuple([outlineSide, outlineSide, outlineSide, outlineSide]).optional(),
  sight: cells,
  /** Of its weapon, or 0. */
  range: cells,
  isMelee: z.boolean(),
  flies: z.boolean(),
  seesUpCliffs: z.boolean(),
  shields: count,
  energy: count,
});

const mapSchema = z
  .strictObject({
    name,
    width: side,
    height: side,
    /** In base 36, row by row from the bottom. The ground is 0 if blocked, 1 if walkable and 2 if buildable. */
    ground: digits,
    level: digits,
    resources: z
      .array(
        z.strictObject({
          kind: z.enum(["minerals", "gas"]),
          x: cells,
          y: cells,
          amount: count,
          isRich: z.boolean().optional(),
        }),
      )
      .max(MAX_RESOURCES),
    bases: z.array(z.strictObject({ x: cells, y: cells, resources: z.array(count) })),
    starts: z.array(count),
    /** Cells, as `y * width + x`. */
    sightBlockers: z
      .array(count)
      .max(MAX_MAP_SIDE ** 2)
      .optional(),
    slowZones: z
      .array(z.strictObject({ x: cells, y: cells, radius: cells }))
      .max(MAX_MAP_SIDE)
      .optional(),
  })
  .refine(({ width, height, ground, level }) => ground.length === width * height && level.length === ground.length, {
    error: "expected a digit for each cell",
  })
  .refine(({ ground, sightBlockers = [] }) => sightBlockers.every((cell) => cell < ground.length), {
    error: "a sight blocker is outside the map",
  });

export const headerSchema = z.strictObject({
  format: z.literal(RECORDING_FORMAT, { error: "this is not a recording" }),
  formatVersion: z.literal(FORMAT_VERSION, { error: "only versions 1 and 2 of the recording format are known" }),
  pylonGymVersion: name,
  env: name,
  options: z.record(z.string(), z.unknown()),
  seed: z.string(),
  /** By seat. */
  players: z.array(z.strictObject({ name: z.string(), race: name })).length(2),
  /** The seat of each player that the environment's caller drives, in the order of a step's lists. */
  agents: z.array(seat).max(2),
  /** What each agent had earned before the first frame. It is null if that is unknown, as after a restore. */
  earlierReturns: z.array(z.number()).max(2).nullable(),
  /** False in a recording that was converted from version 1, whose steps have no `refusals`. */
  hasRefusals: z.boolean(),
  fog: z.boolean(),
  map: mapSchema,
  /** What the numbers in frames stand for. */
  types: z.array(typeSchema).min(1).max(MAX_TYPES),
  products: z.array(name).max(MAX_PRODUCTS),
  orders: z.array(name),
  /** Only a check needs this: the rest of the setup, and the engine's state at the first frame, in base64. */
  engine: z.strictObject({
    rules: name,
    /** Left out for the roster of the `-v0` environments. */
    roster: name.optional(),
    defeat: z.enum(["buildings", "entities", "never"]),
    /** By seat: whether its units choose targets without an order. */
    autoAttack: z.array(z.boolean()).length(2),
    slots: z.int().min(1).max(MAX_SLOTS),
    /** Set if the state has no room for upgrades and queued orders. */
    isPlainFight: z.boolean().optional(),
    state: z.base64(),
  }),
});

/** Lists are by agent. */
export const stepSchema = z.strictObject({
  /** When the actions were given. */
  loop: count,
  /** When the rewards were given. */
  endLoop: count,
  /** The names of an action's components, joined by spaces. An action that does nothing is "". */
  actions: z.array(z.string()),
  rewards: z.array(z.number()),
  /** What was not carried out: an agent's whole action, or one `component` of it. */
  refusals: z.array(z.strictObject({ agent: seat, component: count.optional(), reason: name })).optional(),
});

export const frameSchema = z.strictObject({
  loop: count,
  changes: z.partialRecord(z.enum(COLUMN_NAMES), z.array(z.int32())),
  /** Spells on the ground, and Liberators' zones, in cells. */
  effects: z.array(z.strictObject({ name, seat, x: z.number(), y: z.number(), radius: cells })).optional(),
  /** Steps that have ended, in order. Their own loops say when they happened. */
  steps: z.array(stepSchema).optional(),
  /** EnemyAI's plan, when it changes. */
  plan: z.array(z.string()).optional(),
  /** Accepted since the last frame, as loop, seat and intent. Places are in 1/4096 cell. */
  intents: z.array(z.tuple([count, seat, z.looseObject({ kind: name })])).optional(),
  hash: name.optional(),
  /** The last frame has it. A game that was not decided or cut off is `unfinished`. */
  end: z.strictObject({ reason: z.enum(["decided", "truncated", "unfinished"]), winner: seat.nullable() }).optional(),
});

export type Header = z.output<typeof headerSchema>;
export type RecordedType = z.output<typeof typeSchema>;
export type Step = z.output<typeof stepSchema>;
export type Frame = z.output<typeof frameSchema>;

export interface Recording {
  readonly header: Header;
  readonly frames: readonly Frame[];
}
