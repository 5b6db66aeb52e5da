import functools
import gzip
import json

import numpy as np
import pytest

from pylon_gym import Env
from pylon_gym.smac import MultiAgentEnv, StarCraft2Env, StarCraftCapabilityEnvWrapper

# What PyMARL's sc2.yaml passes.
PYMARL_ARGS = {
    "continuing_episode": False,
    "difficulty": "7",
    "game_version": None,
    "move_amount": 2,
    "obs_all_health": True,
    "obs_instead_of_state": False,
    "obs_last_action": False,
    "obs_own_health": True,
    "obs_pathing_grid": False,
    "obs_terrain_height": False,
    "obs_timestep_number": False,
    "reward_death_value": 10,
    "reward_defeat": 0,
    "reward_negative_scale": 0.5,
    "reward_only_positive": True,
    "reward_scale": True,
    "reward_scale_rate": 20,
    "reward_sparse": False,
    "reward_win": 200,
    "replay_dir": "",
    "replay_prefix": "",
    "state_last_action": True,
    "state_timestep_number": False,
    "step_mul": 8,
    "seed": np.int64(3),
    "heuristic_ai": False,
    "heuristic_rest": False,
    "debug": False,
}


@pytest.fixture
def smac(address, closing):
    return lambda name, **options: closing(StarCraft2Env(map_name=name, address=address, **options))


def play(env):
    """Each agent attacks the first enemy in range, or else walks east."""
    env.reset()
    rewards, ended = [], False
    while not ended:
        masks = env.get_avail_actions()
        actions = [next(a for a in [*range(6, env.n_actions), 4, 1, 0] if mask[a]) for mask in masks]
        reward, ended, info = env.step(np.array(actions))
        rewards.append(reward)
    return rewards, info


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("3m", (48, 30, 9, 3, 60)),
        ("8m", (168, 80, 14, 8, 120)),
        ("2s3z", (120, 80, 11, 5, 120)),
        ("3s5z", (216, 128, 14, 8, 150)),
        ("1c3s5z", (270, 162, 15, 9, 180)),
        ("3s_vs_3z", (54, 36, 9, 3, 150)),
        ("3s_vs_5z", (68, 48, 11, 3, 250)),
        ("5m_vs_6m", (98, 55, 12, 5, 70)),
        ("10m_vs_11m", (243, 105, 17, 10, 150)),
    ],
)
@pytest.mark.parametrize("env_id", ["Micro-v0", "Micro-v1"])
def test_sizes_are_smacs(smac, env_id, name, sizes):
    env = smac(name, env_id=env_id, **PYMARL_ARGS)
    keys = ["state_shape", "obs_shape", "n_actions", "n_agents", "episode_limit"]
    assert isinstance(env, MultiAgentEnv)
    assert tuple(env.get_env_info()[key] for key in keys) == sizes
    observations, state = env.reset()
    assert (state.shape, np.shape(observations)) == ((sizes[0],), (sizes[3], sizes[1]))
    parts = [env.get_obs_move_feats_size(), env.get_obs_enemy_feats_size(), env.get_obs_ally_feats_size()]
    assert sum(map(np.prod, parts)) + env.get_obs_own_feats_size() == sizes[1]


@pytest.mark.parametrize("env_id", ["Micro-v0", "Micro-v1"])
def test_a_seed_repeats_a_run_of_different_episodes_and_the_stats_count_them(smac, env_id):
    env, twin = smac("8m", seed=1, env_id=env_id), smac("8m", seed=2, env_id=env_id)
    assert (twin.seed(), twin.seed(1)) == (2, 1)
    episodes = [play(env) for _ in range(6)]
    assert episodes == [play(twin) for _ in range(6)]
    assert episodes[0] != episodes[1]
    wins = [sum(rewards) for rewards, info in episodes if info["battle_won"]]
    assert wins == pytest.approx([20] * len(wins))
    assert (env.get_stats()["battles_won"], env.get_stats()["battles_game"]) == (len(wins), 6)


