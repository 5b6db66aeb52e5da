import { inspect } from "node:util";
import { type core, toJSONSchema } from "zod";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { Spelling } from "./names.js";
import type { OptionSet } from "./task.js";

export type Options = Readonly<Record<string, unknown>>;

/** What an environment's schema says about one option. */
export interface OptionSpec {
  readonly name: string;
  readonly description: string | undefined;
  readonly default: unknown;
  /** The JSON type, if it has only one. */
  readonly type: string | undefined;
  /** The words that it accepts. */
  readonly choices: readonly string[];
  /** Whether it also takes a list. */
  readonly list: boolean;
}

type Schema = core.JSONSchema.JSONSchema;

export function describeOptions(definition: OptionSet): OptionSpec[] {
  const { properties = {} } = toJSONSchema(definition.options, { io: "input", unrepresentable: "any" });
  return Object.entries(properties as Record<string, Schema>).map(([name, schema]) => ({
    name,
    description: schema.description,
    default: schema.default,
    type: typeof schema.type === "string" ? schema.type : undefined,
    choices: choicesOf(schema),
    list: takesList(schema),
  }));
}

function takesList({ anyOf = [] }: Schema): boolean {
  return anyOf.some((form) => form.type === "array" || takesList(form));
}

function choicesOf(schema: Schema): string[] {
  const words = (schema.enum ?? [schema.const]).filter((value) => typeof value === "string");
  return [...words, ...(schema.anyOf ?? []).flatMap(choicesOf)];
}

/**
 * Returns the options as `definition.create` takes them. Names may be in any spelling; an error writes them in `spell`.
 */
export function checkOptions<Checked>(definition: OptionSet<Checked>, given: Options, spell?: Spelling): Checked {
  try {
    return checkValue(given, definition.options, `${definition.id} options`);
  } catch (error) {
    if (!(error instanceof InputError && spell)) throw error;
    const names = describeOptions(definition).map(({ name }) => name);
    throw new InputError(error.message.replace(/\w+/g, (word) => (names.includes(word) ? spell(word) : word)));
  }
}

/** A key that `reset` ignored would hide a mistake. */
export function checkResetOptions(options: object, keys: readonly string[], call = "reset"): void {
  if (typeof options === "object" && options !== null && Object.keys(options).every((key) => keys.includes(key)))
    return;
  throw new InputError(`${call} takes { ${keys.join(", ")} }, not ${show(options)}`);
}

/** A value as an error message quotes it: on one line, and short. */
export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxArrayLength: 8, maxStringLength: 80, breakLength: Infinity }).slice(0, 160);
}
