"""`copy.deepcopy` and `pickle` give an independent environment in the same state."""

import copy
import multiprocessing
import pickle
import shutil
from pathlib import Path

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import data_equivalence

from pylon_gym import Env
from pylon_gym.micro import MicroParallelEnv
from pylon_gym.self_play import SelfPlayEnv
from pylon_gym.smac import StarCraft2Env

SAMPLES = Path(__file__).parents[3] / "test/compatibility/samples"


def idle(observations, masks):
    return masks.argmax(axis=1)


def play_gymnasium(env, steps):
    results = []
    for _ in range(steps):
        results.append((env.unwrapped.action_masks(), *env.step(env.unwrapped.sample_actions())))
        if results[-1][3] or results[-1][4]:
            results.append(env.reset())
    return tuple(results)


def play_batch(envs, steps):
    return (*(envs.step(envs.unwrapped.expert_actions()) for _ in range(steps)), envs.unwrapped.curriculum_state())


def play_pettingzoo(env, steps):
    return tuple(env.step(env.expert_actions()) if env.agents else env.reset() for _ in range(steps))


def play_smac(env, steps):
    results = []
    for _ in range(steps):
        results.append((*env.step([0] * env.n_agents), env.get_state(), env.get_stats(), env.get_unit_by_id(0)))
        if results[-1][1]:
            env.reset()
    return tuple(results)


SHORT = {"max_minutes": 1, "step_loops": 64}
QUICK_WINS = {"curriculum": {"window": 2, "demote_at": 0.5, "level": 9}, "max_episode_steps": 7, "workers": 2}
FORMS = {
    "gymnasium": (lambda **own: gym.make("PylonGym/Melee-v1", opponent=[idle, {}], **SHORT, **own), play_gymnasium),
    "v0": (lambda **own: gym.make("PylonGym/Micro-v0", **own), play_gymnasium),
    "batch": (lambda **own: gym.make_vec("PylonGym/Melee-v1", 3, **QUICK_WINS, **own), play_batch),
    "self-play": (lambda **own: SelfPlayEnv(env_id="Melee-v1", **SHORT, **own), play_pettingzoo),
    "micro": (lambda **own: MicroParallelEnv(env_id="Micro-v1", scenario="zerg_5_vs_5", **own), play_pettingzoo),
    "smac": (lambda **own: StarCraft2Env("3m", heuristic_ai=True, **own), play_smac),
}


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["deepcopy", "pickle"]
)
@pytest.mark.parametrize("form", FORMS)
def test_a_copy_plays_on_as_the_original_would_through_later_episodes(form, clone, address, closing):
    make, play = FORMS[form]
    env = closing(make(address=address))
    env.reset()
    if form in ("gymnasium", "batch", "self-play"):
        env.unwrapped.configure(map_seed=3)
    play(env, 15)
    twin = closing(clone(env))
    expected = play(env, 60)
    env.close()
    assert data_equivalence(play(twin, 60), expected, exact=True)


def first_observation(pickled):
    with pickle.loads(pickled) as env:
        return env.reset()[0]


def test_a_pickle_outlives_its_process_and_its_files(tmp_path):
    path = shutil.copy(SAMPLES / "map.yaml", tmp_path)
    with Env("Melee-v1", map=path) as env:
        pickled, expected = pickle.dumps(env), env.reset()[0]
    Path(path).unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert (pool.apply(first_observation, [pickled]) == expected).all()


def test_deep_copies_share_a_server_until_the_last_is_closed(tmp_path):
    env = Env("Micro-v1", record=tmp_path)
    env.reset(seed=1)
    twin, process = copy.deepcopy(env), env._batch.server.process
    env.close()
    twin.step(twin.expert_actions())
    twin.reset()
    assert process.poll() is None
    twin.close()
    assert process.poll() is not None
    assert len(list(tmp_path.iterdir())) == 1
    with pytest.raises(ValueError, match="closed"):
        copy.deepcopy(env)


def test_a_batch_restores_a_list_with_seeds(make, make_vec):
    env, envs = make(step_loops=448).unwrapped, make_vec(3).unwrapped
    env.reset(seed=1)
    first = env.snapshot()
    env.step(0)
    assert envs.restore([env.snapshot(), first, first], seed=1)[1]["loop"].tolist() == [448, 0, 0]
    assert envs.restore([env.snapshot(known=True)], [2], seed=[5])[1]["loop"].tolist() == [448, 0, 448]
    env.restore(env.snapshot(known=True), seed=5)
    assert envs.game_state(2, whole=True) == env.game_state(whole=True)
    with pytest.raises(ValueError, match="Game 1: This is not a snapshot"):
        envs.restore([first, b"", first])
