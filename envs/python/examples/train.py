"""Trains a policy against the Terran with PPO, in NumPy alone, and compares it with random play on unseen seeds."""

import argparse
import contextlib
import os
import time
from collections import deque
from typing import Any, NamedTuple

# The network is too small to gain from threads, and their waiting takes time from the server.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from policy import Adam, Floats, Masks, Network, sample

import pylon_gym

# Longer steps bring the reward of an attack nearer to its order. At the default of 16 the policy learnt to stay home.
STEP_LOOPS = 48
GAMES = 32
EVAL_GAMES_AT_ONCE = 10
ROLLOUT_STEPS = 64
HIDDEN_UNITS = 64
EPOCHS = 4
MINIBATCH = 512
LEARNING_RATE = 3e-3
DISCOUNT = 0.99
TRACE_DECAY = 0.95
CLIP = 0.2
ENTROPY_WEIGHT = 0.003
# Game i of a batch plays seed + i, so runs are spaced apart. Evaluation has the seeds below the first run's.
SEEDS_PER_RUN = 1_000_000
REPORT_SECONDS = 10


class Rollout(NamedTuple):
    observations: Floats
    masks: Masks
    actions: NDArray[np.intp]
    chances: Floats
    advantages: Floats
    returns: Floats


class Collector:
    """Plays the training games, and remembers how the latest ended."""

    def __init__(self, envs: pylon_gym.VectorEnv, seed: int) -> None:
        self.envs = envs
        self.observations: Any = envs.reset(seed=seed)[0]
        self.steps = 0
        self.games = 0
        self.latest_wins: deque[bool] = deque(maxlen=100)

    def collect(self, network: Network, random: np.random.Generator) -> Rollout:
        records, outcomes = [], []
        for _ in range(ROLLOUT_STEPS):
            masks = self.envs.action_masks()
            _, odds, values = network.forward(self.observations, masks)
            actions = sample(odds, random)
            records.append((self.observations, masks, actions, odds[np.arange(GAMES), actions]))
            self.observations, rewards, terminated, truncated, info = self.envs.step(actions)
            ended = terminated | truncated
            for game in np.flatnonzero(truncated):
                # A game that was cut off would have gone on, so its last value is bootstrapped.
                rewards[game] += DISCOUNT * network.forward(info["final_obs"][game][None], masks[:1])[2][0]
            if ended.any():
                self.latest_wins.extend(info["final_info"]["outcome"][ended] == "win")
                self.games += int(ended.sum())
            outcomes.append((values, rewards, ended))
        self.steps += ROLLOUT_STEPS * GAMES
        values, rewards, ended = map(np.stack, zip(*outcomes, strict=True))
        last_values = network.forward(self.observations, self.envs.action_masks())[2]
        advantages = estimate_advantages(values, rewards, ended, last_values)
        observations, masks, actions, chances = map(np.concatenate, zip(*records, strict=True))
        return Rollout(observations, masks, actions, chances, advantages.ravel(), (advantages + values).ravel())


def estimate_advantages(values: Floats, rewards: Floats, ended: Masks, last_values: Floats) -> Floats:
    """Generalised advantage estimation. Rows are steps, and columns are games."""
    advantages = np.zeros_like(values)
    next_values, trace = last_values, np.zeros_like(last_values)
    for step in reversed(range(len(values))):
        future = DISCOUNT * ~ended[step] * (next_values + TRACE_DECAY * trace)
        advantages[step] = rewards[step] + future - values[step]
        next_values, trace = values[step], advantages[step]
    return advantages


