/** The game's data has a few names that are all in lower case. */
const LOWER_CASE_NAMES = new Map([
  ["overlordspeed", "Overlord Speed"],
  ["zerglingattackspeed", "Zergling Attack Speed"],
  ["zerglingmovementspeed", "Zergling Movement Speed"],
]);

/** A name of the game's data as words, without the `MP` that marks a unit's multiplayer version. */
export function spaced(name: string): string {
  return LOWER_CASE_NAMES.get(name) ?? name.replace(/(?<=[a-z])MP(?![a-z])/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
