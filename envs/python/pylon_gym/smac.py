"""`Micro-v1` behind the interfaces of SMAC and SMACv2: import from `pylon_gym.smac` in place of `smac.env`."""

import contextlib
import functools
import math
import os
import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, SupportsInt, TypeVar

import numpy as np

from pylon_gym import _smac_units as units
from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch, Views
from pylon_gym._layout import Array
from pylon_gym._seeds import read_seed
from pylon_gym._smac_names import attribute_names, feature_names, fields_under, is_type
from pylon_gym._window import Window

__all__ = ["MultiAgentEnv", "StarCraft2Env", "StarCraftCapabilityEnvWrapper"]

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
# What SMAC divides a cooldown by, or a Medivac's energy.
_MAX_COOLDOWNS = {
    units.MARAUDER: 25,
    units.MEDIVAC: 200,
    units.STALKER: 35,
    units.ZEALOT: 22,
    units.COLOSSUS: 24,
    units.HYDRALISK: 10,
    units.ZERGLING: 11,
    units.BANELING: 1,
}
_USUAL_MAX_COOLDOWN = 15

_Value = TypeVar("_Value")


class _Computed(Generic[_Value]):
    """A property that can be assigned over, as SMAC's plain attributes can."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute

    def __get__(self, instance: Any, owner: type) -> _Value:
        if instance is None:
            raise AttributeError("Only an environment has this attribute")
        return self._compute(instance)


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
    """`map_name` is a scenario's name or file. `options` are SMAC's other settings, and those of `Micro-v1`.

    With `env_id="Micro-v0"` it plays that environment, which has no units to look at and fewer settings.
    """

    n_actions_move = 4
    map_x = map_y = 32
    max_distance_x = max_distance_y = 28
    force_restarts = 0
    marine_id, marauder_id, medivac_id = units.MARINE, units.MARAUDER, units.MEDIVAC
    stalker_id, zealot_id, colossus_id = units.STALKER, units.ZEALOT, units.COLOSSUS
    zergling_id, baneling_id, hydralisk_id = units.ZERGLING, units.BANELING, units.HYDRALISK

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
        self.episode_limit = self._info["step_limit"]
        self._is_smac_v2 = self._info.get("smac_version") == 2
        self.max_reward: float = self._info.get("max_reward", math.nan)

    def reset(self) -> tuple[list[Array], Array]:
        self._start(self._episode_seed())
        self._resets += 1
        return self.get_obs(), self.get_state()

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

    def get_obs(self) -> list[Array]:
        return [self.get_obs_agent(agent) for agent in range(self.n_agents)]

    def get_obs_agent(self, agent_id: int) -> Array:
        return self._timed(self._arrays["agents"][0, agent_id], self._appends_obs_time)

    def get_obs_size(self) -> int:
        return len(self._fields["agents"]) + self._appends_obs_time

    def get_obs_move_feats_size(self) -> int:
        return sum(map(self._count_fields, ["canMove.", "walkable", "height"]))

    def get_obs_enemy_feats_size(self) -> tuple[int, int]:
        return self.n_enemies, self._count_fields("enemy0.")

    def get_obs_ally_feats_size(self) -> tuple[int, int]:
        return self.n_agents - 1, self._count_fields("other0.")

    def get_obs_own_feats_size(self) -> int:
        """SMAC counts the time among these, and SMACv2 does not."""
        return self._count_fields("own.") + (self.obs_timestep_number and not self._is_smac_v2)

    def get_state(self) -> Array:
        if self.obs_instead_of_state:
            return np.concatenate(self.get_obs())
        return self._timed(self._arrays["state"][0, : self._state_fields], self.state_timestep_number)

    def get_state_size(self) -> int:
        if self.obs_instead_of_state:
            return self.n_agents * self.get_obs_size()
        return self._state_fields + self.state_timestep_number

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

    def get_env_info(self) -> dict[str, Any]:
        info = super().get_env_info()
        if not self._is_v0:
            info |= {"agent_features": self.ally_state_attr_names, "enemy_features": self.enemy_state_attr_names}
        return info | ({"cap_shape": self.get_cap_size()} if self._is_smac_v2 else {})

    def get_state_dict(self) -> dict[str, Any]:
        ends = np.cumsum([self.n_agents * len(self._ally_fields), self.n_enemies * len(self.enemy_state_attr_names)])
        allies, enemies, last = np.split(self._arrays["state"][0].astype(float), ends)
        state = {"allies": allies.reshape(self.n_agents, -1), "enemies": enemies.reshape(self.n_enemies, -1)}
        if self.state_last_action:
            state["last_action"] = last.reshape(self.n_agents, -1)
        return state | ({"timestep": self._time()} if self.state_timestep_number else {})

    def get_ally_num_attributes(self) -> int:
        return len(self.ally_state_attr_names)

    def get_enemy_num_attributes(self) -> int:
        return len(self.enemy_state_attr_names)

    def get_obs_feature_names(self) -> list[str]:
        return feature_names([*self._fields["agents"], *["time"] * self._appends_obs_time])

    def get_state_feature_names(self) -> list[str]:
        if self.obs_instead_of_state:
            return self.get_obs_feature_names() * self.n_agents
        return feature_names([*self._fields["state"][: self._state_fields], *["time"] * self.state_timestep_number])

    def get_capabilities_agent(self, agent_id: int) -> Array:
        """Its attack probability and health level, if those are drawn, and its type."""
        own: Array = self._first_state[: self.n_agents * len(self._ally_fields)].reshape(self.n_agents, -1)[agent_id]
        return own[self._capability_columns]

    def get_capabilities(self) -> Array:
        return np.concatenate([self.get_capabilities_agent(agent) for agent in range(self.n_agents)])

    def get_cap_size(self) -> int:
        return len(self._capability_columns)

    @_Computed
    def agents(self) -> dict[int, units.Unit]:
        return dict(enumerate(self._units().allies()))

    @_Computed
    def enemies(self) -> dict[int, units.Unit]:
        return dict(enumerate(self._units().enemies()))

    @_Computed
    def death_tracker_ally(self) -> Array:
        return np.array([unit.health == 0 for unit in self._units().allies()], float)

    @_Computed
    def death_tracker_enemy(self) -> Array:
        return np.array([unit.health == 0 for unit in self._units().enemies()], float)

    @_Computed
    def last_action(self) -> Array:
        last: Array = self._arrays["state"][0, -self.n_agents * self.n_actions :]
        return last.reshape(self.n_agents, -1).astype(float)

    def get_unit_by_id(self, a_id: int) -> units.Unit:
        return self._units().ally(a_id)

    def get_unit_types(self) -> list[int]:
        return [unit.unit_type for unit in self._units().allies() + self._units().enemies()]

    def get_visibility_matrix(self) -> Array:
        return self._units().visibility()

    def unit_sight_range(self, agent_id: int) -> float:
        return self.get_unit_by_id(agent_id).sight_range

    def unit_shoot_range(self, agent_id: int) -> float:
        return self.get_unit_by_id(agent_id).shoot_range

    def unit_max_cooldown(self, unit: units.Unit) -> int:
        return _MAX_COOLDOWNS.get(unit.unit_type, _USUAL_MAX_COOLDOWN)

    def unit_max_shield(self, unit: units.Unit) -> float | None:
        return unit.shield_max or None

    @staticmethod
    def distance(x1: float, y1: float, x2: float, y2: float) -> float:
        return math.hypot(x2 - x1, y2 - y1)

    def full_restart(self) -> None:
        """There is no game process to restart, so it starts a new episode."""
        self.force_restarts += 1
        self.reset()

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

    def _units(self) -> units.UnitTable:
        if self._is_v0:
            raise AttributeError("Only Micro-v1 shows its units")
        return self._table

    def _title(self) -> str:
        return Path(self.map_name).stem if isinstance(self.map_name, str | os.PathLike) else "scenario"

    def _time(self) -> float:
        return len(self._actions) / self.episode_limit

    def _timed(self, values: Array, has_time: bool) -> Array:
        return np.append(values, np.float32(self._time())) if has_time else values.copy()

    def _count_fields(self, prefix: str) -> int:
        return len(fields_under(prefix, self._fields["agents"]))


class StarCraftCapabilityEnvWrapper(StarCraft2Env):
    """SMACv2's entry point. The environment draws each episode from `capability_config` itself."""

    def __init__(self, *, capability_config: dict[str, Any], **kwargs: Any) -> None:
        super().__init__(capability_config=capability_config, **kwargs)

    @property
    def env(self) -> StarCraft2Env:
        """In SMACv2, the environment that it wraps."""
        return self
