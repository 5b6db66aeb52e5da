"""Two-player games for PettingZoo, which is the optional extra `pettingzoo`."""

from typing import Any

import numpy as np
from gymnasium import Space, spaces
from pettingzoo import ParallelEnv

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch
from pylon_gym._inputs import Input, read_input
from pylon_gym._layout import Array, Layout, Transition, Views, part_of
from pylon_gym._rendering import render_metadata
from pylon_gym._views import Catalog, GameState, MapInfo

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
        if env_id not in ("Melee-v0", "Melee-v1", "Micro-v1"):
            raise ValueError(f"env_id is 'Melee-v0', 'Melee-v1' or 'Micro-v1', not {env_id!r}")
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
        self.spaces = {agent: layout.declared for agent, layout in self._players.items()}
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
        """Each agent's is what `pylon_gym.Env.step` takes."""
        inputs = self._read_inputs(actions)
        joint: Any = [component for each in inputs.values() for component in each.components]
        if any(each.intents is not None for each in inputs.values()):
            intents = [_of_player(i, intent) for i, each in enumerate(inputs.values()) for intent in each.intents or []]
            joint = {"action": joint, "intents": intents}
        result = self._batch.step(joint, self._batch.layout.action_shape)
        observations, infos = self._update_agents(result)
        refusals = iter((result.views.info.refusals or [[]])[0])
        for agent, each in inputs.items():
            if each.intents is not None:
                infos[agent]["refusals"] = [next(refusals) for _ in each.intents]
        return (
            observations,
            dict(zip(self._players, result.rewards[0].tolist(), strict=True)),
            dict.fromkeys(self._players, result.terminated.item()),
            dict.fromkeys(self._players, result.truncated.item()),
            infos,
        )

    def expert_actions(self) -> dict[str, Any]:
        """What the scripted expert would do now in each seat, in the form that `step` takes."""
        return self._by_agent(self._batch.expert_actions()[0])

    def sample_actions(self) -> dict[str, Any]:
        """A uniform choice among each agent's unmasked actions. Its `action_space`'s `seed` makes that repeat."""
        masks = np.hsplit(self._batch.action_masks(), [self._players["player_0"].mask_size])
        players = zip(self._players.items(), masks, strict=True)
        return {agent: own.sample(mask, self.action_space(agent).np_random)[0] for (agent, own), mask in players}

    def nearest_action(self, agent: str, text: str) -> str:
        """These three are as in `pylon_gym.Env`, for one of the agents."""
        return self._batch.nearest_action(text, self._index_of(agent))

    def game_state(self, agent: str, *, whole: bool = False) -> GameState:
        return self._batch.game_state(0, whole, self._index_of(agent))

    def map_info(self, agent: str) -> MapInfo:
        return self._batch.map_info(0, self._index_of(agent))

    def catalog(self) -> Catalog:
        """The figures of this environment's units, upgrades and abilities."""
        return self._batch.catalog()

    def snapshot(self, *, known_to: str | None = None) -> bytes:
        """The whole state, or only what one of the agents knows of it."""
        return self._batch.snapshot() if known_to is None else self._batch.snapshot(0, True, self._index_of(known_to))

    def restore(self, snapshot: bytes, *, seed: int | None = None) -> tuple[_Observations, _Infos]:
        """Returns what `reset` does. A seed draws a new future, and what a known snapshot lacks."""
        return self._update_agents(self._batch.restore(snapshot, None, [seed]))

    def configure(self, **changes: Any) -> None:
        """Changes `map` or `map_seed` from the next episode on. `None` undoes the change."""
        self._batch.configure(changes)

    def render(self) -> Any:
        """The game as the agent sees it: pixels under the `render_mode` "rgb_array", and text under "ansi"."""
        return self._batch.render()

    def close(self) -> None:
        self._batch.close()

    def _index_of(self, agent: str) -> int:
        if agent not in self._players:
            raise ValueError(f"Unknown agent {agent!r}: the agents are {' and '.join(self._players)}")
        return self.possible_agents.index(agent)

    def _read_inputs(self, actions: dict[str, Any]) -> dict[str, Input]:
        expected = {agent: layout.action_shape for agent, layout in self._players.items()}
        if actions.keys() != expected.keys():
            raise ValueError(f"Expected actions of the shapes {expected}, but got some for {list(actions)}")
        try:
            return {agent: read_input(actions[agent], shape) for agent, shape in expected.items()}
        except ValueError as error:
            raise ValueError(f"Expected actions of the shapes {expected}. {error}") from None

    def _by_agent(self, joint: Array) -> dict[str, Any]:
        first = self._players[self.possible_agents[0]]
        players = zip(self._players.items(), np.split(joint, first.action_shape or [1]), strict=True)
        return {agent: row if layout.action_shape else row[0] for (agent, layout), row in players}

    def _update_agents(self, result: Transition) -> tuple[_Observations, _Infos]:
        self.agents = [] if result.terminated.item() or result.truncated.item() else list(self.possible_agents)
        return self._split(result.views)

    def _split(self, views: Views) -> tuple[_Observations, _Infos]:
        assert isinstance(views.observations, dict)
        joint_info = self._batch.layout.single_info(views.info)
        masks = self._batch.action_masks()[0].astype(np.int8)
        observations: _Observations = {}
        for agent, layout in self._players.items():
            arrays = {name: rows[0] for name, rows in part_of(agent, views.observations).items()}
            mask, masks = np.split(masks, [layout.mask_size])
            observations[agent] = {
                "observation": arrays if len(arrays) > 1 else arrays.popitem()[1],
                "action_mask": _by_component(layout, mask),
            }
        return observations, {agent: part_of(agent, joint_info) for agent in self._players}


def _of_player(player: int, intent: Any) -> Any:
    """Whatever is no intent is left for the server to refuse."""
    return {**intent, "player": player} if isinstance(intent, dict) else intent


def _mask_space(layout: Layout) -> Space[Any]:
    if isinstance(layout.action_space, spaces.MultiDiscrete):
        return spaces.Tuple([spaces.MultiBinary(int(size)) for size in layout.action_space.nvec])
    return spaces.MultiBinary(layout.mask_size)


def _by_component(layout: Layout, mask: Array) -> Array | tuple[Array, ...]:
    """In the form that the action space's `sample` takes."""
    if isinstance(layout.action_space, spaces.MultiDiscrete):
        return tuple(np.split(mask, np.cumsum(layout.action_space.nvec)[:-1]))
    return mask
