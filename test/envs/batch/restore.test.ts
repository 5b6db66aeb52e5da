/** Restoring several snapshots, with seeds, and under another step. */
import { expect, test } from "vitest";
import { type Env, make, makeVec } from "../../../envs/index.js";

function snapshotsOf(env: Env, count: number, view = {}): Uint8Array[] {
  env.reset({ seed: 1 });
  return Array.from({ length: count }, () => {
    for (let step = 0; step < 3; step++) env.step(env.expertAction());
    return env.snapshot(view);
  });
}

test.each([0, 2])("with %i workers, each game takes its own snapshot and seed, or none changes", async (workers) => {
  const env = make("Micro-v1", { scenario: "2s3z" });
  const snapshots = snapshotsOf(env, 6);
  const envs = makeVec("Micro-v1", 6, { scenario: "2s3z", workers });
  const loops = envs.restore(snapshots).infos.map(({ loop }) => loop);
  expect(loops).toEqual([25, 49, 73, 97, 121, 145]);
  expect(() => envs.restore(snapshots.toReversed().with(5, snapshots[0].slice(0, -1)))).toThrow(
    "Game 5: This snapshot is damaged",
  );
  expect(() => envs.restore(snapshots, [0, 1])).toThrow("Expected 2 snapshots");
  expect(snapshots.map((_, game) => envs.gameState(game).loop)).toEqual(loops);

  envs.restore(snapshots[3], [5, 2, 0], { seed: 10 });
  for (let step = 0; step < 12; step++) envs.step(envs.expertActions());
  const states = [10, 11, 12].map((seed) => {
    env.restore(snapshots[3], { seed });
    for (let step = 0; step < 12; step++) env.step(env.expertAction());
    return env.gameState();
  });
  expect([5, 2, 0].map((game) => envs.gameState(game))).toEqual(states);
  expect(states[0]).not.toEqual(states[1]);
  await envs.close();
});

test.each(["Melee-v1", "Economy-v0", "Micro-v0", "Micro-v1"])("%s restores under another stepLoops", (id) => {
  const [fine, coarse] = [8, 32].map((stepLoops) => make(id, { stepLoops }));
  coarse.restore(snapshotsOf(fine, 1)[0]);
  const nothing = new Int32Array(fine.spaces.action.sizes.length);
  for (let step = 0; step < 4; step++) fine.step(nothing);
  coarse.step(nothing);
  expect(coarse.gameState({ whole: true })).toEqual(fine.gameState({ whole: true }));
});

test("a known snapshot gives a batch one view of many possible games", () => {
  const options = { stepLoops: 448, enemyRace: "random", observation: ["vector", "text"] };
  const env = make("Melee-v1", options);
  const known = snapshotsOf(env, 2, { known: true })[1];
  const envs = makeVec("Melee-v1", 6, options);
  const { infos } = envs.restore(known, undefined, { seed: 1 });
  expect(infos.map((_, game) => envs.text(game))).toEqual(Array(6).fill(env.text()));
  expect(new Set(infos.map(({ build }) => build)).size).toBeGreaterThan(1);
});

test("a known snapshot keeps what was drawn from lists and told to the agent", () => {
  const lists = { race: ["zerg", "terran"], enemyRace: ["protoss", "zerg"], mapSeed: [1, 2], level: [2, 5] };
  const env = make("Melee-v1", { ...lists, players: 2, opponent: [{ format: "player" }, {}], stepLoops: 224 });
  for (let seed = 0; seed < 6; seed++) {
    env.reset({ seed });
    const { observation, info } = env.step(env.expertAction());
    const restored = env.restore(env.snapshot({ known: true }), { seed: 99 });
    expect(restored.observation["player_0.vector"]).toEqual(observation["player_0.vector"]);
    expect(restored.info).toMatchObject({ level: info.level, enemyRace: info.enemyRace, opponent: info.opponent });
  }
});
