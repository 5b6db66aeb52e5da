/** Serves the page for a game that is being played. */
import type { ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { RUN_ENDED, STALL_MILLISECONDS } from "../../src/viewer/source.js";
import type { Follower } from "../recording/recording-writer.js";
import { pageOf } from "./page.js";
import { openSite, type Site, send } from "./site.js";

/** Gives the follower the next episode that steps. Returns a function that ends the following. */
export type Follow = (follower: Follower) => () => void;

/** A page keeps `/status` open, so that it can tell the end of the run from a lost connection. */
export async function serveLive(port: number, follow: Follow, stallMilliseconds = STALL_MILLISECONDS): Promise<Site> {
  const statusResponses = new Set<ServerResponse>();
  const site = await openSite(port, {
    "/": (response) => send(response, "text/html", pageOf({ kind: "live" })),
    "/stream": (response) => streamEpisode(response, follow, stallMilliseconds),
    "/status"(response) {
      statusResponses.add(response);
      response.on("close", () => statusResponses.delete(response));
      // Firefox resolves a fetch only when the body has begun.
      response.setHeader("content-type", "text/plain").write("\n");
    },
  });
  return {
    url: site.url,
    async close() {
      await Promise.allSettled([...statusResponses].map((response) => finished(response.end(RUN_ENDED))));
      await site.close();
    },
  };
}

/**
 * Streams one episode. What a slow browser has not read waits in memory. If the game stalls while another steps, the
 * stream ends early, and the page asks again.
 */
function streamEpisode(response: ServerResponse, follow: Follow, stallMilliseconds: number): void {
  let header: string | undefined;
  let stopProbe = () => {};
  const followGame = () =>
    follow((lines, isLast) => {
      if (response.writableEnded) return;
      header ??= lines[0];
      stallTimer.refresh();
      stopProbe();
      if (lines.length > 0) response.write(`${lines.join("\n")}\n`);
      if (isLast) response.end();
    });
  const stallTimer = setInterval(() => {
    if (header === undefined) {
      // The batch that it waits for may itself have stalled.
      stopGame();
      stopGame = followGame();
      return;
    }
    // A second follower learns which game steps next: its first line is that game's header.
    stopProbe();
    stopProbe = follow(([first = header]) => {
      stopProbe();
      if (first !== header) response.end();
    });
  }, stallMilliseconds);
  let stopGame = followGame();
  response.on("close", () => {
    clearInterval(stallTimer);
    stopGame();
    stopProbe();
  });
  response.setHeader("content-type", "application/x-ndjson").flushHeaders();
}
