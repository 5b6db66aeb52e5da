"""Every environment class takes and refuses the same seeds."""

import numpy as np
import pytest

from pylon_gym import Env, VectorEnv
from pylon_gym.micro import MicroParallelEnv
from pylon_gym.self_play import SelfPlayEnv
from pylon_gym.smac import StarCraft2Env


@pytest.mark.parametrize("form", [Env, VectorEnv, MicroParallelEnv, SelfPlayEnv])
def test_a_seed_is_a_python_or_numpy_integer_from_0(address, closing, form):
    env = closing(form(address=address))
    np.testing.assert_equal(env.reset(seed=np.uint8(5)), env.reset(seed=5))
    for seed in [-1, np.int64(-1), 1.0, "1"]:
        with pytest.raises(ValueError, match="A seed is a whole number from 0"):
            env.reset(seed=seed)


@pytest.mark.parametrize("form", [Env, VectorEnv])
def test_a_numpy_seed_seeds_np_random(address, closing, form):
    env = closing(form(address=address))
    env.reset(seed=np.int64(5))
    assert (env.np_random_seed, env.np_random.random()) == (5, np.random.default_rng(5).random())


def test_smac_refuses_a_negative_seed(address):
    with pytest.raises(ValueError, match="A seed is a whole number from 0"):
        StarCraft2Env(seed=-1, address=address)
