"""A batch of games as a Stable-Baselines3 `VecEnv`. It needs the `sb3` extra."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import base_vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from pylon_gym._layout import Array
from pylon_gym._vector import VectorEnv

__all__ = ["VecEnv"]

_ATTRIBUTES = (
    "render_mode",
    "observation_space",
    "action_space",
    "action_names",
    "observation_fields",
    "spaces",
    "metadata",
)
_METHODS_BY_GAME = ("snapshot", "game_state", "map_info")
_METHODS = (
    "action_masks",
    "expert_actions",
    "sample_actions",
    "configure",
    "curriculum_state",
    "catalog",
    *_METHODS_BY_GAME,
)


class VecEnv(base_vec_env.VecEnv):
    """`num_envs` games that step in one message. The other arguments are those of `pylon_gym.VectorEnv`."""

    def __init__(self, env_id: str = "Melee-v0", num_envs: int = 1, **options: Any) -> None:
        if "autoreset_mode" in options:
            raise ValueError("A VecEnv takes no autoreset_mode: it always resets a game in the step that ends it")
        self._games = VectorEnv(env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        if self._games._layout.players:
            self.close()
            raise ValueError("A VecEnv has one reward for each game: for two players use pylon_gym.self_play")
        self._is_stepping = False
        self.action_names = self._games.action_names
        self.observation_fields = self._games.observation_fields
        self.spaces = self._games.spaces
        # The base class asks for it through `get_attr`.
        self.render_mode = self._games.render_mode
        super().__init__(self._games.num_envs, self._games.single_observation_space, self._games.single_action_space)
        # The base class sets its own, which has no frame rate.
        self.metadata = self._games.metadata

    def reset(self) -> VecEnvObs:
        """Uses up what `seed` and `set_options` stored. The options are passed to `configure`."""
        if self._is_stepping:
            self.step_wait()
        if len(self._options) != self.num_envs:
            raise ValueError(f"set_options takes a dict, or {self.num_envs} of them, but got {len(self._options)}")
        for game, changes in enumerate(self._options):
            if changes:
                self._games.configure([game], **changes)
        observations, info = self._games.reset(seed=self._seeds)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = _split(info)
        return observations

    def step_async(self, actions: Array) -> None:
        self._games.step_async(actions)
        self._is_stepping = True

    def step_wait(self) -> VecEnvStepReturn:
        self._is_stepping = False
        observations, rewards, terminated, truncated, info = self._games.step_wait()
        dones = terminated | truncated
        infos = _split(info)
        if dones.any():
            endings = _split(info["final_info"])
            for game in np.flatnonzero(dones):
                self.reset_infos[game] = infos[game]
                infos[game] = endings[game] | {
                    "terminal_observation": info["final_obs"][game],
                    "is_success": endings[game]["outcome"] == "win",
                }
        for each, was_cut_off in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            each["TimeLimit.truncated"] = was_cut_off
        return observations, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self._games.close()

    def get_images(self) -> list[Array | None]:
        if self.render_mode != "rgb_array":
            raise ValueError('Images need render_mode="rgb_array"')
        return list(self._games.render() or ())

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        games = self._chosen(indices)
        if attr_name in _METHODS:
            return [self._bind(attr_name, game) for game in games]
        if attr_name in _ATTRIBUTES:
            return [getattr(self, attr_name)] * len(games)
        raise AttributeError(f"A game has no {attr_name!r}, only {', '.join(_ATTRIBUTES + _METHODS)}")

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """The games live in the server, which would never see the attribute."""
        raise AttributeError(f"Cannot set {attr_name!r}: change a game's options with env_method('configure', ...)")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        """What the method of `pylon_gym.Env` would return for each game."""
        games = self._chosen(indices)
        if method_name not in _METHODS:
            raise AttributeError(f"A game has no method {method_name!r}, only {', '.join(_METHODS)}")
        method = getattr(self._games, method_name)
        match method_name:
            case _ if method_name in _METHODS_BY_GAME:
                return [method(game, *args, **kwargs) for game in games]
            case "configure":
                return [method(games, *args, **kwargs)] * len(games) if games else []
            case "curriculum_state" | "catalog":
                return [method(*args, **kwargs)] * len(games)
            case _:
                return list(method(*args, **kwargs)[games])

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False] * len(self._chosen(indices))

    def _bind(self, method_name: str, game: int) -> Any:
        return lambda *args, **kwargs: self.env_method(method_name, *args, indices=game, **kwargs)[0]

    def _chosen(self, indices: VecEnvIndices) -> list[int]:
        all_games = range(self._games.num_envs)
        if indices is None:
            return list(all_games)
        try:
            return [all_games[index] for index in ([indices] if isinstance(indices, int | np.integer) else indices)]
        except IndexError:
            raise IndexError(f"There are {len(all_games)} games, but indices is {indices!r}") from None


def _split(info: dict[str, Any]) -> list[dict[str, Any]]:
    """From Gymnasium's dict of arrays to a dict of plain values for each game."""
    keys = [key for key in info if not key.startswith("_") and key not in ("final_obs", "final_info")]
    return [dict(zip(keys, row, strict=True)) for row in zip(*(info[key].tolist() for key in keys), strict=True)]
