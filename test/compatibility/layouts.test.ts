/** The spaces of the ids, as they were released. They are no snapshot, so `--update` cannot rewrite them. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { make } from "../../envs/index.js";

const released = ["v0", "v1"]
  .flatMap((version) => readFileSync(`test/compatibility/samples/layouts-${version}.jsonl`, "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line));

test.each(released)("$id with $options has its released spaces", ({ id, options, spaces }) => {
  expect(JSON.parse(JSON.stringify(make(id, options).spaces))).toEqual(spaces);
});
