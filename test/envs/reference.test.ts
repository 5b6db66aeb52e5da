/** After changing a declaration, `npx vitest run reference --update` rewrites docs/reference.md. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeOptions } from "../../envs/core/options.js";
import { ENVIRONMENTS } from "../../envs/core/registry.js";
import { make } from "../../envs/index.js";
import { BUILD_NAMES } from "../../src/bots/enemy/builds.js";
import { profileSchema, SKILL_NAMES } from "../../src/bots/enemy/levels.js";
import { V0_RACES } from "../../src/catalog/roster-v0.js";

const MARK = "<!-- generated -->\n";
const NAMES_A_ROW = 5;

const read = (page: string) => readFileSync(`docs/${page}.md`, "utf8").replaceAll("\r\n", "\n");
const code = (text: string) => `\`${text}\``;
const spacesOf = (options: Record<string, unknown>) => make("Melee-v0", options).spaces;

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
  return `## The ${names.length} ${what}\n\n${table(["From index", "Names"], rows)}`;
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
  const byRace = V0_RACES.flatMap((race) => {
    const raw = spacesOf({ race, actions: "raw" }).action;
    return [
      layout(`\`macro\` actions of ${code(race)}`, spacesOf({ race }).action.names),
      layout(`\`raw\` orders of ${code(race)}`, raw.names.slice(0, raw.sizes[0])),
      layout(`\`vector\` fields of ${code(race)}`, spacesOf({ race }).observation[0].fields),
    ];
  });
  const arrays = spacesOf({ observation: ["entities", "spatial", "state"] }).observation;
  const shared = arrays.map(({ name, fields }) => layout(`fields of ${code(name)}`, fields));
  const page = [read("reference").split(MARK)[0] + MARK, ...options, ...byRace, ...shared].join("\n");
  await expect(page).toMatchFileSnapshot("../../docs/reference.md");
});

test.each(V0_RACES)("the manual explains every field and every entry of info, for %s", (race) => {
  const prose = ["environments", "economy", "observations"].map(read).join();
  const names = ["vector", "entities", "spatial", "state"].flatMap((observation) => {
    const { fields } = spacesOf({ race, observation }).observation[0];
    return observation === "state" ? fields.map((field) => field.replace(/^(own|enemy)\./, "")) : fields;
  });
  names.push(...["Melee-v0", "Economy-v0"].flatMap((id) => make(id).spaces.info.map(({ name }) => name)));
  const patterns = new Set(names.map((name) => name.replace(/(?<=^|\.)[A-Z]\w*/, "TYPE")));
  expect([...patterns].filter((pattern) => !prose.includes(code(pattern)))).toEqual([]);
});

test("the opponents' page names every build, skill and field of a level", () => {
  const names = [...BUILD_NAMES, ...SKILL_NAMES, ...Object.keys(profileSchema.shape)];
  expect(names.filter((name) => !read("opponents").includes(code(name)))).toEqual([]);
});

test("the page on modules shows its example as it is", () => {
  expect(read("modules")).toContain(readFileSync("docs/examples/raid.ts", "utf8").replaceAll("\r\n", "\n"));
});
