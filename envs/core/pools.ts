/** An option that takes one value, or a list from which each episode draws one. */
import { z } from "zod";
import { RandomStream } from "../../src/core/random.js";

const MAX_POOL = 100;

export interface Weighted<Value> {
  readonly value: Value;
  readonly weight: number;
}

export type Pool<Value> = Value | readonly (Value | Weighted<Value>)[];

function isWeighted<Value>(entry: Value | Weighted<Value>): entry is Weighted<Value> {
  return typeof entry === "object" && entry !== null && "value" in entry;
}

/** Zod reports a form with only unknown keys in place of the others, which would hide a fault inside `value`. */
function withoutWeight<Value>(form: z.ZodType<Value>): z.ZodType<Value> {
  const hasValueKey = (issue: z.core.$ZodRawIssue) =>
    issue.code === "unrecognized_keys" && issue.keys.includes("value");
  return form.refine(() => false, { abort: true, when: ({ issues }) => issues.some(hasValueKey) });
}

export function poolOf<Value>(item: z.ZodType<Value>): z.ZodType<Pool<Value>> {
  // An error names the closest form of a flat union, but cannot look into a nested one.
  const { options, discriminator } = item.def as { options?: z.ZodType<Value>[]; discriminator?: string };
  const forms = options && !discriminator ? options : [item];
  const weighted = z.strictObject({ value: item, weight: z.number().min(0).max(1e9).default(1) });
  const list = z
    .array(z.union([weighted, ...forms.map(withoutWeight)]))
    .min(1, "expected at least one entry")
    .max(MAX_POOL, `expected at most ${MAX_POOL} entries`)
    .refine((entries) => entries.length === 0 || valuesOf(entries).length > 0, "expected a weight above 0");
  return z.union([...forms, list]);
}

export function entriesOf<Value>(pool: Pool<Value>): Weighted<Value>[] {
  const entries = (Array.isArray(pool) ? pool : [pool]) as (Value | Weighted<Value>)[];
  return entries.map((entry) => (isWeighted(entry) ? entry : { value: entry, weight: 1 }));
}

/** Those that can be drawn. */
export function valuesOf<Value>(pool: Pool<Value>): Value[] {
  return entriesOf(pool).flatMap(({ value, weight }) => (weight > 0 ? [value] : []));
}

/** The same pool, with other values. It takes one that has not been checked yet. */
export function mapPool(pool: unknown, change: (value: unknown, index?: number) => unknown): unknown {
  if (!Array.isArray(pool)) return change(pool);
  return pool.map((entry, i) => (isWeighted(entry) ? { ...entry, value: change(entry.value, i) } : change(entry, i)));
}

/** Each option has a stream of its own, so making one a list leaves the rest of an episode as it was. */
export function drawIndex<Value>(pool: Pool<Value>, seed: string, stream: string): number {
  if (!Array.isArray(pool) || pool.length === 1) return 0;
  const weights = entriesOf(pool).map(({ weight }) => weight);
  const point = new RandomStream(seed, stream).next() * weights.reduce((sum, weight) => sum + weight);
  let passed = 0;
  return weights.findIndex((weight) => {
    passed += weight;
    return point < passed;
  });
}

export function draw<Value>(pool: Pool<Value>, seed: string, stream: string): Value {
  return entriesOf(pool)[drawIndex(pool, seed, stream)].value;
}
