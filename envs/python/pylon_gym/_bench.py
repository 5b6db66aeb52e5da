"""The Python half of `pylon-gym bench`. Its argument names a measure, whose settings it reads as JSON."""

import contextlib
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

from pylon_gym import VectorEnv

_STARTS = 5


def steps(
    env: str, options: dict[str, Any], games: int, workers: int, warm_up: float, seconds: float, episodes: int
) -> dict[str, float]:
    """Masked random play. After the warm-up it starts afresh, and goes on until it has `seconds` and `episodes`."""
    with contextlib.closing(VectorEnv(env, games, workers=workers, **options)) as envs:
        _play(envs, games, warm_up, 0)
        return _play(envs, 0, seconds, episodes)


def _play(envs: VectorEnv, seed: int, seconds: float, least_episodes: int) -> dict[str, float]:
    """The time includes observations, masks and resets, but not the choice of actions."""
    random = np.random.default_rng(0)
    starts = np.cumsum(getattr(envs.single_action_space, "nvec", []), dtype=int)[:-1]
    played, episodes, elapsed = 0, 0, 0.0
    envs.reset(seed=seed)
    masks = envs.action_masks()
    while elapsed < seconds or episodes < least_episodes:
        scores = np.split(np.where(masks, random.random(masks.shape), -1), starts, axis=1)
        actions = np.stack([each.argmax(axis=1) for each in scores], axis=1).reshape(envs.action_space.shape or -1)
        start = time.perf_counter()
        _, _, terminated, truncated, _ = envs.step(actions)
        masks = envs.action_masks()
        elapsed += time.perf_counter() - start
        played += envs.num_envs
        episodes += int((terminated | truncated).sum())
    return {"stepsPerSecond": played / elapsed, "episodes": episodes}


def start_up(env: str) -> float:
    """The median seconds from `gym.make` to the first observation. Each start has a new server."""
    times = []
    for seed in range(_STARTS):
        start = time.perf_counter()
        with gymnasium.make(f"PylonGym/{env}") as made:
            made.reset(seed=seed)
            times.append(time.perf_counter() - start)
    return statistics.median(times)


if __name__ == "__main__":
    measures: dict[str, Callable[..., object]] = {"steps": steps, "start_up": start_up}
    print(json.dumps(measures[sys.argv[1]](**json.load(sys.stdin.buffer))))
