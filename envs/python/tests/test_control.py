"""Game state, intents, names, text and sampling, over a real socket."""

import typing

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from pylon_gym import Env, GameState, VectorEnv
from pylon_gym._views import Catalog, MapInfo
from pylon_gym.self_play import SelfPlayEnv


def check_type(value, kind):
    if typing.is_typeddict(kind):
        assert kind.__required_keys__ <= value.keys() <= kind.__annotations__.keys()
        for key, item in value.items():
            check_type(item, kind.__annotations__[key])
    elif typing.get_origin(kind) in (list, dict):
        for item in value.values() if isinstance(value, dict) else value:
            check_type(item, typing.get_args(kind)[-1])
    elif typing.get_origin(kind) is typing.Literal:
        assert value in typing.get_args(kind)
    elif kind in (int, float, str, bool):
        assert isinstance(value, int | float if kind is float else kind)


@pytest.fixture
def melee(address, closing):
    return lambda **options: closing(Env("Melee-v1", address=address, **options))


def test_the_views_have_their_declared_types(melee):
    env = melee(race="zerg", level=6, step_loops=64, map="ladder")
    check_type(env.catalog(), Catalog)
    assert env.catalog()["units"]["Zergling"]["made_by"] == "Larva"
    env.reset(seed=1)
    for step in range(150):
        env.step(env.expert_actions())
        if step % 10 == 0:
            check_type(env.game_state(whole=step % 20 == 0), GameState)
    info = env.map_info()
    check_type(info, MapInfo)
    assert info["walkable"].shape == (info["height"], info["width"])
    assert all(info["buildable"][int(base["y"]), int(base["x"])] for base in info["bases"])


def test_intents_pass_through_wrappers_with_tags_from_the_observation(address, closing):
    env = closing(gym.make("PylonGym/Melee-v1", observation=["entities", "tags"], commander=False, address=address))
    observation, _ = env.reset(seed=1)
    assert env.observation_space.contains(observation)
    workers = observation["entities"][:, env.unwrapped.observation_fields["entities"].index("worker")] == 1
    intents = [
        {"kind": "attack_move", "unit": tag, "x": 40, "y": np.float32(40)}
        for tag in observation["entity_tags"][workers]
    ]
    *_, info = env.step([*intents, {"kind": "stop", "unit": 1}])
    assert info["refusals"] == [None] * 12 + ["NoSuchUnit"]
    assert {unit["order"] for unit in env.unwrapped.game_state()["units"]} == {"AttackMove"}
    for wrong, message in [
        ([{"kind": "stop", "unti": 1}], 'did you mean "unit"'),
        ([{"kind": "stop", "unit": object()}], "plain JSON"),
        ({"kind": "stop"}, "a list of intents"),
        ("train_prob", 'did you mean "trainProbe"'),
    ]:
        with pytest.raises(ValueError, match=message):
            env.step(wrong)
    assert env.step("Train Probe")[-1]["loop"] == 32


def test_a_batch_takes_a_different_input_for_each_game(address, closing):
    envs = closing(VectorEnv("Melee-v1", 3, observation="text", address=address))
    texts, _ = envs.reset(seed=1)
    assert envs.observation_space.contains(texts)
    train = {"kind": "train", "building": envs.game_state(2)["buildings"][0]["tag"], "type": "Probe"}
    texts, *_, infos = envs.step([0, "trainProbe", {"action": "trainProbe", "intents": [train]}])
    assert ["Making: Probe" in text for text in texts] == [False, True, True]
    assert infos["refusals"].tolist() == [[], [], ["NotEnoughMinerals"]]
    with pytest.raises(ValueError, match="a list of 3 actions"):
        envs.step("wait")


def test_each_of_two_players_has_its_own_state_and_intents(address, closing):
    env = closing(SelfPlayEnv(env_id="Melee-v1", enemy_race="terran", observation="text", address=address))
    observations, _ = env.reset(seed=1)
    assert "terran against protoss" in observations["player_1"]["observation"]
    stop = {"kind": "stop", "unit": env.game_state("player_1")["units"][0]["tag"]}
    *_, infos = env.step({"player_0": {"action": "trainProbe", "intents": [stop]}, "player_1": [stop, stop]})
    assert [info["refusals"] for info in infos.values()] == [["NoSuchUnit"], [None, None]]
    assert env.nearest_action("player_1", "make an SCV") == "trainSCV"
    assert env.map_info("player_0")["enemy_starts"] == [env.map_info("player_1")["start"]]
    assert env.step(env.sample_actions())[-1]["player_1"]["masked_actions"] == 0


def test_gymnasiums_checker_accepts_text(melee):
    check_env(melee(observation=["vector", "text"]), skip_render_check=True)


@pytest.mark.parametrize(
    ("env_id", "options"),
    [
        ("Melee-v0", {}),
        ("Melee-v1", {"actions": "raw", "observation": "tags"}),
        ("Melee-v1", {"actions": "select", "observation": "tags", "max_entities": 32}),
        ("Micro-v1", {"scenario": "MMM"}),
    ],
)
def test_samples_are_the_unmasked_choices(env_id, options, address, closing):
    envs = closing(VectorEnv(env_id, 2, address=address, masked_action="error", **options))
    envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(10):
        envs.step(envs.sample_actions())
    sizes = envs.spaces["action"]["sizes"]
    seen = np.zeros_like(envs.action_masks())
    for _ in range(2000):
        np.put_along_axis(seen, envs.sample_actions().reshape(2, -1) + np.cumsum([0, *sizes[:-1]]), True, axis=1)
    assert (seen == envs.action_masks()).all()
