/** Writes a camelCase name in another convention, such as Python's or the command line's. */
export type Spelling = (name: string) => string;

export const snakeCase: Spelling = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
export const kebabCase: Spelling = (name) => snakeCase(name).replaceAll("_", "-");

export function respell<Value>(record: Readonly<Record<string, Value>>, spell: Spelling): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [spell(name), value]));
}

/** At every depth. Keys that start with a capital are the game's own names, such as `SiegeTank`, and stay. */
export function snakeCaseKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(snakeCaseKeys);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    /^[A-Z]/.test(key) ? key : snakeCase(key),
    snakeCaseKeys(item),
  ]);
  return Object.fromEntries(entries);
}
