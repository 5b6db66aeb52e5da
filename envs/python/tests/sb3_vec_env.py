"""Needs the `sb3` extra, so pytest runs it only when it is named."""

import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor, VecNormalize
from test_api import check_module

from pylon_gym.sb3 import VecEnv

GAMES = 3
SHORT = {"max_minutes": 1, "step_loops": 64}
CASES = [
    pytest.param("Melee-v0", SHORT | {"shaping": True}, {(False, True)}, id="Melee"),
    pytest.param("Melee-v0", SHORT | {"observation": ["vector", "entities"]}, {(False, True)}, id="Dict"),
    pytest.param("Economy-v0", {"army": 100, "step_loops": 128}, {(True, False)}, id="Economy"),
    pytest.param("Micro-v0", {}, {(True, False)}, id="Micro"),
]
TINY = {"n_steps": 32, "batch_size": 48, "n_epochs": 1, "seed": 1, "device": "cpu"}

torch.set_num_threads(1)


@pytest.fixture
def make_sb3(address, closing):
    return lambda env_id="Melee-v0", **options: closing(VecEnv(env_id, GAMES, address=address, **options))


@pytest.mark.parametrize(("env_id", "options", "some_endings"), CASES)
def test_it_equals_sb3s_own_vec_env_over_single_games(make_sb3, address, closing, env_id, options, some_endings):
    ours = make_sb3(env_id, **options)
    theirs = closing(DummyVecEnv([lambda: gym.make(f"PylonGym/{env_id}", address=address, **options)] * GAMES))
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.seed(7) == theirs.seed(7)
    np.testing.assert_equal(ours.reset(), theirs.reset())
    endings = set()
    for _ in range(60):
        assert ours.reset_infos == theirs.reset_infos
        np.testing.assert_array_equal(get_action_masks(ours), get_action_masks(theirs), strict=True)
        actions = np.array(ours.env_method("expert_actions"))
        actual, expected = ours.step(actions), theirs.step(actions)
        for info in expected[3]:
            if "terminal_observation" in info:
                info["is_success"] = info["outcome"] == "win"
                endings.add((info["is_success"], info["TimeLimit.truncated"]))
        np.testing.assert_equal(actual, expected)
        assert (actual[1].dtype, actual[2].dtype) == (expected[1].dtype, expected[2].dtype)
    assert endings >= some_endings
    np.testing.assert_equal(ours.reset(), theirs.reset())


@pytest.mark.parametrize(("env_id", "options"), [pytest.param(*case.values[:2], id=case.id) for case in CASES])
def test_maskable_ppo_learns_through_the_wrappers_and_obeys_the_masks(make_sb3, env_id, options):
    envs = VecNormalize(VecMonitor(make_sb3(env_id, masked_action="error", **options), info_keywords=("outcome",)))
    assert is_masking_supported(envs)
    model = MaskablePPO("MultiInputPolicy" if "observation" in options else "MlpPolicy", envs, **TINY)
    before = model.policy.action_net.weight.clone()
    model.learn(4 * 32 * GAMES)
    assert not torch.equal(before, model.policy.action_net.weight)
    assert model.ep_info_buffer
    assert list(model.ep_success_buffer) == [episode["outcome"] == "win" for episode in model.ep_info_buffer]


def test_plain_ppo_runs_unless_masked_actions_are_errors(make_sb3):
    assert PPO("MlpPolicy", make_sb3(), **TINY).learn(1).num_timesteps == 32 * GAMES
    with pytest.raises(ValueError, match="masked"):
        PPO("MlpPolicy", make_sb3(masked_action="error"), **TINY).learn(1)


def test_a_step_with_its_masks_is_one_message(make_sb3, monkeypatch):
    envs = make_sb3(**SHORT)
    envs.reset()
    connection, sent = envs._games._batch._hosting.connection, []
    send = connection.send
    monkeypatch.setattr(connection, "send", lambda header, frames=(): (sent.append(header["op"]), send(header, frames)))
    for _ in range(30):
        envs.step(get_action_masks(envs).argmax(axis=1))
    assert sent == ["step"] * 30


def test_options_and_methods_reach_the_chosen_games(make_sb3):
    envs = make_sb3(curriculum=True)
    envs.set_options([{"level": 4}, {}, {}])
    assert envs.env_method("configure", level=6, indices=[-1]) == [None]
    envs.reset()
    assert [info["level"] for info in envs.reset_infos] == [4, 1, 6]
    assert [state["level"] for state in envs.env_method("curriculum_state", indices=[0, 1])] == [1, 1]
    snapshots = envs.env_method("snapshot")
    assert len(set(snapshots)) == GAMES
    assert envs.env_method("snapshot", indices=[2, 0]) == [snapshots[2], snapshots[0]]
    assert envs.get_attr("snapshot", np.int64(1))[0]() == snapshots[1]
    assert [names[0] for names in envs.get_attr("action_names", [0, 2])] == ["wait", "wait"]


def test_reset_drops_a_step_under_way(make_sb3):
    envs = make_sb3()
    envs.seed(1)
    first = envs.reset()
    envs.step_async(np.zeros(GAMES, int))
    envs.seed(1)
    np.testing.assert_array_equal(envs.reset(), first)


def test_mistakes_are_named(make_sb3):
    envs = make_sb3()
    assert not envs.has_attr("level")
    with pytest.raises(AttributeError, match="no method 'fly'"):
        envs.env_method("fly")
    with pytest.raises(AttributeError, match="configure"):
        envs.set_attr("level", 3)
    with pytest.raises(IndexError, match="3 games"):
        envs.env_method("action_masks", indices=3)
    envs.set_options([{}])
    with pytest.raises(ValueError, match="3 of them"):
        envs.reset()
    with pytest.raises(ValueError, match="self_play"):
        make_sb3(players=2)
    with pytest.raises(ValueError, match="autoreset_mode"):
        make_sb3(autoreset_mode="NextStep")


def test_the_package_alone_loads_no_trainer():
    code = "import sys, pylon_gym; print(sys.modules.keys() & {'stable_baselines3', 'torch', 'ray'})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_its_exports_are_as_released():
    check_module("pylon_gym.sb3")


def test_it_keeps_the_frame_rate_for_videos(address, closing):
    envs = closing(VecEnv(address=address, render_mode="rgb_array"))
    assert envs.metadata["render_fps"] == envs.get_attr("metadata")[0]["render_fps"] == 15
