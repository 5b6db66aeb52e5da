/** One shard: whole games, end to end. pylon_gym/_shards.py writes the same arrays. */
import type { Env } from "../../envs/core/env.js";
import { maskSize, type Spaces } from "../../envs/core/spaces.js";
import { type Observation, writeActions } from "../../envs/core/values.js";
import type { Agent } from "../baselines.js";
import { shardName } from "./folder.js";
import { gamesInShard, type RolloutPlan, seedOf } from "./manifest.js";
import { Column, textRow, writeNpz } from "./npz.js";

const DTYPES = { float32: "<f4", uint8: "|u1", int32: "<i4" };
const OUTCOME_WIDTH = 4;

export interface PlayedGame {
  readonly steps: number;
  /** The first player's. */
  readonly outcome: string;
}

class Shard {
  readonly columns: Column[] = [];
  private readonly observations: Column[];
  private readonly finalObservations: Column[];
  private readonly named;

  constructor(
    private readonly folder: string,
    private readonly spaces: Spaces,
    private readonly seedWidth: number,
  ) {
    const { action, players } = spaces;
    this.observations = this.addObservations("observations");
    this.finalObservations = this.addObservations("final_observations");
    this.named = {
      masks: this.add("masks", "|b1", [maskSize(action)]),
      actions: this.add("actions", "<i4", action.kind === "discrete" ? [] : [action.sizes.length]),
      rewards: this.add("rewards", "<f8", players ? [players.length] : []),
      terminated: this.add("terminated", "|b1"),
      truncated: this.add("truncated", "|b1"),
      seeds: this.add("seeds", `<U${seedWidth}`),
      lengths: this.add("lengths", "<i4"),
      outcomes: this.add("outcomes", `<U${OUTCOME_WIDTH}`),
    };
  }

  play(env: Env, agent: Agent, seed: string): PlayedGame {
    const { masks, actions, rewards, terminated, truncated, seeds, lengths, outcomes } = this.named;
    const action = new Int32Array(this.spaces.action.sizes.length);
    let { observation } = env.reset({ seed });
    const act = agent(env, seed);
    for (let steps = 1; ; steps++) {
      this.appendObservation(this.observations, observation);
      masks.append(env.actionMask());
      writeActions(act(observation), action);
      actions.append(action);
      const result = env.step(action);
      rewards.append(Float64Array.from(result.rewards ?? [result.reward]));
      terminated.append(Uint8Array.of(Number(result.terminated)));
      truncated.append(Uint8Array.of(Number(result.truncated)));
      observation = result.observation;
      if (!result.terminated && !result.truncated) continue;

      const { players } = this.spaces;
      const outcome = String(result.info[players ? `${players[0].name}.outcome` : "outcome"]);
      this.appendObservation(this.finalObservations, observation);
      seeds.append(textRow(seed, this.seedWidth));
      lengths.append(Int32Array.of(steps));
      outcomes.append(textRow(outcome, OUTCOME_WIDTH));
      return { steps, outcome };
    }
  }

  private add(name: string, dtype: string, rowShape: readonly number[] = []): Column {
    const column = new Column(this.folder, name, dtype, rowShape);
    this.columns.push(column);
    return column;
  }

  private addObservations(prefix: string): Column[] {
    const specs = this.spaces.observation;
    return specs.map(({ name, dtype, shape }) =>
      this.add(specs.length === 1 ? prefix : `${prefix}.${name}`, DTYPES[dtype], shape),
    );
  }

  private appendObservation(columns: readonly Column[], observation: Observation): void {
    this.spaces.observation.forEach(({ name }, index) => {
      columns[index].append(ArrayBuffer.isView(observation) ? observation : observation[name]);
    });
  }
}

export async function writeShard(
  { folder, plan, env, agent }: { folder: string; plan: RolloutPlan; env: Env; agent: Agent },
  index: number,
  onGame: (game: PlayedGame) => void,
): Promise<void> {
  const games = gamesInShard(plan, index);
  const shard = new Shard(folder, env.spaces, seedOf(plan, index, games - 1).length);
  try {
    for (let game = 0; game < games; game++) onGame(shard.play(env, agent, seedOf(plan, index, game)));
    await writeNpz(folder, shardName(index), shard.columns);
  } finally {
    for (const column of shard.columns) column.close();
  }
}
