import base64
import json
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

SAMPLES = Path(__file__).parents[3] / "test/compatibility/samples"
MAP_TEXT = (Path(__file__).parents[3] / "test/envs/field.yaml").read_text()


def observe(env):
    env.reset(seed=1)
    return [env.step(0)[0] for _ in range(30)]


def test_the_client_reads_the_file(make, tmp_path, monkeypatch):
    # The shared server runs in another folder, where this relative path names nothing.
    monkeypatch.chdir(tmp_path)
    Path("clean.yaml").write_text(MAP_TEXT)
    Path("windows.yaml").write_text(MAP_TEXT, encoding="utf-8-sig", newline="\r\n")
    clean = observe(make(map="clean.yaml"))
    assert np.array_equal(observe(make(map=Path("windows.yaml"))), clean)
    assert not np.array_equal(observe(make(map="Small")), clean)


def test_a_fault_names_the_file_and_line(make, tmp_path):
    path = tmp_path / "misspelt.yaml"
    path.write_text(MAP_TEXT.replace("width", "widht"))
    with pytest.raises(ValueError, match=r'misspelt\.yaml:3: .*did you mean "width"'):
        make(map=path)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_in_another_encoding_is_refused(make, tmp_path, encoding):
    path = tmp_path / "forest.yaml"
    text = MAP_TEXT.replace("Field", "Forêt")
    path.write_text(text, encoding)
    with pytest.raises(ValueError, match=r"forest\.yaml: the text must be UTF-8"):
        make(map=path)
    path.write_text(text, "utf-8")
    assert make(map=path).reset()[1]["map"] == "Forêt"


def policy_for(env, favourite):
    """One layer, written as docs/checkpoints.md describes it, that plays one action whenever it can."""
    fields, names = env.unwrapped.observation_fields["vector"], env.unwrapped.action_names
    weights = np.zeros((len(fields) + len(names), len(names)))
    biases = np.array([50 * (name == favourite) + 25 * (i == 0) for i, name in enumerate(names)])
    layer = {"weights": weights, "biases": biases}
    return {
        "format": "pylon-gym policy",
        "formatVersion": 1,
        "env": "Melee-v0",
        "options": {},
        "spaces": {
            "observation": [{"name": "vector", "shape": [len(fields)], "fields": list(fields)}],
            "action": {"sizes": [len(names)], "names": list(names)},
        },
        "layers": [{key: base64.b64encode(array.astype("<f4").tobytes()).decode() for key, array in layer.items()}],
    }


def test_the_client_reads_a_checkpoint(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("run").mkdir()
    with pytest.raises(ValueError, match=r'policy\.json" cannot be read'):
        make(opponent="run")
    policy = policy_for(make(), "trainProbe")
    Path("run/policy.json").write_text(json.dumps(policy))
    expected = observe(make(opponent=policy, fog=False))
    assert np.array_equal(observe(make(opponent="run", fog=False)), expected)
    assert np.array_equal(observe(make(opponent=Path("run/policy.json"), fog=False)), expected)
    env = make(opponent=policy_for(make(), None), fog=False)
    assert not np.array_equal(observe(env), expected)
    env.unwrapped.configure(opponent="run")
    assert np.array_equal(observe(env), expected)
    assert env.reset()[1]["build"] == "checkpoint"


def test_the_safetensors_library_reads_our_policy_and_writes_one_that_plays(make, tmp_path):
    sample = SAMPLES / "checkpoint-v2"
    with safetensors.safe_open(sample / "policy.safetensors", "numpy") as file:
        tensors, metadata = {name: file.get_tensor(name) for name in file.keys()}, file.metadata()  # noqa: SIM118
    for depth, layer in enumerate(json.loads((sample / "policy.json").read_bytes())["layers"]):
        assert tensors[f"layers.{depth}.weights"].tobytes() == base64.b64decode(layer["weights"])
    assert "learner.critic.weights" in safetensors.numpy.load_file(sample / "training.safetensors")

    safetensors.numpy.save_file(tensors, tmp_path / "policy.safetensors", metadata)
    sources = [sample / "policy.json", sample / "policy.safetensors", sample, tmp_path]
    expected, *others = (observe(make(opponent=source, fog=False)) for source in sources)
    assert all(np.array_equal(other, expected) for other in others)
    assert not np.array_equal(observe(make(fog=False)), expected)


@pytest.mark.parametrize("folder", [SAMPLES / "checkpoint", SAMPLES.parents[2] / "checkpoints/ten-minutes"])
def test_a_version_1_checkpoint_is_an_opponent(make, folder):
    env = make(opponent=folder, fog=False)
    assert np.array_equal(observe(env), observe(make(opponent=folder / "policy.json", fog=False)))
    assert env.reset()[1]["build"] == "checkpoint"
