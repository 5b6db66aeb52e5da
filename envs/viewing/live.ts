/** Serves the page for a game that is being played. */
import type { Follower } from "../recording/recording-writer.js";
import { pageOf } from "./page.js";
import { openSite, type Site, send } from "./site.js";

/** Each request of the stream follows one episode. What a slow browser has not read waits in memory. */
export function serveLive(port: number, follow: (follower: Follower) => () => void): Promise<Site> {
  return openSite(port, {
    "/": (response) => send(response, "text/html", pageOf({ kind: "live" })),
    "/stream"(response) {
      response.setHeader("content-type", "application/x-ndjson");
      const stop = follow((lines, isLast) => {
        if (response.writableEnded) return;
        if (lines.length > 0) response.write(`${lines.join("\n")}\n`);
        if (isLast) response.end();
      });
      response.on("close", stop).flushHeaders();
    },
  });
}
