"""Environments that are made and closed must leave no process behind."""

import contextlib
import multiprocessing
import os
import uuid
from collections.abc import Iterator

import psutil

import pylon_gym

# Servers inherit it, so they can be found even after their parent has gone.
MARK = "PYLON_GYM_SOAK"
START_METHODS = ["none", *(method for method in ["fork", "spawn"] if method in multiprocessing.get_all_start_methods())]


def _play() -> None:
    with contextlib.closing(pylon_gym.Env()) as env:
        env.reset(seed=1)
        env.step(0)


def _servers(mark: str) -> Iterator[psutil.Process]:
    for process in psutil.process_iter(["cmdline"]):
        if "--exit-with-stdin" in (process.info["cmdline"] or []):
            with contextlib.suppress(psutil.Error):
                if process.environ().get(MARK) == mark:
                    yield process


def count_leftovers(rounds: int, start_method: str) -> int:
    """Each round has an environment of its own, in a child unless the method is "none". One stays open meanwhile."""
    mark = os.environ[MARK] = str(uuid.uuid4())
    with contextlib.closing(pylon_gym.Env()) as kept:
        kept.reset(seed=1)
        if len(list(_servers(mark))) != 1:
            raise RuntimeError("A running server cannot be seen, so a leftover one could not be")
        for _ in range(rounds):
            if start_method == "none":
                _play()
                continue
            child = multiprocessing.get_context(start_method).Process(target=_play)  # type: ignore[attr-defined]
            child.start()
            child.join()
            if child.exitcode != 0:
                raise RuntimeError(f"A child failed with the exit code {child.exitcode}")
        kept.step(0)
    return len(list(_servers(mark)))
