"""Trains sb3-contrib's MaskablePPO up the curriculum, and counts its wins at level 3 on unseen seeds."""

import argparse
import contextlib
import csv
import time
from pathlib import Path
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import ConstantSchedule
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from pylon_gym.sb3 import VecEnv

LEVEL = 3
# Training goes on above the level that is judged, where there are still losses to learn from.
TOP_LEVEL = 5
GAMES = 128
ROLLOUT_STEPS = 32
ROLLOUTS_PER_REPORT = 5
LEARNING_RATE = 1e-3
ENTROPY_WEIGHT = 0.005
DISCOUNT = 0.995
# Game i of a batch plays seed + i, so runs are spaced apart. Evaluation has the seeds below the first run's.
SEEDS_PER_RUN = 1_000_000


def make_envs(games: int, **options: Any) -> VecMonitor:
    return VecMonitor(VecEnv("Melee-v0", games, step_loops=32, masked_action="error", workers=2, **options))


def make_model(envs: VecNormalize, seed: int) -> MaskablePPO:
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=ROLLOUT_STEPS,
        batch_size=512,
        n_epochs=2,
        gamma=DISCOUNT,
        policy_kwargs={"net_arch": [64, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    )
    # The default logger makes a temporary folder at every call of `learn`.
    model.set_logger(Logger(folder=None, output_formats=[]))
    envs.seed((seed + 1) * SEEDS_PER_RUN)
    return model


def train(model: MaskablePPO, envs: VecNormalize, seconds: float, progress: Path) -> None:
    with progress.open("w", newline="", buffering=1) as file:
        rows = csv.writer(file)
        rows.writerow(["seconds", "steps", "level", "win_rate"])
        start, elapsed = time.monotonic(), 0.0
        while elapsed < seconds:
            # SB3's own schedules follow the steps, and this run ends by the clock.
            share_left = 1 - elapsed / seconds
            model.lr_schedule = ConstantSchedule(LEARNING_RATE * share_left)
            model.ent_coef = ENTROPY_WEIGHT * share_left
            model.learn(ROLLOUTS_PER_REPORT * ROLLOUT_STEPS * GAMES, reset_num_timesteps=False)
            elapsed, steps = time.monotonic() - start, model.num_timesteps
            [curriculum] = envs.env_method("curriculum_state", indices=0)
            level, wins, games = curriculum["level"], sum(curriculum["recent"]), len(curriculum["recent"])
            rows.writerow([f"{elapsed:.1f}", steps, level, f"{wins / games:.3f}" if games else ""])
            print(f"{elapsed:4.0f} s {steps:>10,} steps, level {level}, won {wins} of the last {games}", flush=True)


def count_wins(folder: Path, games: int) -> int:
    """Counts the wins of the saved model, in one game on each seed from 1."""
    wins = []

    def note_ending(step: dict[str, Any], _: dict[str, Any]) -> None:
        if step["done"]:
            wins.append(step["info"]["is_success"])

    with contextlib.closing(make_envs(games, level=LEVEL)) as unscaled:
        envs = VecNormalize.load(str(folder / "normalize.pkl"), unscaled)
        envs.training = False
        model = MaskablePPO.load(folder / "model.zip", device="cpu")
        envs.seed(1)
        evaluate_policy(model, envs, games, deterministic=False, callback=note_ending)
    return sum(wins)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--minutes", type=float, default=15, help="how long to train")
    parser.add_argument("--seed", type=int, default=0, help="of the network and the training games")
    parser.add_argument("--out", type=Path, default="runs/maskable-ppo", help="a new folder for the model and the log")
    parser.add_argument("--eval-games", type=int, default=200, help="how many unseen seeds to play")
    args = parser.parse_args()
    if not (args.minutes > 0 and 1 <= args.eval_games <= 1000 and 0 <= args.seed < 2**32):
        parser.error("--minutes must be above 0, --eval-games from 1 to 1000, and --seed from 0 to 2^32 - 1")
    if args.out.is_file() or any(args.out.glob("*")):
        parser.error(f"{args.out} is in use: give --out a new or empty folder")
    args.out.mkdir(parents=True, exist_ok=True)

    # The network is too small to gain from threads, and their waiting takes time from the server.
    torch.set_num_threads(1)
    with contextlib.closing(make_envs(GAMES, shaping=True, curriculum={"max_level": TOP_LEVEL})) as unscaled:
        # Many fields stay 0 until a later level. The default epsilon would then scale them up ten thousand times.
        envs = VecNormalize(unscaled, clip_obs=5, gamma=DISCOUNT, epsilon=1e-3)
        model = make_model(envs, args.seed)
        try:
            train(model, envs, args.minutes * 60, args.out / "progress.csv")
        finally:
            model.save(args.out / "model.zip")
            envs.save(str(args.out / "normalize.pkl"))
            print(f"Saved the model in {args.out}", flush=True)
    print(f"Won {count_wins(args.out, args.eval_games)} of {args.eval_games} games at level {LEVEL} on unseen seeds")


if __name__ == "__main__":
    main()
