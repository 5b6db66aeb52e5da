/** The viewer's page, which the build makes as one file, with what it is to show written in. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Recording } from "../../src/recording/format.js";
import { hasRawActions } from "../../src/viewer/action-log.js";
import type { Source } from "../../src/viewer/source.js";
import { packRecording } from "../recording/files.js";

export function pageOf(source: Source): string {
  const page = readFileSync(createRequire(import.meta.url).resolve("#viewer"), "utf8");
  // With no "<" in it, no text can end the script element.
  const json = JSON.stringify(source).replaceAll("<", "\\u003c");
  return page.replace("<!-- source -->", () => `<script id="source" type="application/json">${json}</script>`);
}

/** It leaves out what only a check needs. */
export function recordingPage({ header, frames }: Recording, isInFolder = false): string {
  const lines = [
    { ...header, engine: { ...header.engine, state: "" } },
    ...frames.map((frame) => ({ ...frame, intents: hasRawActions(header) ? frame.intents : undefined })),
  ].map((line) => JSON.stringify(line));
  return pageOf({ kind: "file", packed: Buffer.from(packRecording(lines)).toString("base64"), isInFolder });
}
