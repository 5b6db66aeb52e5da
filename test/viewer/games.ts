import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { makeBatch } from "../../envs/make.js";
import { packRecording, readRecording } from "../../envs/recording/files.js";

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pylon-viewer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const played = new Map();

/** The recording of one episode that the expert plays. */
export function play(env, options = {}) {
  const key = JSON.stringify([env, options]);
  if (!played.has(key)) {
    const record = newFolder();
    const batch = makeBatch(env, 1, { ...options, record });
    batch.reset(["1"]);
    while (readdirSync(record).length === 0) batch.step(batch.expertActions());
    played.set(key, readRecording(join(record, readdirSync(record)[0])));
  }
  return structuredClone(played.get(key));
}

export const melee = () => play("Melee-v0", { level: 5, maxMinutes: 2 });
export const micro = () => play("Micro-v0");
export const version1 = () => readRecording("test/compatibility/samples/game.pylon");

export function save({ header, frames }, folder = newFolder(), name = "game.pylon") {
  writeFileSync(join(folder, name), packRecording([header, ...frames].map((line) => JSON.stringify(line))));
  return join(folder, name);
}
