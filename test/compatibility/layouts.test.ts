/** The spaces of the `-v0` ids, as the first release gave them. They are no snapshot, so `--update` cannot rewrite them. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { make } from "../../envs/index.js";

const released = readFileSync("test/compatibility/samples/layouts-v0.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(released)("$id with $options has its released spaces", ({ id, options, spaces }) => {
  expect(JSON.parse(JSON.stringify(make(id, options).spaces))).toEqual(spaces);
});
