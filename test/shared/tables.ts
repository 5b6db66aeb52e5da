import { readFileSync } from "node:fs";

export const REPLAYS = "../shared/replays";

/** The rows of a reference table, by column name. */
export function table(name: string): Record<string, string>[] {
  const [heading, ...rows] = readFileSync(`${REPLAYS}/${name}`, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(heading.map((key, i) => [key, row[i]])));
}
