"""A beam search over the scripted expert's moves in a fight. It sees no future: every rollout has a seed of its own."""

import argparse
import contextlib
from typing import Any

import numpy as np

import pylon_gym

DEPTH, WIDTH, BEAM = 2, 12, 3
"""How many moves deep the tree is, how many nodes each of its levels has, and how many of those are expanded."""
ROLLOUTS = 2


def expand(
    games: pylon_gym.VectorEnv, parents: list[bytes], random: np.random.Generator
) -> tuple[Any, list[bytes], Any]:
    """Tries a move from each parent. Returns the moves, the nodes that they lead to, and the expert's returns there."""
    games.restore([each for each in parents for _ in range(ROLLOUTS)], seed=int(random.integers(2**62)))
    moves = games.expert_actions()[::ROLLOUTS]
    # The first is the expert's own move. In the others, about a third of the units do something else.
    differs = random.random(moves.shape) < 1 / 3
    differs[0] = False
    moves = np.where(differs, games.sample_actions()[::ROLLOUTS], moves)
    _, returns, terminated, truncated, _ = games.step(moves.repeat(ROLLOUTS, axis=0))
    nodes = [games.snapshot(game) for game in range(0, games.num_envs, ROLLOUTS)]
    playing = ~(terminated | truncated)
    while playing.any():
        _, rewards, terminated, truncated, _ = games.step(games.expert_actions())
        returns += rewards * playing
        playing &= ~(terminated | truncated)
    return moves, nodes, returns.reshape(-1, ROLLOUTS).mean(axis=1)


def search(games: pylon_gym.VectorEnv, root: bytes, random: np.random.Generator) -> Any:
    """The first move of the branch whose descendants did best."""
    moves, nodes, values = expand(games, [root] * WIDTH, random)
    first_moves = np.arange(WIDTH)
    for _ in range(DEPTH - 1):
        best = np.argsort(-values, kind="stable")[:BEAM].repeat(WIDTH // BEAM)
        _, nodes, deeper = expand(games, [nodes[node] for node in best], random)
        first_moves, values = first_moves[best], values[best] + deeper
    return moves[first_moves[values.reshape(BEAM, -1).mean(axis=1).argmax() * (WIDTH // BEAM)]]


def count_wins(scenario: str, episodes: int) -> tuple[int, int]:
    """Of the expert, and of the search, in the same episodes."""
    wins = [0, 0]
    random = np.random.default_rng(0)
    with (
        pylon_gym.Env("Micro-v1", scenario=scenario) as env,
        contextlib.closing(pylon_gym.VectorEnv("Micro-v1", WIDTH * ROLLOUTS, scenario=scenario)) as games,
    ):
        games.action_space.seed(0)
        for searches in (False, True):
            for seed in range(episodes):
                _, info = env.reset(seed=seed)
                while info["outcome"] == "none":
                    *_, info = env.step(search(games, env.snapshot(), random) if searches else env.expert_actions())
                wins[searches] += info["battle_won"]
    return wins[0], wins[1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="5m_vs_6m")
    parser.add_argument("--episodes", type=int, default=20)
    flags = parser.parse_args()
    print("expert {}, search {}".format(*count_wins(flags.scenario, flags.episodes)), f"wins of {flags.episodes}")
