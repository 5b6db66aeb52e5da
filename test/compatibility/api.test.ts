/** The names that programs rely on. A release may add lines to these files, but not take any away. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { toJSONSchema } from "zod";
import { settingsSchema } from "../../agents/ppo/settings.js";
import { ENVIRONMENTS } from "../../envs/core/registry.js";
import { make } from "../../envs/index.js";
import { requestSchema } from "../../envs/zeromq/protocol.js";
import { COMMANDS } from "../../scripts/commands/all.js";
import { Ability, Unit, Upgrade } from "../../src/catalog/ids.js";
import { RACES } from "../../src/catalog/races.js";

const INDEX = "dist/types/envs/index.d.ts";
/** Only their keys are public, and those are listed by name. */
const CATALOG_TABLES = ["RACE_ROWS", "NEUTRAL_ROWS", "Rows"];

const followed = new Set<string>();

/** Adds a name's declarations, without comments and private members, and those of the types that they mention. */
function declare(name: string, file: string, found: Map<string, string>): void {
  if (CATALOG_TABLES.includes(name) || followed.has(`${file} ${name}`)) return;
  followed.add(`${file} ${name}`);
  const text = readFileSync(file, "utf8")
    .replace(/ *\/\*\*[\s\S]*?\*\/\r?\n/g, "")
    .replace(/^ +(private |constructor\((task|batch)).*\r?\n/gm, "");
  const from = new RegExp(`^(?:import|export) .*\\b${name}\\b.* from "(\\..+)\\.js"`, "m").exec(text)?.[1];
  if (from) {
    declare(name, join(dirname(file), `${from}.d.ts`), found);
    return;
  }
  for (const [, all] of text.matchAll(/^export \* from "(.+)\.js"/gm))
    declare(name, join(dirname(file), `${all}.d.ts`), found);
  const start = new RegExp(`^(export )?(declare )?(class|const|enum|function|interface|type) ${name}\\b`);
  const own = text.split(/^(?=[a-z])/m).filter((each) => start.test(each));
  if (own.length === 0) return;
  found.set(`${file} ${name}`, own.join(""));
  for (const mentioned of own.join("").match(/\b[A-Z]\w+/g) ?? []) declare(mentioned, file, found);
}

test("the TypeScript package's exports", async () => {
  const found = new Map<string, string>();
  const names = readFileSync(INDEX, "utf8").match(/\w+(?=,| \})/g);
  for (const name of names) declare(name, INDEX, found);
  expect([...found.keys()].map((key) => key.split(" ")[1])).toEqual(expect.arrayContaining(names));
  // The catalog's names are listed once, and not in each schema that takes them.
  const withoutNames = (text: string) =>
    text.replace(/^ +(\w+): "\1";\r?\n/gm, (line, name) => (name in Unit || name in Upgrade ? "" : line));
  const declarations = [...found.values()].map(withoutNames).sort();
  const catalogNames = Object.entries({ RACES, Unit, Upgrade, Ability }).flatMap(([table, rows]) =>
    Object.keys(rows)
      .sort()
      .map((name) => `// ${table} ${name}\n`),
  );
  const list = 'console.log("// At run time:", ...Object.keys(await import("pylon-gym")))';
  const values = execFileSync(process.execPath, ["--input-type=module", "--eval", list], { encoding: "utf8" });
  await expect([values, ...declarations, ...catalogNames].join("").replaceAll("\r", "")).toMatchFileSnapshot(
    "api/typescript.txt",
  );
});

/** A line for each key at any depth, with its default and its words. */
function keysOf(schema, path: string): string[] {
  const facts = ["default", "const", "enum"]
    .filter((key) => key in schema)
    .map((key) => `${key} ${JSON.stringify(schema[key])}`);
  const own = [path, ...facts].join(" ");
  const variants = [...(schema.anyOf ?? schema.oneOf ?? []), schema.items].filter(Boolean);
  const inner = Object.entries(schema.properties ?? {}).flatMap(([key, each]) => keysOf(each, `${path}.${key}`));
  return [...new Set([own, ...inner, ...variants.flatMap((variant) => keysOf(variant, path))])];
}

const linesOf = (schema, name: string) => keysOf(toJSONSchema(schema, { io: "input", unrepresentable: "any" }), name);

test("the options, the info, train's settings and the protocol's requests", async () => {
  const lines = [
    ...ENVIRONMENTS.flatMap(({ id, options }) => [
      ...linesOf(options, id),
      ...make(id).spaces.info.map(({ name, kind }) => `${id} info ${name} ${kind}`),
    ]),
    ...linesOf(settingsSchema, "train"),
    ...requestSchema.options.flatMap((request) => linesOf(request, `request ${request.shape.op.value}`)),
  ];
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("api/options.txt");
});

test("the commands' flags", async () => {
  const linesOf = (command: Command): string[] =>
    [...command.options.map(({ long }) => `${long}\n`), ...command.commands.flatMap(linesOf)].map(
      (line) => `${command.name()} ${line}`,
    );
  const lines = COMMANDS.flatMap(linesOf);
  await expect(lines.join("")).toMatchFileSnapshot("api/flags.txt");
});