def ppo_gradients(network: Network, batch: Rollout) -> list[Floats]:
    """The loss is the mean of the clipped policy loss, less the entropy bonus, plus half the squared value error."""
    hidden, odds, values = network.forward(batch.observations, batch.masks)
    rows = np.arange(len(odds))
    advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
    ratios = odds[rows, batch.actions] / batch.chances
    unclipped = np.where(advantages > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    push = advantages * ratios * unclipped
    logs = np.log(odds + 1e-12)
    entropies = -(odds * logs).sum(axis=1, keepdims=True)
    logit_gradients = odds * (push[:, None] + ENTROPY_WEIGHT * (logs + entropies))
    logit_gradients[rows, batch.actions] -= push
    output_gradients = np.column_stack([logit_gradients, values - batch.returns])
    return network.backward(batch.observations, hidden, (output_gradients / len(rows)).astype(np.float32))


def make_games(count: int, level: int, **options: Any) -> pylon_gym.VectorEnv:
    return pylon_gym.VectorEnv("Melee-v1", count, level=level, step_loops=STEP_LOOPS, **options)


def train(network: Network, level: int, seconds: float, seed: int) -> None:
    random = np.random.default_rng(seed)
    optimiser = Adam(network.weights)
    with contextlib.closing(make_games(GAMES, level, autoreset_mode=AutoresetMode.SAME_STEP, shaping=True)) as envs:
        collector = Collector(envs, (seed + 1) * SEEDS_PER_RUN)
        start, next_report = time.monotonic(), REPORT_SECONDS
        while (elapsed := time.monotonic() - start) < seconds:
            rollout = collector.collect(network, random)
            for _ in range(EPOCHS):
                for rows in random.permutation(len(rollout.actions)).reshape(-1, MINIBATCH):
                    gradients = ppo_gradients(network, Rollout._make(array[rows] for array in rollout))
                    optimiser.descend(gradients, LEARNING_RATE * (1 - elapsed / seconds))
            if elapsed >= next_report:
                next_report += REPORT_SECONDS
                wins = collector.latest_wins
                progress = f"{elapsed:4.0f} s {collector.steps:>10,} steps {collector.games:>6,} games"
                print(f"{progress}, won {sum(wins)} of the last {len(wins)}", flush=True)


def count_wins(envs: pylon_gym.VectorEnv, network: Network | None, games: int) -> int:
    """Every call plays the same seeds. Without a network, it picks uniformly among the legal actions."""
    random = np.random.default_rng(0)
    observations: Any = envs.reset(seed=0)[0]
    # Each row plays a fixed share. Counting the first games to end would favour short ones.
    games_left = np.bincount(np.arange(games) % envs.num_envs, minlength=envs.num_envs)
    wins = 0
    while games_left.any():
        masks = envs.action_masks()
        odds = network.forward(observations, masks)[1] if network else masks.astype(np.float32)
        observations, _, terminated, truncated, info = envs.step(sample(odds, random))
        counted = (terminated | truncated) & (games_left > 0)
        wins += int((info["outcome"][counted] == "win").sum())
        games_left -= counted
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--level", type=int, default=2, help="the opponent's level")
    parser.add_argument("--seconds", type=float, default=100, help="how long to train")
    parser.add_argument("--seed", type=int, default=0, help="of the network and the training games")
    parser.add_argument("--eval-games", type=int, default=100, help="unseen games for each player")
    args = parser.parse_args()
    if args.eval_games < 1 or args.seed < 0:
        parser.error("--eval-games must be at least 1, and --seed at least 0")

    with contextlib.closing(make_games(EVAL_GAMES_AT_ONCE, args.level)) as envs:
        observations: Any = envs.reset(seed=0)[0]
        network = Network(observations[0], HIDDEN_UNITS, len(envs.action_names), np.random.default_rng(args.seed))
        print(f"Training against level {args.level} for {args.seconds:g} s, {GAMES} games at a time", flush=True)
        train(network, args.level, args.seconds, args.seed)
        print(f"Win rate in {args.eval_games} games on unseen seeds", flush=True)
        for name, player in [("random baseline", None), ("trained policy", network)]:
            print(f"  {name:<16}{count_wins(envs, player, args.eval_games) / args.eval_games:5.0%}", flush=True)


if __name__ == "__main__":
    main()
