"""Saves recordings on the client's side. The server sends their bytes, and writes no file."""

import os
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any


class RecordingError(OSError, ValueError):
    """A recording cannot be saved. As with any `ValueError`, no game has changed."""


class RecordingFolder:
    """Saves each recording under the next free number, and keeps in memory those that it could not save yet."""

    def __init__(self, folder: Any) -> None:
        if not isinstance(folder, str | os.PathLike):
            raise ValueError(f"record is the path of a folder, not {folder!r}")
        self._folder = Path(folder).resolve()
        self._number = 1
        self._unsaved: deque[memoryview] = deque()
        self._last_step_key: str | None = None
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ValueError(f"Cannot record to {folder}: {error}") from error

    def add(self, recordings: Iterable[memoryview], step_key: str | None = None) -> None:
        """A repeated step gets the same reply again, whose recordings must not be added twice."""
        if step_key is None or step_key != self._last_step_key:
            self._unsaved.extend(recordings)
            self._last_step_key = step_key

    def save(self) -> None:
        while self._unsaved:
            try:
                created = _create_atomically(self._folder / f"game-{self._number:06}.pylon", self._unsaved[0])
            except OSError as error:
                raise RecordingError(
                    error.errno,
                    f"Cannot record to {self._folder}: {error.strerror}. "
                    "The recording is kept in memory: repeat this call once the folder can be written.",
                ) from error
            if created:
                self._unsaved.popleft()
            self._number += 1


def _create_atomically(path: Path, content: memoryview) -> bool:
    """False if the name is taken. It reserves the name as `createAtomically` in envs/files/atomic-write.ts does."""
    if path.exists():
        return False
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        if path.exists():
            partial.unlink()
            return False
        partial.write_bytes(content)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
    return True
