"""The part of SMAC's interface that runs episodes: its settings, steps, seeds, statistics and replays."""

import contextlib
import functools
import math
import os
import secrets
from collections import deque
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, SupportsInt

import numpy as np

from pylon_gym import _smac_units as units
from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch
from pylon_gym._layout import Array, Views
from pylon_gym._seeds import read_seed
from pylon_gym._smac_names import attribute_names, fields_under, is_type
from pylon_gym._window import Window

_V0, _V1 = "Micro-v0", "Micro-v1"
_FULL_RETURN = 20
_REPLAYED_EPISODES = 100
# Settings of which only the default is emulated.
_FIXED = {"kill_unit_step_mul": 2}
_FIXED_IN_V0 = {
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
# Settings that concern only the real game's process. SMAC's enemies follow the map's triggers at any difficulty.
_UNUSED = {"debug", "difficulty", "game_version", "window_size_x", "window_size_y"}


class Fight:
    force_restarts = 0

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
        replay_dir: str | os.PathLike[str] | None = "",
        replay_prefix: str | None = "",
        heuristic_rest: bool = False,
        env_id: str = _V1,
        address: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        **options: Any,
    ) -> None:
        if env_id not in (_V0, _V1):
            raise ValueError(f"env_id is {_V1!r} or {_V0!r}, not {env_id!r}")
        if options.get("players", 1) != 1:
            raise ValueError("SMAC's interface has one team: for two use pylon_gym.micro or pylon_gym.self_play")
        self._is_v0 = env_id == _V0
        for name, default in (_FIXED | _FIXED_IN_V0).items():
            if options.get(name, default) == default:
                options.pop(name, None)
            elif self._is_v0 or name in _FIXED:
                raise ValueError(f"Only {name}={default!r} is emulated, not {options[name]!r}")
        self._start_seeds(seed)
        self.map_name = map_name
        self.continuing_episode = continuing_episode
        self.obs_instead_of_state = obs_instead_of_state
        self.obs_timestep_number = bool(obs_timestep_number)
        self.state_last_action = state_last_action
        self.state_timestep_number = bool(state_timestep_number)
        self.reward_sparse = reward_sparse
        self.reward_scale = options.pop("reward_scale", True)
        self.reward_scale_rate = reward_scale_rate
        self.replay_dir, self.replay_prefix = replay_dir, replay_prefix
        self.heuristic_ai, self.heuristic_rest = options.pop("heuristic_ai", False), heuristic_rest

        own = {name: value for name, value in options.items() if name not in _UNUSED}
        chosen = {"scenario": map_name, "step_loops": step_mul, "sparse_reward": reward_sparse, "state": True}
        if self._is_v0:
            own.pop("reward_negative_scale", None)
        else:
            # `step` scales the reward, since SMACv2 does so by the enemies of its first episode.
            chosen |= {"unit_table": True, "reward_scale": False, "obs_timestep_number": self.obs_timestep_number}
        self._options = {"masked_action": "attempt" if self.heuristic_ai else "error"} | own | chosen
        self._connect = functools.partial(RemoteBatch, env_id, 1, "disabled", address, timeout)
        self._batch = self._connect(self._options, "rgb_array")
        self._read_layout()

        self.battles_won = self.battles_game = self.timeouts = 0
        self._episodes: deque[tuple[int | None, list[list[int]]]] = deque(maxlen=_REPLAYED_EPISODES)
        self._window: Window | None = None
        # Only an episode's info has these. The user's first `reset` starts the same episode again.
        self._start(self._episode_seed())
        self.episode_limit: int = self._info["step_limit"]
        self._is_smac_v2 = self._info.get("smac_version") == 2
        self.max_reward: float = self._info.get("max_reward", math.nan)

    def step(self, actions: Iterable[SupportsInt]) -> tuple[float, bool, dict[str, Any]]:
        """Returns the reward, whether the episode has ended in any way, and the info.

        Under `heuristic_ai`, the heuristic's actions replace those in `actions`.
        """
        joint = self._let_heuristic_choose(actions) if self.heuristic_ai else [int(each) for each in actions]
        views, rewards, terminated, truncated, _ = self._batch.step(joint, (self.n_agents,))
        if not self._actions:
            self._episodes.append((self._current_seed, self._actions))
        self._actions.append(joint)
        self._store(views)
        if not self._is_v0:
            self._table.update(self._arrays["unitTable"][0])
        info = {name: self._info[name] for name in ("battle_won", "dead_allies", "dead_enemies")}
        if truncated.item() and self.continuing_episode:
            info["episode_limit"] = True
        ended = terminated.item() or truncated.item()
        self.battles_game += ended
        self.battles_won += info["battle_won"]
        self.timeouts += truncated.item()
        return self._scaled(rewards.item()), ended, info

    def get_stats(self) -> dict[str, float]:
        return {
            "battles_won": self.battles_won,
            "battles_game": self.battles_game,
            "battles_draw": self.timeouts,
            "win_rate": self.battles_won / max(1, self.battles_game),
            "timeouts": self.timeouts,
            "restarts": self.force_restarts,
        }

    def seed(self, seed: SupportsInt | None = None) -> int | None:
        """Returns the seed. Given one, the next `reset` starts its episodes."""
        if seed is not None:
            self._start_seeds(seed)
        return self._seed

    def render(self, mode: str = "human") -> Array | None:
        """Draws the fight in a window, or with "rgb_array", returns its pixels."""
        if mode not in ("human", "rgb_array"):
            raise ValueError(f'mode is "human" or "rgb_array", not {mode!r}')
        picture = np.asarray(self._batch.render())
        if mode == "rgb_array":
            return picture
        self._window = self._window or Window(self._title(), picture)
        self._window.show(picture)
        return None

    def save_replay(self) -> Path:
        """Plays the last 100 episodes again into a new folder of recordings under `replay_dir`, and returns it."""
        if self._is_v0:
            raise NotImplementedError("To record Micro-v0, give the environment record=FOLDER")
        name = f"{self.replay_prefix or self._title()}_{datetime.now():%Y-%m-%d-%H-%M-%S-%f}"
        folder = Path(self.replay_dir or "replays") / name
        with contextlib.closing(self._connect(self._options | {"record": folder, "record_every": 1})) as batch:
            for seed, actions in self._episodes:
                batch.reset([seed])
                for joint in actions:
                    batch.step(joint, (self.n_agents,))
        return folder

    def close(self) -> None:
        if self._window:
            self._window.close()
            self._window = None
        self._batch.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy opens a window of its own."""
        return vars(self) | {"_window": None}

    def _read_layout(self) -> None:
        layout = self._batch.layout
        self._fields = layout.observation_fields
        state = self._fields["state"]
        self._ally_fields, enemy_fields = fields_under("ally0.", state), fields_under("enemy0.", state)
        self._state_fields = len(state) - (0 if self.state_last_action else layout.mask_size)
        self._appends_obs_time = self._is_v0 and self.obs_timestep_number
        self._capability_columns = [
            i for i, field in enumerate(self._ally_fields) if is_type(field) or field in ("attackChance", "healthLevel")
        ]
        (self.n_agents,) = layout.action_shape
        self.n_enemies = len(fields_under("enemy", state)) // len(enemy_fields)
        self.n_actions = layout.mask_size // self.n_agents
        self.n_actions_no_attack = self.n_actions - len(fields_under("last.ally0.target", state))
        self.shield_bits_ally = int("shields" in self._ally_fields)
        self.shield_bits_enemy = int("shields" in enemy_fields)
        self.unit_type_bits = sum(map(is_type, self._ally_fields))
        self.ally_state_attr_names = attribute_names(self._ally_fields)
        self.enemy_state_attr_names = attribute_names(enemy_fields)

    def _start_seeds(self, seed: SupportsInt | None) -> None:
        self._seed = None if seed is None else read_seed(int(seed))
        self._first_seed = secrets.randbits(64) if self._seed is None else self._seed
        self._resets = 0

    def _episode_seed(self) -> int | None:
        if self._is_v0:
            return None if self._resets else self._seed
        # Each episode has a seed of its own, so that `save_replay` can play it again.
        return self._first_seed + (self._resets << 64)

    def _start(self, seed: int | None) -> None:
        self._store(self._batch.reset([seed]))
        self._current_seed = seed
        self._actions: list[list[int]] = []
        self._first_state = self._arrays["state"][0].copy()
        if not self._is_v0:
            self._table = units.UnitTable(self._fields["unitTable"], self._arrays["unitTable"][0], self.n_agents)
            self._heuristic = units.Heuristic(self.n_actions_no_attack, self.heuristic_rest)

    def _store(self, views: Views) -> None:
        assert isinstance(views.observations, dict)
        self._arrays = views.observations
        self._masks = self._batch.action_masks().reshape(self.n_agents, -1).astype(np.int8)
        self._info = self._batch.layout.single_info(views.info)

    def _let_heuristic_choose(self, actions: Any) -> list[int]:
        joint = self._heuristic.actions(self._table, self._masks)
        for agent, action in enumerate(joint):
            actions[agent] = action
        return joint

    def _scaled(self, reward: float) -> float:
        if self._is_v0:
            return reward * (1 if self.reward_sparse else self.reward_scale_rate / _FULL_RETURN)
        return reward * (self.reward_scale_rate / self.max_reward if self.reward_scale else 1)

    def _title(self) -> str:
        return Path(self.map_name).stem if isinstance(self.map_name, str | os.PathLike) else "scenario"
