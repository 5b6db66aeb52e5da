"""Where a batch's games live: the server, the connection to it, and the token that names them there."""

import contextlib
import os
import weakref
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pylon_gym._connection import Connection, Reply
from pylon_gym._errors import ServerError
from pylon_gym._recordings import RecordingFolder
from pylon_gym._server import LocalServer

_CLOSE_SECONDS = 1.0


class Site(NamedTuple):
    """How to reach a running server, or without an address, what one's own server loads."""

    address: str | None
    timeout: float
    keys: str | None
    modules: list[str]


def take_site(address: str | None, timeout: float, options: dict[str, Any]) -> Site:
    """Removes `modules` and `keys` from the options. Paths become absolute, for copies that are made elsewhere."""
    if not (isinstance(timeout, int | float) and timeout > 0):
        raise ValueError(f"timeout is a number of seconds above 0, not {timeout!r}")
    modules = _read_modules(options.pop("modules", ()), address)
    keys = options.pop("keys", None)
    if keys is not None and address is None:
        raise ValueError("keys are for a running server, so give its address too")
    keys = os.path.abspath(keys) if isinstance(keys, str | os.PathLike) else keys
    return Site(address, timeout, keys, [os.path.abspath(path) for path in modules])


class Hosting:
    """Connects at once. It frees the games and stops its own server on `close`, when collected, or at exit."""

    def __init__(self, site: Site, server: LocalServer | None = None) -> None:
        """It takes over one share of `server`, if that is given."""
        self._cleanup = contextlib.ExitStack()
        self._finalizer = weakref.finalize(self, self._cleanup.close)
        with self.closing_on_error():
            self.server = server
            if site.address is None and server is None:
                self.server = LocalServer([f"--module={path}" for path in site.modules])
            if self.server:
                self._cleanup.callback(self.server.release)
            address: Any = self.server.address if self.server else site.address
            self.connection = Connection(address, site.timeout, site.keys)
            self._cleanup.callback(self.connection.close)

    @contextlib.contextmanager
    def closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def make(self, request: dict[str, Any], frames: Sequence[bytes], recordings: RecordingFolder | None = None) -> Any:
        """Makes the games, and returns their spaces."""
        made, _ = self.connection.request({"op": "make", **request}, frames)
        self.token: str = made["batch"]
        self._cleanup.callback(_free_games, self.connection, self.token, os.getpid(), recordings, self.server)
        return made["spaces"]

    def request(self, op: str, fields: dict[str, Any], frames: Sequence[bytes] = ()) -> Reply:
        self.check_idle()
        return self.connection.request({"op": op, "batch": self.token, **fields}, frames)

    def check_open(self) -> None:
        if not self._finalizer.alive:
            raise ValueError("The environment is closed")

    def check_idle(self) -> None:
        self.check_open()
        if self.connection.is_waiting:
            raise ValueError("A step is under way: call step_wait first")

    def close(self) -> None:
        self._finalizer()


def _read_modules(given: Any, address: str | None) -> list[Any]:
    """They go on the command line of the environment's own server, and never over the socket."""
    modules = list(given) if isinstance(given, list | tuple) else [given]
    if modules and address is not None:
        raise ValueError("A running server takes no modules from a client: start it with `serve --module FILE`")
    for path in modules:
        if not (isinstance(path, str | os.PathLike) and os.path.isfile(path)):
            raise ValueError(f"modules is a list of files, and {path!r} is not one")
    return modules


def _free_games(
    connection: Connection, token: str, owner: int, recordings: RecordingFolder | None, server: LocalServer | None
) -> None:
    """A forked child leaves them to its parent, and a server that is dead or about to stop has none to free."""
    if os.getpid() != owner or (server and server.users == 1 and not recordings):
        return
    if recordings is None:
        connection.timeout = _CLOSE_SECONDS
    with contextlib.suppress(ServerError, ValueError):
        _, unfinished = connection.request({"op": "close", "batch": token})
        if recordings:
            recordings.add(unfinished)
    if recordings:
        recordings.save()
