"""What holds for every registered environment, under each of its encoders."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

IDS = [env_id for env_id in gym.registry if env_id.startswith("PylonGym/")]
ENCODERS = [
    *({"observation": name} for name in ["entities", "spatial", "state"]),
    {"observation": ["vector", "entities", "spatial", "state"], "actions": "raw", "race": "terran"},
]
CASES = [
    *((env_id, {}) for env_id in IDS),
    *((f"PylonGym/{name}-v0", options) for name in ["Melee", "Economy"] for options in ENCODERS),
    ("PylonGym/Melee-v1", ENCODERS[-1] | {"race": "zerg", "enemy_race": "random"}),
    ("PylonGym/Micro-v0", {"scenario": "2s3z", "state": True}),
    ("PylonGym/Micro-v1", {"scenario": "MMM2", "state": True, "unit_table": True}),
]
every_case = pytest.mark.parametrize(("env_id", "options"), CASES, ids=str)


@every_case
def test_check_env_passes_without_warnings(address, closing, recwarn, env_id, options):
    env = closing(gym.make(env_id, address=address, **options)).unwrapped
    check_env(env)
    # `recwarn` drops the package's filter of this one.
    assert not [each for each in recwarn if "is out of date" not in str(each.message)]
    space = env.observation_space
    assert len(env.observation_fields) == (len(space) if isinstance(space, gym.spaces.Dict) else 1)


@every_case
def test_a_snapshot_resumes_in_another_environment(address, closing, env_id, options):
    env, other = (closing(gym.make(env_id, address=address, **options)).unwrapped for _ in range(2))
    env.reset(seed=1)
    observation, *_ = env.step(env.expert_actions())
    snapshot, masks = env.snapshot(), env.action_masks()
    played = [env.step(env.expert_actions()) for _ in range(10)]
    assert data_equivalence(other.restore(snapshot)[0], observation, exact=True)
    assert np.array_equal(other.action_masks(), masks)
    for step in played:
        assert data_equivalence(other.step(other.expert_actions()), step, exact=True)


def test_a_batch_restores_only_the_chosen_games(make_vec):
    envs = make_vec(3)
    first, _ = envs.reset(seed=1)
    snapshot = envs.snapshot(1)
    later, *_ = envs.step(envs.expert_actions())
    observations, info = envs.restore(snapshot, [0, 2])
    assert np.array_equal(observations, [first[1], later[1], first[1]])
    assert info["loop"].tolist() == [0, 16, 0]


def test_a_wrong_snapshot_is_refused_and_changes_nothing(make, make_vec):
    envs, other = make_vec(2), make(fog=False).unwrapped
    other.reset()
    with pytest.raises(ValueError, match="must include every game"):
        envs.restore(other.snapshot(), [0])
    envs.reset(seed=1)
    snapshot = envs.snapshot(0)
    for wrong, games, message in [
        (other.snapshot(), None, "other options"),
        (snapshot[:-8], None, "damaged"),
        (b"", None, "not a snapshot"),
        ("text", None, "not a snapshot"),
        (snapshot, [1, 2], "games from 0 to 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            envs.restore(wrong, games)
    assert envs.snapshot(0) == snapshot != envs.snapshot(1)
