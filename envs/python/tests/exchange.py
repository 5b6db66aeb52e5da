"""Needs the `torch` and `minari` extras, so pytest runs it only when it is named."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import gymnasium as gym
import minari
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import data_equivalence
from test_api import check_module
from torch import nn

from pylon_gym.minari import create_dataset
from pylon_gym.torch import Policy

ROOT = Path(__file__).resolve().parents[3]
SAMPLES = ROOT / "test/compatibility/samples"
SHIPPED = ROOT / "checkpoints/ten-minutes"
CREDITS = {"author": "a", "author_email": "a@example.org", "code_permalink": "https://example.org"}
SEVERAL_ARRAYS = "--observation vector,entities,state --actions raw --max-entities 32 --resolution 8 --max-minutes 0.3"


def command(line, *words):
    run = subprocess.run(["node", ROOT / "dist/cli.js", *line.split(), *words], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture(autouse=True)
def datasets(monkeypatch, tmp_path):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "datasets"))
    return tmp_path / "datasets"


def arrays_of(shard, key):
    return shard.get(
        key, {name.partition(".")[2]: array for name, array in shard.items() if name.startswith(f"{key}.")}
    )


def random_policy(manifest):
    """Weights this large make every input count."""
    declared = manifest["spaces"]
    spaces = {
        "observation": [{key: each[key] for key in ["name", "shape", "fields"]} for each in declared["observation"]],
        "action": {key: declared["action"][key] for key in ["sizes", "names"]},
    }
    arrays = [each for each in spaces["observation"] if each["name"] != "state"]
    agents = arrays[0]["shape"][0] if arrays[0]["name"] == "agents" else 1
    choices = sum(spaces["action"]["sizes"]) // agents
    inputs = sum(int(np.prod(each["shape"])) for each in arrays) // agents + choices
    torch.manual_seed(1)
    network = nn.Sequential(nn.Linear(inputs, 32), nn.ReLU(), nn.Linear(32, choices))
    for parameter in network.parameters():
        nn.init.normal_(parameter)
    return Policy({"env": manifest["env"], "options": manifest["options"], "spaces": spaces}, network)


@pytest.mark.parametrize("flags", [None, "--env Micro-v1 --scenario 2s3z --state", f"--env Melee-v1 {SEVERAL_ARRAYS}"])
def test_the_module_chooses_what_its_checkpoint_does(flags, tmp_path):
    if flags:
        command(f"rollout --prepare {flags} --out", tmp_path / "spaces")
    policy = (
        random_policy(json.loads((tmp_path / "spaces/manifest.json").read_text())) if flags else Policy.load(SHIPPED)
    )
    policy.greedy = True
    # The shipped policy's likeliest action is always to wait.
    policy.network[-1].bias.data[0] -= 10
    policy.save(tmp_path / "saved")
    command("rollout --games 2 --workers 1 --agent", tmp_path / "saved", "--out", tmp_path / "games")
    with np.load(tmp_path / "games/shard-000000.npz") as archive:
        shard = dict(archive)
    assert len(np.unique(shard["actions"])) > 3
    for each in [policy, Policy.load(tmp_path / "saved")]:
        assert np.array_equal(each.act(arrays_of(shard, "observations"), shard["masks"]), shard["actions"])


def test_a_round_trip_plays_the_same_games(tmp_path):
    Policy.load(SHIPPED).save(tmp_path)
    original, saved = (
        json.loads(command("eval --level 3 --games 2 --json --agent", path)) for path in [SHIPPED, tmp_path]
    )
    assert {**saved, "agent": ""} == {**original, "agent": ""}


def test_both_files_give_one_module_and_draw_no_random_numbers():
    state = torch.get_rng_state()
    first, second = (Policy.load(SAMPLES / "checkpoint-v2" / name) for name in ["policy.json", "policy.safetensors"])
    assert torch.equal(state, torch.get_rng_state())
    torch.testing.assert_close(first.state_dict(), second.state_dict(), rtol=0, atol=0)


def test_it_draws_only_unmasked_actions_for_a_batch(make_vec):
    policy = Policy.load(SHIPPED)
    envs = make_vec(4, **policy.options, masked_action="error")
    observations, _ = envs.reset(seed=1)
    torch.manual_seed(1)
    taken = set()
    for _ in range(60):
        actions = policy.act(observations, envs.action_masks())
        observations, *_ = envs.step(actions)
        taken |= set(actions)
    assert len(taken) > 3
    with pytest.raises(ValueError, match=r'"vector" of the shape \(4, 195\), not \(4, 10\)'):
        policy(observations[:, :10], envs.action_masks())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda network: network.__setitem__(1, nn.Tanh()), "only nn.Linear layers"),
        (lambda network: network.append(nn.ReLU()), "only nn.Linear layers"),
        (lambda network: network.__setitem__(0, nn.Linear(3, 4)), "must lead from"),
        (lambda network: nn.init.constant_(network[0].bias, np.nan), "layers.0.biases has numbers that are not finite"),
    ],
)
def test_a_network_that_no_checkpoint_can_hold_leaves_the_last_one(change, message, tmp_path):
    policy = Policy.load(SHIPPED)
    policy.save(tmp_path / "saved")
    before = (tmp_path / "saved/policy.safetensors").read_bytes()
    change(policy.network)
    with pytest.raises(ValueError, match=message):
        policy.save(tmp_path / "saved")
    assert [path.read_bytes() for path in (tmp_path / "saved").iterdir()] == [before]


def test_a_training_run_is_not_overwritten(tmp_path):
    shutil.copytree(SAMPLES / "checkpoint-v2", tmp_path / "run")
    with pytest.raises(FileExistsError, match="another checkpoint"):
        Policy.load(SHIPPED).save(tmp_path / "run")


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("policy.safetensors", lambda content: content[:-9], "not a valid policy"),
        ("policy.json", lambda content: content[:-9], "not a valid policy"),
        ("policy.json", lambda content: content.replace(b'"formatVersion":1', b'"formatVersion":7'), "version is 7"),
        ("policy.json", lambda content: content.replace(b'"layers"', b'"other"'), "it has no 'layers'"),
        ("training.safetensors", lambda content: content, 'format is not "pylon-gym policy"'),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_by_name(name, damage, message, tmp_path):
    (tmp_path / name).write_bytes(damage((SAMPLES / "checkpoint-v2" / name).read_bytes()))
    with pytest.raises(ValueError, match=f"{name} .*{message}"):
        Policy.load(tmp_path / name)


def row(observations, index):
    return (
        {name: array[index] for name, array in observations.items()}
        if isinstance(observations, dict)
        else observations[index]
    )


@pytest.mark.parametrize(
    "flags",
    [
        "--level 3 --max-minutes 0.5 --shaping",
        "--env Micro-v1 --scenario 2s3z --state --unit-table",
        "--env Melee-v1 --observation vector,spatial --resolution 32 --max-minutes 0.1",
    ],
)
def test_minari_recovers_an_environment_that_repeats_each_episode(flags, tmp_path, closing):
    command(f"rollout --games 3 --games-per-shard 2 --workers 1 --seed 5 {flags} --out", tmp_path / "games")
    create_dataset(tmp_path / "games", "pylon/test-v0", **CREDITS)
    dataset = minari.load_dataset("pylon/test-v0")
    env = closing(dataset.recover_environment())
    assert (dataset.observation_space, dataset.action_space) == (env.observation_space, env.action_space)
    seeds = [int(each["seed"]) for each in dataset.storage.get_episode_metadata(range(dataset.total_episodes))]
    assert seeds == [5, 6, 7]
    for seed, episode in zip(seeds, dataset, strict=True):
        observation, _ = env.reset(seed=seed)
        for step, action in enumerate(episode.actions):
            assert data_equivalence(observation, row(episode.observations, step), exact=True)
            assert np.array_equal(env.unwrapped.action_masks(), episode.infos["action_mask"][step])
            observation, *results, _ = env.step(action)
            assert results == [episode.rewards[step], episode.terminations[step], episode.truncations[step]]
        assert any(results[1:])
        assert data_equivalence(observation, row(episode.observations, -1), exact=True)


@pytest.mark.filterwarnings("ignore:(`eval_env` is set to|env_spec is) None")
def test_each_of_two_players_gives_a_data_set(tmp_path, closing):
    command("rollout --games 1 --players 2 --enemy-race terran --max-minutes 0.5 --shaping --out", tmp_path / "games")
    episodes = [create_dataset(tmp_path / "games", f"side{i}-v0", player=i, **CREDITS)[0] for i in range(2)]
    envs = closing(gym.make_vec("PylonGym/Melee-v0", 1, players=2, enemy_race="terran", max_minutes=0.5, shaping=True))
    observations, _ = envs.reset(seed=1)
    for step in range(len(episodes[0])):
        for i, episode in enumerate(episodes):
            assert np.array_equal(observations[f"player_{i}.vector"][0], episode.observations[step])
        masks = np.concatenate([episode.infos["action_mask"][step] for episode in episodes])
        assert np.array_equal(envs.action_masks()[0], masks)
        observations, rewards, *_ = envs.step([[episode.actions[step] for episode in episodes]])
        assert list(rewards[0]) == [episode.rewards[step] for episode in episodes]
    with pytest.raises(ValueError, match="no player 2"):
        create_dataset(tmp_path / "games", "side2-v0", player=2)


def test_a_bad_rollout_leaves_no_data_set_and_spoils_none(tmp_path, datasets):
    games = shutil.copytree(SAMPLES / "rollout", tmp_path / "games")
    shard = games / "shard-000000.npz"
    steps = create_dataset(games, "first-v0", **CREDITS).total_steps
    shard.write_bytes(shard.read_bytes()[:-40])
    with pytest.raises(FileExistsError, match="first-v0"):
        create_dataset(games, "first-v0", **CREDITS)
    with pytest.raises(ValueError, match=r"shard-000000\.npz is damaged"):
        create_dataset(games, "second-v0", **CREDITS)
    shard.unlink()
    with pytest.raises(ValueError, match=r"shard-000000\.npz is missing"):
        create_dataset(games, "second-v0", **CREDITS)
    with pytest.raises(ValueError, match="is not a rollout"):
        create_dataset(tmp_path, "second-v0", **CREDITS)
    assert [path.name for path in datasets.iterdir()] == ["first-v0"]
    assert minari.load_dataset("first-v0").total_steps == steps > 0


@pytest.mark.filterwarnings("ignore:`(author|author_email|code_permalink)` is set to None")
def test_the_manual_runs(monkeypatch, tmp_path, capsys):
    shutil.copytree(SAMPLES / "rollout", tmp_path / "games")
    shutil.copytree(SHIPPED, tmp_path / "runs/first")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/trainers.md").read_text("utf8"), re.DOTALL)
    for code in examples:
        if re.search(r"pylon_gym\.(torch|minari)", code):
            exec(code, {})
    assert re.fullmatch(r"(win|loss|draw)\n1 42\n", capsys.readouterr().out)
    assert not torch.equal(*(Policy.load(f"runs/{name}").network[0].weight for name in ["first", "tuned"]))


def test_the_exports_are_as_released():
    check_module("pylon_gym.torch")
    check_module("pylon_gym.minari")
