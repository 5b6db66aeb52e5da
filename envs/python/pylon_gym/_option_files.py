"""Options that name a file. The server parses the bytes, but never opens a client's path."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pylon_gym._connection import MAX_FRAME_BYTES


def map_pool(pool: Any, change: Callable[[Any, int | None], Any]) -> Any:
    """An option's value, or its list of values with or without weights, with each value changed."""
    if not isinstance(pool, list | tuple):
        return change(pool, None)
    return [
        {**entry, "value": change(entry["value"], i)}
        if isinstance(entry, dict) and "value" in entry
        else change(entry, i)
        for i, entry in enumerate(pool)
    ]


def attach_files(options: dict[str, Any], description: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
    """The `options` and `files` of a `make` request, and its frames. `description` is the reply to `describe`."""
    plain = {name: list(value) if isinstance(value, range) else value for name, value in options.items()}
    files, frames = [], []

    def attach(spec: dict[str, Any], value: Any, index: int | None) -> Any:
        if not _is_path(value, spec["choices"]):
            return value
        name = _file_of(spec, os.fspath(value))
        frames.append(_read(spec, Path(name)))
        files.append({"option": spec["name"], "name": name, **({} if index is None else {"index": index})})
        return None

    for spec in description["options"]:
        if spec["file"] and spec["name"] in plain:
            plain[spec["name"]] = map_pool(plain[spec["name"]], functools.partial(attach, spec))
    return {"options": plain, "files": files}, frames


def _file_of(spec: dict[str, Any], name: str) -> str:
    if "file_in_folder" not in spec or not os.path.isdir(name):
        return name
    # An older server names only one.
    paths = [os.path.join(name, each) for each in spec.get("files_in_folder", [spec["file_in_folder"]])]
    return next(filter(os.path.exists, paths), paths[-1])


def _is_path(value: object, choices: list[str]) -> bool:
    return isinstance(value, os.PathLike) or (isinstance(value, str) and value.lower() not in map(str.lower, choices))


def _read(spec: dict[str, Any], path: Path) -> bytes:
    reason = f"it is not a file of at most {MAX_FRAME_BYTES} bytes"
    try:
        if path.stat().st_size <= MAX_FRAME_BYTES and path.is_file():
            return path.read_bytes()
    except OSError as error:
        reason = str(error.strerror)
    accepted = " or ".join([*(f'"{choice}"' for choice in spec["choices"]), "a file's path"])
    raise ValueError(f'Option {spec["name"]} takes {accepted}, and "{path}" cannot be read: {reason}')
