/** Checks files and options with zod. It adds lenient spelling, the place of a fault, and the nearest valid name. */
import { z } from "zod";
import { InputError } from "./errors.js";
import { missOf, namesOf, type Path, quote, respell, unknownName } from "./spelling.js";
import { parseYamlFile, type YamlFile } from "./yaml-file.js";

export { unknownName };

const MAX_JSON_VALUES = 100_000;

/** Reads YAML or JSON text and checks it as `checkValue` does. Errors also give the line. */
export function parseDocument<S extends z.ZodType>(text: string, fileName: string, schema: S): z.output<S> {
  const file = parseYamlFile(text, fileName);
  return check(file.value, schema, fileName, file);
}

/**
 * Checks a value against a schema, or throws an `InputError` that names the source, the place and the fault.
 * Keys and enum names match whatever their letter case, spaces, hyphens and underscores.
 * Use `z.strictObject`, so that a misspelt key is reported with the nearest valid name.
 */
export function checkValue<S extends z.ZodType>(value: unknown, schema: S, sourceName: string): z.output<S> {
  return check(value, schema, sourceName);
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

function check<S extends z.ZodType>(value: unknown, schema: S, sourceName: string, file?: YamlFile): z.output<S> {
  const error = (path: Path, message: string) => {
    const place = [sourceName, file?.lineOf(path)].filter(Boolean).join(":");
    return new InputError([place, z.core.toDotPath(path), message].filter(Boolean).join(": "));
  };
  const result = schema.safeParse(respell(value, schema, [], { textOf: file?.textOf, error }), { error: describe });
  if (result.success) return result.data;
  const { path, message } = mainIssue(result.error.issues);
  throw error(path, message);
}

/** The one issue to report. A misspelt key comes first, since it also leaves the right key missing. */
function mainIssue(issues: readonly z.core.$ZodIssue[]): { path: Path; message: string } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code === "unrecognized_keys") return { path: [...issue.path, issue.keys[0]], message: issue.message };
  if (issue.code === "invalid_key") return { path: issue.path, message: issue.issues[0].message };
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return issue;
  const [closest] = issue.errors.toSorted((a, b) => missOf(a) - missOf(b));
  const inner = mainIssue(closest);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}

/** Zod's own message stands, unless it would leave out the value that was found or the name that was meant. */
function describe(issue: z.core.$ZodRawIssue): string | undefined {
  const { input } = issue;
  if (input === undefined) return "missing";
  const internals = (issue.inst as z.core.$ZodTypes | undefined)?._zod;
  switch (issue.code) {
    case "unrecognized_keys": {
      const def = internals?.def;
      const keys = def?.type === "object" ? Object.keys(def.shape) : def?.type === "record" ? namesOf(def.keyType) : [];
      return unknownName("key", issue.keys[0], keys);
    }
    case "invalid_value":
      return unknownName("value", input, issue.values);
    case "invalid_union": {
      if (!issue.discriminator) return undefined;
      const tag = (input as Record<string, unknown>)[issue.discriminator];
      const tags = [...(internals?.propValues?.[issue.discriminator] ?? [])];
      return tag === undefined ? "missing" : unknownName("value", tag, tags);
    }
    case "invalid_type":
      return `expected ${issue.expected === "int" ? "a whole number" : issue.expected}, found ${quote(input)}`;
    case "too_big":
    case "too_small": {
      if (typeof input !== "number" || !issue.inclusive) return undefined;
      const bound = issue.code === "too_big" ? `at most ${issue.maximum}` : `at least ${issue.minimum}`;
      return `expected ${bound}, found ${input}`;
    }
    default:
      return undefined;
  }
}
