/** The `--live` flag of `serve` and `train`. */
import { Option } from "commander";
import type { Follow } from "../envs/viewing/live.js";
import { parseWhole } from "./flags.js";

export interface Live {
  readonly url: string;
  close(): Promise<void>;
}

export function liveOption(): Option {
  return new Option("--live [port]", "serve a page on loopback that follows one game; by default on a free port")
    .preset("0")
    .argParser(parseWhole);
}

export async function startLive(port: number | undefined, follow: Follow) {
  if (port === undefined) return undefined;
  const { serveLive } = await import("../envs/viewing/live.js");
  const live: Live = await serveLive(port, follow);
  console.error(`Watch at ${live.url}`);
  return live;
}
