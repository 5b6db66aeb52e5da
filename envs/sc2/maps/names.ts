/** The names of maps, as clients and map packs spell them. */

const PLAYER_COUNT = /^\(\d\)\s*/;
/** The ladder, tournament and AI Arena editions. */
const EDITION = /\s*(LE|TE|AIE)$/;

/** A path's last part, without its ending. Clients on Windows write backslashes. */
export function mapNameIn(path: string): string {
  return path.replace(/^.*[\\/]/s, "").replace(/\.(SC2Map|json|ya?ml)$/i, "");
}

function plainName(name: string): string {
  return name.trim().replace(PLAYER_COUNT, "").replace(EDITION, "");
}

/** What all spellings of one map share: `(2)CatalystLE`, `Catalyst LE` and `catalyst` give `catalyst`. */
export function mapKey(name: string): string {
  return plainName(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** python-sc2 looks for a file with exactly the name that the bot gives, so a map needs one for each usual spelling. */
export function spellingsOf(name: string, players = 2): string[] {
  const spaced = plainName(name).replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const joined = spaced.replace(/[ ']/g, "");
  const endings = [joined, `${joined}LE`, `${joined}AIE`, `(${players})${joined}LE`, spaced, `${spaced} LE`];
  return [...new Set([name, ...endings])];
}
