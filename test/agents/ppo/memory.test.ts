import { expect, test } from "vitest";
import { checkMemory } from "../../../agents/ppo/memory.js";
import { settingsSchema } from "../../../agents/ppo/settings.js";
import { make } from "../../../envs/index.js";
import { Layout } from "../../../envs/policy/layout.js";

function check(options: object, settings: object, backend: string, gibibytes: number) {
  const layout = new Layout(make("Melee-v0", options).spaces);
  return () => checkMemory(layout, settingsSchema.parse(settings), backend, gibibytes * 2 ** 30);
}

test("the need is mostly two segments of 195 floats, a mask and an action for each step", () => {
  const huge = { games: 4096, horizon: 4096 };
  expect(check({}, huge, "wasm", 16)).toThrow(/needs at least 2[56]\.\d GiB of memory, and this machine has 16.0 GiB/);
  expect(check({}, huge, "wasm", 32)).not.toThrow();
  expect(check({}, {}, "wasm", 0.1)).not.toThrow();
});

test("the wasm backend has its own limit, whatever the machine has", () => {
  const wide = [
    { observation: "spatial", resolution: 128 },
    { hidden: 1024, minibatch: 4096 },
  ];
  expect(check(...wide, "wasm", 1000)).toThrow("the wasm backend holds 4.0 GiB. Lower --minibatch or --hidden");
  expect(check(...wide, "tensorflow", 1000)).not.toThrow();
});
