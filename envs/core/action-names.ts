/** Actions by name. */
import { distance } from "fastest-levenshtein";
import { InputError } from "../../src/core/errors.js";
import { fold, unknownName } from "../../src/core/spelling.js";
import { show } from "./options.js";
import { type ActionSpec, maskSize, type Spaces } from "./spaces.js";

/** A long reply is searched only this far, since the search takes time for each word. */
const MAX_WORDS = 400;
const MAX_WORDS_IN_A_NAME = 6;
const MAX_WORD_LENGTH = 64;

/** Without what the joint spaces put before them, such as `player_1.` or `ally0.`. */
function choicesOf({ sizes, names }: ActionSpec, component: number): string[] {
  const start = maskSize({ sizes: sizes.slice(0, component) });
  const choices = names.slice(start, start + sizes[component]);
  const prefix = /^(.*\.)?/.exec(choices[0])?.[0] ?? "";
  return choices.map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name));
}

/** Letter case, spaces, hyphens and underscores do not matter. The error for any other name has the nearest one. */
export function choiceNamed(spec: ActionSpec, component: number, name: string): number {
  const choices = choicesOf(spec, component);
  const folded = fold(name);
  const index = choices.includes(name) ? choices.indexOf(name) : choices.findIndex((choice) => fold(choice) === folded);
  if (index >= 0) return index;
  throw new InputError(unknownName("action", name, choices));
}

/** The name that some run of the text's words is closest to. Of equally close ones, the earliest and then the longest. */
export function nearestAction(spaces: Spaces, text: string, player = 0): string {
  if (typeof text !== "string") throw new InputError(`Expected text, but got ${show(text)}`);
  const names = choicesOf((spaces.players?.[player] ?? spaces).action, 0);
  const folded = names.map(fold);
  const words = (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .slice(0, MAX_WORDS)
    .map((word) => word.slice(0, MAX_WORD_LENGTH));
  let best = { name: names[0], miss: 1, start: 0 };
  for (let start = 0; start < words.length; start++) {
    for (let count = 1; count <= MAX_WORDS_IN_A_NAME && start + count <= words.length; count++) {
      const run = words
        .slice(start, start + count)
        .filter((word) => !/^(an?|the)$/.test(word))
        .join("");
      folded.forEach((name, i) => {
        const miss = distance(run, name) / Math.max(run.length, name.length);
        const isLonger = miss === best.miss && miss < 1 && start === best.start && name.length > best.name.length;
        if (miss < best.miss || isLonger) best = { name: names[i], miss, start };
      });
    }
  }
  return best.name;
}
