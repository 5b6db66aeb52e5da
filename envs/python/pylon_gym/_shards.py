"""Writes the arrays that agents/rollout/shard.ts writes. docs/checkpoints.md describes them."""

import contextlib
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np

from pylon_gym._files import write_atomically
from pylon_gym._layout import Array, Observation
from pylon_gym._vector import VectorEnv

Manifest = dict[str, Any]
Policy = Callable[[Observation], Array]


class _AgentRandom:
    """Baagøe's Alea, seeded as the `random` baseline seeds it, so that both draw the same numbers."""

    def __init__(self, seed: str) -> None:
        self._hash: float = 0xEFC8249D
        blanks = [self._mash(" ") for _ in range(3)]
        self._state = [(blank - self._mash(f"agent:{seed}")) % 1 for blank in blanks]
        self._carry = 1

    def below(self, count: int) -> int:
        whole, fraction = divmod(2091639 * self._state.pop(0) + self._carry / 2**32, 1)
        self._carry = int(whole)
        self._state.append(fraction)
        return int(fraction * count)

    def _mash(self, text: str) -> float:
        for character in text:
            whole, fraction = divmod(0.02519603282416938 * (self._hash + ord(character)), 1)
            whole, fraction = divmod(fraction * whole, 1)
            self._hash = whole + fraction * 2**32
        return int(self._hash) % 2**32 / 2**32


def _idle(env: VectorEnv, seed: str) -> Policy:
    return lambda _: np.zeros(env.action_space.shape or (), np.int32)


def _random(env: VectorEnv, seed: str) -> Policy:
    random = _AgentRandom(seed)
    space: Any = env.single_action_space
    starts: list[int] = np.cumsum(space.nvec)[:-1].tolist() if space.shape else []

    def act(_: Observation) -> Array:
        legal = [np.flatnonzero(mask) for mask in np.split(env.action_masks()[0], starts)]
        return np.reshape([choices[random.below(len(choices))] for choices in legal], (1, *space.shape))

    return act


def _expert(env: VectorEnv, seed: str) -> Policy:
    return lambda _: env.expert_actions()


AGENTS: dict[str, Callable[[VectorEnv, str], Policy]] = {"idle": _idle, "random": _random, "expert": _expert}
"""Each makes the policy for one game, in a batch of one."""


class _Column:
    """An array that grows by rows. They wait on disk, so memory does not grow with it."""

    def __init__(self, file: IO[bytes], first: Array) -> None:
        self._file = file
        self._dtype = first.dtype.str
        self._row_shape = first.shape[1:]
        self._rows = 0

    def append(self, rows: Array) -> None:
        self._file.write(rows.tobytes())
        self._rows += len(rows)

    def write_npy(self, target: IO[bytes]) -> None:
        header = {"descr": self._dtype, "fortran_order": False, "shape": (self._rows, *self._row_shape)}
        np.lib.format.write_array_header_1_0(target, header)
        self._file.seek(0)
        shutil.copyfileobj(self._file, target)


def shard_path(folder: Path, shard: int) -> Path:
    return folder / f"shard-{shard:06}.npz"


def make_env(manifest: Manifest, modules: list[str]) -> VectorEnv:
    """A batch of one, which unlike an `Env` may have two players."""
    env = VectorEnv(manifest["env"], 1, autoreset_mode="Disabled", modules=modules, **manifest["options"])
    # A shard holds a text as its bytes.
    env._layout.decodes_text = False
    return env


def write_shard(env: VectorEnv, manifest: Manifest, folder: Path, shard: int) -> None:
    start = shard * manifest["gamesPerShard"]
    games = range(start, min(start + manifest["gamesPerShard"], manifest["games"]))
    first_seed = int(manifest["firstSeed"])
    seed_type = f"<U{len(str(first_seed + games[-1]))}"
    columns: dict[str, _Column] = {}
    with contextlib.ExitStack() as files:

        def append(**arrays: Observation) -> None:
            for name, rows in arrays.items():
                if isinstance(rows, dict):
                    append(**{f"{name}.{part}": array for part, array in rows.items()})
                    continue
                if name not in columns:
                    columns[name] = _Column(files.enter_context(tempfile.TemporaryFile(dir=folder)), rows)
                columns[name].append(rows)

        for game in games:
            append(seeds=np.array([str(first_seed + game)], seed_type))
            _play(env, manifest, first_seed + game, append)
        _write_npz(shard_path(folder, shard), columns)


def _play(env: VectorEnv, manifest: Manifest, seed: int, append: Callable[..., None]) -> None:
    observations, _ = env.reset(seed=seed)
    act = AGENTS[manifest["agent"]](env, str(seed))
    steps, ended = 0, False
    while not ended:
        actions = act(observations).astype("<i4")
        append(observations=observations, masks=env.action_masks(), actions=actions)
        observations, rewards, terminated, truncated, info = env.step(actions)
        append(rewards=rewards, terminated=terminated, truncated=truncated)
        steps, ended = steps + 1, terminated[0] or truncated[0]
    players = manifest["spaces"].get("players")
    outcomes = info[f"{players[0]['name']}.outcome" if players else "outcome"]
    append(final_observations=observations, lengths=np.array([steps], "<i4"), outcomes=outcomes.astype("<U4"))


def _write_npz(path: Path, columns: dict[str, _Column]) -> None:
    with write_atomically(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, column in columns.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                column.write_npy(entry)
