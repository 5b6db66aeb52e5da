/** What a seat cannot see changes nothing that it is told, and nothing that it decides. */

import { describe, expect, test } from "vitest";
import type { MeleeTask } from "../../envs/melee/task.js";
import type { Commander } from "../../src/bots/commander/commander.js";
import { upkeep } from "../../src/bots/commander/upkeep.js";
import type { EnemyAI } from "../../src/bots/enemy/enemy-ai.js";
import { gameState, refreshVision, restore, snapshot } from "../../src/game/index.js";
import { meddle } from "./meddle.js";
import { openMelee } from "./melee-game.js";

function ordersOf(c: Commander, think: () => void): unknown[] {
  const orders: unknown[] = [];
  const { submit } = c;
  c.submit = (intent) => {
    orders.push(intent);
    return submit.call(c, intent);
  };
  think();
  c.submit = submit;
  return [orders, [...c.notes]];
}

function agentView(task: MeleeTask) {
  const commander = ordersOf(task.seat, () => upkeep(task.seat));
  const observation = new Float32Array(task.spaces.observation[0].shape[0]);
  const mask = new Uint8Array(task.spaces.action.sizes[0]);
  const expert = new Int32Array(1);
  task.writeObservation([observation], 0);
  task.writeMask(mask, 0);
  task.writeExpertAction(expert, 0);
  return { commander, observation, mask, expert, state: task.gameState(false) };
}

function opponentView(task: MeleeTask) {
  const { commander } = task.opponent as EnemyAI;
  const [opponentOrders, opponentNotes] = ordersOf(commander, () => task.opponent.act());
  return { opponentOrders, opponentNotes, opponentState: gameState(task.game, commander.player) };
}

/** Plays a game, and names whatever differed at any of many moments when the other side's state was changed. */
function findDifferences({ id, ...options }: Record<string, unknown>): string[] {
  // The opponent looks at every loop, so it is due to decide at each of those moments.
  // It keeps to one base, so that a second one is news.
  const { env, task } = openMelee({ ...options, opponent: { level: 8, reactionLoops: 1, maxBases: 1 } }, id);
  env.reset({ seed: 3 });
  const { game } = task;
  const differing = new Set<string>();
  const sides = [
    [task.seat, agentView],
    [(task.opponent as EnemyAI).commander, opponentView],
  ] as const;
  for (let step = 1; step <= 800 && !env.step(env.expertAction()).terminated; step++) {
    if (step % 7 !== 0) continue;
    refreshVision(game);
    const before = snapshot(game);
    for (const [watcher, view] of sides) {
      const [plain, changed] = [() => {}, meddle].map((change) => {
        change(watcher);
        const seen = Object.entries(view(task)).map(([name, value]) => [name, JSON.stringify(value)]);
        restore(game, before);
        return seen;
      });
      for (const [i, [name, value]] of plain.entries()) if (value !== changed[i][1]) differing.add(name);
    }
  }
  return [...differing].sort();
}

describe.each([
  { id: "Melee-v0", race: "protoss", enemyRace: "terran", rules: "classic" },
  { id: "Melee-v0", race: "terran", enemyRace: "protoss", rules: "ladder" },
  { id: "Melee-v1", race: "zerg", enemyRace: "protoss", rules: "ladder" },
  { id: "Melee-v1", race: "terran", enemyRace: "zerg", rules: "classic" },
])("$race against $enemyRace in $id", (options) => {
  test("changes behind the fog alter nothing", () => {
    expect(findDifferences(options)).toEqual([]);
  });

  test("the same changes in sight alter everything", () => {
    const told = ["mask", "observation", "opponentNotes", "opponentState", "state"];
    // Whether a decision turns depends on how the game goes, and only those of v0 are settled.
    const decided = options.id === "Melee-v0" ? ["commander", "expert", "opponentOrders"] : [];
    expect(findDifferences({ ...options, fog: false })).toEqual(expect.arrayContaining([...told, ...decided]));
  });
});
