"""What `step` takes beside integers: names in their place, and intents."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pylon_gym._layout import Array


class Input(NamedTuple):
    components: list[Any]
    """An integer or a name for each."""
    intents: list[Any] | None


def _is_list(given: Any) -> bool:
    return isinstance(given, list | tuple) or (
        isinstance(given, np.ndarray) and given.dtype.kind in "OU" and given.ndim > 0
    )


def has_extras(given: Any) -> bool:
    if _is_list(given):
        return len(given) == 0 or any(map(has_extras, given))
    return isinstance(given, str | Mapping)


def read_input(given: Any, shape: tuple[int, ...]) -> Input:
    """One game's or player's: an action, a list of intents, or both in a dict. Without an action, all is 0."""
    action, intents = given, None
    if isinstance(given, Mapping):
        if not given.keys() <= {"action", "intents"}:
            raise ValueError(
                f"Expected an action, a list of intents, or a dict of action and intents, not {given!r:.120}"
            )
        action, intents = given.get("action", np.zeros(shape, int)), given.get("intents")
        if intents is not None and not _is_list(intents):
            raise ValueError(f"intents is a list, not {intents!r:.120}")
    elif _is_list(given) and all(isinstance(each, Mapping) for each in given):
        action, intents = np.zeros(shape, int), given
    components = np.asarray(action, dtype=object)
    if components.shape != shape:
        raise ValueError(f"Expected actions of shape {shape}, but got {components.shape}")
    return Input(components.ravel().tolist(), None if intents is None else list(intents))


def split_inputs(inputs: Any, games: int, shape: tuple[int, ...]) -> tuple[Array, list[dict[str, Any]]]:
    """From an input for each game to the integers, and the `extras` of a `step` request."""
    if not _is_list(inputs) or len(inputs) != games:
        raise ValueError(f"Expected a list of {games} actions, one a game, but got {inputs!r:.120}")
    numbers, extras = [], []
    for game, given in enumerate(inputs):
        components, intents = read_input(given, shape)
        numbers.append([0 if isinstance(each, str) else each for each in components])
        names = [each if isinstance(each, str) else None for each in components]
        own = {"names": names} if any(name is not None for name in names) else {}
        extras.append({"game": game, **own, **({} if intents is None else {"intents": intents})})
    return np.reshape(numbers, (games, *shape)), extras


def read_integers(actions: Any, shape: tuple[int, ...]) -> Array:
    """As the server takes them."""
    given = np.asarray(actions)
    if given.shape != shape:
        raise ValueError(f"Expected actions of shape {shape}, but got {given.shape}")
    if given.dtype.kind not in "iu":
        raise ValueError(f"Actions are integers, but got {given.dtype} ({actions!r:.80})")
    narrow = given.astype("<i4")
    if (narrow != given).any():
        raise ValueError(f"Action {given[narrow != given].flat[0]} is out of range")
    return narrow
