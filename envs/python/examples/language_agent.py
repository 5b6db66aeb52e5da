"""Plays Melee with any function from text to text. As a script, it uses a Hugging Face chat model."""

import argparse
import importlib
from collections.abc import Callable
from typing import Any

import pylon_gym

PROMPT = """You are playing StarCraft II. Destroy all the enemy's buildings.

{game}

Reply with the name of one of those actions, and nothing else."""


def play(reply: Callable[[str], str], seed: int = 1, **options: Any) -> tuple[str, list[str]]:
    """Returns the outcome, and the actions that the replies were taken for."""
    actions = []
    with pylon_gym.Env("Melee-v1", **{"observation": "text", "step_loops": 64, **options}) as env:
        game, info = env.reset(seed=seed)
        while info["outcome"] == "none":
            actions.append(env.nearest_action(reply(PROMPT.format(game=game))))
            game, _, _, _, info = env.step(actions[-1])
    return info["outcome"], actions


def chat_model(name: str) -> Callable[[str], str]:
    """It needs `transformers` and `torch`."""
    generate = importlib.import_module("transformers").pipeline("text-generation", name)

    def reply(prompt: str) -> str:
        [result] = generate([{"role": "user", "content": prompt}], max_new_tokens=12, do_sample=False)
        return str(result["generated_text"][-1]["content"])

    return reply


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model's name on the Hugging Face Hub, or its folder")
    parser.add_argument("--minutes", type=float, default=15, help="game minutes after which it is a draw")
    flags = parser.parse_args()
    outcome, chosen = play(chat_model(flags.model), max_minutes=flags.minutes)
    print(outcome, *chosen)
