from typing import Any

import gymnasium

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch, Views
from pylon_gym._layout import Array, Observation, observation_row
from pylon_gym._rendering import render_metadata
from pylon_gym._seeds import read_seed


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

    def snapshot(self) -> bytes:
        """The current episode's whole state. Any environment with the same options and version can restore it."""
        return self._batch.snapshot()

    def restore(self, snapshot: bytes) -> tuple[Observation, dict[str, Any]]:
        """Returns what `reset` does."""
        return self._single(self._batch.restore(snapshot).views)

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
