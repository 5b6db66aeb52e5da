from typing import Any

import gymnasium

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch
from pylon_gym._layout import Array, Observation, Views, observation_row
from pylon_gym._rendering import render_metadata
from pylon_gym._seeds import read_seed
from pylon_gym._views import Catalog, GameState, MapInfo


class Env(gymnasium.Env[Observation, Any]):
    """One game. It starts and stops its own server, unless `address` names a running one.

    `timeout` is the longest wait for a reply, in seconds. `options` are the environment's, in snake_case.
    The option `modules` lists the TypeScript modules that its own server loads.
    The option `keys` is the client.json of a server that was started with `--keys`.
    The option `record` names a folder that gets a recording of each episode, or of one in `record_every`.
    """

    metadata = render_metadata()

    def __init__(
        self,
        env_id: str = "Melee-v0",
        *,
        address: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.render_mode = render_mode
        self._batch = RemoteBatch(env_id, 1, "disabled", address, timeout, options, render_mode)
        self._layout = self._batch.layout
        if self._layout.players:
            self.close()
            raise ValueError("A Gymnasium Env has one reward: for two players use pylon_gym.self_play, or make_vec")
        self.observation_space = self._layout.observation_space
        self.action_space = self._layout.action_space
        self.observation_fields = self._layout.observation_fields
        self.action_names = self._layout.action_names
        self.spaces = self._layout.declared

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` are passed to `configure` first."""
        seed = read_seed(seed)
        super().reset(seed=seed)
        if options:
            self._batch.configure(options)
        return self._single(self._batch.reset([seed]))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action, in integers or names, a list of intents, or a dict of `action` and `intents`."""
        views, rewards, terminated, truncated, _ = self._batch.step(action, self._layout.action_shape)
        observation, info = self._single(views)
        return observation, rewards.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> Array:
        """True for each action that would be carried out now. It costs no request."""
        mask: Array = self._batch.action_masks()[0]
        return mask

    def expert_actions(self) -> Any:
        """What the scripted expert would do now, in the form that `step` takes."""
        return self._batch.expert_actions()[0]

    def sample_actions(self) -> Any:
        """A uniform choice among the unmasked ones, in each component. `action_space.seed` makes it repeat."""
        return self._layout.sample(self._batch.action_masks(), self.action_space.np_random)[0]

    def nearest_action(self, text: str) -> str:
        """The action, or raw order, whose name comes closest to any part of the text, such as a model's reply."""
        return self._batch.nearest_action(text)

    def game_state(self, *, whole: bool = False) -> GameState:
        """The game as the agent sees it, or with `whole`, with nothing hidden."""
        return self._batch.game_state(0, whole)

    def map_info(self) -> MapInfo:
        """This episode's map."""
        return self._batch.map_info(0)

    def catalog(self) -> Catalog:
        """The figures of this environment's units, upgrades and abilities."""
        return self._batch.catalog()

    def snapshot(self, *, known: bool = False) -> bytes:
        """The current episode's whole state, or with `known`, only what the agent knows of it."""
        return self._batch.snapshot(0, known)

    def restore(self, snapshot: bytes, *, seed: int | None = None) -> tuple[Observation, dict[str, Any]]:
        """Returns what `reset` does. A seed draws a new future, and what a known snapshot lacks."""
        return self._single(self._batch.restore(snapshot, None, [seed]).views)

    def configure(self, **changes: Any) -> None:
        """Changes options such as `level`, `build` and `map` from the next episode on. `None` undoes a change."""
        self._batch.configure(changes)

    def curriculum_state(self) -> dict[str, Any]:
        """Plain JSON. Give it as the `curriculum` option to resume."""
        return self._batch.curriculum_state()

    def render(self) -> Any:
        """The game as the agent sees it: pixels under the `render_mode` "rgb_array", and text under "ansi"."""
        return self._batch.render()

    def close(self) -> None:
        self._batch.close()

    def _single(self, views: Views) -> tuple[Observation, dict[str, Any]]:
        return observation_row(views.observations, 0), self._layout.single_info(views.info)
