"""An environment's spaces, and the arrays that carry them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

Array = NDArray[Any]
Observation = Array | dict[str, Array]

_ARRAY_TYPES = {"int": np.int64, "float": np.float64, "bool": np.bool_}
_PLAIN_TYPES = {"int": int, "float": float, "bool": bool}


def read_array(frame: bytes | memoryview, dtype: Any, *row_shape: int) -> Array:
    """A writable, aligned array. The frame is copied only if it is read-only or unaligned."""
    array = np.frombuffer(frame, dtype).reshape(-1, *row_shape)
    return array if array.flags.behaved else array.copy()


def observation_row(observations: Observation, row: int) -> Observation:
    if isinstance(observations, dict):
        return {name: array[row] for name, array in observations.items()}
    picked: Array = observations[row]
    return picked


class InfoRows(NamedTuple):
    values: Array
    """One row for each game, and one column for each field."""
    texts: Array
    """A `text` field's value is an index into this list."""


class Layout:
    """Built from the `spaces` of the server's reply to `make`."""

    def __init__(self, declared: dict[str, Any]) -> None:
        self._arrays = declared["observation"]
        self._info = [
            (field["name"], field["kind"], np.array(field["labels"], dtype=object) if "labels" in field else None)
            for field in declared["info"]
        ]
        boxes = {
            array["name"]: spaces.Box(array["low"], array["high"], array["shape"], np.dtype(array["dtype"]).type)
            for array in self._arrays
        }
        self.observation_space: Space[Any] = (
            next(iter(boxes.values())) if len(boxes) == 1 else spaces.Dict(list(boxes.items()))
        )
        self.observation_fields: dict[str, list[str]] = {array["name"]: array["fields"] for array in self._arrays}
        self.observation_frames = len(self._arrays)

        action = declared["action"]
        discrete = action["kind"] == "discrete"
        self.action_space: Space[Any] = (
            spaces.Discrete(action["sizes"][0]) if discrete else spaces.MultiDiscrete(action["sizes"])
        )
        self.action_shape: tuple[int, ...] = () if discrete else (len(action["sizes"]),)
        self.action_names: list[str] = action["names"]
        self.mask_size: int = sum(action["sizes"])

        self.players: dict[str, Layout] = {player["name"]: Layout(player) for player in declared.get("players", [])}
        self.reward_shape: tuple[int, ...] = (len(self.players),) if self.players else ()

    def read_observations(self, frames: Sequence[memoryview]) -> Observation:
        arrays = {
            array["name"]: read_array(frame, array["dtype"], *array["shape"])
            for array, frame in zip(self._arrays, frames, strict=True)
        }
        return next(iter(arrays.values())) if len(arrays) == 1 else arrays

    def read_info(self, frame: memoryview, texts: list[str]) -> InfoRows:
        return InfoRows(np.frombuffer(frame, np.float64).reshape(-1, len(self._info)), np.array(texts, dtype=object))

    def single_info(self, rows: InfoRows) -> dict[str, Any]:
        """The info of the first game."""
        return {
            name: _PLAIN_TYPES[kind](value) if kind in _PLAIN_TYPES else _words(labels, rows)[int(value)]
            for (name, kind, labels), value in zip(self._info, rows.values[0].tolist(), strict=True)
        }

    def vector_info(self, rows: InfoRows, present: Array) -> dict[str, Any]:
        """Gymnasium's form: an array for each key, and under `_key` a mask of the games that have it."""
        info = {}
        for (name, kind, labels), column in zip(self._info, rows.values.T, strict=True):
            values = column.astype(_ARRAY_TYPES.get(kind, np.intp))
            info[name] = values if kind in _ARRAY_TYPES else _words(labels, rows)[values]
            info["_" + name] = present.copy()
        return info


def _words(labels: Array | None, rows: InfoRows) -> Array:
    return rows.texts if labels is None else labels
