import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env


def play_expert(env, seed):
    """A whole game, since the openings of different seeds can look alike from the player's own seat."""
    observations, ended = [env.reset(seed=seed)[0]], []
    while not any(ended):
        observation, _, *ended, _ = env.step(env.unwrapped.expert_actions())
        observations.append(observation)
    return np.stack(observations)


def test_check_env_passes_without_warnings(make, recwarn):
    check_env(make(address=None).unwrapped)
    # `recwarn` drops the package's filter of this one.
    assert not [each for each in recwarn if "is out of date" not in str(each.message)]


def test_the_expert_wins_with_legal_actions(make):
    env = make(level=1)
    observation, info = env.reset(seed=1)
    terminated = truncated = False
    while not (terminated or truncated):
        assert observation in env.observation_space
        assert info["outcome"] == "none"
        action = env.unwrapped.expert_actions()
        assert env.unwrapped.action_masks()[action]
        observation, reward, terminated, truncated, info = env.step(action)
    assert (reward, terminated, truncated, info["outcome"]) == (1.0, True, False, "win")
    with pytest.raises(ValueError, match="The episode has ended"):
        env.step(0)


def test_fields_and_actions_have_names(make):
    env = make().unwrapped
    env.reset()
    [fields] = env.observation_fields.values()
    assert (len(fields),) == env.observation_space.shape
    assert (len(env.action_names),) == (env.action_space.n,) == env.action_masks().shape
    assert env.action_masks().dtype == np.bool_


def test_large_seeds_keep_every_digit(make):
    env = make()
    runs = [play_expert(env, 2**100 + offset) for offset in (0, 0, 1)]
    assert np.array_equal(runs[0], runs[1])
    assert not np.array_equal(runs[0], runs[2])


def test_unseeded_resets_derive_from_the_last_seed(make):
    env = make()
    runs = [play_expert(env, seed) for seed in (5, None, 5, None)]
    assert np.array_equal(runs[1], runs[3])
    assert not np.array_equal(runs[0], runs[1])


def test_options_may_be_numpy_values(make):
    assert np.array_equal(play_expert(make(step_loops=np.int64(64)), 1), play_expert(make(step_loops=64), 1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"step_lops": 8}, 'did you mean "step_loops"'),
        ({"step_loops": 0}, "step_loops: expected at least 1, found 0"),
        ({"level": "3"}, "level: expected number"),
        ({"level": object()}, "plain JSON value"),
        ({"map": "smal"}, '"small" or "ladder" or a file\'s path, and "smal" cannot be read'),
        ({"map": "."}, "not a file"),
        ({"address": "localhost:5555"}, "tcp://HOST:PORT"),
        ({"timeout": 0}, "timeout is a number of seconds"),
    ],
)
def test_a_wrong_option_is_named(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(**options)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (-1, "out of range"),
        (10_000, "out of range"),
        (2**32, "out of range"),
        (1.5, "integers"),
        (None, "integers"),
        ([0, 0], r"shape \(\), but got \(2,\)"),
    ],
)
def test_a_wrong_action_changes_nothing(make, action, message):
    env, untouched = make().unwrapped, make().unwrapped
    env.reset(seed=1)
    untouched.reset(seed=1)
    with pytest.raises(ValueError, match=message):
        env.step(action)
    assert np.array_equal(env.step(0)[0], untouched.step(0)[0])


def test_calls_out_of_order_are_explained(make):
    env = make().unwrapped
    for call in (env.action_masks, env.expert_actions, lambda: env.step(0)):
        with pytest.raises(ValueError, match="call reset first"):
            call()
    with pytest.raises(ValueError, match='did you mean "level"'):
        env.reset(options={"levl": 2})
    env.close()
    with pytest.raises(ValueError, match="closed"):
        env.reset()
