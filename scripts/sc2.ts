/** What `pylon-gym sc2 install` puts in the place of the game's program. It takes the game's own flags. */
import { mapsFolderOf } from "../envs/sc2/launch/install.js";
import { LaunchedProcess } from "../envs/sc2/launch/process.js";
import { mapLibrary } from "../envs/sc2/maps/library.js";
import { listen } from "../envs/sc2/server/socket.js";
import { InputError } from "../src/core/errors.js";

const PARENT_CHECK_MILLISECONDS = 1000;

/** The first one counts, and the installed script gives `-dataDir` before the client does. */
function flag(name: string): string | undefined {
  const at = process.argv.indexOf(name);
  return at < 0 ? undefined : process.argv[at + 1];
}

async function serve(): Promise<void> {
  const [port = "", root] = [flag("-port"), flag("-dataDir")];
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) throw new InputError("Expected -listen HOST -port PORT.");
  const launched = new LaunchedProcess(mapLibrary(root && mapsFolderOf(root), console.log));
  const { closed } = await listen(launched, { host: flag("-listen"), port: Number(port) });
  await closed;
  await launched.close();
}

// A client that is killed cannot stop what it launched.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.exit(), PARENT_CHECK_MILLISECONDS).unref();

try {
  await serve();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  // python-sc2 discards standard error.
  console.log(`pylon-gym: ${error.message}`);
  process.exitCode = 1;
}
