"""`python -m pylon_gym` is the `pylon-gym` command."""

import os
import signal
import subprocess
import sys

from pylon_gym._errors import ServerError
from pylon_gym._node import node_command

try:
    command = [*node_command("cli.js"), *sys.argv[1:]]
except ServerError as error:
    sys.exit(f"error: {error}")
if os.name == "posix":
    os.execv(command[0], command)
# Windows cannot replace a process. The console sends Ctrl-C to the command too, which then saves its work.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call(command))
