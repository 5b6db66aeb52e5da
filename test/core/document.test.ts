import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { z } from "zod";
import { checkValue, parseDocument, unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";

const unit = z.enum(["Zealot", "Stalker", "SiegeTank"]);
const step = z.discriminatedUnion("do", [
  z.strictObject({ do: z.literal("train"), unit }),
  z.strictObject({ do: z.literal("wait"), loops: z.int().min(1) }),
]);
const schema = z.strictObject({
  name: z.string(),
  stepLoops: z.int().max(100).default(8),
  army: z.partialRecord(unit, z.int()).optional(),
  steps: z.array(step).max(3).optional(),
  map: z.union([z.enum(["small", "ladder"]), z.strictObject({ side: z.int() })]).optional(),
  seed: z.union([z.string(), z.int()]).optional(),
});
const parse = (text: string) => parseDocument(text, "a.yaml", schema);
const clean = {
  name: "Rush",
  stepLoops: 4,
  army: { SiegeTank: 2 },
  steps: [{ do: "train", unit: "Zealot" }],
  map: "small",
  seed: 7,
};

describe("parseDocument", () => {
  it.each([
    ["YAML", stringify(clean)],
    ["JSON", JSON.stringify(clean)],
    ["JSON with tabs", JSON.stringify(clean, null, "\t")],
    ["YAML with a BOM and CRLF", `\ufeff${stringify(clean).replaceAll("\n", "\r\n")}`],
    ["YAML with CR and no-break spaces", stringify(clean).replaceAll("\n", "\r").replaceAll(" ", "\u00a0")],
    ["a number in quotes", JSON.stringify({ ...clean, stepLoops: "4" })],
    ["JSON with a BOM", `\ufeff${JSON.stringify(clean, null, 2)}`],
    [
      "other spellings",
      "NAME: Rush\nstep_loops: 4\nArmy: {siege tank: 2}\nsteps: [{DO: Train, Unit: zealot}]\nmap: SMALL\nseed: 7",
    ],
  ])("reads %s", (_, text) => {
    expect(parse(text)).toEqual(clean);
  });

  it("takes a list with commas where one value or a list will do, and only in a file", () => {
    const lists = z.strictObject({
      hidden: z.union([z.int(), z.array(z.int())]).optional(),
      units: z.union([unit, z.array(unit)]).optional(),
      name: z.string().optional(),
    });
    const read = (text: string) => parseDocument(text, "a.yaml", lists);
    expect(read("hidden: 128,64\nunits: zealot, siege tank\nname: a,b")).toEqual({
      hidden: [128, 64],
      units: ["Zealot", "SiegeTank"],
      name: "a,b",
    });
    expect(read('hidden: "128"')).toEqual({ hidden: 128 });
    expect(() => read("units: zealot,stalkr")).toThrow('a.yaml:1: units[1]: unknown value "stalkr"; did you mean');
    expect(() => checkValue({ hidden: "1,2" }, lists, "options")).toThrow('hidden: expected number, found "1,2"');
  });

  it("converts a scalar only if no option of a union takes it as it is", () => {
    expect([parse("name: x\nseed: 7").seed, parse('name: x\nseed: "7"').seed]).toEqual([7, "7"]);
    expect(parseDocument('"True"', "a.yaml", z.union([z.boolean(), unit]))).toBe(true);
  });

  it("keeps text that looks like a number as it was typed", () => {
    expect(parse("Name: 0010").name).toBe("0010");
  });

  it.each([
    ["nme: x", 'a.yaml:1: nme: unknown key "nme"; did you mean "name"?'],
    ["stepLoops: 1", "a.yaml: name: missing"],
    ["name: x\nName: y", 'a.yaml:2: Name: the key "name" is given twice'],
    ["name: x\nSTEPLOOPS: 101", "a.yaml:2: stepLoops: expected at most 100, found 101"],
    ["name: x\nstepLoops: 1.5", "a.yaml:2: stepLoops: expected a whole number, found 1.5"],
    ["name: x\narmy:\n  Zelot: 1", /^a.yaml:3: army.Zelot: unknown \w+ "Zelot"; did you mean "Zealot"\?$/],
    [
      "name: x\nsteps:\n- DO: TRAIN\n  unit: stalkr",
      'a.yaml:4: steps[0].unit: unknown value "stalkr"; did you mean "Stalker"?',
    ],
    ["name: x\nsteps:\n- do: wiat", 'a.yaml:3: steps[0].do: unknown value "wiat"; did you mean "wait"?'],
    ["name: x\nmap: lader", 'a.yaml:2: map: unknown value "lader"; did you mean "ladder"?'],
    ["name: x\nmap: {sid: 1}", 'a.yaml:2: map.sid: unknown key "sid"; did you mean "side"?'],
    ["name: x\nseed: [1]", "a.yaml:2: seed: expected string, found […]"],
    ["name: x\n__proto__: 1", /unknown key "__proto__"/],
    ["- 1", "a.yaml: expected object, found […]"],
    ["# nothing", "a.yaml: the file is empty"],
    ["name: x\nname: y", 'a.yaml:2: the key "name" is given twice'],
    ["name: *nowhere", /^a.yaml: not valid YAML or JSON: Unresolved alias/],
    ['{"name": "x"', /^a.yaml:1: not valid YAML or JSON/],
  ])("refuses %j", (text, message) => {
    expect(() => parse(text)).toThrow(InputError);
    expect(() => parse(text)).toThrow(message);
  });

  it("refuses a file past the size limit", () => {
    expect(() => parse(" ".repeat(1_000_001))).toThrow("a.yaml: the file is too large");
    expect(() => parse(`[${"0,".repeat(30_000)}]`)).toThrow("a.yaml: the file is too large; the limit is 60000 tokens");
  });
});

describe("checkValue", () => {
  it("respells a copy and fills in defaults", () => {
    const value = Object.freeze({ Name: "x", map: "Ladder" });
    expect(checkValue(value, schema, "options")).toEqual({ name: "x", map: "ladder", stepLoops: 8 });
  });

  it("names the source and does not take a number for text", () => {
    expect(() => checkValue({ name: 1 }, schema, "options")).toThrow("options: name: expected string, found 1");
  });
});

describe("unknownName", () => {
  it("lists the choices when none is near", () => {
    expect(unknownName("race", "xyz", ["protoss", "terran"])).toBe(
      'unknown race "xyz"; expected one of "protoss", "terran"',
    );
  });
});
