"""Python functions as opponents. The server plays them as a second player, whom the learner never sees."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pylon_gym._inputs import read_integers
from pylon_gym._layout import Array, Layout, Observation, Transition, Views, part_of
from pylon_gym._option_files import map_pool

Opponent = Callable[[Observation, Array], Any]
"""From the observations and masks of its games, a row for each, to their actions."""


def has_function(option: Any) -> bool:
    found: list[bool] = []
    map_pool(option, lambda value, _: found.append(callable(value)))
    return any(found)


class FunctionOpponents:
    def __init__(self) -> None:
        self._functions: dict[str, Opponent] = {}
        """By the `build` that their games have in the info."""

    def replace_functions(self, option: Any) -> Any:
        """The option `opponent`, as the server takes it."""
        return map_pool(option, lambda value, _: self._entry_for(value) if callable(value) else value)

    def learner_layout(self, joint: Layout) -> Layout:
        """Call it once, with the layout of both players."""
        (self._learner, first), (self._rival, self._second) = joint.players.items()
        fields = joint.declared["info"]
        own_info = len(first.declared["info"])
        self._columns = [*range(own_info), *range(own_info + len(self._second.declared["info"]), len(fields))]
        self._build_column = [field["name"] for field in fields].index("build")
        self._mask_size = first.mask_size
        info = first.declared["info"] + [fields[column] for column in self._columns[own_info:]]
        return Layout({key: first.declared[key] for key in ("observation", "action")} | {"info": info})

    def take(self, joint: Transition, masks: Array, keeps_endings: bool) -> tuple[Transition, Array]:
        """Keeps the second player's part of a transition and its masks, and returns the learner's."""
        info = joint.views.info
        self._builds = info.texts[info.values[:, self._build_column].astype(np.intp)]
        if keeps_endings:
            self._builds[joint.terminated | joint.truncated] = ""
        self._observations = _arrays_of(self._rival, joint.views.observations)
        self._masks = masks[:, self._mask_size :]
        final = None if joint.final is None else self._learner_views(joint.final)
        own = joint._replace(views=self._learner_views(joint.views), rewards=joint.rewards[:, 0].copy(), final=final)
        return own, masks[:, : self._mask_size]

    def choose(self) -> Array:
        """The second player's actions. Each function is called once, with all the games that it plays."""
        sizes = self._second.declared["action"]["sizes"]
        actions = np.zeros((len(self._builds), len(sizes)), "<i4")
        for build in dict.fromkeys(build for build in self._builds if build.startswith("player:")):
            if build not in self._functions:
                raise ValueError(f"This game's opponent is the function {build}, which this environment was not given")
            games = np.flatnonzero(self._builds == build)
            chosen = self._functions[build](_rows(self._observations, games), self._masks[games])
            try:
                rows = read_integers(chosen, (len(games), *self._second.action_shape)).reshape(len(games), -1)
                if (wrong := (rows < 0) | (rows >= sizes)).any():
                    raise ValueError(f"Action {rows[wrong][0]} is out of range")
            except ValueError as error:
                raise ValueError(f"The opponent {build}: {error}") from None
            actions[games] = rows
        return actions

    def _entry_for(self, function: Opponent) -> dict[str, str]:
        """A function keeps its name for good, since episodes under way and snapshots go by it."""
        build = next((build for build, known in self._functions.items() if known == function), None)
        if build is None:
            build = f"player:{getattr(function, '__name__', type(function).__name__)[:100]}"
            build += f"#{len(self._functions)}" if build in self._functions else ""
            self._functions[build] = function
        return {"format": "player", "name": build.removeprefix("player:")}

    def _learner_views(self, views: Views) -> Views:
        info = views.info._replace(values=views.info.values[:, self._columns])
        return Views(_arrays_of(self._learner, views.observations), info)


def _arrays_of(player: str, joint: Observation) -> Observation:
    assert isinstance(joint, dict)
    arrays = part_of(player, joint)
    return arrays if len(arrays) > 1 else arrays.popitem()[1]


def _rows(observations: Any, games: Array) -> Any:
    if isinstance(observations, dict):
        return {name: _rows(rows, games) for name, rows in observations.items()}
    return tuple(observations[game] for game in games) if isinstance(observations, tuple) else observations[games]
