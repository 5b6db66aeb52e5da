"""`Micro-v1` behind the interfaces of SMAC and SMACv2: import from `pylon_gym.smac` in place of `smac.env`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from pylon_gym import _smac_units as units
from pylon_gym._layout import Array
from pylon_gym._smac_features import Features

__all__ = ["MultiAgentEnv", "StarCraft2Env", "StarCraftCapabilityEnvWrapper"]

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


class StarCraft2Env(Features, MultiAgentEnv):
    """`map_name` is a scenario's name or file. `options` are SMAC's other settings, and those of `Micro-v1`.

    With `env_id="Micro-v0"` it plays that environment, which has no units to look at and fewer settings.
    """

    n_actions_move = 4
    map_x = map_y = 32
    max_distance_x = max_distance_y = 28
    marine_id, marauder_id, medivac_id = units.MARINE, units.MARAUDER, units.MEDIVAC
    stalker_id, zealot_id, colossus_id = units.STALKER, units.ZEALOT, units.COLOSSUS
    zergling_id, baneling_id, hydralisk_id = units.ZERGLING, units.BANELING, units.HYDRALISK

    def reset(self) -> tuple[list[Array], Array]:
        self._start(self._episode_seed())
        self._resets += 1
        return self.get_obs(), self.get_state()

    def get_env_info(self) -> dict[str, Any]:
        info = super().get_env_info()
        if not self._is_v0:
            info |= {"agent_features": self.ally_state_attr_names, "enemy_features": self.enemy_state_attr_names}
        return info | ({"cap_shape": self.get_cap_size()} if self._is_smac_v2 else {})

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

    def _units(self) -> units.UnitTable:
        if self._is_v0:
            raise AttributeError("Only Micro-v1 shows its units")
        return self._table


class StarCraftCapabilityEnvWrapper(StarCraft2Env):
    """SMACv2's entry point. The environment draws each episode from `capability_config` itself."""

    def __init__(self, *, capability_config: dict[str, Any], **kwargs: Any) -> None:
        super().__init__(capability_config=capability_config, **kwargs)

    @property
    def env(self) -> StarCraft2Env:
        """In SMACv2, the environment that it wraps."""
        return self
