import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import pylon_gym

# Long steps make short episodes.
QUICK = {"step_loops": 128, "level": 3}


def assert_same(ours, theirs):
    """Compares nested results. An info entry counts only for the games that its `_key` marks."""
    if isinstance(theirs, tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key, value in theirs.items():
            marked = slice(None) if key.startswith("_") else theirs["_" + key]
            assert_same(*((ours[key], value) if isinstance(value, dict) else (ours[key][marked], value[marked])))
    else:
        assert ours.dtype == theirs.dtype
        np.testing.assert_equal(ours.tolist() if ours.dtype == object else ours, list(theirs))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("limit", "workers"),
    [({}, 0), ({"max_episode_steps": 1}, 0), ({"max_episode_steps": 7, "disable_env_checker": True}, 2)],
)
def test_it_matches_gymnasiums_own_vectorisation(make, make_vec, mode, limit, workers):
    ours = make_vec(3, autoreset_mode=mode, workers=workers, **QUICK, **limit)
    theirs = SyncVectorEnv([lambda: make(**QUICK, **limit)] * 3, autoreset_mode=mode)
    assert isinstance(ours, pylon_gym.VectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert_same(ours.reset(seed=7), theirs.reset(seed=7))
    ours.action_space.seed(0)
    episodes = 0
    while episodes < 5:
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        assert_same(ours.action_masks(), np.stack(theirs.call("action_masks")))
        ended = result[2] | result[3]
        episodes += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            assert_same(ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended}))


def test_each_game_counts_its_own_steps_from_a_reset_or_a_restore(make_vec):
    envs = make_vec(3, max_episode_steps=np.int64(3))
    envs.reset(seed=1)
    envs.step([0, 0, 0])
    envs.reset(options={"reset_mask": np.array([False, True, False])})
    envs.step([0, 0, 0])
    envs.restore(envs.snapshot(0), [2])
    assert [np.flatnonzero(envs.step([0, 0, 0])[3]).tolist() for _ in range(3)] == [[0], [1], [2]]
    with pytest.raises(ValueError, match="max_episode_steps"):
        make_vec(1, max_episode_steps=0)


def test_gymnasiums_wrappers_accept_it(make_vec):
    envs = RecordEpisodeStatistics(make_vec(2, **QUICK))
    envs.reset(seed=1)
    steps, infos = 0, {}
    while not infos.get("_episode", [False])[0]:
        *_, infos = envs.step([0, 0])
        steps += 1
    assert (infos["outcome"][0], infos["episode"]["r"][0], infos["episode"]["l"][0]) == ("loss", -1, steps)
    assert [info["outcome"] for info in DictInfoToList(envs.unwrapped).reset()[1]] == ["none", "none"]


def test_results_are_writable_and_the_callers_own(make_vec):
    envs = make_vec(2)
    envs.reset(seed=1)
    *kept, info = envs.step([0, 0])
    kept += [envs.action_masks(), *info.values()]
    copies = [array.copy() for array in kept]
    for _ in range(50):
        envs.step(envs.expert_actions())
    np.testing.assert_equal(kept, copies)
    assert all(array.flags.writeable and array.flags.aligned for array in kept)
    envs.action_masks()[:] = False
    assert envs.action_masks()[:, 0].all()


def test_a_list_seeds_each_game(make_vec):
    envs = make_vec(3)
    envs.reset(seed=[2**70, 4, 2**70])
    for _ in range(300):
        observations, *_ = envs.step(envs.expert_actions())
    assert np.array_equal(observations[0], observations[2])
    assert not np.array_equal(observations[0], observations[1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda envs: envs.step([0]), r"shape \(2,\), but got \(1,\)"),
        (lambda envs: envs.step([[0], [0]]), r"shape \(2,\), but got \(2, 1\)"),
        (lambda envs: envs.step([0, 999]), "Game 1: Action 999 is out of range"),
        (lambda envs: envs.reset(seed=[1]), "Expected 2 seeds"),
        (lambda envs: envs.reset(seed=-1), "whole number from 0"),
        (lambda envs: envs.reset(options={"reset_mask": [0, 1]}), "reset_mask must be 2 bools"),
    ],
)
def test_a_wrong_call_leaves_it_usable(make_vec, call, message):
    envs = make_vec(2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match=message):
        call(envs)
    assert envs.step([0, 0])[0] in envs.observation_space


def test_wrong_settings_are_named(make_vec):
    with pytest.raises(ValueError, match="1 to 4096 games"):
        make_vec(10**6)
    with pytest.raises(ValueError, match="'SameStep'"):
        make_vec(2, autoreset_mode="same")
