"""Plays whole episodes with the pylon_gym in the given folder, and prints a digest of all that it was shown.

.ci/released-client compares the output of two clients, so this uses only the released API.
"""

import contextlib
import hashlib
import importlib
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np

ENVIRONMENTS = {"Melee-v0": {"level": 1}, "Economy-v0": {}, "Micro-v0": {"scenario": "3s5z"}}
GAMES = 3


def play(env, games):
    """The expert plays until each game has ended once."""
    digest = hashlib.sha256()
    observation, _ = env.reset(seed=1)
    steps, ended, outcomes = 0, np.False_, []
    while not ended.all():
        assert env.observation_space.contains(observation)
        observation, reward, terminated, truncated, info = env.step(env.unwrapped.expert_actions())
        observations = observation.values() if isinstance(observation, dict) else [observation]
        for array in (*observations, reward, terminated, truncated, info["loop"], env.unwrapped.action_masks()):
            digest.update(np.asarray(array).tobytes())
        ending = np.logical_or(terminated, truncated)
        if ending.any():
            outcomes += np.atleast_1d(info["outcome"])[np.atleast_1d(ending & ~ended)].tolist()
        ended = ended | ending
        steps += 1
    assert len(outcomes) == games
    assert all(outcomes), outcomes
    return f"{steps} steps, {' '.join(outcomes)}, {digest.hexdigest()[:16]}"


def check_snapshot_and_error(env):
    first, _ = env.reset(seed=2)
    snapshot = env.unwrapped.snapshot()
    env.step(env.unwrapped.expert_actions())
    np.testing.assert_equal(env.unwrapped.restore(snapshot)[0], first)
    with np.testing.assert_raises_regex(ValueError, "snapshot"):
        env.unwrapped.restore(b"something else")


def main(folder):
    sys.path.insert(0, str(folder))
    client = importlib.import_module("pylon_gym")
    assert Path(client.__file__).is_relative_to(folder), client.__file__
    for name, options in ENVIRONMENTS.items():
        with gym.make(f"PylonGym/{name}", **options) as env:
            print(f"{name}, single: {play(env, 1)}")
            check_snapshot_and_error(env)
        with contextlib.closing(gym.make_vec(f"PylonGym/{name}", GAMES, workers=2, **options)) as envs:
            print(f"{name}, batched: {play(envs, GAMES)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
