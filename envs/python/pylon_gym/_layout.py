"""An environment's spaces, and the arrays that carry them."""

import string
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

Array = NDArray[Any]
Observation = Array | dict[str, Array]
"""A `text` observation is a `str` in place of its array, and in a batch a tuple of them."""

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


def part_of(player: str, joint: dict[str, Any]) -> dict[str, Any]:
    """One player's entries of a joint observation or info, under their own names."""
    prefix = f"{player}."
    return {name.removeprefix(prefix): value for name, value in joint.items() if name.startswith(prefix)}


class InfoRows(NamedTuple):
    values: Array
    """One row for each game, and one column for each field."""
    texts: Array
    """A `text` field's value is an index into this list."""
    refusals: list[list[str | None]] | None = None
    """If the step had intents: for each game, the answer to each."""


class Views(NamedTuple):
    observations: Observation
    info: InfoRows


class Transition(NamedTuple):
    views: Views
    rewards: Array
    terminated: Array
    truncated: Array
    final: Views | None
    """Under same-step reset, a row for each game that ended."""


class Layout:
    """Built from the `spaces` of the server's reply to `make`."""

    def __init__(self, declared: dict[str, Any], decodes_text: bool = True) -> None:
        self.declared = declared
        self.decodes_text = decodes_text
        self._arrays = declared["observation"]
        self._info = [
            (field["name"], field["kind"], np.array(field["labels"], dtype=object) if "labels" in field else None)
            for field in declared["info"]
        ]
        self.boxes = boxes = {
            array["name"]: spaces.Box(array["low"], array["high"], array["shape"], np.dtype(array["dtype"]).type)
            for array in self._arrays
        }
        parts: list[tuple[str, Space[Any]]] = [
            (array["name"], _text_space(array) if array.get("is_text") and decodes_text else boxes[array["name"]])
            for array in self._arrays
        ]
        self.observation_space: Space[Any] = parts[0][1] if len(parts) == 1 else spaces.Dict(parts)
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
        self._mask_starts = np.cumsum([0, *action["sizes"][:-1]])

        self.players: dict[str, Layout] = {player["name"]: Layout(player) for player in declared.get("players", [])}
        self.reward_shape: tuple[int, ...] = (len(self.players),) if self.players else ()

    def read_observations(self, frames: Sequence[memoryview]) -> Observation:
        arrays = {
            array["name"]: self._decode(array, read_array(frame, array["dtype"], *array["shape"]))
            for array, frame in zip(self._arrays, frames, strict=True)
        }
        return next(iter(arrays.values())) if len(arrays) == 1 else arrays

    def read_info(self, frame: memoryview, texts: list[str], refusals: Any = None) -> InfoRows:
        return InfoRows(
            np.frombuffer(frame, np.float64).reshape(-1, len(self._info)), np.array(texts, dtype=object), refusals
        )

    def single_info(self, rows: InfoRows) -> dict[str, Any]:
        """The info of the first game."""
        info = {
            name: _PLAIN_TYPES[kind](value) if kind in _PLAIN_TYPES else _words(labels, rows)[int(value)]
            for (name, kind, labels), value in zip(self._info, rows.values[0].tolist(), strict=True)
        }
        return info if rows.refusals is None else info | {"refusals": rows.refusals[0]}

    def vector_info(self, rows: InfoRows, present: Array) -> dict[str, Any]:
        """Gymnasium's form: an array for each key, and under `_key` a mask of the games that have it."""
        info = {}
        for (name, kind, labels), column in zip(self._info, rows.values.T, strict=True):
            values = column.astype(_ARRAY_TYPES.get(kind, np.intp))
            info[name] = values if kind in _ARRAY_TYPES else _words(labels, rows)[values]
            info["_" + name] = present.copy()
        if rows.refusals is not None:
            info["refusals"], info["_refusals"] = np.fromiter(rows.refusals, object), present.copy()
        return info

    def sample(self, masks: Array, random: np.random.Generator) -> Array:
        """For each row of `masks`, a uniform choice among the unmasked ones in each component."""
        counts = np.add.reduceat(masks, self._mask_starts, axis=1, dtype=np.intp).ravel()
        chosen = np.flatnonzero(masks)[np.cumsum(counts) - 1 - random.integers(counts)]
        actions: Array = chosen.reshape(len(masks), -1) % self.mask_size - self._mask_starts
        return actions.reshape(-1, *self.action_shape)

    def _decode(self, array: dict[str, Any], rows: Array) -> Any:
        if not (array.get("is_text") and self.decodes_text):
            return rows
        return tuple(row.tobytes().rstrip(b"\0").decode() for row in rows)


def _text_space(array: dict[str, Any]) -> spaces.Text:
    return spaces.Text(array["shape"][0], min_length=0, charset=string.printable)


def _words(labels: Array | None, rows: InfoRows) -> Array:
    return rows.texts if labels is None else labels
