"""Options that name a file. The server parses the bytes, but never opens a client's path."""

import os
from pathlib import Path
from typing import Any

from pylon_gym._connection import MAX_FRAME_BYTES


def attach_files(options: dict[str, Any], description: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
    """The `options` and `files` of a `make` request, and its frames. `description` is the reply to `describe`."""
    plain = dict(options)
    files, frames = [], []
    for spec in description["options"]:
        if spec["file"] and _is_path(options.get(spec["name"]), spec["choices"]):
            name = os.fspath(plain.pop(spec["name"]))
            if "file_in_folder" in spec and os.path.isdir(name):
                # An older server names only one.
                paths = [os.path.join(name, each) for each in spec.get("files_in_folder", [spec["file_in_folder"]])]
                name = next(filter(os.path.exists, paths), paths[-1])
            frames.append(_read(spec, Path(name)))
            files.append({"option": spec["name"], "name": name})
    return {"options": plain, "files": files}, frames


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
