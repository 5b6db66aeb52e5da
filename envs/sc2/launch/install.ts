/** A folder that the game's clients accept as `SC2PATH`. */
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../../src/core/errors.js";
import { writeAtomically } from "../../files/atomic-write.js";
import { mapFilesIn, readMapFile } from "../maps/files.js";
import { FLAT_SIDES } from "../maps/generated.js";
import { mapNameIn, spellingsOf } from "../maps/names.js";
import { SMAC_MAP_NAMES } from "../smac/maps.js";

/** Only a folder with this file in it is ours to write to again. */
const MARKER = "pylon-gym.txt";
const HEADER = "#!/bin/sh\n# Written by `pylon-gym sc2 install`.\n";
/** For Linux and macOS, under the build number of 4.10.4. */
const EXECUTABLES = ["SC2_x64", "SC2.app/Contents/MacOS/SC2"].map((path) => join("Versions", "Base76811", path));
const PLACEHOLDER = "pylon-gym goes by this file's name alone.\n";

/** Those of 4.10.4's ladder season, in the folder where PySC2 looks for them. */
const SEASON = ["Acropolis", "DiscoBloodbath", "Ephemeron", "Thunderbird", "Triton", "WintersGate", "WorldofSleepers"];
/** python-sc2's examples ask for these too. */
const EXAMPLES = ["AbyssalReef", "Catalyst", "PillarsofGold"];
const MELEE = [...FLAT_SIDES.map((side) => `Flat${side}`), "Simple64", "Simple96", "Simple128", "Empty128"];

export interface InstallOptions {
  /** The program and arguments that the game's own flags are added to. */
  readonly command: readonly string[];
  /** A folder of map files, which are copied. */
  readonly maps?: string;
}

export interface Installed {
  readonly path: string;
  /** For a shell. */
  readonly quotedPath: string;
  /** The names of the map files that were copied. */
  readonly maps: readonly string[];
}

export const mapsFolderOf = (root: string) => join(root, "Maps");

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

function checkIsOurs(root: string): void {
  const advice = "Give a new or empty folder, so that no real install is overwritten.";
  if (existsSync(root) && readdirSync(root).length > 0 && !existsSync(join(root, MARKER))) {
    throw new InputError(`${root} has files that pylon-gym did not install. ${advice}`);
  }
  const stranger = EXECUTABLES.map((path) => join(root, path)).find(
    (path) => existsSync(path) && readFileSync(path).toString("utf8", 0, HEADER.length) !== HEADER,
  );
  if (stranger) throw new InputError(`${stranger} is not pylon-gym's. ${advice}`);
}

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, [content]);
}

/** Clients only check that a map's file exists. One that is there already may be a real map, and stays. */
function offer(folder: string, names: readonly string[]): void {
  mkdirSync(folder, { recursive: true });
  for (const name of names.filter((each) => each === mapNameIn(each))) {
    const path = join(folder, `${name}.SC2Map`);
    if (!existsSync(path)) writeFileSync(path, PLACEHOLDER);
  }
}

function writeInstall(root: string, { command, maps }: InstallOptions): Installed {
  checkIsOurs(root);
  const paths = maps === undefined ? [] : mapFilesIn(maps);
  if (maps !== undefined && paths.length === 0) {
    throw new InputError(`${maps} has no map files in JSON or YAML. The game's own .SC2Map files cannot be read.`);
  }
  const files = paths.map((path) => ({ path, document: readMapFile(path) }));

  write(join(root, MARKER), "This folder is pylon-gym's stand-in for StarCraft II. Point SC2PATH at it.\n");
  for (const path of EXECUTABLES.map((each) => join(root, each))) {
    write(path, `${HEADER}exec ${command.map(quoted).join(" ")} -dataDir ${quoted(root)} "$@"\n`);
    chmodSync(path, 0o755);
  }
  const folder = mapsFolderOf(root);
  offer(join(folder, "Melee"), MELEE);
  offer(join(folder, "SMAC_Maps"), SMAC_MAP_NAMES);
  offer(
    join(folder, "Ladder2019Season3"),
    SEASON.map((name) => `${name}LE`),
  );
  for (const name of [...SEASON, ...EXAMPLES]) offer(folder, spellingsOf(name));
  for (const { path, document } of files) {
    write(join(folder, basename(path)), readFileSync(path));
    for (const name of [mapNameIn(path), document.name || mapNameIn(path)]) {
      offer(folder, spellingsOf(name, document.startLocations.length));
    }
  }
  return { path: root, quotedPath: quoted(root), maps: paths.map(mapNameIn) };
}

/** A refusal writes nothing. */
export function install(folder: string, options: InstallOptions): Installed {
  try {
    return writeInstall(resolve(folder), options);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`Cannot install in ${folder}: ${error.message}`);
  }
}
