"""A batch of games on a server. `Env` and `VectorEnv` wrap it in Gymnasium's interfaces."""

import contextlib
import os
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pylon_gym._connection import Connection, Reply
from pylon_gym._errors import ServerError
from pylon_gym._layout import Array, InfoRows, Layout, Observation, read_array
from pylon_gym._option_files import attach_files
from pylon_gym._recordings import RecordingError, RecordingFolder
from pylon_gym._rendering import check_render_mode
from pylon_gym._seeds import read_seed
from pylon_gym._server import LocalServer

DEFAULT_TIMEOUT = 60.0
_CLOSE_SECONDS = 1.0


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


class _Step(NamedTuple):
    key: str
    """The server plays a step once, however often its key comes."""
    actions: bytes


class RemoteBatch:
    def __init__(
        self,
        env_id: str,
        games: int,
        autoreset: str,
        address: str | None,
        timeout: float,
        options: dict[str, Any],
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self._render_mode = render_mode
        if not (isinstance(timeout, int | float) and timeout > 0):
            raise ValueError(f"timeout is a number of seconds above 0, not {timeout!r}")
        options = dict(options)
        modules = _read_modules(options.pop("modules", ()), address)
        keys = options.pop("keys", None)
        if keys is not None and address is None:
            raise ValueError("keys are for a running server, so give its address too")
        # Lockstep spares the server a copy of every reply. `_check_idle` ensures that one request runs at a time.
        batch = {"games": games, "autoreset": autoreset, "workers": options.pop("workers", 0), "lockstep": True}
        # As in `gymnasium.make`, -1 means no limit.
        if (max_episode_steps := options.pop("max_episode_steps", None)) not in (None, -1):
            batch["max_episode_steps"] = max_episode_steps
        record, record_every = options.pop("record", None), options.pop("record_every", 1)
        self._recordings = None if record is None else RecordingFolder(record)
        if self._recordings:
            batch["record_every"] = record_every
        with contextlib.ExitStack() as cleanup:
            self.server: LocalServer | None = None
            if address is None:
                self.server = LocalServer([f"--module={os.fspath(path)}" for path in modules])
                cleanup.callback(self.server.stop)
                address = self.server.address
            self._connection = Connection(address, timeout, keys)
            cleanup.callback(self._connection.close)

            self._description, _ = self._connection.request({"op": "describe", "env": env_id})
            settings, frames = attach_files(options, self._description)
            made, _ = self._connection.request({"op": "make", "env": env_id, **batch, **settings}, frames)
            self._token: str = made["batch"]
            if self.server is None or self._recordings:
                cleanup.callback(_free_games, self._connection, self._token, os.getpid(), self._recordings)
            self.layout = Layout(made["spaces"])
            self._masks: Array | None = None
            self._steps_sent = 0
            # A step that was sent, and whose result has not been returned.
            self._pending_step: _Step | None = None
            # This also runs when the batch is garbage collected, and at exit.
            self._finalizer = weakref.finalize(self, cleanup.pop_all().close)

    def reset(self, seeds: Sequence[int | None], mask: list[bool] | None = None) -> Views:
        # As text, since JSON numbers lose digits.
        fields: dict[str, Any] = {"seeds": [None if seed is None else str(read_seed(seed)) for seed in seeds]}
        if mask is not None:
            fields["mask"] = mask
        self._save_recordings()
        return self._read_transition(*self._request("reset", fields)).views

    def step(self, actions: Any, shape: tuple[int, ...]) -> Transition:
        self._check_idle()
        try:
            self.send_step(actions, shape)
            return self.receive_step()
        finally:
            self._connection.stop_waiting()

    def send_step(self, actions: Any, shape: tuple[int, ...]) -> None:
        given = np.asarray(actions)
        if given.shape != shape:
            raise ValueError(f"Expected actions of shape {shape}, but got {given.shape}")
        if given.dtype.kind not in "iu":
            raise ValueError(f"Actions are integers, but got {given.dtype} ({actions!r:.80})")
        narrow = given.astype("<i4")
        if (narrow != given).any():
            raise ValueError(f"Action {given[narrow != given].flat[0]} is out of range")
        self._check_idle()
        if self._recordings:
            self._recordings.save()
        frame = narrow.tobytes()
        if self._pending_step is None:
            self._steps_sent += 1
            self._pending_step = _Step(f"{os.getpid()}/{self._steps_sent}", frame)
        elif self._pending_step.actions != frame:
            raise ValueError(
                "The last step was interrupted, and may have been played. "
                "Repeat it with the same actions to get its result, or reset."
            )
        self._connection.send({"op": "step", "batch": self._token, "key": self._pending_step.key}, [frame])

    def receive_step(self) -> Transition:
        self._check_open()
        if not self._connection.is_waiting:
            raise ValueError("No step is under way: call step_async first")
        try:
            reply = self._connection.receive()
        except ValueError:
            # The server refused it, so it was not played.
            self._pending_step = None
            raise
        return self._read_transition(*reply, self._pending_step)

    def action_masks(self) -> Array:
        if self._masks is None:
            raise ValueError("No episode has started: call reset first")
        return self._masks.copy()

    def expert_actions(self) -> Array:
        _, [frame] = self._request("expert", {})
        return read_array(frame, np.int32, *self.layout.action_shape).astype(np.int64)

    def snapshot(self, game: int = 0) -> bytes:
        return bytes(self._request("snapshot", {"game": game})[1][0])

    def restore(self, snapshot: bytes, games: Any = None) -> Transition:
        if not isinstance(snapshot, bytes):
            raise ValueError("This is not a snapshot, which is the bytes that `snapshot` returned")
        self._save_recordings()
        return self._read_transition(*self._request("restore", _chosen(games), [snapshot]))

    def configure(self, changes: dict[str, Any], games: Any = None) -> None:
        fields, frames = attach_files(changes, self._description)
        self._request("configure", fields | _chosen(games), frames)

    def curriculum_state(self) -> dict[str, Any]:
        state: dict[str, Any] = self._request("curriculum", {})[0]["curriculum"]
        return state

    def render(self, game: int = 0) -> Array | str | None:
        if self._render_mode is None:
            return None
        header, frames = self._request("render", {"game": game, "mode": self._render_mode})
        if self._render_mode == "ansi":
            return str(header["text"])
        return np.frombuffer(frames[0], np.uint8).reshape(header["height"], header["width"], 3)

    def close(self) -> None:
        self._finalizer()
        # After a full disk, closing again saves what the first call could not.
        self._save_recordings()

    def _save_recordings(self) -> None:
        """Called before a request changes any game, so that a full disk loses no step's result."""
        if self._recordings:
            self._recordings.save()

    def _check_open(self) -> None:
        if not self._finalizer.alive:
            raise ValueError("The environment is closed")

    def _check_idle(self) -> None:
        self._check_open()
        if self._connection.is_waiting:
            raise ValueError("A step is under way: call step_wait first")

    def _request(self, op: str, fields: dict[str, Any], frames: Sequence[bytes] = ()) -> Reply:
        self._check_idle()
        return self._connection.request({"op": op, "batch": self._token, **fields}, frames)

    def _read_transition(
        self, header: dict[str, Any], frames: list[memoryview], step: _Step | None = None
    ) -> Transition:
        end = len(frames) - header.get("recordings", 0)
        rewards, terminated, truncated, masks, *views = frames[:end]
        self._masks = np.frombuffer(masks, np.bool_).reshape(-1, self.layout.mask_size)
        if self._recordings:
            self._recordings.add(frames[end:], step.key if step else None)
            # The next call tries again, and raises before it changes a game.
            with contextlib.suppress(RecordingError):
                self._recordings.save()
        split = 1 + self.layout.observation_frames
        transition = Transition(
            self._read_views(views[:split], header["texts"]),
            read_array(rewards, np.float64, *self.layout.reward_shape),
            read_array(terminated, np.bool_),
            read_array(truncated, np.bool_),
            self._read_views(views[split:], header["texts"]) if len(views) > split else None,
        )
        self._pending_step = None
        return transition

    def _read_views(self, frames: list[memoryview], texts: list[str]) -> Views:
        return Views(self.layout.read_observations(frames[1:]), self.layout.read_info(frames[0], texts))


def _read_modules(given: Any, address: str | None) -> list[Any]:
    """They go on the command line of the environment's own server, and never over the socket."""
    modules = list(given) if isinstance(given, list | tuple) else [given]
    if modules and address is not None:
        raise ValueError("A running server takes no modules from a client: start it with `serve --module FILE`")
    for path in modules:
        if not (isinstance(path, str | os.PathLike) and os.path.isfile(path)):
            raise ValueError(f"modules is a list of files, and {path!r} is not one")
    return modules


def _chosen(games: Any) -> dict[str, Any]:
    return {} if games is None else {"games": list(games) if isinstance(games, range) else games}


def _free_games(connection: Connection, token: str, owner: int, recordings: RecordingFolder | None) -> None:
    """A forked child leaves them to its parent, and a dead server has none to free."""
    if os.getpid() != owner:
        return
    if recordings is None:
        connection.timeout = _CLOSE_SECONDS
    with contextlib.suppress(ServerError, ValueError):
        _, unfinished = connection.request({"op": "close", "batch": token})
        if recordings:
            recordings.add(unfinished)
    if recordings:
        recordings.save()
