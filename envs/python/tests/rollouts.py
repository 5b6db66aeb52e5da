import json
import subprocess

import numpy as np

from pylon_gym._node import node_command


def rollout(folder, flags):
    command = [*node_command("cli.js"), "rollout", "--out", folder, "--json", *flags.split()]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def assert_same_folder(actual, expected):
    assert sorted(path.name for path in actual.iterdir()) == sorted(path.name for path in expected.iterdir())
    assert (actual / "manifest.json").read_bytes() == (expected / "manifest.json").read_bytes()
    for path in expected.glob("*.npz"):
        with np.load(actual / path.name) as ours, np.load(path) as theirs:
            assert sorted(ours) == sorted(theirs)
            for name in theirs:
                np.testing.assert_array_equal(ours[name], theirs[name], err_msg=name, strict=True)
