"""A batch of games on a server. `Env` and `VectorEnv` wrap it in Gymnasium's interfaces."""

import contextlib
import copy
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from pylon_gym._connection import encode, in_frames
from pylon_gym._hosting import Hosting, take_site
from pylon_gym._inputs import has_extras, read_integers, split_inputs
from pylon_gym._layout import Array, Layout, Transition, Views, read_array
from pylon_gym._opponents import FunctionOpponents, has_function
from pylon_gym._option_files import attach_files
from pylon_gym._recordings import RecordingError, RecordingFolder
from pylon_gym._rendering import check_render_mode
from pylon_gym._seeds import read_seed
from pylon_gym._server import LocalServer
from pylon_gym._views import Catalog, GameState, MapInfo

DEFAULT_TIMEOUT = 60.0


class _Step(NamedTuple):
    key: str
    """The server plays a step once, however often its key comes."""
    given: tuple[bytes, str | None]
    """The caller's integers, and its names and intents as JSON."""
    frame: bytes
    """With the actions of a function opponent, which is not asked again."""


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
        options = dict(options)
        self._site = take_site(address, timeout, options)
        # Lockstep spares the server a copy of every reply. `check_idle` ensures that one request runs at a time.
        batch = {"games": games, "autoreset": autoreset, "workers": options.pop("workers", 0), "lockstep": True}
        # As in `gymnasium.make`, -1 means no limit.
        if (max_episode_steps := options.pop("max_episode_steps", None)) not in (None, -1):
            batch["max_episode_steps"] = max_episode_steps
        record, record_every = options.pop("record", None), options.pop("record_every", 1)
        self._recordings = None if record is None else RecordingFolder(record)
        self._opponents = FunctionOpponents() if has_function(options.get("opponent")) else None
        if self._opponents:
            if options.get("players", 1) != 1:
                raise ValueError("A function as the opponent takes the second seat, so players must be 1")
            options |= {"players": 2, "opponent": self._opponents.replace_functions(options["opponent"])}
        self._hosting = Hosting(self._site)
        with self._hosting.closing_on_error():
            self._description, _ = self._hosting.connection.request({"op": "describe", "env": env_id})
            if self._opponents and all(spec["name"] != "opponent" for spec in self._description["options"]):
                raise ValueError(f"{env_id} has no option opponent: only Melee takes a function there")
            settings, self._files = attach_files(options, self._description)
            # The caller may change its lists and dicts later, and a copy must be made from them as they are now.
            self._request = copy.deepcopy({"env": env_id, **batch, **settings})
            recording = {"record_every": record_every} if self._recordings else {}
            self._wire = Layout(self._hosting.make(self._request | recording, self._files, self._recordings))
        self.layout = self._opponents.learner_layout(self._wire) if self._opponents else self._wire
        self._masks: Array | None = None
        self._steps_sent = 0
        # A step that was sent, and whose result has not been returned.
        self._pending_step: _Step | None = None

    @property
    def server(self) -> LocalServer | None:
        return self._hosting.server

    def reset(self, seeds: Sequence[int | None], mask: list[bool] | None = None) -> Views:
        fields: dict[str, Any] = {"seeds": _seed_texts(seeds)}
        if mask is not None:
            fields["mask"] = mask
        self._save_recordings()
        return self._read_transition(*self._hosting.request("reset", fields)).views

    def step(self, actions: Any, shape: tuple[int, ...]) -> Transition:
        self._hosting.check_idle()
        try:
            self.send_step(actions, shape)
            return self.receive_step()
        finally:
            self._hosting.connection.stop_waiting()

    def send_step(self, actions: Any, shape: tuple[int, ...]) -> None:
        """`shape` is that of one game's action, or of all the games'."""
        fields = {}
        if has_extras(actions):
            inputs = [actions] if shape == self.layout.action_shape else actions
            numbers, fields["extras"] = split_inputs(inputs, self._request["games"], self.layout.action_shape)
            actions = numbers.reshape(shape)
        integers = read_integers(actions, shape)
        given = (integers.tobytes(), encode(fields) if fields else None)
        self._hosting.check_idle()
        self._save_recordings()
        if self._pending_step is None:
            self._steps_sent += 1
            frame = self._with_opponent(integers) if self._opponents else given[0]
            self._pending_step = _Step(f"{os.getpid()}/{self._steps_sent}", given, frame)
        elif self._pending_step.given != given:
            raise ValueError(
                "The last step was interrupted, and may have been played. "
                "Repeat it with the same actions to get its result, or reset."
            )
        header = {"op": "step", "batch": self._hosting.token, "key": self._pending_step.key, **fields}
        try:
            self._hosting.connection.send(header, [self._pending_step.frame])
        except ValueError:
            # It was too long to send.
            self._pending_step = None
            raise

    def receive_step(self) -> Transition:
        self._hosting.check_open()
        if not self._hosting.connection.is_waiting:
            raise ValueError("No step is under way: call step_async first")
        try:
            reply = self._hosting.connection.receive()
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
        _, [frame] = self._hosting.request("expert", {})
        actions = read_array(frame, np.int32, *self._wire.action_shape).astype(np.int64)
        if self._opponents:
            return actions[:, : len(self.layout.declared["action"]["sizes"])].reshape(-1, *self.layout.action_shape)
        return actions

    def nearest_action(self, text: str, player: int = 0) -> str:
        return str(self._hosting.request("nearest", {"text": text, "player": player})[0]["name"])

    def game_state(self, game: int, whole: bool, player: int = 0) -> GameState:
        header, _ = self._hosting.request("state", {"game": game, "whole": whole, "player": player})
        return cast(GameState, header["state"])

    def map_info(self, game: int, player: int = 0) -> MapInfo:
        header, frames = self._hosting.request("map", {"game": game, "player": player})
        types = {"walkable": np.bool_, "buildable": np.bool_, "cliff_levels": np.uint8}
        grids = zip(types.items(), frames, strict=True)
        info = header["map"]
        return cast(MapInfo, info | {name: read_array(frame, dtype, info["width"]) for (name, dtype), frame in grids})

    def catalog(self) -> Catalog:
        return cast(Catalog, self._hosting.request("catalog", {})[0]["catalog"])

    def snapshot(self, game: int = 0, known: bool = False, player: int = 0) -> bytes:
        view = {"known": known, "player": player} if known else {}
        return bytes(self._hosting.request("snapshot", {"game": game, **view})[1][0])

    def restore(self, snapshot: Any, games: Any = None, seeds: Sequence[int | None] = ()) -> Transition:
        """`snapshot` is one for all the games, or a list with one for each."""
        is_list = isinstance(snapshot, list | tuple)
        if not all(isinstance(each, bytes) for each in (snapshot if is_list else [snapshot])):
            raise ValueError("This is not a snapshot, which is the bytes that `snapshot` returned")
        fields, frames = _chosen(games), [snapshot]
        if is_list:
            places = {each: place for place, each in enumerate(dict.fromkeys(snapshot))}
            fields |= {"lengths": list(map(len, places)), "snapshots": [places[each] for each in snapshot]}
            frames = in_frames(b"".join(places))
        if any(seed is not None for seed in seeds):
            fields["seeds"] = _seed_texts(seeds)
        self._save_recordings()
        return self._read_transition(*self._hosting.request("restore", fields, frames))

    def configure(self, changes: dict[str, Any], games: Any = None) -> None:
        if has_function(changes.get("opponent")):
            if not self._opponents:
                raise ValueError("A function can become the opponent only if the environment was made with one")
            changes = changes | {"opponent": self._opponents.replace_functions(changes["opponent"])}
        fields, frames = attach_files(changes, self._description)
        self._hosting.request("configure", fields | _chosen(games), frames)

    def curriculum_state(self) -> dict[str, Any]:
        state: dict[str, Any] = self._hosting.request("curriculum", {})[0]["curriculum"]
        return state

    def render(self, game: int = 0) -> Array | str | None:
        if self._render_mode is None:
            return None
        header, frames = self._hosting.request("render", {"game": game, "mode": self._render_mode})
        if self._render_mode == "ansi":
            return str(header["text"])
        return np.frombuffer(frames[0], np.uint8).reshape(header["height"], header["width"], 3)

    def close(self) -> None:
        self._hosting.close()
        # After a full disk, closing again saves what the first call could not.
        self._save_recordings()

    def __getstate__(self) -> dict[str, Any]:
        """A copy has games of its own, and records none of them."""
        _, [saved] = self._hosting.request("save", {})
        if self._pending_step:
            raise ValueError("The last step was interrupted: repeat it, or reset, before copying the environment")
        return vars(self) | {"_hosting": None, "_recordings": None, "saved": bytes(saved)}

    def __setstate__(self, state: dict[str, Any], server: LocalServer | None = None) -> None:
        saved = state.pop("saved")
        vars(self).update(state)
        self._hosting = Hosting(self._site, server)
        with self._hosting.closing_on_error():
            self._hosting.make(self._request, self._files)
            self._hosting.request("load", {}, in_frames(saved))

    def __deepcopy__(self, memo: dict[int, Any]) -> "RemoteBatch":
        """It shares this one's server, since starting another would take far longer than the copy."""
        twin = memo[id(self)] = object.__new__(RemoteBatch)
        memo.update({id(fixed): fixed for fixed in (self._description, self._request)})
        state = copy.deepcopy(self.__getstate__(), memo)
        twin.__setstate__(state, self.server and self.server.share())
        return twin

    def _with_opponent(self, own: Array) -> bytes:
        assert self._opponents
        self.action_masks()  # Refuses if no episode has started.
        theirs = self._opponents.choose()
        return np.hstack([own.reshape(len(theirs), -1), theirs]).tobytes()

    def _save_recordings(self) -> None:
        """Called before a request changes any game, so that a full disk loses no step's result."""
        if self._recordings:
            self._recordings.save()

    def _read_transition(
        self, header: dict[str, Any], frames: list[memoryview], step: _Step | None = None
    ) -> Transition:
        end = len(frames) - header.get("recordings", 0)
        rewards, terminated, truncated, mask_frame, *views = frames[:end]
        if self._recordings:
            self._recordings.add(frames[end:], step.key if step else None)
            # The next call tries again, and raises before it changes a game.
            with contextlib.suppress(RecordingError):
                self._recordings.save()
        split = 1 + self._wire.observation_frames
        masks: Array = np.frombuffer(mask_frame, np.bool_).reshape(-1, self._wire.mask_size)
        transition = Transition(
            self._read_views(views[:split], header["texts"], header.get("refusals")),
            read_array(rewards, np.float64, *self._wire.reward_shape),
            read_array(terminated, np.bool_),
            read_array(truncated, np.bool_),
            self._read_views(views[split:], header["texts"]) if len(views) > split else None,
        )
        if self._opponents:
            transition, masks = self._opponents.take(transition, masks, self._request["autoreset"] != "same_step")
        self._masks = masks
        self._pending_step = None
        return transition

    def _read_views(self, frames: list[memoryview], texts: list[str], refusals: Any = None) -> Views:
        return Views(self._wire.read_observations(frames[1:]), self._wire.read_info(frames[0], texts, refusals))


def _seed_texts(seeds: Sequence[int | None]) -> list[str | None]:
    """As text, since JSON numbers lose digits."""
    return [None if seed is None else str(read_seed(seed)) for seed in seeds]


def _chosen(games: Any) -> dict[str, Any]:
    return {} if games is None else {"games": list(games) if isinstance(games, range) else games}
