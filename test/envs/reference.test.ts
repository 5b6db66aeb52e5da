/** After changing a declaration, `npx vitest run reference --update` rewrites docs/reference.md. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeOptions } from "../../envs/core/options.js";
import { ENVIRONMENTS } from "../../envs/core/registry.js";
import { make } from "../../envs/index.js";
import type { MatchLayout } from "../../envs/melee/layout.js";
import { MELEE_V0 } from "../../envs/melee/v0.js";
import { MELEE_V1 } from "../../envs/melee/v1.js";
import { BUILD_NAMES } from "../../src/bots/enemy/builds.js";
import { PROFILE_SCHEMAS, SKILL_NAMES } from "../../src/bots/enemy/profile.js";
import { VERSIONS } from "../../src/bots/version.js";

const MARK = "<!-- generated -->\n";
const NAMES_A_ROW = 5;

const read = (page: string) => readFileSync(`docs/${page}.md`, "utf8").replaceAll("\r\n", "\n");
const code = (text: string) => `\`${text}\``;
const spacesOf = (options: Record<string, unknown>, version = "v1") => make(`Melee-${version}`, options).spaces;

function table(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

function layout(what: string, names: readonly string[]): string {
  const rows = Array.from({ length: Math.ceil(names.length / NAMES_A_ROW) }, (_, row) => {
    const first = row * NAMES_A_ROW;
    return [
      first,
      names
        .slice(first, first + NAMES_A_ROW)
        .map(code)
        .join(", "),
    ];
  });
  return `### The ${names.length} ${what}\n\n${table(["From index", "Names"], rows)}`;
}

function layoutsOf({ version, spells }: MatchLayout): string[] {
  const byRace = VERSIONS[version].races.flatMap((race) => {
    const macro = spacesOf({ race }, version);
    const raw = spacesOf({ race, actions: "raw", observation: "entities" }, version).action;
    return [
      layout(`\`macro\` actions of ${code(race)}`, macro.action.names),
      layout(`\`raw\` orders of ${code(race)}`, raw.names.slice(0, raw.sizes[0])),
      layout(`\`vector\` fields of ${code(race)}`, macro.observation[0].fields),
    ];
  });
  const arrays = spacesOf({ observation: ["entities", "spatial", "state"] }, version).observation;
  return [
    `## Layouts of \`Melee-${version}\` and \`Economy-${version}\`\n`,
    ...byRace,
    ...arrays.map(({ name, fields }) => layout(`fields of ${code(name)}`, fields)),
    ...(spells.length > 0 ? [layout("values of the planes of spells", ["none", ...spells])] : []),
  ];
}

test("the reference has the declared options and layouts", async () => {
  const options = ENVIRONMENTS.map((definition) => {
    const rows = describeOptions(definition).map((spec) => [
      code(spec.name),
      spec.choices.map(code).join(", "),
      spec.default === undefined ? "" : code(String(spec.default)),
      spec.description ?? "",
    ]);
    return `## Options of ${code(definition.id)}\n\n${table(["Option", "Words", "Default", "Meaning"], rows)}`;
  });
  const layouts = [MELEE_V1, MELEE_V0].flatMap(layoutsOf);
  const page = [read("reference").split(MARK)[0] + MARK, ...options, ...layouts].join("\n");
  await expect(page).toMatchFileSnapshot("../../docs/reference.md");
});

test.each(VERSIONS.v1.races)("the manual explains every field and every entry of info, for %s", (race) => {
  const prose = ["environments", "tasks", "observations"].map(read).join();
  const names = spacesOf({ race, observation: ["vector", "entities", "spatial", "state"] })
    .observation.filter(({ name }) => !name.startsWith("entity_"))
    .flatMap(({ name, fields }) =>
      name === "state" ? fields.map((field) => field.replace(/^(own|enemy)\./, "")) : fields,
    );
  names.push(...["Melee-v1", "Economy-v1"].flatMap((id) => make(id).spaces.info.map(({ name }) => name)));
  const isOfCatalog = (word: string) => /^[A-Z]/.test(word) || MELEE_V1.upgrades.includes(word);
  const patterns = new Set(names.map((name) => name.replace(/\w+/g, (word) => (isOfCatalog(word) ? "TYPE" : word))));
  expect([...patterns].filter((pattern) => !prose.includes(code(pattern)))).toEqual([]);
});

test("the opponents' page names every build, skill and field of a level", () => {
  const names = [...BUILD_NAMES, ...SKILL_NAMES, ...Object.keys(PROFILE_SCHEMAS.v1.shape)];
  expect(names.filter((name) => !read("opponents").includes(code(name)))).toEqual([]);
});

test("the page on modules shows its example as it is", () => {
  expect(read("tasks")).toContain(readFileSync("docs/examples/raid.ts", "utf8").replaceAll("\r\n", "\n"));
});
