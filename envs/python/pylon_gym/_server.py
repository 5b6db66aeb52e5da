"""A server process that belongs to this one."""

import json
import os
import subprocess
import weakref
from collections.abc import Sequence
from typing import IO

from pylon_gym._errors import ServerError
from pylon_gym._node import node_command

_inputs: weakref.WeakSet[IO[bytes]] = weakref.WeakSet()


def _close_inherited_inputs() -> None:
    """A forked child that held one open would keep its parent's server alive."""
    for pipe in _inputs:
        pipe.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_inherited_inputs)


class LocalServer:
    """Listens on a free loopback port. It exits when its standard input closes, so it never outlives its owner."""

    def __init__(self, flags: Sequence[str] = ()) -> None:
        # The `serve` command alone, which starts sooner.
        command = node_command("serve.js")
        self._owner = os.getpid()
        self.users = 1
        self.process = subprocess.Popen(
            [*command, "--address=tcp://127.0.0.1:*", "--exit-with-stdin", "--json", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            # Ctrl-C is for the trainer, which may want to go on afterwards.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        _inputs.add(self.process.stdin)
        try:
            self.address: str = json.loads(_read_announcement(self.process.stdout, command[0]))["address"]
        except BaseException:
            self.stop()
            raise
        finally:
            self.process.stdout.close()

    def share(self) -> "LocalServer | None":
        """For one more user, who must `release` it. A forked child cannot keep it alive, and gets none."""
        if os.getpid() != self._owner:
            return None
        self.users += 1
        return self

    def release(self) -> None:
        self.users -= 1
        if self.users == 0:
            self.stop()

    def stop(self) -> None:
        """Does nothing in a forked child, whose parent still needs the server."""
        if os.getpid() == self._owner:
            with self.process:
                self.process.kill()


def _read_announcement(output: IO[bytes], node: str) -> bytes:
    if announcement := output.readline():
        return announcement
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    raise ServerError(
        f"The server failed to start, and its standard error says why. It needs Node.js 20.19 or later, "
        f"and {node} is {version or 'of no known version'}."
    )
