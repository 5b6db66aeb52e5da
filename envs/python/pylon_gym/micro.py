"""`Micro-v0` or `Micro-v1` as a PettingZoo parallel environment."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch
from pylon_gym._layout import Array, Views, part_of
from pylon_gym._rendering import render_metadata
from pylon_gym._views import Catalog, GameState, MapInfo

__all__ = ["MicroParallelEnv"]

_Observations = dict[str, dict[str, Array]]
_Infos = dict[str, dict[str, Any]]

_NO_OP = 0


class _Agent(NamedTuple):
    team: int
    row: int
    """Its row in its team's observation."""
    mask: slice
    """Its part of the game's mask."""


class MicroParallelEnv(ParallelEnv[str, dict[str, Array], Any]):
    """An agent for each allied unit. All get the team's reward, and each leaves in the step in which it dies.

    With `players=2` the enemies are agents too, and each side has its own reward and info.
    """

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
        teams = list(layout.players.values()) or [layout]
        self.observation_fields = teams[0].observation_fields
        self.spaces = layout.declared
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self._agents: dict[str, _Agent] = {}
        mask_end = 0
        for index, (team, side) in enumerate(zip(teams, ["ally", "enemy"], strict=False)):
            (size,) = team.action_shape
            choices = team.mask_size // size
            local = team.boxes["agents"]
            for row in range(size):
                agent = f"{side}_{row}"
                self._agents[agent] = _Agent(index, row, slice(mask_end, mask_end + choices))
                mask_end += choices
                self.action_spaces[agent] = spaces.Discrete(choices)
                self.observation_spaces[agent] = spaces.Dict(
                    observation=spaces.Box(local.low[0], local.high[0]),
                    action_mask=spaces.Box(0, 1, (choices,), np.int8),
                )
        self.possible_agents = list(self._agents)
        self.agents: list[str] = []
        self.state_space = teams[0].boxes["state"]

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
        if unknown := [agent for agent in actions if agent not in self._agents]:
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
            {agent: rewards.item(self._agents[agent].team) for agent in acted},
            {agent: terminated.item() or agent not in living for agent in acted},
            {agent: truncated.item() and agent in living for agent in acted},
            infos,
        )

    def state(self) -> Array:
        """SMAC's global state, as the allies have it."""
        self._batch.action_masks()  # Refuses if no episode has started.
        state: Array = self._arrays[0]["state"][0].copy()
        return state

    def expert_actions(self) -> dict[str, int]:
        """What the scripted expert would do now, in the form that `step` takes."""
        return self._by_agent(self._batch.expert_actions()[0])

    def game_state(self) -> GameState:
        """The whole fight, from the allies' side."""
        return self._batch.game_state(0, False)

    def map_info(self) -> MapInfo:
        return self._batch.map_info(0)

    def catalog(self) -> Catalog:
        """The figures of this environment's units, upgrades and abilities."""
        return self._batch.catalog()

    def snapshot(self) -> bytes:
        return self._batch.snapshot()

    def restore(self, snapshot: bytes, *, seed: int | None = None) -> tuple[_Observations, _Infos]:
        """Returns what `reset` does. A seed draws a new future."""
        views, _, terminated, truncated, _ = self._batch.restore(snapshot, None, [seed])
        self._store(views)
        self.agents = [] if terminated.item() or truncated.item() else self._living()
        return self._view()

    def render(self) -> Any:
        """The game as the agent sees it: pixels under the `render_mode` "rgb_array", and text under "ansi"."""
        return self._batch.render()

    def close(self) -> None:
        self._batch.close()

    def _by_agent(self, joint: Array) -> dict[str, int]:
        actions = dict(zip(self.possible_agents, joint.tolist(), strict=True))
        return {agent: actions[agent] for agent in self.agents}

    def _by_team(self, joint: dict[str, Any]) -> list[dict[str, Any]]:
        return [part_of(player, joint) for player in self._batch.layout.players] or [joint]

    def _store(self, views: Views) -> None:
        assert isinstance(views.observations, dict)
        self._arrays = self._by_team(views.observations)
        self._mask = self._batch.action_masks()[0].astype(np.int8)
        self._infos = self._by_team(self._batch.layout.single_info(views.info))

    def _living(self) -> list[str]:
        return [name for name, agent in self._agents.items() if not self._mask[agent.mask][_NO_OP]]

    def _view(self) -> tuple[_Observations, _Infos]:
        mask = self._mask.copy()
        observations, infos = {}, {}
        for name in self.agents:
            team, row, own = self._agents[name]
            observations[name] = {"observation": self._arrays[team]["agents"][0, row], "action_mask": mask[own]}
            infos[name] = dict(self._infos[team])
        return observations, infos
