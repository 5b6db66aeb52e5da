"""The names that programs rely on. A release may add lines to the pinned file, but not take any away."""

import importlib
import inspect
import itertools
import re
import subprocess
import sys
from pathlib import Path

import gymnasium as gym

import pylon_gym

PINNED = Path(__file__).parents[3] / "test" / "compatibility" / "api" / "python.txt"


def signature_of(function):
    """Without annotations, which each version of Python prints in its own way."""
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(parameters)).replace("<AutoresetMode.NEXT_STEP: 'NextStep'>", "NEXT_STEP")


def members_of(cls):
    """With those that it takes from the package's private classes."""
    bases = list(
        itertools.takewhile(lambda base: base.__module__.startswith("pylon_gym._"), getattr(cls, "__mro__", ())[1:])
    )
    return {name: value for each in [*reversed(bases), cls] for name, value in vars(each).items()}


def lines_of(module_name):
    module = importlib.import_module(module_name)
    for name in module.__all__:
        export = getattr(module, name)
        yield f"{module_name}.{name}{signature_of(export) if inspect.isfunction(export) else ''}"
        for member, value in members_of(export).items():
            if member == "__init__" or not member.startswith("_"):
                yield f"{module_name}.{name}.{member}{signature_of(value) if inspect.isfunction(value) else ''}"


def is_pinned_for(line, module_name):
    owner = line.removeprefix(f"{module_name}.")
    return owner != line and not re.match(r"[a-z]\w*\.", owner)


def check_module(module_name):
    pinned = [line for line in PINNED.read_text("utf8").splitlines() if is_pinned_for(line, module_name)]
    assert sorted(lines_of(module_name)) == sorted(pinned)


def test_the_exports_are_as_released():
    """sb3_vec_env.py and exchange.py check the modules that need other libraries."""
    public = {path.stem for path in Path(pylon_gym.__file__).parent.glob("[a-z]*.py")}
    assert public == {"micro", "minari", "rollout", "sb3", "self_play", "smac", "torch"}
    for module_name in ["pylon_gym", "pylon_gym.micro", "pylon_gym.self_play", "pylon_gym.smac"]:
        check_module(module_name)


def test_the_environment_ids_are_as_released():
    ids = {env_id for env_id in gym.registry if env_id.startswith("PylonGym/")}
    assert ids == {f"PylonGym/{task}-v{version}" for task in ["Melee", "Economy", "Micro"] for version in [0, 1]}


def test_an_earlier_version_is_not_called_out_of_date():
    program = "import gymnasium, pylon_gym; gymnasium.make('PylonGym/Micro-v0').close()"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stderr == ""
