/** The units that are out on a raid, whose tags are in the commander's notes. */

import { NONE } from "../../core/fixed.js";
import { resolve } from "../../game/index.js";
import { type Commander, Note, PARTY_SIZE } from "./commander.js";
import { STAYS_HOME } from "./roles.js";

function placeInParty({ g, notes }: Commander, e: number): number {
  const at = notes.indexOf(g.tag(e), Note.Party);
  return at < Note.Party + PARTY_SIZE ? at : NONE;
}

export function isRaider(c: Commander, e: number): boolean {
  return c.isRaiding && placeInParty(c, e) !== NONE;
}

/** Whether it goes where the stance sends the army. */
export function isInMainArmy(c: Commander, e: number): boolean {
  return c.version === "v0" || !(STAYS_HOME[c.g.type(e)] || isRaider(c, e));
}

export function partyOf({ g, notes }: Commander): number[] {
  const tags = Array.from(notes.subarray(Note.Party, Note.Party + PARTY_SIZE));
  return tags.map((tag) => resolve(g, tag)).filter((e) => e !== NONE);
}

export function setParty({ g, notes }: Commander, members: readonly number[]): void {
  for (let i = 0; i < PARTY_SIZE; i++) notes[Note.Party + i] = i < members.length ? g.tag(members[i]) : 0;
}
