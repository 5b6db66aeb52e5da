import { distance } from "fastest-levenshtein";
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument as parseYaml,
  type Scalar,
  visit,
} from "yaml";
import { z } from "zod";
import { InputError } from "./errors.js";

const MAX_DOCUMENT_LENGTH = 1_000_000;
/** It bounds the parser's time, and is about twice what the largest map needs. */
const MAX_TOKENS = 60_000;
const MAX_JSON_VALUES = 100_000;
const MAX_NAMES_LISTED = 12;
const MAX_QUOTE_LENGTH = 40;
const MISS_OF_WHOLE = 10_000;
const MISS_OF_TAG = 100;

type Path = readonly PropertyKey[];
type Schema = z.core.$ZodType;
type Issue = z.core.$ZodIssue;

/** Where a value came from. */
interface Source {
  readonly name: string;
  lineOf?(path: Path): number | undefined;
  /** A scalar as it was typed, before YAML took it for a number or a boolean. */
  textOf?(path: Path): string | undefined;
}

/** Reads YAML or JSON text and checks it as `checkValue` does. Errors also give the line. */
export function parseDocument<S extends z.ZodType>(text: string, fileName: string, schema: S): z.output<S> {
  if (text.length > MAX_DOCUMENT_LENGTH) {
    throw new InputError(`${fileName}: the file is too large; the limit is ${MAX_DOCUMENT_LENGTH} characters`);
  }
  const lineCounter = new LineCounter();
  // The parser knows neither a lone CR nor the no-break spaces of text pasted from a web page.
  const plain = text.replace(/\r(?!\n)/g, "\n").replaceAll("\u00a0", " ");
  let tokens = 0;
  for (const _ of new Lexer().lex(plain)) {
    if (++tokens <= MAX_TOKENS) continue;
    throw new InputError(`${fileName}: the file is too large; the limit is ${MAX_TOKENS} tokens`);
  }
  // The parser's own check for repeated keys takes time with their square.
  const document = parseYaml(plain, { lineCounter, prettyErrors: false, logLevel: "error", uniqueKeys: false });
  const [error] = document.errors;
  if (error) {
    throw new InputError(
      `${fileName}:${lineCounter.linePos(error.pos[0]).line}: not valid YAML or JSON: ${error.message}`,
    );
  }
  let value: unknown;
  let repeated: Scalar | undefined;
  try {
    repeated = repeatedKey(document);
    value = document.toJS();
  } catch (cause) {
    throw new InputError(`${fileName}: not valid YAML or JSON: ${(cause as Error).message}`);
  }
  if (repeated) {
    const { line } = lineCounter.linePos(repeated.range?.[0] ?? 0);
    throw new InputError(`${fileName}:${line}: the key ${quote(repeated.value)} is given twice`);
  }
  if (value === null) throw new InputError(`${fileName}: the file is empty`);

  return check(value, schema, {
    name: fileName,
    lineOf(path) {
      const { start } = locate(document.contents, path);
      return start === undefined ? undefined : lineCounter.linePos(start).line;
    },
    textOf(path) {
      const { node } = locate(document.contents, path);
      return isScalar(node) ? node.source : undefined;
    },
  });
}

function repeatedKey(document: Document): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const keys = items.map(({ key }) => key).filter(isScalar);
      repeated ??= keys.find(({ value }) => seen.has(value) || !seen.add(value));
    },
  });
  return repeated;
}

