"""Requests and replies over ZeroMQ, as docs/protocol.md describes them."""

import errno
import functools
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import zmq
from zmq.utils.monitor import recv_monitor_message

from pylon_gym._errors import ServerError

PROTOCOL_VERSION = 1
MAX_FRAME_BYTES = 16 * 2**20
CONNECT_SECONDS = 5.0
# Waiting in slices lets Ctrl-C through on Windows, and leaves time to notice a dead server.
WAIT_SLICE_MILLISECONDS = 100

_KEY_OPTIONS = {"publicKey": zmq.CURVE_PUBLICKEY, "secretKey": zmq.CURVE_SECRETKEY, "serverKey": zmq.CURVE_SERVERKEY}
_KEY_BYTES = 32

Reply = tuple[dict[str, Any], list[memoryview]]


def _plain_value(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise ValueError(f"An option must be a plain JSON value, not {value!r}")


encode = json.JSONEncoder(default=_plain_value, allow_nan=False).encode


def in_frames(data: bytes) -> list[bytes]:
    """For the requests whose data may be longer than a frame."""
    return [data[start : start + MAX_FRAME_BYTES] for start in range(0, len(data), MAX_FRAME_BYTES)]


def _read_keys(path: str | os.PathLike[str]) -> dict[int, bytes]:
    try:
        document = json.loads(Path(path).read_bytes())
        keys: dict[int, bytes] = {option: bytes.fromhex(document[name]) for name, option in _KEY_OPTIONS.items()}
        if any(len(key) != _KEY_BYTES for key in keys.values()):
            raise ValueError(f"a key has {2 * _KEY_BYTES} hex digits")
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise ValueError(f"keys is the client.json that `serve --keys` wrote, and {path} is not: {error!r}") from None
    return keys


@functools.cache
def _context_of(pid: int) -> "zmq.Context[zmq.Socket[bytes]]":
    """One for each process, since a forked child cannot use its parent's.

    ZeroMQ's default of 1,023 sockets is enough for only 341 environments, and cannot change once a context is in use.
    """
    context = zmq.Context()
    context.set(zmq.MAX_SOCKETS, context.get(zmq.SOCKET_LIMIT))
    return context


class _MonitoredSocket:
    """One socket, with the events that tell whether the server is connected."""

    def __init__(self, address: str, keys: dict[int, bytes]) -> None:
        self.owner = os.getpid()
        self._address = address
        self._connected = False
        self.socket: zmq.Socket[bytes] = _context_of(self.owner).socket(zmq.DEALER)
        self.socket.setsockopt(zmq.LINGER, 0)
        self.socket.setsockopt(zmq.RCVTIMEO, WAIT_SLICE_MILLISECONDS)
        self.socket.setsockopt(zmq.IPV6, "[" in str(address))
        for option, key in keys.items():
            self.socket.setsockopt(option, key)
        try:
            self._events: zmq.Socket[bytes] = self.socket.get_monitor_socket(
                zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED
            )
        except zmq.ZMQError:
            self.socket.close()
            raise
        try:
            self.socket.connect(address)
        except (zmq.ZMQError, TypeError) as error:
            self.close()
            raise ValueError(f"An address has the form tcp://HOST:PORT, not {address!r}") from error

    def receive(self, timeout: float) -> list[memoryview]:
        """Writable views of ZeroMQ's own memory, which lasts as long as they do."""
        start = time.monotonic()
        while True:
            try:
                frames = [self.socket.recv(copy=False)]
                break
            except zmq.Again:
                pass
            self._check_server(time.monotonic() - start, timeout)
        while frames[-1].more:
            frames.append(self.socket.recv(copy=False))
        return [frame.buffer for frame in frames]

    def _check_server(self, waited: float, timeout: float) -> None:
        while self._events.poll(0):
            if recv_monitor_message(self._events)["event"] == zmq.EVENT_HANDSHAKE_SUCCEEDED:
                self._connected = True
            elif self._connected:
                raise ServerError(f"The server at {self._address} has stopped or closed the connection")
            else:
                raise ServerError(
                    f"{self._address} refused the connection. Give `keys` if the server has --keys, and only then."
                )
        if not self._connected and waited > min(CONNECT_SECONDS, timeout):
            raise ServerError(f"No server answers at {self._address}. Start one with `pylon-gym serve`.")
        if waited > timeout:
            raise ServerError(f"The server at {self._address} gave no reply within the timeout of {timeout:g} s")

    def close(self) -> None:
        if self.owner == os.getpid():
            self.socket.disable_monitor()
        self._events.close(linger=0)
        self.socket.close()


class Connection:
    """Sends one request at a time, and never sends one again by itself."""

    def __init__(self, address: str, timeout: float, keys: str | os.PathLike[str] | None = None) -> None:
        self.timeout = timeout
        self._keys = {} if keys is None else _read_keys(keys)
        self._address = address
        self._link: _MonitoredSocket | None = None
        self._last_id = 0
        self._unanswered: _MonitoredSocket | None = None
        self._is_clean = True

    @property
    def is_waiting(self) -> bool:
        """Whether this process has sent a request and not yet received its reply."""
        return self._unanswered is not None and self._unanswered.owner == os.getpid()

    def request(self, header: dict[str, Any], frames: Sequence[bytes] = ()) -> Reply:
        try:
            self.send(header, frames)
            return self.receive()
        finally:
            self.stop_waiting()

    def stop_waiting(self) -> None:
        """Stops waiting. The socket stays open until the next request, since the server keeps the games that long."""
        self._unanswered = None

    def send(self, header: dict[str, Any], frames: Sequence[bytes] = ()) -> None:
        """Discards the last request's reply, if that has not been received."""
        self._last_id += 1
        message = [encode({"protocol": PROTOCOL_VERSION, "id": self._last_id, **header}).encode(), *frames]
        if (longest := max(map(len, message))) > MAX_FRAME_BYTES:
            raise ValueError(f"The server takes at most {MAX_FRAME_BYTES} bytes in one piece, not {longest}")
        if self._link is None or self._link.owner != os.getpid() or not self._is_clean:
            # A half-sent request or a late reply goes with the old socket. The games stay, since a token names them.
            self.close()
            try:
                self._link = _MonitoredSocket(self._address, self._keys)
            except zmq.ZMQError as error:
                if error.errno != errno.EMFILE:
                    raise
                raise ServerError(
                    "This process has too many open files for another environment. "
                    "Raise `ulimit -n`, or use `make_vec`, whose games share one connection."
                ) from error
        self._is_clean = False
        self._link.socket.send_multipart(message)
        self._unanswered = self._link

    def receive(self) -> Reply:
        link, self._unanswered = self._unanswered, None
        assert link is not None
        first, *arrays = link.receive(self.timeout)
        reply = self._read_header(bytes(first))
        self._is_clean = True
        if error := reply.get("error"):
            raise (ValueError if error["kind"] == "input" else ServerError)(error["message"])
        return reply, arrays

    def _read_header(self, frame: bytes) -> dict[str, Any]:
        try:
            reply: dict[str, Any] = json.loads(frame)
            if reply["id"] == self._last_id:
                return reply
        except (ValueError, TypeError, KeyError):
            pass
        raise ServerError(f"{self._address} did not answer as a pylon-gym server does: {frame[:80]!r}")

    def close(self) -> None:
        link, self._link, self._unanswered = self._link, None, None
        if link is not None:
            link.close()