@pytest.mark.parametrize("env_id", ["Micro-v0", "Micro-v1"])
def test_settings_change_the_arrays_and_the_reward(smac, env_id):
    smac = functools.partial(smac, env_id=env_id)
    env = smac("3m", seed=1, state_last_action=False, state_timestep_number=True, obs_timestep_number=True)
    env.reset()
    env.step([1, 1, 1])
    assert (len(env.get_state()), env.get_state_size(), len(env.get_obs()[0]), env.get_obs_size()) == (22, 22, 31, 31)
    assert env.get_state()[-1] == env.get_obs_agent(0)[-1] == np.float32(1 / 60)
    assert smac("3m", obs_instead_of_state=True).reset()[1].shape == (90,)
    assert sum(play(smac("3m", seed=1, reward_scale_rate=10))[0]) == pytest.approx(sum(play(smac("3m", seed=1))[0]) / 2)


def test_a_scenario_file_and_its_step_limit(smac, tmp_path):
    file = tmp_path / "short.yaml"
    file.write_text("allies: {units: {Marine: 1}}\nenemies: {units: {Zealot: 2}}\nstep_limit: 2\n")
    env = smac(file, continuing_episode=True)
    assert play(env) == ([0, 0], {"battle_won": False, "dead_allies": 0, "dead_enemies": 0, "episode_limit": True})
    assert env.get_stats()["timeouts"] == 1


def test_mistakes_are_refused(smac):
    with pytest.raises(ValueError, match="Only obs_pathing_grid=False"):
        smac("3m", obs_pathing_grid=True, env_id="Micro-v0")
    with pytest.raises(ValueError, match="corridor"):
        smac("corridor", env_id="Micro-v0")
    with pytest.raises(ValueError, match="obs_last_action"):
        smac("3m", obs_last_actoin=True)
    with pytest.raises(ValueError, match="env_id is"):
        smac("3m", env_id="Melee-v0")
    with pytest.raises(ValueError, match=r"ally1\.target0\) is masked"):
        smac("3m").step([1, 6, 1])


def test_with_micro_v0_it_plays_that_environments_episodes(smac, address, closing):
    env, plain = smac("2s3z", seed=4, env_id="Micro-v0"), closing(Env("Micro-v0", scenario="2s3z", address=address))
    for seed in [4, None]:
        np.testing.assert_equal(env.reset()[0], list(plain.reset(seed=seed)[0]))
    assert len(env.get_env_info()) == 5
    with pytest.raises(AttributeError, match="Only Micro-v1"):
        env.get_unit_by_id(0)


def test_units_agree_with_the_state_and_keep_their_last_place_when_dead(smac):
    env = smac("MMM2", seed=1, state_timestep_number=True)
    env.reset()
    assert env.get_unit_types()[:10] == [env.marauder_id] * 2 + [env.marine_id] * 7 + [env.medivac_id]
    features = ["health", "energy/cooldown", "rel_x", "rel_y", "type_0", "type_1", "type_2"]
    assert env.get_env_info()["agent_features"] == features
    assert (env.get_ally_num_attributes(), env.get_enemy_num_attributes()) == (7, 6)
    np.testing.assert_equal(env.get_visibility_matrix(), np.hstack([~np.eye(10, dtype=bool), np.zeros((10, 12), bool)]))
    while not env.death_tracker_ally.any():
        before = env.agents
        env.step([1] * 10)
    state = env.get_state_dict()
    np.testing.assert_allclose(np.concatenate([np.ravel(part) for part in state.values()]), env.get_state(), 1e-6)
    for agent, row in enumerate(state["allies"]):
        unit = env.get_unit_by_id(agent)
        if env.death_tracker_ally[agent]:
            assert (unit.health, unit.pos, row.any()) == (0, before[agent].pos, False)
            assert not env.get_visibility_matrix()[agent].any()
        else:
            reload = (unit.energy or unit.weapon_cooldown) / env.unit_max_cooldown(unit)
            expected = [unit.health / unit.health_max, reload, (unit.pos.x - 16) / 28, (unit.pos.y - 16) / 28]
            assert row[:4] == pytest.approx(expected, abs=1e-6)


