"""The manual's examples, run as they stand, each over a real socket."""

import gc
import re
import shutil
from pathlib import Path

import language_agent
import pytest
import tree_search

from pylon_gym import ServerError

ROOT = Path(__file__).resolve().parents[3]


# What each page's examples print. trainer_examples.py runs those of trainers.md.
OUTPUTS = {
    "README.md": "win|loss|draw",
    "docs/actions.md": r"\[None, None, 'NotCapable'\]\nnone",
    "docs/checkpoints.md": "$",
    "docs/environments.md": r"\{3, 5\}\n\[0, 1\]\ndraw",
    "docs/micro.md": "$",
    "docs/observations.md": r"Workers: 13 Probe.*\n.*'half': 400\}\n.*'y', 'queue'\]",
    "docs/opponents.md": "$",
    "docs/python.md": r"\w+ 8",
    "docs/recordings.md": r"(?s).*Zealot",
    "docs/search.md": r"True\n50 0",
    "docs/tasks.md": r"win \d+\nwin (8|9|1\d)\.0 \(8, 2\)",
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


def test_the_search_beats_the_expert_that_it_searches_over():
    expert, search = tree_search.count_wins("5m_vs_6m", 12)
    assert search > expert


def test_a_language_agent_can_win_from_the_text_alone():
    def reply(prompt):
        """A few rules in a model's place, which answer in loose words."""
        used, cap = map(int, re.search(r"supply (\d+)/(\d+)", prompt).groups())
        making, legal = (re.search(f"{label}: (.*)", prompt)[1] for label in ["Making", "Actions"])
        wishes = [
            (cap - used < 5 and "Pylon" not in making, "buildPylon", "Build a pylon!"),
            (used > 50, "attack", "Time to ATTACK."),
            (used < 24 and "Probe" not in making, "trainProbe", "train probes"),
            ("Gateway" in prompt.partition("Idle:")[2].partition("\n")[0], "trainZealot", "I will train a zealot"),
            ("4 Gateway" not in prompt and "Gateway" not in making, "buildGateway", "build_gatway"),
        ]
        return next((words for wanted, name, words in wishes if wanted and name in legal.split()), "Let us wait.")

    outcome, actions = language_agent.play(reply, level=1)
    assert (outcome, set(actions)) == (
        "win",
        {"wait", "buildPylon", "attack", "trainProbe", "trainZealot", "buildGateway"},
    )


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
