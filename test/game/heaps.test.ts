import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { checkEnemyConfig } from "../../src/bots/enemy/config.js";
import { Match } from "../../src/bots/match.js";
import { type Game, stateHash } from "../../src/game/index.js";

function match(map: "small" | "ladder", seed: string, reuse?: Game): Match {
  const started = new Match({ map, rules: "ladder", fog: true }, ["protoss", "terran"], seed, reuse);
  for (const player of [0, 1]) started.seatBot(player, checkEnemyConfig({ level: 5 }), seed);
  return started;
}

function hashAt(game: Match, loop: number): string {
  game.playTo(loop);
  return stateHash(game.game);
}

it("keeps games apart that take turns across several heaps", () => {
  const seeds = ["a", "b", "c"];
  const alone = seeds.map((seed) => hashAt(match("small", seed), 1500));
  const games = Array.from({ length: 60 }, (_, i) => match("small", seeds[i % 3]));
  expect(new Set(games.map(({ game }) => game.heap)).size).toBeGreaterThan(2);
  for (let loop = 50; loop < 1500; loop += 50) for (const game of games) game.playTo(loop);
  expect(games.map((game) => hashAt(game, 1500))).toEqual(games.map((_, i) => alone[i % 3]));
  expect(new Set(alone).size).toBe(3);
});

it("plays in a reused block as in a fresh one, whether the map grows or shrinks", () => {
  let game: Game | undefined;
  for (const [i, map] of (["small", "ladder", "small", "ladder", "ladder"] as const).entries()) {
    const reused = match(map, `${i}`, game);
    expect(hashAt(reused, 4000)).toBe(hashAt(match(map, `${i}`), 4000));
    game = reused.game;
  }
});

it("frees the memory of batches that are dropped", () => {
  const script = `
    import { makeVec } from "pylon-gym";
    const memories = [];
    WebAssembly.Memory = class extends WebAssembly.Memory {
      constructor(size) {
        super(size);
        memories.push(new WeakRef(this.buffer));
      }
    };
    async function countAlive() {
      for (let i = 0; i < 3; i++) {
        await new Promise((resolve) => setTimeout(resolve));
        gc();
      }
      return memories.filter((each) => each.deref()).length;
    }
    globalThis.batch = makeVec("Melee-v0", 256);
    batch.reset({ seed: 1 });
    const held = await countAlive();
    globalThis.batch = undefined;
    console.log(JSON.stringify([held, await countAlive()]));`;
  const output = execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "--eval", script]);
  const [held, left] = JSON.parse(output.toString());
  expect(held).toBeGreaterThan(3);
  // The newest heap stays, for the next game.
  expect(left).toBe(1);
});
