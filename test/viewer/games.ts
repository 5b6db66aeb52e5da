import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { makeBatch } from "../../envs/make.js";
import { packRecording, readRecording } from "../../envs/recording/files.js";
import { Service } from "../../envs/zeromq/service.js";

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pylon-viewer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const played = new Map();

/** The recording of one episode that the expert plays, but for the steps that `actions` gives a name, by their index. */
export function play(env, options = {}, actions = {}) {
  const key = JSON.stringify([env, options, actions]);
  if (!played.has(key)) {
    const record = newFolder();
    const batch = makeBatch(env, 1, { ...options, record });
    batch.reset(["1"]);
    for (let step = 0; readdirSync(record).length === 0; step++) {
      const name = actions[step];
      batch.step(name ? Int32Array.of(batch.spaces.action.names.indexOf(name)) : batch.expertActions());
    }
    played.set(key, readRecording(join(record, readdirSync(record)[0])));
  }
  return structuredClone(played.get(key));
}

export const melee = () => play("Melee-v0", { level: 5, maxMinutes: 2 });
export const micro = () => play("Micro-v0");
/** Long enough for armies, research, mined-out patches and attacks by both sides. */
export const longMelee = () => play("Melee-v0", { level: 7, maxMinutes: 11 }, { 500: "attack", 520: "defend" });
export const version1 = (name = "game") => readRecording(`test/compatibility/samples/${name}.pylon`);

export function save({ header, frames }, folder = newFolder(), name = "game.pylon") {
  writeFileSync(join(folder, name), packRecording([header, ...frames].map((line) => JSON.stringify(line))));
  return join(folder, name);
}

/** A server's service with two clients, whose one-minute games have the seeds `a` and `b`. */
export async function twoClients() {
  const service = new Service({});
  onTestFinished(() => service.registry.freeAll());
  const batches = {};
  for (const seed of ["a", "b"]) {
    const options = { max_minutes: 1 };
    const make = { op: "make", env: "Melee-v0", games: 1, workers: 0, autoreset: "next_step", options, files: [] };
    batches[seed] = (await service.handle(seed, make, [])).header.batch;
    await service.handle(seed, { op: "reset", batch: batches[seed], seeds: [seed] }, []);
  }
  const step = async (seed, count = 1) => {
    for (let i = 0; i < count; i++)
      await service.handle(seed, { op: "step", batch: batches[seed] }, [new Uint8Array(4)]);
  };
  return { follow: (follower) => service.follow(follower), step };
}
