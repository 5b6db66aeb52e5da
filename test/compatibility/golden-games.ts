/** What each environment id plays and shows. docs/compatibility.md says when these may change. */
import { createHash } from "node:crypto";
import { BASELINES } from "../../agents/baselines.js";
import { ENVIRONMENTS } from "../../envs/core/registry.js";
import { make } from "../../envs/index.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";

const EVERY_VIEW = ["vector", "entities", "spatial", "state"];
const CASES = {
  "Melee-v0": [
    ["expert", { level: 7 }],
    ["expert", { race: "terran", enemyRace: "protoss", level: 6, map: "ladder", shaping: true, maxMinutes: 12 }],
    ["random", { players: 2, observation: EVERY_VIEW, actions: "raw", resolution: 16, stepLoops: 64, maxMinutes: 3 }],
  ],
  "Economy-v0": [["expert", {}]],
  "Micro-v0": [
    ["closest", { scenario: "3s5z", state: true }],
    ["random", { scenario: "terran_10_vs_10" }],
  ],
  "Melee-v1": [
    ["expert", { race: "zerg", enemyRace: "random", level: 6, maxMinutes: 12 }],
    ["expert", { race: "terran", enemyRace: "zerg", level: 6, map: "ladder", shaping: true, maxMinutes: 10 }],
    [
      "random",
      {
        players: 2,
        enemyRace: "zerg",
        observation: EVERY_VIEW,
        actions: "raw",
        resolution: 16,
        stepLoops: 64,
        maxMinutes: 3,
      },
    ],
  ],
  "Economy-v1": [["expert", { race: "zerg", army: { Roach: 6, Ravager: 2 } }]],
  "Micro-v1": [
    ["closest", { scenario: "MMM2", state: true }],
    ["random", { scenario: "zerg_10_vs_10" }],
  ],
};

const digest = (hash) => hash.digest("hex").slice(0, 16);

function play(id: string, agent: string, options: object): string {
  const env = make(id, options);
  const shown = createHash("sha256");
  let step = env.reset({ seed: 1 });
  const act = BASELINES[agent](env, "1");
  do {
    shown.update(env.actionMask());
    step = env.step(act(step.observation));
    const { observation, reward } = step;
    for (const array of ArrayBuffer.isView(observation) ? [observation] : Object.values(observation))
      shown.update(array);
    shown.update(String(reward));
  } while (!step.terminated && !step.truncated);
  const { observation, action } = env.spaces;
  const layout = createHash("sha256").update(JSON.stringify([observation, action]));
  return `${agent} ${JSON.stringify(options)}\n  layout ${digest(layout)}, state ${env.hash()}, shown ${digest(shown)}\n`;
}

export const GOLDEN_FILES = ENVIRONMENTS.flatMap(({ id }) => RULE_SET_NAMES.map((rules) => [id, rules]));

/** The text of one file in golden/. */
export function playGoldenGames(id: string, rules: string): string {
  return CASES[id].map(([agent, options]) => play(id, agent, { ...options, rules })).join("");
}
