"""`Micro-v0` behind SMAC's own interface: write `from pylon_gym.smac import` in place of `from smac.env import`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, SupportsInt

import numpy as np

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch, Views
from pylon_gym._layout import Array
from pylon_gym._seeds import read_seed

__all__ = ["MultiAgentEnv", "StarCraft2Env"]

_FULL_RETURN = 20
# SMAC's settings of which only the default is emulated.
_FIXED = {
    "move_amount": 2,
    "obs_all_health": True,
    "obs_own_health": True,
    "obs_last_action": False,
    "obs_pathing_grid": False,
    "obs_terrain_height": False,
    "reward_only_positive": True,
    "reward_death_value": 10,
    "reward_win": 200,
    "reward_defeat": 0,
    "reward_scale": True,
    "heuristic_ai": False,
}
# Settings that concern only the real game's process, or that have no effect beside the values above.
_UNUSED = {
    "debug",
    "difficulty",
    "game_version",
    "heuristic_rest",
    "replay_dir",
    "replay_prefix",
    "reward_negative_scale",
    "window_size_x",
    "window_size_y",
}


class MultiAgentEnv(ABC):
    """The base class that PyMARL imports beside `StarCraft2Env`."""

    n_agents: int
    episode_limit: int

    @abstractmethod
    def get_obs_size(self) -> int: ...

    @abstractmethod
    def get_state_size(self) -> int: ...

    @abstractmethod
    def get_total_actions(self) -> int: ...

    def get_env_info(self) -> dict[str, Any]:
        return {
            "state_shape": self.get_state_size(),
            "obs_shape": self.get_obs_size(),
            "n_actions": self.get_total_actions(),
            "n_agents": self.n_agents,
            "episode_limit": self.episode_limit,
        }


class StarCraft2Env(MultiAgentEnv):
    """`map_name` is a scenario's name or file. `options` are SMAC's other settings, and those of `Micro-v0`."""

    def __init__(
        self,
        map_name: Any = "8m",
        step_mul: int = 8,
        *,
        seed: SupportsInt | None = None,
        continuing_episode: bool = False,
        obs_instead_of_state: bool = False,
        obs_timestep_number: bool = False,
        state_last_action: bool = True,
        state_timestep_number: bool = False,
        reward_sparse: bool = False,
        reward_scale_rate: float = _FULL_RETURN,
        address: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        **options: Any,
    ) -> None:
        for name, only in _FIXED.items():
            if (given := options.pop(name, only)) != only:
                raise ValueError(f"Only {name}={only!r} is emulated, not {given!r}")
        self._seed = None if seed is None else read_seed(int(seed))
        own = {name: value for name, value in options.items() if name not in _UNUSED}
        chosen = {"scenario": map_name, "step_loops": step_mul, "sparse_reward": reward_sparse, "state": True}
        self._batch = RemoteBatch(
            "Micro-v0", 1, "disabled", address, timeout, {"masked_action": "error"} | own | chosen
        )
        layout = self._batch.layout
        self._fields = layout.observation_fields
        self._next_seed = self._seed
        self._continuing = continuing_episode
        self._obs_instead_of_state = obs_instead_of_state
        self._obs_has_time = obs_timestep_number
        self._state_has_time = state_timestep_number
        self._reward_factor = 1 if reward_sparse else reward_scale_rate / _FULL_RETURN
        self._step_loops = step_mul

        self.map_name = map_name
        (self.n_agents,) = layout.action_shape
        self.n_enemies = sum(field.endswith(".attackable") for field in self._fields["agents"])
        self.n_actions = layout.mask_size // self.n_agents
        self._state_fields = len(self._fields["state"]) - (0 if state_last_action else layout.mask_size)
        self.battles_won = self.battles_game = self.timeouts = 0
        # Only an episode's info has the step limit. The user's first `reset` starts the seed's episodes afresh.
        self._store(self._batch.reset([self._seed]))
        self.episode_limit = self._info["step_limit"]

    def reset(self) -> tuple[list[Array], Array]:
        self._store(self._batch.reset([self._next_seed]))
        self._next_seed = None
        return self.get_obs(), self.get_state()

    def step(self, actions: Iterable[SupportsInt]) -> tuple[float, bool, dict[str, Any]]:
        """Returns the reward, whether the episode has ended in any way, and the info."""
        views, rewards, terminated, truncated, _ = self._batch.step([int(each) for each in actions], (self.n_agents,))
        self._store(views)
        info = {name: self._info[name] for name in ("battle_won", "dead_allies", "dead_enemies")}
        if truncated.item() and self._continuing:
            info["episode_limit"] = True
        ended = terminated.item() or truncated.item()
        self.battles_game += ended
        self.battles_won += info["battle_won"]
        self.timeouts += truncated.item()
        return rewards.item() * self._reward_factor, ended, info

    def get_obs(self) -> list[Array]:
        return [self.get_obs_agent(agent) for agent in range(self.n_agents)]

    def get_obs_agent(self, agent_id: int) -> Array:
        return self._timed(self._arrays["agents"][0, agent_id], self._obs_has_time)

    def get_obs_size(self) -> int:
        return len(self._fields["agents"]) + self._obs_has_time

    def get_obs_move_feats_size(self) -> int:
        return self._count_fields("canMove.")

    def get_obs_enemy_feats_size(self) -> tuple[int, int]:
        return self.n_enemies, self._count_fields("enemy0.")

    def get_obs_ally_feats_size(self) -> tuple[int, int]:
        return self.n_agents - 1, self._count_fields("other0.")

    def get_obs_own_feats_size(self) -> int:
        return self._count_fields("own.") + self._obs_has_time

    def get_state(self) -> Array:
        if self._obs_instead_of_state:
            return np.concatenate(self.get_obs())
        return self._timed(self._arrays["state"][0, : self._state_fields], self._state_has_time)

    def get_state_size(self) -> int:
        if self._obs_instead_of_state:
            return self.n_agents * self.get_obs_size()
        return self._state_fields + self._state_has_time

    def get_avail_actions(self) -> list[list[int]]:
        return [self.get_avail_agent_actions(agent) for agent in range(self.n_agents)]

    def get_avail_agent_actions(self, agent_id: int) -> list[int]:
        available: list[int] = self._masks[agent_id].tolist()
        return available

    def get_total_actions(self) -> int:
        return self.n_actions

    def get_stats(self) -> dict[str, float]:
        return {
            "battles_won": self.battles_won,
            "battles_game": self.battles_game,
            "battles_draw": self.timeouts,
            "win_rate": self.battles_won / max(1, self.battles_game),
            "timeouts": self.timeouts,
            "restarts": 0,
        }

    def seed(self) -> int | None:
        return self._seed

    def render(self) -> None:
        raise NotImplementedError("There is no window to draw in: use pylon_gym.micro with a render_mode")

    def save_replay(self) -> None:
        raise NotImplementedError("The emulator cannot write StarCraft II replays")

    def close(self) -> None:
        self._batch.close()

    def _store(self, views: Views) -> None:
        assert isinstance(views.observations, dict)
        self._arrays = views.observations
        self._masks = self._batch.action_masks().reshape(self.n_agents, -1).astype(np.int8)
        self._info = self._batch.layout.single_info(views.info)

    def _timed(self, values: Array, has_time: bool) -> Array:
        if not has_time:
            return values.copy()
        return np.append(values, np.float32(self._info["loop"] / self._step_loops / self.episode_limit))

    def _count_fields(self, prefix: str) -> int:
        return sum(field.startswith(prefix) for field in self._fields["agents"])
