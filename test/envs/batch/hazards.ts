import { existsSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import type { Module } from "../../../envs/index.js";

/** Rewards that misbehave on a worker thread, from the second step on. */
const onWorker = (misbehave: () => void) => (before: { loop: number }) => {
  if (!isMainThread && before.loop > 0) misbehave();
  return 0;
};

export default {
  rewards: {
    exit: onWorker(() => process.exit(3)),
    fault: onWorker(() => {
      throw new Error("out of luck", { cause: () => {} });
    }),
    /** Says that it has begun, then holds its thread until it is told to go on. */
    stall: onWorker(() => {
      writeFileSync(`${process.env.STALL_FOLDER}/begun`, "");
      while (!existsSync(`${process.env.STALL_FOLDER}/go`));
    }),
  },
} satisfies Module;