def test_a_sparse_reward_is_scaled_as_smac_scales_it(smac):
    env = smac("3m", seed=1, reward_sparse=True)
    env.reset()
    rewards = [env.step([mask.index(1) for mask in env.get_avail_actions()]) for _ in iter(lambda: env.battles_game, 1)]
    assert sum(reward for reward, _, _ in rewards) == pytest.approx(-20 / (3 * 55 + 200))


@pytest.mark.parametrize(("rest", "first"), [(False, range(6, 14)), (True, [4])])
def test_the_heuristic_replaces_the_actions_and_fights(smac, rest, first):
    env = smac("8m", seed=1, heuristic_ai=True, heuristic_rest=rest)
    env.reset()
    actions = [1] * 8
    env.step(actions)
    assert set(actions) <= set(first)
    while not (result := env.step([1] * 8))[1]:
        pass
    assert result[2]["dead_enemies"] >= 3


def test_render_gives_pixels_or_shows_them(smac, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    from matplotlib import pyplot

    env = smac("corridor")
    env.reset()
    env.render()
    first = env.render("rgb_array")
    env.step([5] * 6)
    assert env.render() is None
    shown = pyplot.gcf().axes[0].images[0].get_array()
    assert np.array_equal(shown, env.render("rgb_array"))
    assert not np.array_equal(shown, first)
    figure = pyplot.gcf().number
    env.close()
    assert figure not in pyplot.get_fignums()


def test_save_replay_records_the_episodes_that_were_played(smac, tmp_path):
    env = smac("3m", replay_dir=tmp_path, replay_prefix="mine", reward_scale=False)
    returns = [sum(play(env)[0]) for _ in range(3)]
    folder = env.save_replay()
    assert (folder.parent, folder.name[:5]) == (tmp_path, "mine_")
    recordings = [map(json.loads, gzip.decompress(path.read_bytes()).splitlines()) for path in sorted(folder.iterdir())]
    recorded = [sum(step["rewards"][0] for line in lines for step in line.get("steps", [])) for lines in recordings]
    assert recorded == pytest.approx(returns)


def test_smacv2s_wrapper_takes_its_config_and_scales_by_the_first_episode(address, closing):
    team = {"dist_type": "weighted_teams", "unit_types": ["stalker", "zealot", "colossus"], "observe": True}
    config = {
        "n_units": 5,
        "n_enemies": 6,
        "team_gen": team | {"weights": [0.45, 0.45, 0.1]},
        "start_positions": {"dist_type": "surrounded_and_reflect", "p": 0.5, "map_x": 32, "map_y": 32},
    }
    settings = {"obs_own_pos": True, "use_unit_ranges": True, "min_attack_range": 2, "conic_fov": False}
    env = closing(
        StarCraftCapabilityEnvWrapper(
            map_name="10gen_protoss", capability_config=config, address=address, **settings, **PYMARL_ARGS
        )
    )
    info = env.get_env_info()
    assert (info["obs_shape"], info["state_shape"], info["n_actions"], info["cap_shape"]) == (101, 142, 12, 3)
    assert env.get_obs_feature_names()[-5:-2] == ["own_pos_x", "own_pos_y", "own_unit_type_bit_0"]
    assert env.get_state_feature_names()[-1] == "ally_last_action_4_action_11"
    env.reset()
    scale = 200 + sum(10 + unit.health_max + unit.shield_max for unit in env.env.enemies.values())
    teams = set()
    for _ in range(5):
        env.reset()
        bits = [[env.stalker_id, env.zealot_id, env.colossus_id].index(each) for each in env.get_unit_types()[:5]]
        np.testing.assert_equal(env.get_capabilities(), np.eye(3)[bits].ravel())
        teams.add(tuple(bits))
    assert (len(teams) > 1, env.max_reward) == (True, scale)


def test_a_program_may_keep_its_own_attributes_and_give_defaults_as_numbers(smac):
    env = smac("protoss_5_vs_5", obs_last_action=0, obs_own_health=1, move_amount=np.float32(2), shoot_range=9)
    env.agents = env.last_action = "mine"
    play(env)
    assert (env.get_stats()["battles_game"], env.unit_shoot_range(0)) == (1, 9)
    assert (env.agents, env.last_action) == ("mine", "mine")
