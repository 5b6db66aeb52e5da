/** Matches names as people type them against a schema's own. Zod accepts only exact spellings. */
import { distance } from "fastest-levenshtein";
import { z } from "zod";

const MAX_NAMES_LISTED = 12;
const MAX_QUOTE_LENGTH = 40;

export type Path = readonly PropertyKey[];
type Schema = z.core.$ZodType;

export interface SpellingContext {
  /** Only for a file: the scalar at a path as it was typed, before YAML took it for a number or a boolean. */
  textOf?(path: Path): string | undefined;
  error(path: Path, message: string): Error;
}

/** Rewrites keys and enum names in the schema's spelling, and leaves whatever it does not know for zod to report. */
export function respell(value: unknown, schema: Schema | null, path: Path, context: SpellingContext): unknown {
  if (!schema) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const isTextInFile = context.textOf !== undefined && typeof value === "string";
  switch (def.type) {
    case "object":
      return respellEntries(value, Object.keys(def.shape), (key) => def.shape[key], path, context);
    case "record":
      return respellEntries(value, namesOf(def.keyType), () => def.valueType, path, context);
    case "array":
    case "tuple": {
      const itemSchema = (index: number) => (def.type === "array" ? def.element : (def.items[index] ?? def.rest));
      return Array.isArray(value) ? value.map((item, i) => respell(item, itemSchema(i), [...path, i], context)) : value;
    }
    case "enum":
    case "literal":
      if (typeof value !== "string") return value;
      return namesOf(schema).find((name) => isTextInFile && String(name) === value) ?? match(value, namesOf(schema));
    case "string":
      return typeof value === "number" || typeof value === "boolean" ? (context.textOf?.(path) ?? value) : value;
    case "number":
      return isTextInFile && z.regexes.number.test(value) ? Number(value) : value;
    case "boolean":
      return isTextInFile && ["true", "false"].includes(fold(value)) ? fold(value) === "true" : value;
    case "union":
      return respellUnion(value, def.options, path, context);
    case "pipe":
      return respell(value, def.in, path, context);
    default:
      return "innerType" in def ? respell(value, def.innerType, path, context) : value;
  }
}

function respellEntries(
  value: unknown,
  names: readonly unknown[],
  schemaOf: (key: string) => Schema,
  path: Path,
  context: SpellingContext,
): unknown {
  if (!z.core.util.isPlainObject(value)) return value;
  const entries = new Map<string, unknown>();
  for (const [typed, item] of Object.entries(value)) {
    const key = match(typed, names);
    if (entries.has(key)) throw context.error([...path, typed], `the key ${quote(key)} is given twice`);
    const isKnown = names.length === 0 || names.includes(key);
    entries.set(key, isKnown ? respell(item, schemaOf(key), [...path, key], context) : item);
  }
  return Object.fromEntries(entries);
}

/** The spelling of the first option that accepts the value, or else of the option that comes closest. */
function respellUnion(given: unknown, options: readonly Schema[], path: Path, context: SpellingContext): unknown {
  // Where one value or a list will do, a file may write the list as a flag does: `128,128`.
  const takesList = context.textOf && options.some((option) => option._zod.def.type === "array");
  const isList = takesList && typeof given === "string" && given.includes(",");
  const value = isList ? given.split(",").map((item) => item.trim()) : given;
  // A scalar is converted to another type only if no option takes it as it is.
  const contexts = typeof value === "object" ? [context] : [{ error: context.error }, context];
  const spellings = contexts.flatMap((each) => options.map((option) => respell(value, option, path, each)));
  const misses = spellings.map((each, i) => missOf(z.safeParse(options[i % options.length], each).error?.issues ?? []));
  return spellings[misses.indexOf(Math.min(...misses))];
}

/** How far a value is from one option of a union: by its type, then its value, its tag, and its other faults. */
export function missOf(issues: readonly z.core.$ZodIssue[]): number {
  const weigh = (issue: z.core.$ZodIssue) => {
    if (issue.code === "invalid_type") return issue.path.length === 0 ? 1e6 : 1;
    if (issue.code !== "invalid_value") return 1;
    return issue.path.length === 0 ? 1e4 : issue.values.length === 1 ? 100 : 1;
  };
  return issues.reduce((sum, issue) => sum + weigh(issue), 0);
}

/** For example: `unknown unit "Zelot"; did you mean "Zealot"?` */
export function unknownName(kind: string, name: unknown, validNames: readonly unknown[]): string {
  const typed = fold(String(name).slice(0, MAX_QUOTE_LENGTH));
  const gaps = validNames.map((valid) => distance(typed, fold(String(valid))));
  const gap = Math.min(...gaps);
  const problem = `unknown ${kind} ${quote(name)}`;
  const nearest = quote(validNames[gaps.indexOf(gap)]);
  if (typeof name === "string" && gap <= Math.ceil(typed.length / 2)) return `${problem}; did you mean ${nearest}?`;
  if (validNames.length > MAX_NAMES_LISTED) return `${problem}; the nearest is ${nearest}`;
  return validNames.length > 0 ? `${problem}; expected one of ${validNames.map(quote).join(", ")}` : problem;
}

/** The values of an enum or a literal, and none for another schema. */
export function namesOf(schema: Schema): unknown[] {
  return [...(schema._zod.values ?? [])];
}

function match(typed: string, names: readonly unknown[]): string {
  if (names.includes(typed)) return typed;
  const folded = fold(typed);
  return names.find((name): name is string => typeof name === "string" && fold(name) === folded) ?? typed;
}

/** Names that differ only in letter case, spaces, hyphens and underscores fold to the same text. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function quote(value: unknown): string {
  if (value === null) return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? "[…]" : "{…}";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > MAX_QUOTE_LENGTH ? `${value.slice(0, MAX_QUOTE_LENGTH)}…` : value);
}
