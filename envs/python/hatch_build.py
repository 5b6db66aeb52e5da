"""Builds the npm package into the wheel, so that its users need only Node.js."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CarryServer(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        # A source archive has no checkout around it, so it holds the built package too.
        carried = Path(self.root, "node")
        if not carried.is_dir():
            carried = Path(self._scratch.name)
            self._build(carried)
        build_data["force_include"][str(carried)] = "pylon_gym/node" if self.target_name == "wheel" else "node"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _build(self, folder: Path) -> None:
        node = shutil.which("node")
        if node is None or shutil.which("npm") is None:
            raise RuntimeError("Building pylon-gym needs Node.js 20.19 or later, with `node` and `npm` on PATH")
        script = Path(self.root).parents[1] / "scripts" / "setup" / "main.js"
        # Only TensorFlow's install script would do anything, and the wheel leaves it out.
        subprocess.run(
            [node, script, "carry", folder], env={**os.environ, "npm_config_ignore_scripts": "true"}, check=True
        )
