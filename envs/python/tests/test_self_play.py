import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test

from pylon_gym.self_play import SelfPlayEnv

every_form = pytest.mark.parametrize(
    "options",
    [
        {},
        {"enemy_race": "terran", "actions": "raw", "observation": ["vector", "entities"]},
        {"env_id": "Melee-v1", "enemy_race": "zerg", "actions": "raw", "observation": ["vector", "entities"]},
    ],
    ids=str,
)


@pytest.fixture
def make_duel(address, closing):
    return lambda **options: closing(SelfPlayEnv(address=address, **options))


def play(env, seed):
    random = np.random.default_rng(0)
    history = [env.reset(seed=seed)]
    for agent in env.agents:
        env.action_space(agent).seed(0)
    while env.agents:
        seen = history[-1][0]
        assert all(seen[agent] in env.observation_space(agent) for agent in env.agents)
        sampled = {agent: env.action_space(agent).sample(seen[agent]["action_mask"]) for agent in env.agents}
        history.append(env.step(sampled if random.random() < 0.3 else env.expert_actions()))
    return tuple(history)


@every_form
def test_the_parallel_api_test_passes(make_duel, options):
    parallel_api_test(make_duel(max_minutes=1, **options), num_cycles=200)


@every_form
def test_a_seed_repeats_a_whole_game(make_duel, options):
    first, again, other = (play(make_duel(max_minutes=3, step_loops=32, **options), seed) for seed in [1, 1, 2])
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first, other, exact=True)
    assert [info["masked_actions"] for info in first[-1][-1].values()] == [0, 0]


def test_each_player_gets_its_own_ending_and_a_restore_takes_it_back(make_duel):
    env = make_duel(step_loops=32)
    env.reset(seed=1)
    start = env.snapshot()
    while env.agents:
        _, rewards, terminations, _, infos = env.step(env.expert_actions() | {"player_0": 0})
    assert rewards == {"player_0": -1, "player_1": 1}
    assert all(terminations.values())
    assert [info["outcome"] for info in infos.values()] == ["loss", "win"]
    assert env.restore(start)[1]["player_1"]["loop"] == 0
    assert env.agents == env.possible_agents
    with pytest.raises(ValueError, match="Expected actions"):
        env.step({"player_0": 0})


def test_a_batch_has_a_reward_for_each_player_and_a_single_game_is_refused(make, make_vec):
    envs = make_vec(3, players=2)
    envs.reset(seed=1)
    observations, rewards, *_ = envs.step(envs.expert_actions())
    assert (list(observations), rewards.shape) == (["player_0.vector", "player_1.vector"], (3, 2))
    with pytest.raises(ValueError, match="self_play"):
        make(players=2)
