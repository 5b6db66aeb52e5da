"""Needs the `sb3` and `rllib` extras, so pytest runs it only when it is named."""

import csv
import pickle
import re
import subprocess
import sys
from pathlib import Path

import maskable_ppo
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "envs/python/examples"
# In a process of its own, because importing the example changes the environment's variables.
STEP_MASKED_ACTIONS_AS_RLLIB = """
from rllib_ppo import MaskedGames, make_config
games = MaskedGames(make_config(2, 1, 0).env_config)
games.step(games.reset(seed=1)[0]["action_mask"].argmin(axis=1))
"""


def python(*args):
    return subprocess.run([sys.executable, *args], cwd=EXAMPLES, capture_output=True, text=True, timeout=600)


def test_maskable_ppo_trains_saves_and_evaluates(tmp_path):
    run = python("maskable_ppo.py", "--minutes", "0.001", "--eval-games", "4", "--out", tmp_path)
    assert run.returncode == 0, run.stderr
    assert re.search(r"Won [0-4] of 4 games at level 3", run.stdout)
    [row] = csv.DictReader((tmp_path / "progress.csv").read_text().splitlines())
    assert list(row) == ["seconds", "steps", "level", "win_rate"]
    model = MaskablePPO.load(tmp_path / "model.zip")
    assert int(row["steps"]) == model.num_timesteps > 0
    # Biases start at zero.
    assert model.policy.action_net.bias.any()


def test_maskable_ppo_keeps_an_earlier_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "model.zip").write_text("earlier")
    monkeypatch.setattr(sys, "argv", ["maskable_ppo.py", "--out", str(tmp_path)])
    with pytest.raises(SystemExit):
        maskable_ppo.main()
    assert "is in use" in capsys.readouterr().err
    assert (tmp_path / "model.zip").read_text() == "earlier"


def test_rllib_trains_on_two_runners_and_saves(tmp_path):
    run = python("rllib_ppo.py", "--iterations", "10", "--runners", "2", "--out", tmp_path)
    assert run.returncode == 0, run.stderr
    assert re.search(r"2\d,\d{3} steps, won \d+ of [1-9]", run.stdout)
    learner = pickle.loads((tmp_path / "learner_group/learner/state.pkl").read_bytes())
    [optimiser] = learner["optimizer"].values()
    moments = optimiser["state"]["state"].values()
    assert moments
    assert all(each["step"] >= 10 and np.any(each["exp_avg"]) for each in moments)


def test_mappo_trains_saves_and_evaluates(tmp_path):
    run = python("mappo.py", "--scenario", "3m", "--minutes", "0.001", "--eval-games", "4", "--out", tmp_path)
    assert run.returncode == 0, run.stderr
    assert re.search(r"Won [0-4] of 4 games of 3m", run.stdout)
    [row] = csv.DictReader((tmp_path / "progress.csv").read_text().splitlines())
    assert list(row) == ["seconds", "steps", "win_rate"]
    # The normalising layer's biases start at zero.
    assert torch.load(tmp_path / "actor.pt")["encoder.1.bias"].any()


@pytest.mark.parametrize(("flags", "cause"), [(["--scenario", "5m_vs_6"], "5m_vs_6m"), (["--minutes", "0"], "above 0")])
def test_mappo_names_bad_input_and_writes_nothing(tmp_path, flags, cause):
    run = python("mappo.py", *flags, "--out", tmp_path / "run")
    assert run.returncode == 2
    assert cause in run.stderr
    assert not (tmp_path / "run").exists()


def test_a_masked_action_would_have_ended_either_run(closing):
    envs = closing(maskable_ppo.make_envs(2))
    envs.reset()
    with pytest.raises(ValueError, match="masked"):
        envs.step(np.argmin(envs.env_method("action_masks"), axis=1))
    assert re.search(r"ValueError: .*masked", python("-c", STEP_MASKED_ACTIONS_AS_RLLIB).stderr)


def test_the_manual_runs(capsys):
    """exchange.py runs the page's other examples."""
    code = re.findall(r"```python\n(.*?)```", (ROOT / "docs/trainers.md").read_text("utf8"), re.DOTALL)[0]
    exec(code, {})
    assert re.fullmatch(r"won \d+ of the last [1-9]\d*\n", capsys.readouterr().out)
