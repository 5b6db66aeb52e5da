/** Which map a name stands for. No map of the game's own is ever read: the name alone decides. */
import { readdirSync } from "node:fs";
import { RACES } from "../../../src/catalog/races.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import { RULE_SETS } from "../../../src/catalog/rules.js";
import { InputError } from "../../../src/core/errors.js";
import { runTo, startEmptyGame } from "../../../src/game/index.js";
import type { MapDocument } from "../../../src/maps/map-file.js";
import { meleeMap } from "../server/melee.js";
import type { ApiMap, MapLibrary } from "../server/scenario.js";
import { SMAC_MAP_NAMES, smacMap } from "../smac/maps.js";
import { findMapFile, readMapFile } from "./files.js";
import { emptyField, generatedDocument, openBounds } from "./generated.js";
import { mapKey, mapNameIn } from "./names.js";
import { inRetailFrame } from "./retail-frame.js";

/** PySC2's and SMAC's folders of maps that have scripts of their own. */
const SCRIPTED = /(^|[\\/])(mini_games|SMAC_Maps)[\\/]/i;
const MAX_NAME_LENGTH = 255;

/** Nobody has anything and nobody can lose, so that a test can create and kill what it likes. */
function emptyMap(): ApiMap {
  const map = emptyField(128);
  return {
    name: "Empty128",
    playable: openBounds(map),
    start({ players, seed, fog }) {
      const races = [players[0], players[1] ?? players[0]].map(({ race }) => RACES[race]);
      const setup = { map, races, fog, rules: RULE_SETS.ladder, roster: WHOLE_ROSTER, autoAttack: [true, true] };
      const game = startEmptyGame({ ...setup, defeat: "never" }, seed);
      return { game, playTo: (loop) => runTo(game, loop) };
    },
  };
}

function mapOfDocument(document: MapDocument, fallbackName: string, notice?: string): ApiMap {
  return meleeMap({ name: document.name ?? fallbackName, ...inRetailFrame(document) }, notice);
}

export function mapOfFile(path: string): ApiMap {
  return mapOfDocument(readMapFile(path), mapNameIn(path));
}

/** `folder` may hold map files. `say` is told of each name that has none, and gets a generated map. */
export function mapLibrary(folder: string | undefined, say: (notice: string) => void): MapLibrary {
  function load(path: string): ApiMap {
    const name = mapNameIn(path);
    if (mapKey(name) === "" || name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name)) {
      throw new InputError("pylon-gym finds a map by its file's name, and the request has no usable one.");
    }
    if (SMAC_MAP_NAMES.includes(name)) return smacMap(name);
    if (SCRIPTED.test(path)) throw new InputError(`${name} has a script of its own, which pylon-gym cannot run.`);
    const file = folder === undefined ? undefined : findMapFile(folder, name);
    if (file) return mapOfFile(file);
    if (mapKey(name) === "empty128") return emptyMap();
    const notice = `pylon-gym has no map file for ${name}, so it plays a generated map under that name.`;
    say(notice);
    return mapOfDocument(generatedDocument(name), name, notice);
  }

  // PySC2 creates the game anew for each episode.
  let last: { path: string; map: ApiMap } | undefined;
  return {
    open(path) {
      if (last?.path !== path) last = { path, map: load(path) };
      return last.map;
    },
    list: () =>
      (folder === undefined ? [] : readdirSync(folder, { recursive: true, encoding: "utf8" }))
        .filter((path) => path.endsWith(".SC2Map"))
        .sort(),
  };
}