/** For text that programs write, which may be too long for `parseDocument`. */
export function parseJson(text: string, sourceName: string): unknown {
  let values = 0;
  try {
    return JSON.parse(text, (_, value) => {
      if (++values <= MAX_JSON_VALUES) return value;
      throw new InputError(`${sourceName}: too many values; the limit is ${MAX_JSON_VALUES}`);
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error instanceof RangeError ? "it is nested too deeply" : (error as Error).message;
    throw new InputError(`${sourceName}: not valid JSON: ${cause}`);
  }
}

/**
 * Checks a value against a schema, or throws an `InputError` that names the source, the place and the fault.
 * Keys and enum names match whatever their letter case, spaces, hyphens and underscores.
 * Use `z.strictObject`, so that a misspelt key is reported with the nearest valid name.
 */
export function checkValue<S extends z.ZodType>(value: unknown, schema: S, sourceName: string): z.output<S> {
  return check(value, schema, { name: sourceName });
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

function check<S extends z.ZodType>(value: unknown, schema: S, source: Source): z.output<S> {
  const result = schema.safeParse(respell(value, schema, [], source), { error: describe });
  if (result.success) return result.data;
  const { path, message } = mainIssue(result.error.issues);
  throw fault(source, path, message);
}

function fault(source: Source, path: Path, message: string): InputError {
  const line = source.lineOf?.(path);
  const file = line === undefined ? source.name : `${source.name}:${line}`;
  return new InputError([file, z.core.toDotPath(path), message].filter(Boolean).join(": "));
}

/** Rewrites keys and enum names in the schema's own spelling, and leaves whatever it does not know for zod to report. */
function respell(value: unknown, schema: Schema | null | undefined, path: Path, source: Source): unknown {
  if (!schema) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case "object":
      return respellEntries(value, Object.keys(def.shape), (key) => def.shape[key] ?? def.catchall, path, source);
    case "record":
      return respellEntries(value, namesOf(def.keyType), () => def.valueType, path, source);
    case "array":
    case "tuple": {
      const itemSchema = (index: number) => (def.type === "array" ? def.element : (def.items[index] ?? def.rest));
      return Array.isArray(value) ? value.map((item, i) => respell(item, itemSchema(i), [...path, i], source)) : value;
    }
    case "enum":
    case "literal":
      if (typeof value !== "string") return value;
      return (
        (source.textOf ? namesOf(schema).find((name) => String(name) === value) : undefined) ??
        spellingOf(value, namesOf(schema))
      );
    case "string":
      return typeof value === "number" || typeof value === "boolean" ? (source.textOf?.(path) ?? value) : value;
    case "number":
      return source.textOf && typeof value === "string" && z.regexes.number.test(value) ? Number(value) : value;
    case "union":
      return respellUnion(value, def.options, path, source);
    case "pipe":
      return respell(value, def.in._zod.def.type === "transform" ? def.out : def.in, path, source);
    case "lazy":
      return respell(value, def.getter(), path, source);
    default:
      return "innerType" in def ? respell(value, def.innerType, path, source) : value;
  }
}

function respellEntries(
  value: unknown,
  names: readonly unknown[],
  schemaOf: (key: string) => Schema | undefined,
  path: Path,
  source: Source,
): unknown {
  if (!z.core.util.isPlainObject(value)) return value;
  const entries = new Map<string, unknown>();
  for (const [typed, item] of Object.entries(value)) {
    const key = spellingOf(typed, names);
    if (entries.has(key)) throw fault(source, [...path, typed], `the key ${quote(key)} is given twice`);
    entries.set(
      key,
      names.length === 0 || names.includes(key) ? respell(item, schemaOf(key), [...path, key], source) : item,
    );
  }
  return Object.fromEntries(entries);
}

/** The spelling of the first option that accepts the value, or else of the option that comes closest. */
function respellUnion(value: unknown, options: readonly Schema[], path: Path, source: Source): unknown {
  // Without `textOf`, a scalar keeps its type even where an earlier option would convert it.
  const typedSource = typeof value === "object" ? source : { name: source.name };
  const spellings = options.map((option) => respell(value, option, path, typedSource));
  const misses = options.map((option, i) => missOf(z.safeParse(option, spellings[i]).error?.issues ?? []));
  return spellings[misses.indexOf(Math.min(...misses))];
}

/** How badly a value misses one option of a union. A wrong type or value is the widest miss, then a wrong tag. */
function missOf(issues: readonly Issue[]): number {
  const weigh = (issue: Issue) => {
    if (issue.path.length === 0 && issue.code === "invalid_type") return 2 * MISS_OF_WHOLE;
    if (issue.path.length === 0 && issue.code === "invalid_value") return MISS_OF_WHOLE;
    return issue.code === "invalid_value" && issue.values.length === 1 ? MISS_OF_TAG : 1;
  };
  return issues.reduce((sum, issue) => sum + weigh(issue), 0);
}

/** A misspelt key also leaves the right one missing, so it is the issue to report. */
function mainIssue(issues: readonly Issue[]): { path: Path; message: string } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code === "unrecognized_keys") return { path: [...issue.path, issue.keys[0]], message: issue.message };
  if (issue.code === "invalid_key") return { path: issue.path, message: issue.issues[0].message };
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return issue;
  const [closest] = issue.errors.toSorted((a, b) => missOf(a) - missOf(b));
  if (missOf(closest) >= MISS_OF_WHOLE) return issue;
  const inner = mainIssue(closest);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "keys and values",
  record: "keys and values",
  string: "text",
  tuple: "a list",
};

