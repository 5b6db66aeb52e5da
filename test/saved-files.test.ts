/** Every kind of file that users type, as they really save it. */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { readConfig } from "../agents/ppo/config.js";
import { planOf } from "../agents/ppo/plan.js";
import { loadOptions } from "../envs/core/option-files.js";
import { findEnvironment } from "../envs/core/registry.js";

const folder = mkdtempSync(join(tmpdir(), "saved-"));
cpSync("test/compatibility/samples", folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

const asOption = (id: string, name: string) => (path: string) => loadOptions(findEnvironment(id), { [name]: path });
/** A title and a path are the user's own text, whose case counts. */
const recased = (change: (line: string) => string) => (text: string) =>
  text.replace(/^(?! *name:|.*\.yaml).*$/gm, change);

describe.each([
  ["map", asOption("Melee-v0", "map"), ["startLocations", "startLocation", 5]],
  ["opponent", asOption("Melee-v0", "opponent"), ["Refinery", "Refinary", 11]],
  ["scenario", asOption("Micro-v0", "scenario"), ["Marauder", "Maruader", 2]],
  ["config", (path: string) => planOf(readConfig(path)), ["learningRate", "lerningRate", 9]],
])("a %s file", (kind, load, [right, wrong, line]) => {
  const clean = join(folder, `${kind}.yaml`);
  const loadChanged = (change: (text: string) => string | Buffer) => {
    writeFileSync(join(folder, "changed.yaml"), change(readFileSync(clean, "utf8")));
    return load(join(folder, "changed.yaml"));
  };

  test.each([
    ["a byte-order mark and CRLF", (text: string) => `\ufeff${text.replace(/\r?\n/g, "\r\n")}`],
    ["capitals", recased((each) => each.toUpperCase())],
    ["small letters", recased((each) => each.toLowerCase())],
  ])("is the same with %s", (_, change) => {
    expect(loadChanged(change)).toEqual(load(clean));
  });

  test.each([
    ["Windows-1252", (text: string) => Buffer.from(`# Forêt\n${text}`, "latin1")],
    ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("is refused in %s", (_, change) => {
    expect(() => loadChanged(change)).toThrow(/changed\.yaml: the text must be UTF-8/);
  });

  test("gets the place and the nearest name for a misspelling", () => {
    const message = new RegExp(`changed\\.yaml:${line}: .*"${wrong}"; did you mean "${right}"`);
    expect(() => loadChanged((text) => text.replace(right, wrong))).toThrow(message);
  });
});

test("a config takes lists as its flags do", () => {
  const file = join(folder, "lists.yaml");
  writeFileSync(file, "hidden: 128,128\nbuild: rush,mech\nobservation: vector, state\nsees: time,minerals\n");
  expect(planOf(readConfig(file))).toMatchObject({
    options: { build: ["rush", "mech"], observation: ["vector", "state"] },
    settings: { hidden: [128, 128], sees: ["time", "minerals"] },
  });
});
