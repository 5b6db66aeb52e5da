import contextlib
import os

import gymnasium as gym
import pytest

from pylon_gym._server import LocalServer

ENV_ID = "PylonGym/Melee-v0"
# No test uses TLS, and extra certificates slow the start of each server.
os.environ.pop("NODE_EXTRA_CA_CERTS", None)


@pytest.fixture(scope="session")
def address():
    server = LocalServer()
    yield server.address
    server.stop()


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield lambda env: stack.enter_context(contextlib.closing(env))


@pytest.fixture
def make(address, closing):
    """Makes an `Env` on the shared server, or on its own with `address=None`."""
    return lambda **options: closing(gym.make(ENV_ID, **{"address": address, **options}))


@pytest.fixture
def make_vec(address, closing):
    return lambda games, **options: closing(gym.make_vec(ENV_ID, games, **{"address": address, **options}))
