from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from pylon_gym._batch import DEFAULT_TIMEOUT, RemoteBatch
from pylon_gym._layout import Array, Observation, Transition, Views, observation_row
from pylon_gym._rendering import render_metadata
from pylon_gym._seeds import read_seed
from pylon_gym._views import Catalog, GameState, MapInfo


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Array]):
    """`num_envs` games that step in one message. The other arguments are those of `Env`.

    The option `workers` is the number of the server's threads that share the games.
    The option `max_episode_steps` truncates each game's episodes, as `TimeLimit` does for one `Env`.
    """

    metadata = render_metadata()

    def __init__(
        self,
        env_id: str = "Melee-v0",
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        address: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        # Older Gymnasium closes an environment when it is collected, even one that failed to start.
        self.closed = True
        self.render_mode = render_mode
        # `make_vec` passes on the arguments of `gymnasium.make`. No checker wraps a batch, so this one has no effect.
        options.pop("disable_env_checker", None)
        mode = _read_mode(autoreset_mode)
        self._batch = RemoteBatch(env_id, num_envs, mode.name.lower(), address, timeout, options, render_mode)
        self.closed = False
        self._layout = self._batch.layout
        self.metadata = {"autoreset_mode": mode, **render_metadata()}
        self.num_envs = int(num_envs)
        self.single_observation_space = self._layout.observation_space
        self.single_action_space = self._layout.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_fields = self._layout.observation_fields
        self.action_names = self._layout.action_names
        self.spaces = self._layout.declared
        self._action_shape = (self.num_envs, *self._layout.action_shape)
        self._all_games = np.ones(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """An integer seed gives game `i` the seed `seed + i`.

        `options["reset_mask"]` chooses the games to reset. Other options are passed to `configure` for those games.
        """
        others = dict(options or {})
        chosen = np.asarray(others.pop("reset_mask", self._all_games))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not {chosen.dtype} of shape {chosen.shape}")
        seeds = _spread_seed(seed, self.num_envs)
        if others:
            self._batch.configure(others, np.flatnonzero(chosen))
        views = self._batch.reset(seeds, chosen.tolist())
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return views.observations, self._layout.vector_info(views.info, chosen)

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        return self._results(self._batch.step(actions, self._action_shape))

    def step_async(self, actions: Any) -> None:
        """Starts a step and returns at once. No other request can be made until `step_wait`."""
        self._batch.send_step(actions, self._action_shape)

    def step_wait(self) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """Returns or raises what `step` would have."""
        return self._results(self._batch.receive_step())

    def action_masks(self) -> Array:
        """One row for each game, true for each action that would be carried out now. It costs no request."""
        return self._batch.action_masks()

    def expert_actions(self) -> Array:
        """What the scripted expert would do now, in the form that `step` takes."""
        return self._batch.expert_actions()

    def sample_actions(self) -> Array:
        """As `Env.sample_actions`, in the form that `step` takes."""
        return self._layout.sample(self._batch.action_masks(), self.action_space.np_random)

    def nearest_action(self, text: str, *, player: int = 0) -> str:
        """As `Env.nearest_action`."""
        return self._batch.nearest_action(text, player)

    def game_state(self, game: int, *, whole: bool = False, player: int = 0) -> GameState:
        """As `Env.game_state`, of the game with that index."""
        return self._batch.game_state(game, whole, player)

    def map_info(self, game: int, *, player: int = 0) -> MapInfo:
        """As `Env.map_info`, of the game with that index."""
        return self._batch.map_info(game, player)

    def catalog(self) -> Catalog:
        """The figures of this environment's units, upgrades and abilities."""
        return self._batch.catalog()

    def snapshot(self, game: int, *, known: bool = False, player: int = 0) -> bytes:
        """As `Env.snapshot`, of the game with that index."""
        return self._batch.snapshot(game, known, player)

    def restore(
        self,
        snapshot: bytes | Sequence[bytes],
        games: Sequence[int] | Array | None = None,
        *,
        seed: int | Sequence[int | None] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Puts the games with the given indices, or all, in the snapshot's state, or each in its own of a list.

        `seed` is as in `reset`, but counts along `games`. Returns what `reset` does.
        """
        seeds = _spread_seed(seed, self.num_envs if games is None else np.size(games))
        views = self._batch.restore(snapshot, games, seeds).views
        return views.observations, self._layout.vector_info(views.info, self._all_games)

    def configure(self, games: Sequence[int] | Array | None = None, **changes: Any) -> None:
        """As `Env.configure`, for the games with the given indices, or all. Episodes under way are not affected."""
        self._batch.configure(changes, games)

    def curriculum_state(self) -> dict[str, Any]:
        """The progress of the one curriculum that all the games share. Give it as `curriculum` to resume."""
        return self._batch.curriculum_state()

    def render(self) -> tuple[Any, ...] | None:
        """As `Env.render`, for each game."""
        return None if self.render_mode is None else tuple(map(self._batch.render, range(self.num_envs)))

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _results(self, transition: Transition) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        views, rewards, terminated, truncated, final = transition
        info = self._layout.vector_info(views.info, self._all_games)
        if final is not None:
            info.update(self._final_info(final, terminated | truncated))
        return views.observations, rewards, terminated, truncated, info

    def _final_info(self, final: Views, ended: Array) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, dtype=object)
        for row, game in enumerate(np.flatnonzero(ended)):
            observations[game] = observation_row(final.observations, row)
        rows = np.zeros((self.num_envs, final.info.values.shape[1]))
        rows[ended] = final.info.values
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": self._layout.vector_info(final.info._replace(values=rows), ended),
            "_final_info": ended.copy(),
        }


def _spread_seed(seed: Any, games: int) -> list[int | None]:
    if np.ndim(seed) == 0:
        first = read_seed(seed)
        return [None if first is None else first + game for game in range(games)]
    if len(seed) != games:
        raise ValueError(f"Expected {games} seeds, one a game, but got {len(seed)}")
    return [read_seed(each) for each in seed]


def _read_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = ", ".join(repr(each.value) for each in AutoresetMode)
        raise ValueError(f"autoreset_mode is an AutoresetMode or one of {choices}, not {mode!r}") from None
