"""Needs the `ray` extra, so pytest runs it only when it is named."""

import contextlib
import json
import os
import resource
import subprocess
import sys
import time

import psutil
import pytest
from rollouts import assert_same_folder, rollout

FLAGS = "--env Micro-v0 --agent random --games 119 --games-per-shard 4"
# These keep Ray on loopback. The proxy without a host stops its requests to cloud providers' metadata servers.
LOCAL = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "http_proxy": "http://",
    "no_proxy": "127.0.0.1",
}
START_RAY = """
import ray, sys
context = ray.init("local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
print(context.address_info["gcs_address"], flush=True)
sys.stdin.read()
"""


@pytest.fixture
def cluster():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", START_RAY], env=os.environ | LOCAL, text=True, **pipes) as head:
        yield head.stdout.readline().strip(), psutil.Process(head.pid)


def oldest_server(head):
    servers = []
    for child in head.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if "--exit-with-stdin" in child.cmdline():
                servers.append(child)
    return min(servers, key=lambda server: server.create_time(), default=None)


def test_killing_an_actor_and_a_server_loses_and_doubles_nothing(tmp_path, cluster):
    address, head = cluster
    assert address.startswith("127.0.0.1:")
    expected, folder = tmp_path / "expected", tmp_path / "ray"
    rollout(expected, FLAGS)
    rollout(folder, f"{FLAGS} --prepare")
    (folder / "shard-000001.npz").write_bytes((expected / "shard-000001.npz").read_bytes())

    command = [sys.executable, "-m", "pylon_gym.rollout", "--address", address, "--out", folder, "--json"]
    with subprocess.Popen([*command, *FLAGS.split()], env=os.environ | LOCAL, stdout=subprocess.PIPE) as run:
        for written, victim_of in [(4, psutil.Process.parent), (12, lambda server: server)]:
            while len(list(folder.glob("*.npz"))) < written or not (server := oldest_server(head)):
                assert run.poll() is None
                time.sleep(0.01)
            victim_of(server).kill()
        assert len(list(folder.glob("*.npz"))) < 28
        summary = json.loads(run.communicate(timeout=120)[0])
    assert (summary["shards"], summary["keptShards"]) == (30, 1)
    assert_same_folder(folder, expected)

    (folder / "shard-000029.npz").unlink()
    assert rollout(folder, FLAGS)["played"]["games"] == 3
    assert_same_folder(folder, expected)


def test_it_starts_its_own_ray_with_the_guard_and_holds_the_folder(tmp_path):
    folder = tmp_path / "ray"
    command = [sys.executable, "-m", "pylon_gym.rollout", "--address", "local", "--workers", "1", "--out", folder]
    with psutil.Popen([*command, *FLAGS.split()], stdout=subprocess.PIPE) as run:
        while not any(folder.glob("*.npz")):
            assert run.poll() is None
            time.sleep(0.01)
        run.suspend()
        try:
            [raylet] = [child for child in run.children() if child.name() == "raylet"]
            assert "--node_ip_address=127.0.0.1" in raylet.cmdline()
            assert LOCAL.items() <= raylet.environ().items()
            second = subprocess.run([*command, *FLAGS.split()], capture_output=True, text=True)
        finally:
            run.resume()
        assert b"Wrote 30 of the 30 shards" in run.communicate(timeout=120)[0]
    assert (second.returncode, "Another run is writing" in second.stderr) == (1, True)


def test_a_full_disk_gives_a_plain_error_and_leaves_no_part_of_a_shard(tmp_path, cluster):
    address, head = cluster
    # A limit on the size of files stands for the full disk. Actors inherit it from the raylet, or are already waiting.
    [raylet] = [child for child in head.children() if child.name() == "raylet"]
    for process in [raylet, *raylet.children()]:
        process.rlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
    flags = ["--address", address, "--out", tmp_path, "--games", "1", "--workers", "1"]
    command = [sys.executable, "-m", "pylon_gym.rollout", *flags]
    result = subprocess.run(command, env=os.environ | LOCAL, capture_output=True, text=True, timeout=120)
    assert result.stderr.endswith("File too large. The finished shards are kept.\n")
    assert (result.returncode, [path.name for path in tmp_path.iterdir()]) == (1, ["manifest.json"])
