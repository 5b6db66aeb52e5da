import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test

from pylon_gym.micro import MicroParallelEnv
from pylon_gym.self_play import SelfPlayEnv


@pytest.fixture
def parallel(address, closing):
    return lambda **options: closing(MicroParallelEnv(address=address, **options))


def play_on(env, observations):
    """Masked random actions from a fixed stream. Returns all that the environment said."""
    random, steps = np.random.default_rng(0), []
    while env.agents:
        actions = {agent: random.choice(np.flatnonzero(observations[agent]["action_mask"])) for agent in env.agents}
        steps.append((*env.step(actions), env.state()))
        observations = steps[-1][0]
    return tuple(steps)


def test_the_gymnasium_form(address, closing):
    env = closing(gym.make("PylonGym/Micro-v0", scenario="2s3z", address=address)).unwrapped
    assert env.action_space == gym.spaces.MultiDiscrete([11] * 5)
    assert env.observation_space.shape == (5, 80)
    check_env(env)


@pytest.mark.parametrize("scenario", ["3m", "3s5z", "terran_5_vs_5"])
def test_pettingzoos_own_test(parallel, scenario):
    parallel_api_test(parallel(scenario=scenario), num_cycles=300)


def test_a_seed_fixes_the_whole_episode(parallel):
    envs = [parallel(scenario="protoss_5_vs_5") for _ in range(3)]
    first, same, other = (play_on(env, env.reset(seed=seed)[0]) for env, seed in zip(envs, [1, 1, 2], strict=True))
    assert len(first) > 10
    assert data_equivalence(first, same, exact=True)
    assert not data_equivalence(first, other)


def test_agents_leave_as_they_die_and_stay_in_their_spaces(parallel):
    env = parallel(scenario="8m")
    living = set(env.possible_agents)
    for observations, rewards, terminations, _, infos, state in play_on(env, env.reset(seed=1)[0]):
        assert set(observations) == living
        assert all(env.observation_space(agent).contains(each) for agent, each in observations.items())
        assert env.state_space.contains(state)
        assert len(set(rewards.values())) == 1
        living -= {agent for agent, ended in terminations.items() if ended}
        assert len(living) == 8 - next(iter(infos.values()))["dead_allies"]
    assert not living


def test_a_snapshot_brings_back_the_agents_of_its_time(parallel):
    env, other = parallel(scenario="5m_vs_6m"), parallel(scenario="5m_vs_6m")
    env.reset(seed=1)
    while len(env.agents) == 5:
        observations, *_ = env.step(env.expert_actions())
    restored, _ = other.restore(env.snapshot())
    assert other.agents == env.agents != []
    assert data_equivalence(play_on(env, observations), play_on(other, restored), exact=True)


def test_mistakes_are_refused(parallel):
    env = parallel()
    with pytest.raises(ValueError, match="call reset"):
        env.step({})
    with pytest.raises(ValueError, match="call reset"):
        env.state()
    env.reset()
    with pytest.raises(ValueError, match="No action for ally_2"):
        env.step({"ally_0": 1, "ally_1": 1})
    with pytest.raises(ValueError, match="Unknown agent 'ally_3'"):
        env.step({f"ally_{i}": 1 for i in range(4)})


def test_micro_v1_passes_pettingzoos_check_within_its_spaces(parallel):
    env = parallel(env_id="Micro-v1", scenario="zerg_5_vs_5", fully_observable=True)
    parallel_api_test(env, 200)
    for observations, *_, state in play_on(env, env.reset(seed=1)[0]):
        assert state in env.state_space
        assert all(seen in env.observation_space(agent) for agent, seen in observations.items())


def test_both_sides_can_be_agents(parallel):
    env = parallel(env_id="Micro-v1", scenario="5m_vs_6m", players=2)
    parallel_api_test(env, num_cycles=100)
    assert [env.action_space(agent).n for agent in ["ally_4", "enemy_5"]] == [12, 11]
    env.reset(seed=1)
    returns = {"ally_0": 0.0, "enemy_0": 0.0}
    while env.agents:
        idle = {agent: 1 for agent in env.agents if agent.startswith("ally")}
        observations, rewards, _, _, infos = env.step(env.expert_actions() | idle)
        assert all(env.observation_space(agent).contains(each) for agent, each in observations.items())
        returns = {agent: total + rewards.get(agent, 0) for agent, total in returns.items()}
    assert returns == pytest.approx({"ally_0": 0, "enemy_0": 20})
    assert infos["enemy_0"]["outcome"] == "win"


def test_each_side_can_be_one_agent(address, closing):
    env = closing(SelfPlayEnv(env_id="Micro-v1", scenario="5m_vs_6m", address=address))
    env.reset(seed=1)
    assert [len(actions) for actions in env.expert_actions().values()] == [5, 6]
    while env.agents:
        *_, infos = env.step(env.expert_actions())
    assert {info["outcome"] for info in infos.values()} == {"win", "loss"}
