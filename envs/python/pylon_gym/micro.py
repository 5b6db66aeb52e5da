"""`Micro-v0` or `Micro-v1` as a PettingZoo parallel environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch, Views
from pylon_gym._layout import Array
from pylon_gym._rendering import render_metadata

__all__ = ["MicroParallelEnv"]

_Observations = dict[str, dict[str, Array]]
_Infos = dict[str, dict[str, Any]]

_NO_OP = 0


class MicroParallelEnv(ParallelEnv[str, dict[str, Array], Any]):
    """An agent for each allied unit. All get the team's reward, and each leaves in the step in which it dies."""

    def __init__(
        self,
        *,
        env_id: str = "Micro-v0",
        address: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if env_id not in ("Micro-v0", "Micro-v1"):
            raise ValueError(f"env_id is 'Micro-v0' or 'Micro-v1', not {env_id!r}")
        self.render_mode = render_mode
        self.metadata = {"name": f"pylon_gym_{env_id.lower().replace('-', '_')}", **render_metadata()}
        self._batch = RemoteBatch(env_id, 1, "disabled", address, timeout, {**options, "state": True}, render_mode)
        layout = self._batch.layout
        (allies,) = layout.action_shape
        choices = layout.mask_size // allies
        arrays = layout.observation_space
        assert isinstance(arrays, spaces.Dict)
        local = arrays["agents"]
        assert isinstance(local, spaces.Box)
        self.observation_fields = layout.observation_fields
        self.possible_agents = [f"ally_{i}" for i in range(allies)]
        self.agents: list[str] = []
        self.state_space = arrays["state"]
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(local.low[0], local.high[0]),
                action_mask=spaces.Box(0, 1, (choices,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(choices) for agent in self.possible_agents
        }
        self._rows = {agent: row for row, agent in enumerate(self.possible_agents)}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[_Observations, _Infos]:
        """`options` has no use here. PettingZoo requires that unknown ones are accepted."""
        self._store(self._batch.reset([seed]))
        self.agents = self.possible_agents.copy()
        return self._view()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        """Needs an action for each of `agents`. Those of dead agents are ignored."""
        if not self.agents:
            raise ValueError("No episode is running: call reset before step")
        if unknown := [agent for agent in actions if agent not in self._rows]:
            raise ValueError(f"Unknown agent {unknown[0]!r}: the agents are ally_0 to {self.possible_agents[-1]}")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise ValueError(f"No action for {missing[0]}")
        joint = [actions[agent] if agent in self.agents else _NO_OP for agent in self.possible_agents]
        views, rewards, terminated, truncated, _ = self._batch.step(joint, (len(joint),))
        self._store(views)
        observations, infos = self._view()
        acted = self.agents
        living = self._living()
        self.agents = [] if terminated.item() or truncated.item() else living
        return (
            observations,
            dict.fromkeys(acted, rewards.item()),
            {agent: terminated.item() or agent not in living for agent in acted},
            {agent: truncated.item() and agent in living for agent in acted},
            infos,
        )

    def state(self) -> Array:
        """SMAC's global state."""
        self._batch.action_masks()  # Refuses if no episode has started.
        state: Array = self._arrays["state"][0].copy()
        return state

    def expert_actions(self) -> dict[str, int]:
        """What the scripted expert would do now, in the form that `step` takes."""
        joint = self._batch.expert_actions()[0].tolist()
        return {agent: joint[self._rows[agent]] for agent in self.agents}

    def snapshot(self) -> bytes:
        return self._batch.snapshot()

    def restore(self, snapshot: bytes) -> tuple[_Observations, _Infos]:
        """Returns what `reset` does."""
        views, _, terminated, truncated, _ = self._batch.restore(snapshot)
        self._store(views)
        self.agents = [] if terminated.item() or truncated.item() else self._living()
        return self._view()

    def render(self) -> Any:
        """The game as the agent sees it: pixels under the `render_mode` "rgb_array", and text under "ansi"."""
        return self._batch.render()

    def close(self) -> None:
        self._batch.close()

    def _store(self, views: Views) -> None:
        assert isinstance(views.observations, dict)
        self._arrays = views.observations
        self._masks = self._batch.action_masks().reshape(len(self._rows), -1).astype(np.int8)
        self._info = self._batch.layout.single_info(views.info)

    def _living(self) -> list[str]:
        return [agent for agent, row in self._rows.items() if not self._masks[row, _NO_OP]]

    def _view(self) -> tuple[_Observations, _Infos]:
        local, masks = self._arrays["agents"][0], self._masks.copy()
        observations = {
            agent: {"observation": local[self._rows[agent]], "action_mask": masks[self._rows[agent]]}
            for agent in self.agents
        }
        return observations, {agent: dict(self._info) for agent in self.agents}
