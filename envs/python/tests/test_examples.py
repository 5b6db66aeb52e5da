"""The manual's examples, run as they stand, each over a real socket."""

import gc
import re
import shutil
from pathlib import Path

import pytest

from pylon_gym import ServerError

ROOT = Path(__file__).resolve().parents[3]


# What each page's examples print. trainer_examples.py runs those of trainers.md.
OUTPUTS = {
    "README.md": "win|loss|draw",
    "docs/checkpoints.md": "$",
    "docs/economy.md": r"win \d+",
    "docs/micro.md": "$",
    "docs/modules.md": r"win (8|9|1\d)\.0 \(8, 2\)",
    "docs/opponents.md": "$",
    "docs/python.md": r"\w+ 8",
    "docs/recordings.md": r"(?s).*Zealot",
    "docs/rollouts.md": "$",
    "docs/self-play.md": "draw",
}


def examples_of(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf8"), re.DOTALL)


def test_no_page_with_examples_is_left_out():
    pages = ["README.md", *(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
    assert set(filter(examples_of, pages)) == {*OUTPUTS, "docs/trainers.md"}


@pytest.mark.parametrize("page", OUTPUTS)
def test_a_page_runs(page, monkeypatch, capsys, tmp_path):
    samples = ROOT / "test/compatibility/samples"
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    shutil.copytree(samples / "rollout", tmp_path / "games")
    for run in ["first", "second"]:
        shutil.copytree(samples / "checkpoint", tmp_path / "runs" / run)
    monkeypatch.chdir(tmp_path)
    for code in examples_of(page):
        exec(code, {})
    gc.collect()
    assert re.match(OUTPUTS[page], capsys.readouterr().out)


def test_a_client_cannot_make_a_server_load_a_module(make):
    path = ROOT / "docs/examples/raid.ts"
    with pytest.raises(ValueError, match="serve --module"):
        make(modules=[path])
    with pytest.raises(ValueError, match="unknown value"):
        make(scenario=str(path))
    with pytest.raises(ValueError, match="is not one"):
        make(address=None, modules=["missing.ts"])


def test_a_fault_in_a_module_reaches_python(make, tmp_path):
    path = tmp_path / "faulty.ts"
    path.write_text("export default { rewards: { faulty: () => { throw new Error('no luck') } } };")
    env = make(address=None, modules=path, reward="faulty")
    env.reset()
    with pytest.raises(ServerError, match='reward "faulty" failed: no luck'):
        env.step(0)
