"""Two-player Melee for PettingZoo, which is the optional extra `pettingzoo`."""

from typing import Any

import numpy as np
from gymnasium import Space, spaces
from pettingzoo import ParallelEnv

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch, Transition, Views
from pylon_gym._layout import Array, Layout
from pylon_gym._rendering import render_metadata

__all__ = ["SelfPlayEnv"]

_Observations = dict[str, dict[str, Any]]
_Infos = dict[str, dict[str, Any]]


class SelfPlayEnv(ParallelEnv[str, dict[str, Any], Any]):
    """The agents `player_0` and `player_1` each observe an `observation` and an `action_mask`.

    The arguments are those of `pylon_gym.Env`.
    """

    def __init__(
        self,
        *,
        env_id: str = "Melee-v0",
        address: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.render_mode = render_mode
        if env_id not in ("Melee-v0", "Melee-v1"):
            raise ValueError(f"env_id is 'Melee-v0' or 'Melee-v1', not {env_id!r}")
        if options.setdefault("players", 2) != 2:
            raise ValueError(f"Self-play has 2 players, not {options['players']!r}")
        self._batch = RemoteBatch(env_id, 1, "disabled", address, timeout, options, render_mode)
        self._players = self._batch.layout.players
        self.metadata = {"name": f"pylon_gym_self_play_{env_id[-2:]}", **render_metadata()}
        self.possible_agents = list(self._players)
        self.agents = []
        self.action_spaces = {agent: layout.action_space for agent, layout in self._players.items()}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": layout.observation_space, "action_mask": _mask_space(layout)})
            for agent, layout in self._players.items()
        }
        self.action_names = {agent: layout.action_names for agent, layout in self._players.items()}
        self.observation_fields = {agent: layout.observation_fields for agent, layout in self._players.items()}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[_Observations, _Infos]:
        """PettingZoo demands that any `options` pass, so they are ignored: use `configure`."""
        views = self._batch.reset([seed])
        self.agents = list(self.possible_agents)
        return self._split(views)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        shapes = {agent: np.shape(action) for agent, action in actions.items()}
        expected = {agent: layout.action_shape for agent, layout in self._players.items()}
        if shapes != expected:
            raise ValueError(f"Expected actions of the shapes {expected}, but got {shapes}")
        joint = np.concatenate([np.ravel(actions[agent]) for agent in self._players])
        result = self._batch.step(joint, self._batch.layout.action_shape)
        observations, infos = self._update_agents(result)
        return (
            observations,
            dict(zip(self._players, result.rewards[0].tolist(), strict=True)),
            dict.fromkeys(self._players, result.terminated.item()),
            dict.fromkeys(self._players, result.truncated.item()),
            infos,
        )

    def expert_actions(self) -> dict[str, Any]:
        """What the scripted expert would do now in each seat, in the form that `step` takes."""
        rows = self._batch.expert_actions().reshape(len(self._players), -1)
        players = zip(self._players.items(), rows, strict=True)
        return {agent: row if layout.action_shape else row[0] for (agent, layout), row in players}

    def snapshot(self) -> bytes:
        return self._batch.snapshot()

    def restore(self, snapshot: bytes) -> tuple[_Observations, _Infos]:
        """Returns what `reset` does."""
        return self._update_agents(self._batch.restore(snapshot))

    def configure(self, **changes: Any) -> None:
        """Changes `map` from the next episode on. `None` undoes the change."""
        self._batch.configure(changes)

    def render(self) -> Any:
        """The game as the agent sees it: pixels under the `render_mode` "rgb_array", and text under "ansi"."""
        return self._batch.render()

    def close(self) -> None:
        self._batch.close()

    def _update_agents(self, result: Transition) -> tuple[_Observations, _Infos]:
        self.agents = [] if result.terminated.item() or result.truncated.item() else list(self.possible_agents)
        return self._split(result.views)

    def _split(self, views: Views) -> tuple[_Observations, _Infos]:
        assert isinstance(views.observations, dict)
        joint_info = self._batch.layout.single_info(views.info)
        masks = self._batch.action_masks()[0].astype(np.int8)
        observations: _Observations = {}
        for agent, layout in self._players.items():
            arrays = {name: rows[0] for name, rows in _part_of(agent, views.observations).items()}
            mask, masks = np.split(masks, [layout.mask_size])
            observations[agent] = {
                "observation": arrays if len(arrays) > 1 else arrays.popitem()[1],
                "action_mask": _by_component(layout, mask),
            }
        return observations, {agent: _part_of(agent, joint_info) for agent in self._players}


def _part_of(agent: str, joint: dict[str, Any]) -> dict[str, Any]:
    prefix = f"{agent}."
    return {name.removeprefix(prefix): value for name, value in joint.items() if name.startswith(prefix)}


def _mask_space(layout: Layout) -> Space[Any]:
    if isinstance(layout.action_space, spaces.MultiDiscrete):
        return spaces.Tuple([spaces.MultiBinary(int(size)) for size in layout.action_space.nvec])
    return spaces.MultiBinary(layout.mask_size)


def _by_component(layout: Layout, mask: Array) -> Array | tuple[Array, ...]:
    """In the form that the action space's `sample` takes."""
    if isinstance(layout.action_space, spaces.MultiDiscrete):
        return tuple(np.split(mask, np.cumsum(layout.action_space.nvec)[:-1]))
    return mask
