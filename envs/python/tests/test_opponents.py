"""Lists of options, and Python functions as opponents."""

from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from pylon_gym import Env, VectorEnv

SAMPLES = Path(__file__).parents[3] / "test/compatibility/samples"


def last_legal(observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


def test_lists_take_files_folders_weights_and_ranges(make_vec):
    opponents = [
        SAMPLES / "checkpoint",
        {"value": str(SAMPLES / "opponent.yaml"), "weight": 2},
        *[SAMPLES / "opponent.yaml"] * 8,
    ]
    envs = make_vec(48, opponent=opponents, map=("small", SAMPLES / "map.yaml"), level=range(2, 4))
    _, infos = envs.reset(seed=1)
    assert set(infos["build"]) == {"checkpoint", "custom:marauders"}
    assert (set(infos["level"]), len(set(infos["map"]))) == ({0, 2, 3}, 2)
    assert ((infos["opponent"] == 0) == (infos["build"] == "checkpoint")).all()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_function_and_enemy_ai_share_a_batch(mode, address, closing):
    """Each game is the one that two players, or EnemyAI, would have played."""
    calls = []

    def rival(observations, masks):
        calls.append(len(observations))
        return last_legal(observations, masks)

    common = {"address": address, "autoreset_mode": mode, "enemy_race": "zerg", "max_minutes": 2, "step_loops": 64}
    mixed, both, alone = (
        closing(VectorEnv("Melee-v1", 8, **common, **options))
        for options in [{"opponent": [rival, {"level": 3}], "workers": 2}, {"players": 2}, {"level": 3}]
    )
    assert (mixed.observation_space, mixed.action_space) == (alone.observation_space, alone.action_space)
    infos = [envs.reset(seed=1)[1] for envs in (mixed, both, alone)]
    assert infos[0].keys() == infos[2].keys()
    is_rivals = infos[0]["build"] == "player:rival"
    assert 0 < is_rivals.sum() < 8
    for _ in range(41):
        actions = mixed.expert_actions()
        theirs = last_legal(None, both.action_masks()[:, mixed.single_action_space.n :])
        expected = np.where(
            is_rivals[:, None], both.step(np.c_[actions, theirs])[0]["player_0.vector"], alone.step(actions)[0]
        )
        assert (mixed.step(actions)[0] == expected).all()
    assert calls == [is_rivals.sum()] * 41
    assert all(
        mixed.game_state(game, whole=True) == (both if is_rivals[game] else alone).game_state(game, whole=True)
        for game in range(8)
    )
    _, rewards, _, truncated, infos = mixed.step(actions)
    assert (rewards.shape, truncated.all()) == ((8,), True)
    if mode == "SameStep":
        assert mixed.single_observation_space.contains(infos["final_obs"][0])
        assert ((infos["final_info"]["build"] == "player:rival") == is_rivals).all()
    mixed.step(actions)
    assert len(calls) == 42 + (mode == "SameStep")


def test_a_league_changes_between_episodes(address, closing):
    played = []

    def member(number):
        return lambda observations, masks: played.append(number) or np.zeros(len(masks), int)

    env = closing(Env("Melee-v1", address=address, opponent=member(0), observation=["vector", "text"]))
    env.reset(seed=1)
    env.configure(opponent=[{"value": member(1), "weight": 1}, {"value": member(2), "weight": 0}])
    env.step(0)
    env.reset()
    env.step("wait")
    assert played == [0, 1]


@pytest.mark.parametrize(
    ("reply", "error", "message"),
    [
        (lambda: 1 / 0, ZeroDivisionError, "division"),
        (lambda: 0, ValueError, r"player:rival: Expected actions of shape \(1,\)"),
        (lambda: [999], ValueError, "player:rival: Action 999 is out of range"),
    ],
)
def test_a_faulty_function_loses_nothing(reply, error, message, address, closing):
    replies = [lambda: [0], reply]

    def rival(observations, masks):
        return replies.pop()()

    env, twin = (closing(Env("Melee-v1", address=address, opponent=each)) for each in [rival, lambda *_: [0]])
    assert data_equivalence(env.reset(seed=1)[0], twin.reset(seed=1)[0])
    with pytest.raises(error, match=message):
        env.step(0)
    assert data_equivalence(env.step(0)[:4], twin.step(0)[:4])


def test_where_a_function_cannot_play(address, make):
    with pytest.raises(ValueError, match="made with one"):
        make().unwrapped.configure(opponent=last_legal)
    with pytest.raises(ValueError, match="only Melee"):
        Env("Micro-v1", address=address, opponent=last_legal)
    with pytest.raises(ValueError, match="curriculum needs EnemyAI"):
        make(opponent=[last_legal, {}], curriculum=True)
