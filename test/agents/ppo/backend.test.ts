import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { build } from "rolldown";
import { expect, onTestFinished, test } from "vitest";
import { startBackend } from "../../../agents/ppo/backend.js";

const BACKEND = process.env.PYLON_GYM_TEST_BACKEND ?? "wasm";

test("the chosen backend runs, and differentiates", async () => {
  expect(await startBackend(BACKEND)).toEqual({ name: BACKEND, note: `Backend: ${BACKEND}, as chosen` });
  expect(tf.getBackend()).toBe(BACKEND);
  const slopes = tf.grad((x) => tf.sum(tf.square(tf.matMul(x, tf.tensor2d([[1], [2]])))))(tf.tensor2d([[3, 4]]));
  expect(slopes.arraySync()).toEqual([[22, 44]]);
});

/** Starts a backend in a new process, in an installation whose tfjs-node is this source, or is absent. */
async function startWith(nativeSource, choice, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "backend-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const scope = join(folder, "node_modules", "@tensorflow");
  mkdirSync(scope, { recursive: true });
  for (const name of ["tfjs-core", "tfjs-layers", "tfjs-backend-wasm"]) {
    symlinkSync(resolve("node_modules", "@tensorflow", name), join(scope, name), "junction");
  }
  if (nativeSource) writeFileSync(join(scope, "tfjs-node.js"), nativeSource);
  const output = { file: join(folder, "backend.mjs") };
  await build({ input: "./agents/ppo/backend.ts", platform: "node", external: /^@tensorflow/, output });
  const script = `import("./backend.mjs")
    .then(({ startBackend }) => startBackend("${choice}"))
    .catch((error) => ({ error: String(error) }))
    .then((result) => console.log(JSON.stringify(result)))`;
  const { stdout, stderr } = spawnSync(process.execPath, ["-e", script], { cwd: folder, env, encoding: "utf8" });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("auto falls back to wasm, and says why in one line", async () => {
  expect(await startWith(undefined, "auto")).toEqual({
    name: "wasm",
    note: "Backend: wasm, since tensorflow cannot load: Cannot find module '@tensorflow/tfjs-node'",
  });
});

test("naming a backend that cannot load is an input error with the cause", async () => {
  expect(await startWith('throw new Error("No addon\\nMore expertActions")', "tensorflow")).toEqual({
    error: "InputError: The tensorflow backend cannot load: No addon",
  });
});

test("tfjs-node is given one thread of each kind, unless the environment says otherwise", async () => {
  const source = "throw new Error([process.env.TF_NUM_INTRAOP_THREADS, process.env.TF_NUM_INTEROP_THREADS])";
  expect((await startWith(source, "auto")).note).toMatch(/: 1,1$/);
  expect((await startWith(source, "auto", { TF_NUM_INTRAOP_THREADS: "4" })).note).toMatch(/: 4,1$/);
});
