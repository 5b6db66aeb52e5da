import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_LIMITS, type ServerLimits } from "../../envs/zeromq/batch-registry.js";
import { openKeys } from "../../envs/zeromq/keys.js";
import { startServer } from "../../envs/zeromq/server.js";
import { addModuleFlag, parseCount, parseSeconds } from "../flags.js";
import { liveOption, startLive } from "../live.js";
import { printResult } from "../program.js";

/** A week. Node's timers end at once if they are set for more than 24 days. */
const MAX_GRACE_SECONDS = 604_800;

interface Flags extends ServerLimits {
  address: string;
  keys?: string;
  insecure?: boolean;
  exitWithStdin?: boolean;
  live?: number;
  json?: boolean;
}

function parseGrace(text: string): number {
  if (parseSeconds(text) <= MAX_GRACE_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Expected at most ${MAX_GRACE_SECONDS}.`);
}

export const serveCommand = addModuleFlag(new Command("serve"))
  .description("run games for ZeroMQ clients, such as the Python package")
  .option("--address <address>", "where to listen; the port * picks a free one", "tcp://127.0.0.1:5555")
  .option("--keys <folder>", "encrypt, and let in only clients with this folder's client.json; it is made if missing")
  .option("--insecure", "allow an address beyond loopback without keys")
  .option("--max-games <count>", "the most games of all clients together", parseCount, DEFAULT_LIMITS.maxGames)
  .option("--grace-seconds <number>", "how long games outlive their client", parseGrace, DEFAULT_LIMITS.graceSeconds)
  .option("--exit-with-stdin", "stop when standard input closes, so that the server dies with its parent")
  .addOption(liveOption())
  .option("--json", "print the address as one JSON object")
  .action(async (flags: Flags) => {
    const keys = flags.keys === undefined ? undefined : openKeys(flags.keys);
    const { address, follow } = await startServer(flags.address, { ...flags, keys });
    const live = await startLive(flags.live, follow);
    printResult(flags.json ? JSON.stringify({ address, live: live?.url }) : `Listening on ${address}`);
    // It exits at once, since the client that would read a pending step's result is gone.
    if (flags.exitWithStdin) process.stdin.on("close", () => process.exit()).resume();
  });
