"""Needs TensorBoard, so pytest runs it only when it is named."""

import csv
import subprocess

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from pylon_gym._node import node_command


def test_tensorboard_reads_what_the_csv_holds(tmp_path):
    folder = tmp_path / "run"
    subprocess.run([*node_command("cli.js"), "train", "--steps", "8192", "--games", "32", "--out", folder], check=True)
    rows = list(csv.DictReader((folder / "progress.csv").read_text("utf8").splitlines()))
    assert int(rows[-1]["steps"]) == 8192
    columns = {tag: [(int(row["steps"]), float(row[tag])) for row in rows if row[tag]] for tag in rows[0]}
    expected = {tag: points for tag, points in columns.items() if points and tag != "steps"}
    assert len(expected) >= 5

    events = EventAccumulator(str(folder)).Reload()
    assert set(events.Tags()["scalars"]) - {"steps"} == set(expected)
    for tag, points in expected.items():
        # TensorBoard's scalars are float32.
        wanted = [(step, pytest.approx(value, rel=1e-6)) for step, value in points]
        assert [(event.step, event.value) for event in events.Scalars(tag)] == wanted, tag