/** Words an issue, unless the schema has its own message for it. */
function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "missing";
  const def = (issue.inst as z.core.$ZodTypes | undefined)?._zod.def;
  switch (issue.code) {
    case "unrecognized_keys": {
      const names =
        def?.type === "object" ? Object.keys(def.shape) : def?.type === "record" ? namesOf(def.keyType) : [];
      return unknownName("key", issue.keys[0], names);
    }
    case "invalid_value":
      return unknownName("value", issue.input, issue.values);
    case "invalid_type":
      return `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}, found ${quote(issue.input)}`;
    case "invalid_union": {
      if (issue.discriminator && def?.type === "union") {
        const tag = (issue.input as Record<string, unknown>)[issue.discriminator];
        const tags = [...((issue.inst as Schema)._zod.propValues?.[issue.discriminator] ?? [])];
        return tag === undefined ? "missing" : unknownName("value", tag, tags);
      }
      const firsts = issue.errors.map(([first]) => first);
      const values = firsts.flatMap((first) => (first.code === "invalid_value" ? first.values : []));
      const types = firsts.flatMap((first) =>
        first.code === "invalid_type" ? [TYPE_NAMES[first.expected] ?? first.expected] : [],
      );
      if (values.length > 0) return unknownName("value", issue.input, values);
      return types.length > 0 ? `expected ${[...new Set(types)].join(" or ")}, found ${quote(issue.input)}` : undefined;
    }
    case "too_big":
      return describeLimit(issue.inclusive === false ? "less than" : "at most", issue.maximum, issue);
    case "too_small":
      return describeLimit(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue);
    default:
      return undefined;
  }
}

function describeLimit(bound: string, limit: number | bigint, issue: { input: unknown; exact?: boolean }): string {
  const { input } = issue;
  const expected = `expected ${issue.exact ? "exactly" : bound} ${limit}`;
  if (Array.isArray(input)) return `${expected} ${limit === 1 ? "entry" : "entries"}, found ${input.length}`;
  if (typeof input === "string")
    return `${expected} ${limit === 1 ? "character" : "characters"}, found ${input.length}`;
  return `${expected}, found ${quote(input)}`;
}

/** The YAML node at a path, and the offset of the last step of the path that the text has. */
function locate(root: unknown, path: Path): { node: unknown; start?: number } {
  let node = root;
  let start: number | undefined;
  for (const step of path) {
    let marker: unknown;
    if (isMap(node)) {
      const pair =
        node.items.find(({ key }) => String(key) === step) ??
        node.items.find(({ key }) => fold(String(key)) === fold(String(step)));
      [marker, node] = [pair?.key, pair?.value];
    } else {
      marker = node = isSeq(node) ? node.items[Number(step)] : undefined;
    }
    if (isNode(marker)) start = marker.range?.[0];
  }
  return { node, start };
}

function namesOf(schema: Schema): unknown[] {
  return [...(schema._zod.values ?? [])];
}

function spellingOf(typed: string, names: readonly unknown[]): string {
  if (names.includes(typed)) return typed;
  const folded = fold(typed);
  return names.find((name): name is string => typeof name === "string" && fold(name) === folded) ?? typed;
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function quote(value: unknown): string {
  if (Array.isArray(value)) return TYPE_NAMES.array;
  if (value === null) return "nothing";
  if (typeof value === "object") return TYPE_NAMES.object;
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > MAX_QUOTE_LENGTH ? `${value.slice(0, MAX_QUOTE_LENGTH)}…` : value);
}
