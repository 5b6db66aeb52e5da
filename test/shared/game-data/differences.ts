import { expect } from "vitest";
import { OTHER_FIGURES } from "./exceptions.js";

/** A figure that is left out is zero. The data's times have four decimals, and some rows three. */
function text(value: unknown): string {
  return JSON.stringify(value || 0, (_, each) => (typeof each === "number" ? String(Number(each.toFixed(3))) : each));
}

/** Each of the game's figures that ours differs from, by field. */
export function differences(ours: object, theirs: object): Record<string, string> {
  const fields = Object.keys(theirs).filter((key) => text(ours[key]) !== text(theirs[key]));
  return Object.fromEntries(fields.map((key) => [key, `${text(ours[key])}, but ${text(theirs[key])} in the game`]));
}

/** An exception that is no longer needed fails too. */
export function expectOnlyExceptions(name: string, found: Record<string, string>): void {
  expect(found).toEqual(Object.fromEntries((OTHER_FIGURES[name] ?? []).map((key) => [key, expect.any(String)])));
}
