"""Where Node.js and the built JavaScript are."""

import shutil
from pathlib import Path

from pylon_gym._errors import ServerError

_BUNDLED = Path(__file__).resolve().with_name("node")
# A wheel contains the npm package. An editable install uses the checkout's.
_PACKAGE = _BUNDLED if _BUNDLED.is_dir() else _BUNDLED.parents[3]


def node_command(script: str) -> list[str]:
    """The command line that runs one of the built scripts."""
    node = shutil.which("node")
    if node is None:
        raise ServerError(
            "pylon_gym needs Node.js 20.19 or later, and there is no `node` on PATH. Install it from https://nodejs.org."
        )
    path = _PACKAGE / "dist" / script
    if not path.is_file():
        raise ServerError(f"The server is not built ({path} is missing): run `npm run build` first")
    return [node, str(path)]
