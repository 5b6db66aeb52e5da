"""The part of SMAC's interface that shows a fight: observations, state and masks, with their sizes and names."""

from typing import Any

import numpy as np

from pylon_gym._layout import Array
from pylon_gym._smac_fight import Fight
from pylon_gym._smac_names import feature_names, fields_under


class Features(Fight):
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

    def _time(self) -> float:
        return len(self._actions) / self.episode_limit

    def _timed(self, values: Array, has_time: bool) -> Array:
        return np.append(values, np.float32(self._time())) if has_time else values.copy()

    def _count_fields(self, prefix: str) -> int:
        return len(fields_under(prefix, self._fields["agents"]))
