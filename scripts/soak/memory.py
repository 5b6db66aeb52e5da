"""A long run with a new map in every episode must not grow, in Node or in Python."""

import statistics

import numpy as np
import psutil

import pylon_gym

GAMES = 64
SAMPLES = 40
MEBIBYTE = 2**20
# Over ten million steps, a leak of 8 bytes a step or 8 KiB a map exceeds this.
ALLOWED_GROWTH_MIB = 32


def soak_memory(steps: int, workers: int) -> bool:
    """Compares the resident size in the last quarter of the run with that in the second. The first is a warm-up."""
    envs = pylon_gym.VectorEnv(
        num_envs=GAMES, level=3, max_minutes=3, step_loops=4, workers=workers, autoreset_mode="SameStep"
    )
    python = psutil.Process()
    [node] = python.children()
    sizes: dict[str, list[float]] = {"Node": [], "Python": []}
    random = np.random.default_rng(0)
    played = episodes = 0
    envs.reset(seed=0)
    for sample in range(1, SAMPLES + 1):
        while played < steps * sample / SAMPLES:
            masks = envs.action_masks()
            _, _, terminated, truncated, _ = envs.step(np.where(masks, random.random(masks.shape), -1).argmax(axis=1))
            played += GAMES
            episodes += int((terminated | truncated).sum())
        for name, process in [("Node", node), ("Python", python)]:
            sizes[name].append(process.memory_info().rss / MEBIBYTE)
        print(f"{played} steps, {episodes} maps:", *(f"{name} {each[-1]:.0f} MiB" for name, each in sizes.items()))
    envs.close()
    quarter = SAMPLES // 4
    is_flat = True
    for name, each in sizes.items():
        early, late = statistics.median(each[quarter : 2 * quarter]), statistics.median(each[-quarter:])
        print(f"{name}: {early:.1f} MiB in the second quarter, and {late:.1f} MiB in the last")
        is_flat &= late - early <= ALLOWED_GROWTH_MIB
    return is_flat
