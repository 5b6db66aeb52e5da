/** The manual's examples, as they stand. The Python tests run those in Python. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../agents/ppo/config.js";
import { planOf } from "../agents/ppo/plan.js";
import { COMMANDS } from "../scripts/commands/all.js";
import { parseOpponentFile } from "../src/bots/enemy/config.js";
import { connect, serverForTest } from "./envs/zeromq/client.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(page, "utf8").replaceAll("\r\n", "\n");
const blocksOf = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

test.each(PAGES.flatMap((page) => blocksOf(page, "js").map((code) => [page, code])))(
  "%s: script %# runs",
  (_, code) => {
    const output = execFileSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" });
    expect(output !== "").toBe(code.includes("console.log"));
    expect(output).not.toMatch(/undefined|NaN/);
  },
);

test("every command line has flags that its command knows", () => {
  const lines = PAGES.flatMap((page) => [...read(page).matchAll(/npx pylon-gym ((?:sc2 )?[a-z]+)([^#`\n]*)/g)]);
  expect(lines.length).toBeGreaterThan(20);
  const commands = new Map(
    COMMANDS.flatMap((command) => [
      [command.name(), command] as const,
      ...command.commands.map((inner) => [`${command.name()} ${inner.name()}`, inner] as const),
    ]),
  );
  for (const [line, name, rest] of lines) {
    const known = commands.get(name)?.options.map(({ long }) => long);
    expect(known, line).toEqual(expect.arrayContaining(rest.match(/--[\w-]+/g) ?? []));
  }
});

test("the protocol's requests are carried out", async () => {
  const client = connect((await serverForTest()).address);
  const requests = blocksOf("docs/protocol.md", "json")
    .map((text) => JSON.parse(text))
    .filter(({ op }) => op);
  expect(requests.length).toBeGreaterThan(4);
  let made = { batch: undefined, games: 0 };
  for (const request of requests) {
    const frames = request.op === "step" ? [new Int32Array(made.games)] : [];
    const { error, batch } = await client.request({ ...request, batch: request.batch && made.batch }, ...frames);
    expect(error, request.op).toBeUndefined();
    if (batch) made = { batch, games: request.games };
  }
});

test("the example opponent and config are valid", () => {
  expect(parseOpponentFile(blocksOf("docs/opponents.md", "yaml")[0], "it").level).toBe(6);
  expect(planOf(readConfig("docs/examples/level-7.yaml")).options.level).toBe(7);
});

test("every link leads to a file, and to a heading of it", () => {
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const anchors = () => [...read(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
      return existsSync(target) && (!anchor || anchors().includes(anchor)) ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});
