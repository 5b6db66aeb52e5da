/** Writes a camelCase name in another convention, such as Python's or the command line's. */
export type Spelling = (name: string) => string;

export const snakeCase: Spelling = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
export const kebabCase: Spelling = (name) => snakeCase(name).replaceAll("_", "-");

export function respell<Value>(record: Readonly<Record<string, Value>>, spell: Spelling): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [spell(name), value]));
}
