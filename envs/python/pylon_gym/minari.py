"""A rollout as a Minari data set. It needs the `minari` extra. docs/checkpoints.md describes both."""

import dataclasses
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gymnasium
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.storage.datasets_root_dir import get_dataset_path

from pylon_gym._layout import Array, Layout, part_of
from pylon_gym._shards import Manifest, shard_path

__all__ = ["create_dataset"]

_SEED_LIMIT = 2**63
"""HDF5 holds no larger integer."""


def create_dataset(
    rollout: str | os.PathLike[str], dataset_id: str, *, player: int = 0, **metadata: Any
) -> minari.MinariDataset:
    """Stores the games in a rollout's folder as a new local data set, such as `pylon/expert-v0`.

    Of two players it takes the side of `player`. `metadata`, such as `author`, goes to Minari's
    `create_dataset_from_buffers`.
    """
    folder = Path(rollout)
    manifest = _read_manifest(folder)
    side = _Side(manifest, player)
    path = get_dataset_path(dataset_id)
    if path.exists():
        raise FileExistsError(f"Minari already has a data set {dataset_id}, in {path}")
    defaults: dict[str, Any] = {
        "algorithm_name": manifest["agent"],
        "description": f"{manifest['games']} games of {manifest['env']}, by pylon-gym {manifest['pylonGymVersion']}",
        "eval_env": side.spec,
        # JPEG would alter an array that Minari takes for an image.
        "jpeg_encoding": False,
    }
    # Minari reads the episodes once, so a generator keeps only one shard in memory.
    episodes: Any = (each for shard in range(manifest["shards"]) for each in side.episodes(shard_path(folder, shard)))
    try:
        dataset: minari.MinariDataset = minari.create_dataset_from_buffers(
            dataset_id, episodes, side, **defaults | metadata
        )
    except BaseException:
        shutil.rmtree(path, ignore_errors=True)
        raise
    return dataset


def _read_manifest(folder: Path) -> Manifest:
    try:
        manifest: Manifest = json.loads((folder / "manifest.json").read_bytes())
        version, shards = manifest["formatVersion"], manifest["shards"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{folder} is not a rollout, since its manifest.json cannot be read: {error}") from error
    if version != 1:
        raise ValueError(f"{folder} is a rollout of format version {version}, and only version 1 is known")
    missing = next((shard for shard in range(shards) if not shard_path(folder, shard).exists()), None)
    if missing is not None:
        raise ValueError(f"{shard_path(folder, missing)} is missing: run the same rollout again to finish it")
    return manifest


class _Side(gymnasium.Env[Any, Any]):
    """One player's part of a rollout. Minari takes the spaces and the spec from an `Env`, and this needs no server."""

    def __init__(self, manifest: Manifest, player: int) -> None:
        players = manifest["spaces"].get("players", [])
        sides = players or [manifest["spaces"]]
        if player not in range(len(sides)):
            raise ValueError(f"This rollout has no player {player}")
        layout = Layout({**sides[player], "info": []}, decodes_text=False)
        self.observation_space, self.action_space = layout.observation_space, layout.action_space
        if not players:
            spec = gymnasium.spec(f"PylonGym/{manifest['env']}")
            self.spec = dataclasses.replace(spec, kwargs={**spec.kwargs, **manifest["options"]})
        self._layout = layout
        self._player = player
        self._name: str | None = players[player]["name"] if players else None
        before = [size for side in sides[:player] for size in side["action"]["sizes"]]
        self._components = slice(len(before), len(before) + len(sides[player]["action"]["sizes"]))
        self._choices = slice(sum(before), sum(before) + layout.mask_size)

    def episodes(self, path: Path) -> Iterator[EpisodeBuffer]:
        try:
            with path.open("rb") as file, np.load(file) as archive:
                shard = dict(archive)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(f"{path} is damaged, so delete it and run the same rollout again: {error}") from error
        seen, last = self._arrays(shard, "observations"), self._arrays(shard, "final_observations")
        count = len(shard["actions"])
        actions = shard["actions"].reshape(count, -1)[:, self._components].reshape(count, *self._layout.action_shape)
        rewards = shard["rewards"].reshape(count, -1)[:, self._player]
        ends = np.cumsum(shard["lengths"])
        for game, (seed, end, length) in enumerate(zip(map(int, shard["seeds"]), ends, shard["lengths"], strict=True)):
            steps = slice(end - length, end)
            observations: Any = {name: np.concatenate([seen[name][steps], last[name][[game]]]) for name in seen}
            yield EpisodeBuffer(
                seed=seed if seed < _SEED_LIMIT else None,
                observations=observations if len(observations) > 1 else next(iter(observations.values())),
                actions=actions[steps].astype(np.int64),
                rewards=rewards[steps],
                terminations=shard["terminated"][steps],
                truncations=shard["truncated"][steps],
                # Minari has an info for each observation, and nothing is allowed after the last.
                infos={"action_mask": np.pad(shard["masks"][steps, self._choices], [(0, 1), (0, 0)])},
            )

    def _arrays(self, shard: dict[str, Array], key: str) -> dict[str, Array]:
        if key in shard:
            return {key.removeprefix("final_"): shard[key]}
        return part_of(f"{key}.{self._name}" if self._name else key, shard)
