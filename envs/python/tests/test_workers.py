"""Worker threads behind the server, and steps that are collected later."""

from pathlib import Path

import numpy as np
import pytest

import pylon_gym
from pylon_gym import ServerError

HAZARDS = Path(__file__).parents[3] / "test" / "envs" / "batch" / "hazards.ts"


def test_overlapped_steps_on_workers_equal_plain_ones_and_stay_the_callers(make_vec):
    options = {"max_minutes": 0.1, "autoreset_mode": "SameStep", "observation": ["vector", "entities"]}
    plain, threaded = make_vec(5, **options), make_vec(5, workers=2, **options)
    expected, results = [plain.reset(seed=1)], [threaded.reset(seed=1)]
    for _ in range(20):
        threaded.step_async(threaded.expert_actions())
        expected.append((*plain.step(plain.expert_actions()), plain.action_masks()))
        results.append((*threaded.step_wait(), threaded.action_masks()))
    assert any("final_obs" in step[4] for step in results[1:])
    for result, wanted in zip(results[1:], expected[1:], strict=True):
        np.testing.assert_equal(*(list(each[4].pop("final_obs", [])) for each in (result, wanted)))
    np.testing.assert_equal(results, expected)
    assert all(array.flags.behaved for step in results[1:] for array in (*step[0].values(), *step[1:4]))


def test_calls_out_of_order_are_refused_and_lose_no_step(make_vec):
    envs = make_vec(2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match="call step_async first"):
        envs.step_wait()
    envs.step_async([0, 0])
    for call in [envs.reset, envs.expert_actions, lambda: envs.step_async([0, 0])]:
        with pytest.raises(ValueError, match="call step_wait first"):
            call()
    assert envs.step_wait()[4]["loop"].tolist() == [16, 16]


def test_step_wait_raises_what_the_server_refused(make_vec):
    envs = make_vec(2, workers=2, masked_action="error")
    envs.reset(seed=1)
    envs.step_async([0, envs.action_masks()[1].argmin()])
    with pytest.raises(ValueError, match=r"Game 1: .* is masked"):
        envs.step_wait()
    assert envs.step([0, 0])[4]["loop"].tolist() == [16, 16]


def test_closing_during_a_step_frees_the_games(make_vec):
    envs, other = make_vec(2, workers=1), make_vec(1)
    envs.reset()
    envs.step_async([0, 0])
    envs.close()
    with pytest.raises(ValueError, match="no such batch"):
        other._batch._hosting.connection.request({"op": "expert", "batch": envs._batch._hosting.token})
    with pytest.raises(ValueError, match="is closed"):
        envs.step_wait()


def test_a_workers_death_raises_and_the_server_lives(closing):
    envs = closing(pylon_gym.VectorEnv(num_envs=2, workers=2, modules=HAZARDS, reward="exit"))
    guest = closing(pylon_gym.Env(address=envs._batch.server.address))
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(ServerError, match=r"worker thread died.*code 3"):
        envs.step([0, 0])
    assert guest.reset()[0] in guest.observation_space
