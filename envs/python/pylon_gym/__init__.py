"""Gymnasium environments on a fast, deterministic StarCraft II emulator. Importing this registers them."""

import warnings

import gymnasium

from pylon_gym._env import Env
from pylon_gym._errors import ServerError
from pylon_gym._vector import VectorEnv
from pylon_gym._views import GameState

__all__ = ["Env", "GameState", "ServerError", "VectorEnv"]

# Gymnasium calls an id out of date once a later version exists, but ours stay supported.
warnings.filterwarnings("ignore", ".*The environment PylonGym/.* is out of date", DeprecationWarning)

for _env_id in ["Melee-v0", "Economy-v0", "Micro-v0", "Melee-v1", "Economy-v1", "Micro-v1"]:
    gymnasium.register(
        f"PylonGym/{_env_id}",
        entry_point="pylon_gym:Env",
        vector_entry_point="pylon_gym:VectorEnv",
        kwargs={"env_id": _env_id},
    )
